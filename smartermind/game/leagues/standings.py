"""A league's standings, and its winners."""

from collections import Counter, defaultdict
from enum import Enum, auto
from typing import NamedTuple

from smartermind.game.leagues.facts import LeagueState
from smartermind.game.leagues.rounds import Rounds


class TieBreak(Enum):
    EACH_OTHER = auto()  # the results between the players who are level
    WINS = auto()
    SEED = auto()


class Standing(NamedTuple):
    name: str
    place: int
    points: float
    wins: int
    draws: int
    losses: int
    left: bool


def standings(rounds: Rounds) -> list[Standing]:
    """Rank a league's players, best first. Players level on every tie-break share a place."""
    players = rounds.league.players
    results: dict[str, Counter[float]] = {name: Counter() for name in players}
    against: dict[str, dict[str, float]] = defaultdict(dict)
    for pairing in rounds.so_far():
        for name, rival in (pairing.players, pairing.players[::-1]):
            points = rounds.points(pairing, name)
            results[name].update(points)
            against[name][rival] = sum(points)
    total = {name: sum(against[name].values()) for name in players}

    def by_points(name: str) -> tuple[float, ...]:
        among_tied = sum(won for rival, won in against[name].items() if total[rival] == total[name])
        return total[name], among_tied, results[name][1]

    merit = _rounds_survived(rounds) if rounds.is_knockout else {n: by_points(n) for n in players}
    return [
        Standing(
            name,
            place=1 + sum(other > merit[name] for other in merit.values()),
            points=total[name],
            wins=results[name][1],
            draws=results[name][0.5],
            losses=results[name][0],
            left=name in rounds.left_in,
        )
        for name in sorted(players, key=lambda name: (merit[name], total[name]), reverse=True)
    ]


def winners(rounds: Rounds, rows: list[Standing]) -> list[str]:
    """Name a finished league's winners. No leaver wins, nor anyone on 0 points in a round robin."""
    if rounds.league.state is not LeagueState.FINISHED:
        return []
    stayed = [row for row in rows if not row.left]
    if rounds.is_knockout:
        return [row.name for row in stayed if row.name in rounds.bracket(rounds.total + 1)]
    return [row.name for row in stayed if row.place == stayed[0].place and row.points]


def tie_break(rounds: Rounds, rows: list[Standing]) -> TieBreak | None:
    """Return the tie-break that decided a finished league, or None if it needed none."""
    names = winners(rounds, rows)
    won = [row for row in rows if row.name in names]
    if not won:
        return None
    if rounds.is_knockout:
        is_level = any(
            len({sum(rounds.points(final, name)) for name in final.players}) == 1
            and rounds.left_in.keys().isdisjoint(final.players)
            for final in rounds.pairings(rounds.total)
        )
        return TieBreak.SEED if is_level else None
    level = [row.name for row in rows if row.points == won[0].points]
    beaten = [row.name for row in rows if row.name in level and not row.left and row not in won]
    if not beaten:
        return None
    among_level = [p for p in rounds.so_far() if set(p.players) <= set(level)]
    first, second = (
        sum(sum(rounds.points(pairing, name)) for pairing in among_level if name in pairing.players)
        for name in (won[0].name, beaten[0])
    )
    return TieBreak.WINS if first == second else TieBreak.EACH_OTHER


def _rounds_survived(rounds: Rounds) -> dict[str, tuple[float, ...]]:
    """Count the rounds of a knockout that each player has survived.

    Until the round is over, those who are still in it rank with those who have gone on.
    """
    league = rounds.league
    brackets = [rounds.bracket(round + 1) for round in range(1, league.round + 1)]
    if brackets and league.state is not LeagueState.FINISHED:
        current = rounds.pairings(league.round)
        undecided = (p.players for p in current if set(p.players).isdisjoint(brackets[-1]))
        brackets[-1] += [name for pair in undecided for name in pair if name not in rounds.left_in]
    return {name: (sum(name in bracket for bracket in brackets),) for name in league.players}
