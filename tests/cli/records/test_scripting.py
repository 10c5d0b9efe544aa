import json
import subprocess
import sys
import threading

import pytest

from smartermind.cli.records import scripting
from smartermind.service import upkeep
from smartermind.store.records import events as stored_events
from tests.support import RGBY, ROOT, Seat, at_once, begin, environment, start

HOUR = 3600


def kinds(events):
    return [(event["kind"], event["player"]) for event in events]


def example(*command, **env):
    done = subprocess.run(
        command, cwd=ROOT / "examples", env=environment(**env), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_events_of_a_match(alice, bob, match):
    alice("guess", "RGBY")
    assert "pink" not in json.dumps(alice("events"))
    alice("guess", "OYPB")
    bob("giveup")
    events = alice("events")
    assert kinds(events) == [
        ("challenged", "alice"),
        ("code_set", "alice"),
        ("accepted", "bob"),
        ("code_set", "bob"),
        ("guessed", "alice"),
        ("guessed", "alice"),
        ("board_closed", "alice"),
        ("board_closed", "bob"),
        ("decided", None),
        ("finished", None),
    ]
    assert [events[4][field] for field in ("guess", "black", "white")] == [RGBY, 0, 2]
    assert events[8]["result"] == {"winner": "alice"}
    assert alice("events", "--after", events[7]["id"]) == events[8:]
    assert len(alice.text("events").splitlines()) == 10


def test_filters_across_pages(alice, bob, carol, match, monkeypatch):
    monkeypatch.setattr(stored_events, "PAGE", 3)
    begin(bob, carol)
    alice("guess", "RGBY")
    assert [event["id"] for event in alice("events")] == list(range(1, 10))
    assert [event["id"] for event in alice("events", "--mine")] == [1, 2, 3, 4, 9]
    assert [event["id"] for event in alice("events", "--match", 2, "--after", 5)] == [6, 7, 8]


@pytest.mark.slow
def test_a_consumer_sees_each_event_once_while_others_play(alice, bob, match):
    commands = [seat.words("guess", "RRRR") for seat in (alice, bob)] * 10
    players = threading.Thread(target=at_once, args=[commands])
    players.start()
    seen = [0]
    while len(seen) < 25:
        seen += [event["id"] for event in alice("events", "--after", seen[-1], "--wait", 30)]
    players.join()
    assert seen == list(range(25))


def test_waiting_ends_quietly_when_nothing_happens(alice, match):
    assert alice("events", "--after", 4, "--wait", 0.3) == []


def test_waiting_ends_when_the_reader_has_gone(alice, match):
    with start(*alice.words("events", "--after", 4, "--wait", 10**6)) as waiting:
        waiting.stdout.close()
        assert waiting.wait(60) == 0


def test_waiting_wakes_for_a_deadline(clock, alice, bob, monkeypatch):
    monkeypatch.setattr(scripting, "sleep_while_heard", clock.tick)
    begin(alice, bob)
    clock.tick(72 * HOUR - 3)
    assert alice("events", "--after", 4) == []
    assert alice("events", "--after", 4, "--wait", 100)[-1]["kind"] == "finished"


@pytest.mark.slow
def test_a_reader_who_stops_reading_blocks_nobody(alice, bob, match):
    for _ in range(70):
        begin(alice, bob, codes=("random", "random"))
    with start(*alice.words("events", "--json"), pipesize=4096) as stalled:
        stalled.stdout.read(1)
        assert alice("guess", 1, "RRRR")["id"] == 1
        assert stalled.poll() is None
        stalled.kill()


def test_tick_reminds_twice_and_then_settles(clock, alice, bob):
    begin(alice, bob)
    alice("giveup")
    done = []
    for seconds in (48 * HOUR - 1, 1, 1, 21 * HOUR - 2, 1, 1, 3 * HOUR, 1):
        clock.tick(seconds)
        done.append(tuple(alice("tick").values()))
    assert done == [(0, 0), (0, 1), (0, 0), (0, 0), (0, 1), (0, 0), (1, 0), (0, 0)]
    assert kinds(alice("events")).count(("reminder", "bob")) == 2
    assert alice.text("tick") == ""


def test_a_late_tick_sends_only_the_later_reminder(clock, alice, bob):
    begin(alice, bob)
    clock.tick(70 * HOUR)
    assert [alice("tick")["reminders"] for _ in range(2)] == [2, 0]


def test_tick_settles_in_batches(clock, alice, monkeypatch):
    monkeypatch.setattr(upkeep, "BATCH", 2)
    for _ in range(5):
        alice("new")
    clock.tick(7 * 24 * HOUR)
    assert alice.text("tick") == "Settled 5 matches and recorded 0 reminders.\n"


@pytest.mark.slow
def test_the_demo():
    shown = example("sh", "demo.sh")
    assert "alice wins" in shown
    for verb in ("new", "accept", "setcode", "guess", "status", "giveup"):
        assert f"$ smartermind {verb}" in shown


@pytest.mark.slow
def test_the_bot_starts_from_no_file_and_wakes_for_a_challenge(alice, db):
    command = [sys.executable, ROOT / "examples" / "bot.py", "bert"]
    assert example(*command, "--once", SMARTERMIND_DB=str(db)) == ""
    with subprocess.Popen(command, env=environment(SMARTERMIND_DB=str(db))) as bot:
        alice("new", "bert", "--code", "GBRY")
        events = alice("events")
        while ("board_closed", "bert") not in kinds(events) and bot.poll() is None:
            events += alice("events", "--after", events[-1]["id"], "--wait", 5)
        alice("new", "bert")  # ends the bot's wait, so that no process is left behind
        bot.kill()
    assert Seat(db, "bert").moves(1)[-1]["black"] == 4
