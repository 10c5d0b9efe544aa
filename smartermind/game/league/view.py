"""A league as anyone may see it. It holds no secret."""

from typing import NamedTuple

from smartermind.game.league import places
from smartermind.game.league.facts import League
from smartermind.game.league.places import Standing
from smartermind.game.league.rounds import Rounds
from smartermind.game.views import View


class LeagueView(NamedTuple):
    league: League
    rounds: Rounds
    standings: list[Standing]
    winners: list[str]
    undecided: list[View]
    """The matches that hold up the round."""


class Announcement(NamedTuple):
    """League news that no match of the player's brings: a round without one, or the end."""

    id: int
    player: str
    league: LeagueView
    round: int | None
    """None for the end."""
    at: int


def league_view(league: League, undecided: list[View]) -> LeagueView:
    rounds = Rounds(league)
    standings = places.standings(rounds)
    return LeagueView(league, rounds, standings, places.winners(rounds, standings), undecided)
