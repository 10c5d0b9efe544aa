"""Rules that depend on the order in which things happened."""

import pytest

from tests.support import Seat, begin


def test_playing_a_round_resets_absence(alice, clock):
    seats = {name: Seat(alice.db, name) for name in ("alice", "b", "c", "d", "e", "f")}
    alice("league", "new", "spring")
    for seat in seats.values():
        seat("league", "join", "spring")
    alice("league", "start", "spring")
    has_left = []
    for alice_plays in (False, True, False, False):
        for seat in seats.values():
            [match] = seat("list", "--waiting")["matches"]
            seat("setcode", match["id"], "PRBG")
        for name, seat in seats.items():
            if name != "alice" or alice_plays:
                seat("guess", "RGBY")
        clock.tick(72 * 3600)
        table = alice("league", "show", "spring")["table"]
        has_left.append([row["name"] for row in table if row["left"]])
    assert has_left == [[], [], [], ["alice"]]


@pytest.mark.parametrize("alice_challenges", [True, False])
def test_a_draw_ends_a_winning_streak(alice, bob, alice_challenges):
    won = begin(alice, bob)
    alice("guess", won, "OYPB")
    bob("giveup", won, "--yes")
    assert alice("stats")["streak"] == 1
    first, second = (alice, bob) if alice_challenges else (bob, alice)
    drawn = begin(first, second)
    first("guess", drawn, "OYPB")
    second("guess", drawn, "PRBG")
    assert alice("stats")["streak"] == 0


@pytest.mark.slow
def test_recent_solves_go_by_closing_time(alice, bob, clock):
    slow = begin(alice, bob)
    for _ in range(8):
        alice("guess", slow, "RGBY")
    for _ in range(20):
        quick = begin(alice, bob)
        alice("guess", quick, "OYPB")
        bob("giveup", quick, "--yes")
    clock.tick(60)
    alice("guess", slow, "OYPB")
    assert "last 10 solves took 1.8 moves" in alice.text("stats")
