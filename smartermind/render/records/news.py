"""What others or the clock did in a match, a sentence each. Mail's notices take the headlines."""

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
    """Only these are worth a mail."""


class Sentence(NamedTuple):
    at: int
    event: float
    """It orders the news of one second. A league's own comes last."""
    match: int | None
    league: str | None
    text: str


def sentences(
    matches: Sequence[tuple[View, Sequence[Event]]],
    is_unread: Callable[[Event], bool],
    announcements: Sequence[Announcement],
) -> list[Sentence]:
    """A player's own news."""
    told: list[tuple[Event, str]] = []
    for view, history in matches:
        unread = [item for item in items(view, history) if is_unread(item.event)]
        told += [
            (event, story.text) for event, story, _ in unread if event.kind is not Kind.DECIDED
        ]
        # The result counts all the moves so far, so it is told at the time of the last.
        told += [(unread[-1].event, s.text) for event, s, _ in unread if event.kind is Kind.DECIDED]
    return _oldest_first(told, announcements)


def table_sentences(
    events: Iterable[tuple[View, Event]],
    announcements: Sequence[Announcement],
    spell: Callable[[str], str],
) -> list[Sentence]:
    """The whole table's news. `spell` writes each name."""
    told = ((event, _for_all(_with_names(view, spell), event.kind)) for view, event in events)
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
    """Put news in order of time. A league's own news has the player's last match in it."""
    news = [Sentence(event.at, event.id, event.match, event.league, text) for event, text in told]
    for found in announcements:
        league = found.league.league
        last = max((f.number for f in league.fixtures if found.player in f.players), default=None)
        text = f"{announcement(found, spell).text} {for_a_shell(found)}".rstrip()
        news.append(Sentence(found.at, math.inf, last, league.name, text))
    return sorted(news, key=lambda sentence: sentence[:2])


def _with_names(view: View, spell: Callable[[str], str]) -> View:
    winner = view.result.winner if view.result else None
    return view._replace(
        challenger=spell(view.challenger),
        opponent=view.opponent and spell(view.opponent),
        league=view.league and spell(view.league),
        sides=tuple(side._replace(name=spell(side.name)) for side in view.sides),
        forfeits=tuple(map(spell, view.forfeits)),
        result=Result(spell(winner)) if winner else view.result,
    )


def _for_all(view: View, kind: Kind) -> str:
    if kind is Kind.CHALLENGED:
        return f"{view.challenger} challenges anyone to match {view.id}, at {view.settings.label}."
    where = f", in round {view.round} of {view.league}" if view.league else ""
    return f"{who_plays(view)}{where}. {result(view)}"


def items(view: View, history: Sequence[Event]) -> Iterator[Item]:
    """The news of one match.

    `history` is all the events of the match. Moves are told as one count, and what is over is left
    out.
    """
    for index, event in enumerate(history):
        if _is_news(view, event, history[index - 1]) and not _is_over(
            view, event, history[index + 1 :]
        ):
            turning_point = _turning_point(view, event, history[:index])
            if story := turning_point or _small_news(view, event):
                yield Item(event, story, bool(turning_point))


def _is_news(view: View, event: Event, before: Event) -> bool:
    """What came of the viewer's own command is no news, and that includes the computer's moves."""
    cause = before if event.kind is Kind.DECIDED else event
    is_the_clock = cause.board is BoardState.TIMED_OUT or _is_deal(view, cause)
    is_the_table = cause.kind in (Kind.REMINDER, Kind.RESTORED)
    is_the_league = view.league and cause.kind is Kind.CHALLENGED
    is_the_rival = cause.player != view.you and not view.strength
    return bool(is_the_clock or is_the_table or is_the_league or is_the_rival)


def _is_over(view: View, event: Event, later: Sequence[Event]) -> bool:
    """Tell whether a later event has overtaken this one."""
    match event.kind:
        case Kind.GUESSED | Kind.REMINDER | Kind.RESTORED:
            return any((e.kind, e.player) == (event.kind, event.player) for e in later)
        case Kind.CHALLENGED if not view.league:
            return view.state is not State.PENDING
        case Kind.CHALLENGED | Kind.ACCEPTED | Kind.CODE_SET:
            return bool(view.result or view.yours_first[0].moves)
    return False


def _is_deal(view: View, event: Event) -> bool:
    dealt_to = [side.name for side in view.sides if side.was_dealt_unasked]
    return event.kind is Kind.CODE_SET and event.player in dealt_to


def _turning_point(view: View, event: Event, earlier: Sequence[Event]) -> Story | None:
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
        case Kind.CODE_SET if view.next is Step.GUESS and Kind.CODE_SET in (
            e.kind for e in earlier
        ):
            return Story(f"Guessing has started in {match} against {rival}")
        case Kind.REMINDER if view.is_held or view.paused_until or view.result:
            return None
        case Kind.REMINDER if event.player == view.you and view.still_playing and view.deadline:
            left = f"You have {span(view.deadline - view.now)} left."
            return Story(f"Time is running out in {match} against {rival}", left)
        case Kind.BOARD_CLOSED if event.board is BoardState.SOLVED and not view.result:
            return Story(_solved(view), what_it_takes(view))
        case Kind.RESTORED:
            return _restored(view, was_decided=any(e.kind is Kind.DECIDED for e in earlier))
        case Kind.DECIDED:
            return outcome(view)
    return None


def _restored(view: View, was_decided: bool) -> Story:
    style, (yours, *theirs) = Style(), view.yours_first
    said = [f"The table was restored to how it was on {style.moment(view.restored_to or 0)}."]
    if view.accepted_at is not None:
        made = f"You have made {count(len(yours.moves), 'move')}"
        said.append(f"{made}, and {called(view.rival)} {len(theirs[0].moves)}.")
    if view.state in RUNNING:
        said.append(f"The match waits for {waits_for(view)}.")
    said.append(clock(view, style))
    if view.void and not was_decided:
        said.append("A code has been seen since then, so it counts in no rating.")
    return Story(
        f"Match {view.id} against {called(view.rival)} has gone back in time", " ".join(said)
    )


def _small_news(view: View, event: Event) -> Story | None:
    match, theirs = f"match {view.id}", view.yours_first[-1]
    name = "You" if event.player == view.you else event.player
    if _is_deal(view, event) and name == "You":
        return Story(f"You were dealt a random code in {match}")
    if event.move and not theirs.closed:
        return Story(f"{name} has made {count(len(theirs.moves), 'move')} in {match}")
    match event.board:
        case BoardState.SOLVED:
            return Story(_solved(view))
        case BoardState.OUT_OF_MOVES:
            return Story(f"{name} has run out of moves in {match}")
        case BoardState.GAVE_UP:
            return Story(f"{name} has given up {match}")
        case BoardState.TIMED_OUT:
            return Story(f"{name} ran out of time in {match}")
    return None


def _solved(view: View) -> str:
    moves = count(len(view.yours_first[-1].moves), "move")
    return f"{view.rival} has solved match {view.id} in {moves}"
