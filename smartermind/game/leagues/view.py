"""A league as anyone may see it. It has no secret."""

from typing import NamedTuple

from smartermind.game.leagues.facts import League, NewsKind
from smartermind.game.leagues.rounds import Rounds
from smartermind.game.leagues.standings import Standing, standings, winners
from smartermind.game.views import View


class LeagueView(NamedTuple):
    league: League
    rounds: Rounds
    standings: list[Standing]
    winners: list[str]
    undecided: list[View]
    """The matches that the round waits for."""


class Announcement(NamedTuple):
    """League news that no match brings. If it is for the whole table, `player` is ONLOOKER."""

    id: int
    player: str
    league: LeagueView
    kind: NewsKind
    round: int | None
    at: int


def league_view(league: League, undecided: list[View]) -> LeagueView:
    rounds = Rounds(league)
    rows = standings(rounds)
    return LeagueView(league, rounds, rows, winners(rounds, rows), undecided)
