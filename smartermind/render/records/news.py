"""News of what others or the clock did in a match. Mail's notices use the headlines."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from smartermind.game.agenda import Step
from smartermind.game.leagues.view import Announcement
from smartermind.game.match import RUNNING, BoardState, Kind, Result, State
from smartermind.game.views import Event, View
from smartermind.render import data
from smartermind.render.layout import Story, count, span
from smartermind.render.leagues.announcements import announcement, for_a_shell
from smartermind.render.match import (
    called,
    cancellation,
    clock,
    outcome,
    result,
    waits_for,
    what_it_takes,
    who_plays,
)
from smartermind.render.style import Style


class Item(NamedTuple):
    event: Event
    story: Story
    is_turning_point: bool
    """Whether this news is important enough for a mail."""


class Sentence(NamedTuple):
    at: int
    event: float
    """The event's id, which orders news within a second. It is infinite for league news."""
    match: int | None
    league: str | None
    text: str


def sentences(
    matches: Sequence[tuple[View, Sequence[Event]]],
    is_unread: Callable[[Event], bool],
    announcements: Sequence[Announcement],
) -> list[Sentence]:
    """Return one player's unread news of their matches and leagues, oldest first."""
    told: list[tuple[Event, str]] = []
    for view, history in matches:
        unread = [item for item in items(view, history) if is_unread(item.event)]
        told += [
            (event, story.text) for event, story, _ in unread if event.kind is not Kind.DECIDED
        ]
        # The result counts all the moves so far, so it is dated like the last unread event.
        told += [(unread[-1].event, s.text) for event, s, _ in unread if event.kind is Kind.DECIDED]
    return _oldest_first(told, announcements)


def table_sentences(
    events: Iterable[tuple[View, Event]],
    announcements: Sequence[Announcement],
    spell: Callable[[str], str],
) -> list[Sentence]:
    """Word open challenges, results and league news, oldest first. `spell` formats each name."""
    told = ((event, _public_news(_spell_names(view, spell), event.kind)) for view, event in events)
    return _oldest_first(told, announcements, spell)


def as_json(news: Sequence[Sentence]) -> data.Json:
    return {
        "news": [
            {"match": match, "text": text, "at": data.timestamp(at), "league": league}
            for at, _, match, league, text in news
        ]
    }


def _oldest_first(
    told: Iterable[tuple[Event, str]],
    announcements: Sequence[Announcement],
    spell: Callable[[str], str] = str,
) -> list[Sentence]:
    """Merge `told`, which is events with their text, and league news, sorted by time.

    League news gets as its `match` the player's latest match in that league, or None.
    """
    news = [Sentence(event.at, event.id, event.match, event.league, text) for event, text in told]
    for found in announcements:
        league = found.league.league
        last = max((f.number for f in league.fixtures if found.player in f.players), default=None)
        text = f"{announcement(found, spell).text} {for_a_shell(found)}".rstrip()
        news.append(Sentence(found.at, math.inf, last, league.name, text))
    return sorted(news, key=lambda sentence: sentence[:2])


def _spell_names(view: View, spell: Callable[[str], str]) -> View:
    winner = view.result.winner if view.result else None
    return view._replace(
        challenger=spell(view.challenger),
        opponent=view.opponent and spell(view.opponent),
        league=view.league and spell(view.league),
        sides=tuple(side._replace(name=spell(side.name)) for side in view.sides),
        forfeits=tuple(map(spell, view.forfeits)),
        result=Result(spell(winner)) if winner else view.result,
    )


def _public_news(view: View, kind: Kind) -> str:
    if kind is Kind.CHALLENGED:
        return f"{view.challenger} challenges anyone to match {view.id}, at {view.settings.label}."
    where = f", in round {view.round} of {view.league}" if view.league else ""
    return f"{who_plays(view)}{where}. {result(view)}"


def items(view: View, history: Sequence[Event]) -> Iterator[Item]:
    """Yield the news in `history`, which is all the events of one match.

    Moves are told as one count, and news that a later event has overtaken is left out.
    """
    for index, event in enumerate(history):
        later = history[index + 1 :]
        if _is_news(view, event, history[index - 1]) and not _is_overtaken(view, event, later):
            turning_point = _turning_point(view, event, {e.kind for e in history[:index]})
            if story := turning_point or _minor_news(view, event):
                yield Item(event, story, bool(turning_point))


def _is_news(view: View, event: Event, before: Event) -> bool:
    """Tell whether an event is news to the viewer: not their own act, and not the computer's.

    A result is judged by `before`, the previous event, which caused it.
    """
    cause = before if event.kind is Kind.DECIDED else event
    is_the_clock = cause.board is BoardState.TIMED_OUT or _is_unasked_deal(view, cause)
    is_the_table = cause.kind in (Kind.REMINDER, Kind.RESTORED)
    is_the_league = view.league and cause.kind is Kind.CHALLENGED
    is_the_rival = cause.player != view.you and not view.strength
    return bool(is_the_clock or is_the_table or is_the_league or is_the_rival)


def _is_overtaken(view: View, event: Event, later: Sequence[Event]) -> bool:
    match event.kind:
        case Kind.GUESSED | Kind.REMINDER | Kind.RESTORED:
            return any((e.kind, e.player) == (event.kind, event.player) for e in later)
        case Kind.CHALLENGED if not view.league:
            return view.state is not State.PENDING
        case Kind.CHALLENGED | Kind.ACCEPTED | Kind.CODE_SET:
            return bool(view.result or view.yours_first[0].moves)
    return False


def _is_unasked_deal(view: View, event: Event) -> bool:
    dealt_to = [side.name for side in view.sides if side.was_dealt_unasked]
    return event.kind is Kind.CODE_SET and event.player in dealt_to


def _turning_point(view: View, event: Event, kinds_before: set[Kind]) -> Story | None:
    """Word an event that merits a mail, or return None. `kinds_before` covers earlier events."""
    rival, match = called(view.rival), f"match {view.id}"
    match event.kind:
        case Kind.CHALLENGED if view.league:
            return Story(f"You play {rival} in {match}, in round {view.round} of {view.league}")
        case Kind.ACCEPTED if view.league:
            return None
        case Kind.CHALLENGED if view.was_open:
            return None
        case Kind.CHALLENGED:
            return Story(f"{event.player} challenges you to {match}")
        case Kind.ACCEPTED:
            return Story(f"{event.player} has accepted {match}")
        case Kind.CANCELLED:
            return cancellation(view)
        case Kind.CODE_SET if view.next is Step.GUESS and Kind.CODE_SET in kinds_before:
            return Story(f"Guessing has started in {match} against {rival}")
        case Kind.REMINDER if view.is_held or view.paused_until or view.result:
            return None
        case Kind.REMINDER if event.player == view.you and view.still_playing and view.deadline:
            left = f"You have {span(view.deadline - view.now)} left."
            return Story(f"Time is running out in {match} against {rival}", left)
        case Kind.BOARD_CLOSED if event.board is BoardState.SOLVED and not view.result:
            return Story(_rival_solved_headline(view), what_it_takes(view))
        case Kind.RESTORED:
            return _story_of_restore(view, was_decided=Kind.DECIDED in kinds_before)
        case Kind.DECIDED:
            return outcome(view)
    return None


def _story_of_restore(view: View, was_decided: bool) -> Story:
    style, rival = Style(), called(view.rival)
    said = [f"The table was restored to how it was on {style.moment(view.restored_to or 0)}."]
    if view.accepted_at is not None:
        yours, theirs = (len(side.moves) for side in view.yours_first)
        said.append(f"You have made {count(yours, 'move')}, and {rival} {theirs}.")
    if view.state in RUNNING:
        said.append(f"The match waits for {waits_for(view)}.")
    said.append(clock(view, style))
    if view.void and not was_decided:
        said.append("A code has been seen since then, so it counts in no rating.")
    return Story(f"Match {view.id} against {rival} has gone back in time", " ".join(said))


def _minor_news(view: View, event: Event) -> Story | None:
    match, theirs = f"match {view.id}", view.yours_first[-1]
    name = "You" if event.player == view.you else event.player
    if _is_unasked_deal(view, event) and name == "You":
        return Story(f"You were dealt a random code in {match}")
    if event.move and not theirs.closed:
        return Story(f"{name} has made {count(len(theirs.moves), 'move')} in {match}")
    match event.board:
        case BoardState.SOLVED:
            return Story(_rival_solved_headline(view))
        case BoardState.OUT_OF_MOVES:
            return Story(f"{name} has run out of moves in {match}")
        case BoardState.GAVE_UP:
            return Story(f"{name} has given up {match}")
        case BoardState.TIMED_OUT:
            return Story(f"{name} ran out of time in {match}")
    return None


def _rival_solved_headline(view: View) -> str:
    moves = count(len(view.yours_first[-1].moves), "move")
    return f"{view.rival} has solved match {view.id} in {moves}"
