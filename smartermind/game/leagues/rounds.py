"""A league's rounds: who has left, who goes on, and which matches begin next."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from smartermind.game.leagues import schedule
from smartermind.game.leagues.facts import Fixture, League, LeagueKind, LeagueState, PlayerResult

MOST_EXTRA = 3  # matches that a tied knockout pairing may get

Pair = tuple[str, str]


class Pairing(NamedTuple):
    """Two players' matches in a round. With no fixtures it is a walkover, since one had left."""

    round: int
    players: Pair
    fixtures: list[Fixture]

    @property
    def is_decided(self) -> bool:
        return all(fixture.results for fixture in self.fixtures)

    def results(self, name: str) -> list[PlayerResult]:
        return [f.results[f.players.index(name)] for f in self.fixtures if f.results]


class Rounds:
    """The pairings, bracket and departures that follow from a league's entrants and results."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.is_knockout = league.kind is LeagueKind.KNOCKOUT
        count = schedule.knockout_rounds if self.is_knockout else schedule.round_robin_rounds
        self.total = count(len(league.players))
        self._played: dict[tuple[int, frozenset[str]], list[Fixture]] = defaultdict(list)
        for fixture in league.fixtures:
            self._played[fixture.round, frozenset(fixture.players)].append(fixture)
        self._missed = {
            (name, round)
            for name, left_in, back_in in league.breaks
            for round in range(left_in + 1, back_in + 1)
        }
        left_in, absent_in = self._find_leavers_and_absentees()
        self.left_in = left_in
        """The round in which each player left, by choice or by absence, unless they came back."""
        self.absent_in = absent_in
        """The last round that each player played, for those who were absent from it."""

    def pairings(self, round: int) -> list[Pairing]:
        """List who plays whom in a round, without byes. A knockout's past rounds must be over."""
        players = self.league.players
        if self.is_knockout:
            pairs = [self._by_seed(a, b) for a, b in _in_twos(self.bracket(round)) if a and b]
        else:
            seats = schedule.round_robin_pairs(len(players), round)
            pairs = [(players[a], players[b]) for a, b in seats]
        return [self._pairing(round, pair) for pair in pairs]

    def so_far(self) -> list[Pairing]:
        return [p for round in range(1, self.league.round + 1) for p in self.pairings(round)]

    def bracket(self, round: int) -> list[str | None]:
        """Return a knockout's bracket as this round begins. None is an empty or undecided slot."""
        players = self.league.players
        slots = [
            players[seed] if seed < len(players) else None
            for seed in schedule.seed_order(len(players))
        ]
        for past in range(1, round):
            slots = [
                self._who_goes_on(self._pairing(past, self._by_seed(a, b))) if a and b else a or b
                for a, b in _in_twos(slots)
            ]
        return slots

    def points(self, pairing: Pairing, name: str) -> list[float]:
        """List the player's points for each decided match of the pairing.

        A walkover scores 0 a match for the leaver and 1 for the other, or nothing if both had left.
        """
        if pairing.fixtures:
            return [result.points for result in pairing.results(name)]
        present = [player for player in pairing.players if self.is_in(player, pairing.round)]
        return [1.0 if name in present else 0.0] * self.league.games if present else []

    def play_on(self) -> tuple[League, list[Pair]]:
        """Advance the league as far as it can go. Return it, and the players of each new match.

        A pause delays every match, but not the end of a league that has none left.
        """
        league, pairs = self._play_on_ignoring_pause()
        if pairs and league.paused_until:
            return self.league, []
        return league._replace(paused_until=None) if league.has_ended else league, pairs

    def _play_on_ignoring_pause(self) -> tuple[League, list[Pair]]:
        league = self.league
        if league.state is not LeagueState.RUNNING:
            return league, []
        current = self.pairings(league.round) if league.round else []
        extra = [pairing.players for pairing in current if self._needs_extra_match(pairing)]
        if extra or not all(pairing.is_decided for pairing in current):
            return league, extra
        for round in range(league.round + 1, self.total + 1):
            pairs = (pairing.players for pairing in self.pairings(round))
            if present := [pair for pair in pairs if all(self.is_in(p, round) for p in pair)]:
                matches = [pair for pair in present for _ in range(league.games)]
                return league._replace(round=round), matches
        return league._replace(round=self.total, state=LeagueState.FINISHED), []

    def _who_goes_on(self, pairing: Pairing) -> str | None:
        staying = self._players_who_stay(pairing)
        if len(staying) < 2:
            return staying[0] if staying else None
        if not (pairing.fixtures and pairing.is_decided) or self._needs_extra_match(pairing):
            return None
        # In a tie, max gives the first, who is the better seed.
        return max(pairing.players, key=lambda name: sum(self.points(pairing, name)))

    def _needs_extra_match(self, pairing: Pairing) -> bool:
        first, second = (sum(self.points(pairing, name)) for name in pairing.players)
        return (
            self.is_knockout
            and pairing.is_decided
            and first == second
            and len(self._players_who_stay(pairing)) == 2
            and len(pairing.fixtures) < self.league.games + MOST_EXTRA
        )

    def _find_leavers_and_absentees(self) -> tuple[dict[str, int], dict[str, int]]:
        left_in, absent_in = dict(self.league.leavers), dict[str, int]()
        back_in = {name: round for name, _, round in self.league.breaks}
        for (round, _), fixtures in sorted(self._played.items(), key=lambda entry: entry[0][0]):
            pairing = Pairing(round, fixtures[0].players, fixtures)
            if not pairing.is_decided:
                continue
            is_abandoned = self._is_abandoned(pairing) and all(
                left_in.get(name, round + 1) > round for name in pairing.players
            )
            for name in pairing.players:
                if round <= back_in.get(name, 0):  # Coming back wipes out earlier absences.
                    continue
                was_absent = all(result.was_absent for result in pairing.results(name))
                if is_abandoned or (was_absent and name in absent_in):
                    left_in.setdefault(name, round)
                if was_absent:
                    absent_in[name] = round
                else:
                    absent_in.pop(name, None)
        return left_in, absent_in

    def _is_abandoned(self, pairing: Pairing) -> bool:
        """Tell whether nobody moved in a knockout's pairing, and no forfeit put one ahead."""
        first, second = map(pairing.results, pairing.players)
        return (
            self.is_knockout
            and not any(result.has_moved for result in first + second)
            and sum(result.points for result in first) == sum(result.points for result in second)
        )

    def is_in(self, name: str, round: int) -> bool:
        """Tell whether `name`, one of the entrants, was in the league as this round began."""
        return self.left_in.get(name, round) >= round and (name, round) not in self._missed

    def _players_who_stay(self, pairing: Pairing) -> list[str]:
        return [name for name in pairing.players if self.is_in(name, pairing.round + 1)]

    def _pairing(self, round: int, pair: Pair) -> Pairing:
        return Pairing(round, pair, self._played.get((round, frozenset(pair)), []))

    def _by_seed(self, first: str, second: str) -> Pair:
        in_order = self.league.players.index(first) < self.league.players.index(second)
        return (first, second) if in_order else (second, first)


def _in_twos(slots: list[str | None]) -> Iterator[tuple[str | None, str | None]]:
    return zip(slots[::2], slots[1::2], strict=False)
