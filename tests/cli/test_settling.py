import time

from tests.support import begin

HOUR = 3600


def test_only_tick_records_reminders_and_it_counts_them_all(clock, alice, bob):
    begin(alice, bob)
    begin(alice, bob)
    bob("accept", alice("new", "bob")["id"])  # its codes fall due
    clock.tick(50 * HOUR)
    assert "reminder" not in [event["kind"] for event in alice("events")]
    assert alice("tick")["reminders"] == 6


def test_a_list_that_settles_one_match_still_shows_the_others(clock, alice, bob):
    begin(alice, bob)
    alice("new", "bob")
    clock.tick(72 * HOUR)
    listed = alice("list", "--all")["matches"]
    assert [match["state"] for match in listed] == ["pending", "finished"]


def test_events_waits_only_while_there_is_none(alice, match):
    began = time.monotonic()
    assert alice("events", "--after", 4, "--wait", 0.3) == []
    assert time.monotonic() - began > 0.25
    assert len(alice("events", "--wait", 60)) == 4
    assert time.monotonic() - began < 60
