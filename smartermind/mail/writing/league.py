"""A mail about a league: how to join it, or how it stands."""

from collections.abc import Iterator

from smartermind.game.leagues.entry import may_come_back
from smartermind.game.leagues.facts import LeagueState
from smartermind.game.leagues.view import LeagueView
from smartermind.mail.writing import explaining
from smartermind.mail.writing.blocks import Block, Button, Look, Table, table, text
from smartermind.render.layout import count, in_a_list, lines
from smartermind.render.leagues import charts
from smartermind.render.leagues.announcements import final_headline
from smartermind.render.leagues.league import (
    KINDS,
    next_round,
    pause,
    terms,
    tie_break_note,
    yet_to_play,
    your_part,
)
from smartermind.render.style import Style


def league_blocks(view: LeagueView, you: str, is_notice: bool) -> Iterator[Block]:
    """Yield how to join a league, or its standings. Unless `is_notice`, open with a summary."""
    league = view.league
    if not is_notice:
        yield from text(_where_it_stands(view, you))
        yield from text(your_part(view, you))
    if league.state is LeagueState.OPEN:
        yield from _joining_blocks(view, you)
    elif league.round:
        yield from _standings_blocks(view, you)


def _where_it_stands(view: LeagueView, you: str) -> str:
    league = view.league
    if league.has_ended:
        return f"{final_headline(view, you)}. {tie_break_note(view)}".strip()
    if league.round:
        round = f"round {league.round} of {view.rounds.total}"
        return f'The league "{league.name}" is in {round}. {pause(league)}'.strip()
    if you in league.players:
        return f'You have joined the league "{league.name}".'
    return f'The league "{league.name}" is open to join.'


def _joining_blocks(view: LeagueView, you: str) -> Iterator[Block]:
    league = view.league
    yield from text(
        f"It is a {KINDS[league.kind]} of Mastermind games, with "
        f"{count(league.games, 'match', 'es')} against each opponent."
    )
    if you not in league.players:
        yield Button("join", f"league join {league.name}", True)
        yield from text("If you would rather not, there is no need to answer.")
    joined = ["you" if name == you else name for name in league.players]
    yield from text(f"Joined so far: {in_a_list(joined or ['nobody'])}.")
    yield from text(f"It begins when {league.organizer} says so.")
    yield from explaining.rules_of(league.settings, league.days)
    if you in league.players:
        yield Button("leave this league", f"league leave {league.name}")


def _standings_blocks(view: LeagueView, you: str) -> Iterator[Block]:
    league = view.league
    if you in view.rounds.left_in and may_come_back(league, you):
        yield Button("come back", f"league join {league.name}", True)
    if yours := next((match for match in view.undecided if match.waits_for_you), None):
        yield Button(f"open your match against {yours.rival}", f"status {yours.id}", True)
    yield from table(charts.plain_standings(view))
    if waiting := yet_to_play(view, Style()):
        yield from text("Yet to play", look=Look.HEADING)
        tasks = (f"{name}: {task} in {match} {by}." for name, match, task, by in waiting)
        yield from text(lines(*tasks))
    if coming := next_round(view):
        yield from text(f"Round {league.round + 1}", look=Look.HEADING)
        yield Table(coming, "lll")
    about_it = f"A {KINDS[league.kind]} by {league.organizer}: {terms(league)}"
    yield from text(about_it, look=Look.SMALL)
