"""Whole leagues of every size, with seeded results, leavers and absentees."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from smartermind.game.leagues import entry
from smartermind.game.leagues.facts import Fixture, League, LeagueKind, LeagueState, PlayerResult
from smartermind.game.leagues.rounds import Rounds
from smartermind.game.leagues.view import league_view
from smartermind.game.settings import Settings

WON, DREW, LOST = (PlayerResult(points, True, False) for points in (1, 0.5, 0))
RESULTS = {"1": (WON, LOST), "=": (DREW, DREW), "0": (LOST, WON)}


def started(kind, players, games=1):
    league = League("x", kind, "boss", Settings(), games)
    for name in players:
        league = entry.join(league, name)
    return entry.start(league, "boss", {})


def play_out(league, result, meanwhile=lambda league: league):
    for _ in range(100):
        league, pairs = Rounds(league).play_on()
        if league.has_ended:
            return league_view(league, [])
        assert pairs
        begun = [
            Fixture(len(league.fixtures) + n, league.round, p, ()) for n, p in enumerate(pairs)
        ]
        waiting = meanwhile(league._replace(fixtures=(*league.fixtures, *begun)))
        assert Rounds(waiting).play_on() == (waiting, [])
        decided = (fixture._replace(results=result(*fixture.players)) for fixture in begun)
        league = waiting._replace(fixtures=(*league.fixtures, *decided))
    raise AssertionError("The league never ended.")


def at_random(kind, size, unruly):
    dice, players = Random(size), [f"p{seed}" for seed in range(size)]
    absent = set(dice.sample(players, dice.randrange(size // 2 + 2) * unruly))

    def result(*pair):
        if absent.isdisjoint(pair):
            return RESULTS[dice.choice("10=")]
        if absent.issuperset(pair):
            return (PlayerResult(0.5, False, True),) * 2
        return tuple(PlayerResult(0, False, True) if name in absent else WON for name in pair)

    def meanwhile(league):
        name = dice.choice(players)
        return entry.leave(league, name, name) if unruly and dice.random() < 0.3 else league

    return play_out(started(kind, players, games=1 + size % 2), result, meanwhile), absent


@pytest.mark.slow
@pytest.mark.parametrize("unruly", [False, True])
@pytest.mark.parametrize("size", [*range(2, 18), 31, 32, 33, 63, 64])
def test_a_round_robin(size, unruly):
    view, absent = at_random(LeagueKind.ROUND_ROBIN, size, unruly)
    pairings, left_in = view.rounds.so_far(), view.rounds.left_in
    assert sorted(p.players for p in pairings) == sorted(combinations(view.league.players, 2))
    assert view.league.round == size - 1 + size % 2
    assert set(Counter((p.round, name) for p in pairings for name in p.players).values()) == {1}

    def gone(pairing):
        return sum(left_in.get(name, 99) < pairing.round for name in pairing.players)

    assert all(len(p.fixtures) == view.league.games * (not gone(p)) for p in pairings)
    points = [row.points for row in view.standings]
    assert sum(points) == view.league.games * sum(gone(p) < 2 for p in pairings)
    assert points == sorted(points, reverse=True)
    assert all(
        sum(name in p.players and bool(p.fixtures) for p in pairings) <= 2 for name in absent
    )
    assert bool(view.winners) == any(row.points and not row.left for row in view.standings)
    assert left_in.keys().isdisjoint(view.winners)


@pytest.mark.slow
@pytest.mark.parametrize("unruly", [False, True])
@pytest.mark.parametrize("size", range(2, 65))
def test_a_knockout(size, unruly):
    view, _ = at_random(LeagueKind.KNOCKOUT, size, unruly)
    pairings, final = view.rounds.so_far(), view.league.round
    assert 2 ** (final - 1) < size <= 2**final
    assert set(Counter((p.round, name) for p in pairings for name in p.players).values()) == {1}
    assert all(p.round == final for p in pairings if p.players == ("p0", "p1"))
    in_first_round = {name for p in pairings if p.round == 1 for name in p.players}
    assert in_first_round == set(view.league.players[2**final - size :])
    assert view.rounds.left_in.keys().isdisjoint(view.winners)
    if not unruly:
        assert (len(pairings), view.winners) == (size - 1, [view.standings[0].name])
        assert sum(row.points for row in view.standings) == len(view.league.fixtures)


@pytest.mark.parametrize(
    ("results", "places"),
    [
        # The first's result in ab, ac, ad, bc, bd and cd.
        ("111111", "a1 b2 c3 d4"),
        ("011101", "b1 a2 c3 d4"),  # a and b have 2 points, and b beat a
        ("=10==1", "a1 c1 d1 b4"),  # all have 1.5 points, and b has no win
        ("======", "a1 b1 c1 d1"),
        ("=10===", "d1 a2 b3 c4"),  # a and b have 1.5 points and drew, and a has a win
    ],
)
def test_ties_in_a_round_robin(results, places):
    by_pair = dict(zip(combinations("abcd", 2), results, strict=True))
    view = play_out(started(LeagueKind.ROUND_ROBIN, "abcd"), lambda *pair: RESULTS[by_pair[pair]])
    assert " ".join(f"{row.name}{row.place}" for row in view.standings) == places


@pytest.mark.parametrize(("results", "winner"), [("0", "b"), ("==0", "b"), ("====", "a")])
def test_a_tied_knockout_gets_up_to_three_more_matches(results, winner):
    remaining = iter(results)
    view = play_out(started(LeagueKind.KNOCKOUT, "ab"), lambda *_: RESULTS[next(remaining)])
    assert (view.winners, len(view.league.fixtures)) == ([winner], len(results))


def test_a_knockout_pairing_without_a_move_sends_nobody_on():
    view = play_out(
        started(LeagueKind.KNOCKOUT, "ab"), lambda *_: (PlayerResult(0.5, False, False),) * 2
    )
    assert (view.league.state, view.winners) == (LeagueState.FINISHED, [])
    assert [row.left for row in view.standings] == [True, True]


def test_a_leaver_loses_the_knockout_pairing_that_they_win():
    league = started(LeagueKind.KNOCKOUT, "ab")
    view = play_out(league, lambda *_: RESULTS["1"], lambda league: entry.leave(league, "a", "a"))
    assert view.winners == ["b"]


@pytest.mark.parametrize("kind", LeagueKind)
@pytest.mark.parametrize("seed", range(60))
def test_forfeits_returns_and_long_silences_always_end(kind, seed):
    rng = Random(seed)
    players = [f"p{number}" for number in range(rng.randrange(2, 13))]
    silence, walkovers = rng.choice([0.2, 0.6, 1]), set()

    def result(*pair):
        forfeits = [rng.random() < silence for _ in pair]
        if not any(forfeits):
            return RESULTS[rng.choice("10=")]
        return tuple(
            PlayerResult(float(not gone), rng.random() < 0.5 > gone, gone) for gone in forfeits
        )

    def meanwhile(league):
        walkovers.update(p.players for p in Rounds(league).so_far() if not p.fixtures)
        for name in rng.sample(players, 2):
            if rng.random() < 0.3:
                league = entry.leave(league, name, name)
            elif entry.may_come_back(league, name):
                league = entry.join(league, name)
        return league

    view = play_out(started(kind, players, games=1 + seed % 2), result, meanwhile)
    pairings = view.rounds.so_far()
    assert set(Counter(frozenset(p.players) for p in pairings).values()) <= {1}
    assert walkovers <= {p.players for p in pairings if not p.fixtures}
    assert sum(len(p.fixtures) for p in pairings) == len(view.league.fixtures)
    if kind is LeagueKind.ROUND_ROBIN:
        assert {len(p.fixtures) for p in pairings} <= {0, view.league.games}
        for p in pairings:
            assert bool(p.fixtures) == all(view.rounds.is_in(name, p.round) for name in p.players)
