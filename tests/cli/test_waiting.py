"""`status --wait`, and what answers say of other matches."""

import os
import signal

import pytest

from smartermind.cli import prompts
from smartermind.host import paths
from tests.support import Seat, begin, call, start
from tests.terminal import Terminal

HOUR = 3600


@pytest.fixture
def meanwhile(monkeypatch):
    """Have one of these things happen at each pause of a wait. All must happen before it ends."""
    to_do = []
    monkeypatch.setattr(prompts, "sleep_while_heard", lambda seconds: to_do.pop(0)())
    yield lambda *things: to_do.extend(things)
    assert not to_do


def nothing():
    pass


def test_it_returns_at_once_if_you_can_act(meanwhile, alice, bob):
    alice("new", "bob")
    assert [seat("status", "--wait")["next"] for seat in (alice, bob)] == ["setcode", "accept"]
    assert bob("status", "--wait") == bob("status")


def test_it_sleeps_through_what_leaves_you_nothing_to_do(meanwhile, alice, bob, carol):
    alice("new", "bob", "--code", "PRBG")
    meanwhile(nothing, lambda: bob("accept"), lambda: carol("new"), lambda: bob("setcode", "OYPB"))
    assert alice("status", "--wait")["next"] == "guess"


def test_a_newcomer_with_no_file_waits_for_a_challenge(meanwhile):
    alice, bob = (Seat(paths.personal_file(), name) for name in ("alice", "bob"))
    meanwhile(nothing, lambda: alice("new", "bob"))
    assert bob("status", "--wait")["next"] == "accept"


@pytest.mark.parametrize("which", [[], [1], ["bob"]])
def test_it_returns_with_the_result(meanwhile, alice, bob, match, which):
    alice("guess", "RRRR")
    alice("guess", "OYPB")
    meanwhile(lambda: bob("guess", "RRRR"), lambda: bob("guess", "GGGG"))
    assert alice("status", *which, "--wait")["result"] == {"winner": "alice"}


def test_a_decided_match_ends_only_a_wait_that_names_it(meanwhile, alice, bob, carol, match):
    alice("guess", "OYPB")
    bob("guess", "RRRR")
    assert bob("status", 1, "--wait")["next"] == "guess"
    meanwhile(lambda: bob("guess", 1, "GGGG"), lambda: carol("new", "bob"))
    assert bob("status", "--wait")["id"] == 2


def test_it_returns_when_a_challenge_is_declined(meanwhile, alice, bob):
    alice("new", "bob", "--code", "PRBG")
    meanwhile(lambda: bob("decline"))
    assert alice("status", "--wait")["state"] == "cancelled"
    assert alice("status", 1, "--wait")["state"] == "cancelled"


def test_a_named_match_is_watched_alone(meanwhile, alice, bob, carol):
    alice("new", "bob", "--code", "PRBG")
    meanwhile(lambda: carol("new", "alice"), lambda: bob("accept", "--code", "OYPB"))
    assert alice("status", "--wait", 1)["next"] == "guess"


def test_an_onlooker_waits_for_the_result(meanwhile, alice, bob, carol, match):
    meanwhile(lambda: alice("guess", "OYPB"), lambda: bob("giveup"))
    assert carol("status", 1, "--wait")["result"] == {"winner": "alice"}


@pytest.mark.parametrize("which", [[], [1]])
def test_it_notices_what_only_the_clock_does(clock, meanwhile, alice, bob, which):
    alice("new", "bob", "--code", "PRBG")
    bob("accept")
    meanwhile(lambda: clock.tick(24 * HOUR - 1), lambda: clock.tick(1))
    assert alice("status", *which, "--wait")["next"] == "guess"


def test_it_notices_a_round_that_the_clock_begins(clock, meanwhile, boss, db):
    boss("league", "new", "cup", "--deal")
    for name in "abc":
        Seat(db, name)("league", "join", "cup")
    boss("league", "start", "cup")
    meanwhile(nothing, lambda: clock.tick(72 * HOUR))
    assert Seat(db, "a")("status", "--wait")["round"] == 2


def test_it_is_suggested_unless_a_wrapper_would_stall(alice, monkeypatch):
    assert " status --wait 1\n" in alice.text("new", "bob", "--code", "PRBG")
    monkeypatch.setenv("SMARTERMIND_COMMAND", "!mm")
    assert alice.text("status").endswith("Look again later: !mm status\n")
    assert alice.refused("status", "--wait") == (4, "not_allowed")


def test_a_terminal_is_told_what_is_awaited_and_rung(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    terminal = Terminal(*alice.words("status", "--wait")).shows("Waiting for bob to accept")
    bob("accept", "--code", "OYPB")  # It would fail if the wait held a lock.
    assert (terminal.exit_status(), terminal.raw.count(b"\a")) == (0, 1)
    assert "guess PEGS" in terminal.text
    again = Terminal(*alice.words("status", "--wait"))
    assert (again.exit_status(), b"\a" in again.raw, b"Waiting" in again.raw) == (0, False, False)


@pytest.mark.slow
def test_ctrl_c_ends_the_wait(bob, alice):
    alice("new")
    terminal = Terminal(*bob.words("status", "--wait")).shows("Waiting for a challenge.")
    assert terminal.type("\x03").exit_status() == 130


@pytest.mark.slow
def test_it_ends_when_its_reader_or_its_terminal_goes(alice, bob):
    alice("new")
    with start(*bob.words("status", "--wait")) as piped:
        piped.stdout.close()
        assert piped.wait(60) == 0
    terminal, device = os.openpty()
    unhangable = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    with start(*bob.words("status", "--wait"), stdout=device, stderr=device, **unhangable) as shown:
        assert os.read(terminal, 7) == b"Waiting"
        os.close(terminal)
        assert shown.wait(60) == 0
    os.close(device)


def test_a_bare_status_names_the_other_matches_that_wait(clock, alice, bob, carol, db):
    def last_line(*which):
        return alice.text("status", *which).splitlines()[-1].replace(f" --db {db} --as alice", "")

    begin(alice, carol)
    clock.tick(67 * HOUR)
    begin(alice, bob)
    assert last_line() == "Match 1 (carol, 5h left) also waits for you: smartermind status 1"
    assert "also" not in last_line(2)
    begin(alice, bob)
    assert last_line() == "Matches 1 and 2 also wait for you: smartermind list --waiting"
    for _ in range(2):
        bob("new", "alice")
    assert last_line().startswith("Matches 1, 2, 3 and more also wait")
    for number in (1, 2, 3):
        alice("guess", number, "OYPB")
    alice("decline", 4)
    assert "also" not in last_line()


def test_a_second_challenge_names_the_first(alice, bob, carol):
    assert "already" not in alice.text("new", "bob") + alice.text("new", "carol")
    answer = bob.text("new", "alice")
    assert "alice has already challenged you, in match 1.\nTo withdraw match 3: " in answer
    assert " decline 3\n" in answer
    bob("decline", 3)
    assert "You have already challenged bob, in match 1." in alice.text("new", "bob")


def test_a_result_gives_the_running_score(alice, bob, carol, boss):
    for winner, loser in [(alice, carol), (alice, bob), (bob, alice), (alice, bob), (alice, bob)]:
        number = begin(winner, loser)
        winner("guess", number, "OYPB")
        last = loser.text("giveup", number)
    assert "alice leads you 3 to 1." in last
    assert "You and bob are level, 1 to 1." in alice.text("status", 3)
    boss("admin", "void", 4)
    assert "You lead bob 2 to 1." in alice.text("status", 5)
    assert "lead" not in alice.text("status", 4) + carol.text("status", 5)


def test_the_first_answer_says_how_the_opponent_plays():
    assert call("--as", "alice", "new", "bob").out.splitlines()[2:4] == [
        "To play bob's side on this computer: smartermind --as bob accept 1",
        "To play someone elsewhere, by ssh or email, read docs/hosting.md.",
    ]
