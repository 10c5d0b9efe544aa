"""The results that players have, and the Elo ratings that follow from them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from smartermind.game.match import BoardState, Result
from smartermind.game.settings import Settings

START = 1500
SETTLED_AFTER = 5  # results
K = 32  # the most points that one match can move


class Played(NamedTuple):
    """What anyone may know of one player's part in a match. A solo has no rival and no result."""

    settings: Settings
    rival: str
    strength: int | None
    result: Result | None
    closed_as: BoardState | None
    moves: int


class Record:
    rating: float = START
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    """The current run of wins."""

    @property
    def is_provisional(self) -> bool:
        return self.wins + self.draws + self.losses < SETTLED_AFTER


def rate(results: Iterable[tuple[str, str, str | None]]) -> dict[str, Record]:
    """Return Elo records, best first, from oldest-first (player, player, winner or None) rows."""
    records: defaultdict[str, Record] = defaultdict(Record)
    for first, second, winner in results:
        if winner == second:
            first, second = second, first
        a, b = records[first], records[second]
        expected = 1 / (1 + 10 ** ((b.rating - a.rating) / 400))
        gain = K * ((1 if winner else 0.5) - expected)
        a.rating += gain
        b.rating -= gain
        if winner:
            a.wins += 1
            b.losses += 1
            a.streak += 1
        else:
            a.draws += 1
            b.draws += 1
            a.streak = 0
        b.streak = 0
    return dict(sorted(records.items(), key=lambda entry: (-entry[1].rating, entry[0])))
