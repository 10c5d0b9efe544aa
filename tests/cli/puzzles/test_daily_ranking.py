"""The daily code over several days: its ranking, streaks, resends and shares."""

import pytest

from smartermind.game.match import DAY, HOUR
from tests.support import fix_codes, sql

MISSES = [a + b + "RR" for a in "RGB" for b in "RGBOP"]


@pytest.fixture(autouse=True)
def _codes(clock, alice):
    fix_codes(alice)


def solve(seat, moves):
    for guess in [*MISSES[: moves - 1], "OYPP"]:
        board = seat("daily", guess)
    return board


def test_the_week_is_ranked_by_points_and_then_by_name(clock, alice, bob, carol):
    solve(carol, 1)
    clock.tick(DAY)
    solve(bob, 12)
    carol("daily", "RRRR")
    clock.tick(6 * DAY)
    solve(bob, 5)
    solve(alice, 4)
    carol("daily", "RRRR")
    assert alice("standings", "--daily") == {
        "since": "2027-01-05",
        "until": "2027-01-11",
        "players": [
            {"name": "alice", "points": 6, "played": 1, "solved": 1, "mean": 4},
            {"name": "bob", "points": 6, "played": 2, "solved": 2, "mean": 8.5},
            {"name": "carol", "points": 0, "played": 1, "solved": 0, "mean": None},
        ],
    }
    assert alice("standings", "--daily", "--since", "2027-01-04")["players"][0]["points"] == 9
    assert alice("standings", "--daily", "--until", "2027-01-04")["since"] == "2026-12-29"
    assert "1 bob 6 2 2 8.50" in " ".join(alice.text("standings", "--daily").split())
    assert "| `bob`" in alice.text("standings", "--daily", "--markdown")


def test_a_streak_lasts_by_its_own_zone_whoever_looks(clock, alice, bob, zone):
    zone("America/Los_Angeles")
    solve(alice, 1)  # on the 4th
    zone("Asia/Tokyo")
    clock.move_to("2027-01-06 07:59:59")
    assert bob("stats", "alice")["daily"]["streak"] == 1
    clock.tick(1)
    assert bob("stats", "alice")["daily"]["streak"] == 0


@pytest.mark.parametrize(("later", "date"), [(HOUR, "2027-01-04"), (HOUR + 1, "2027-01-05")])
def test_a_first_move_is_a_resend_for_an_hour_at_most(clock, alice, later, date):
    clock.move_to("2027-01-04 23:30")
    alice("daily", "OYPP", "--move", 1)
    clock.tick(later)
    assert alice("daily", "OYPP", "--move", 1)["date"] == date


@pytest.mark.parametrize("times_out", [False, True])
def test_the_next_look_says_what_has_ended(clock, alice, times_out):
    for _ in range(2):
        solve(alice, 1)
        clock.tick(DAY)
    assert "ended" not in alice.text("daily")
    if times_out:
        alice("daily", "RRRR")
    clock.tick(2 * DAY)
    for look in (["daily"], ["daily", "RRRR"]):
        text = " ".join(alice.text(*look).split())
        assert "Your streak of 2 days has ended." in text
        assert ("Wed 06 Jan timed out: its code was OYPP" in text) == times_out
    assert "ended" not in alice.text("daily", "GGGG")


def test_plain_share_means_a_match_and_points_to_a_newer_puzzle(clock, alice, match):
    assert alice.refused("share", "--daily") == (4, "wrong_state")
    done = solve(alice, 2)
    assert alice("share", "--daily") == {"text": done["share"]}
    assert "share --daily" in alice.run("share").err
    clock.tick(1)
    alice("guess", "OYPB")
    assert "--daily" not in alice.text("share")
    clock.tick(DAY)
    solve(alice, 1)
    assert ("--daily" in alice.text("share"), "--daily" in alice("share")["text"]) == (True, False)


@pytest.mark.parametrize("times", ["[1e999]", "[1e18]", f"[{10**18}]", '["1"]'])
def test_a_time_that_makes_no_sense_is_damage(alice, times):
    alice("daily", "RRRR")
    sql(alice.db, f"UPDATE puzzles SET times = '{times}'")
    for command in (["daily"], ["admin", "check"]):
        status, _, error = alice.run(*command)
        assert (status, "puzzle 1 is damaged" in error) == (5, True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("daily stats", '"stats"'), ("solo share", '"share --solo"'), ("review daily", " daily\n")],
)
def test_a_command_in_the_wrong_order_is_pointed_out(alice, typed, meant):
    status, _, error = alice.run(*typed.split())
    assert (status, meant in error) == (2, True)
