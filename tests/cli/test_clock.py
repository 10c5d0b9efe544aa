import time

import pytest

from tests.support import begin

HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
def match(clock, alice, bob):
    return begin(alice, bob)


@pytest.mark.parametrize(("late", "status"), [(-1, 0), (0, 4), (1, 4)])
def test_the_deadline_has_passed_at_its_instant(clock, alice, match, late, status):
    clock.tick(72 * HOUR + late)
    assert alice.run("guess", "OYPB").status == status
    assert alice("status")["players"]["alice"]["board"] == ("timed_out" if status else "solved")


def test_the_clock_starts_at_acceptance(clock, alice, bob):
    alice("new", "bob", "--code", "PRBG")
    clock.tick(48 * HOUR)
    bob("accept", "--code", "OYPB")
    clock.tick(71 * HOUR)
    assert alice("status")["state"] == "active"


def test_a_match_ends_at_its_deadline_however_late_anyone_looks(clock, alice, match):
    alice("guess", "OYPB")
    clock.tick(30 * DAY)
    assert alice("list")["matches"] == []
    [ended] = alice("list", "--all")["matches"]
    assert ended["finished_at"] == ended["deadline"] == "2027-01-07T09:00:00Z"
    assert [side["board"] for side in ended["players"].values()] == ["solved", "timed_out"]
    assert ended["result"] == {"winner": "alice"}


@pytest.mark.parametrize("command", [("guess", 1, "?"), ("status", 1), ("list",), ("events",)])
def test_an_expiry_stays_settled_when_the_clock_steps_back(clock, alice, bob, match, command):
    clock.tick(73 * HOUR)
    alice.run(*command)
    clock.tick(-72 * HOUR)
    assert bob.refused("guess", "PRBG") == (4, "board_closed")


def test_daylight_saving_does_not_stretch_the_clock(clock, alice, bob, monkeypatch):
    clock.move_to("2027-03-27 12:00:00")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        begin(alice, bob)
        deadline = alice("status")["deadline"]
    time.tzset()
    assert deadline == "2027-03-30T12:00:00Z"


def test_a_challenge_lapses_after_seven_days(clock, alice, bob):
    alice("new", "bob")
    clock.tick(7 * DAY - 1)
    assert bob("status")["state"] == "pending"
    clock.tick(1)
    assert bob.refused("accept", 1) == (4, "wrong_state")
    assert (bob("status")["state"], bob("status")["result"]) == ("cancelled", None)


def test_a_missing_code_is_dealt_after_a_day_and_a_warning(clock, alice, bob):
    alice("new", "bob", "--code", "PRBG")
    assert "gets a random one" in " ".join(bob.text("accept").split())
    clock.tick(DAY - 1)
    assert alice.refused("guess", "RRRR") == (4, "code_missing")
    clock.tick(1)
    dealt = bob("status")["players"]["bob"]["code"]
    assert alice("guess", *dealt)["players"]["alice"]["board"] == "solved"


def test_giving_up_deals_a_code_at_once(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    bob("accept")
    bob("giveup")
    assert alice("status")["next"] == "guess"
