"""Forgetting someone, checked on the bytes of the file."""

import subprocess
import sys

import pytest

from tests.mail.postbox import Postbox
from tests.support import Seat, begin, environment, sql
from tests.terminal import Terminal

GONE = "zelda.q@example.net"

KILLED = """
import os, sys
from smartermind.__main__ import launch
from smartermind.store import forgetting

setattr(forgetting, sys.argv[1], lambda *_: os.kill(os.getpid(), 9))
launch(sys.argv[2:])
"""


@pytest.fixture
def zelda(db, alice, bob, tmp_path):
    """She has a result, a running match, challenges, leagues, puzzles, notes and mail."""
    zelda, post = Seat(db, GONE), Postbox(alice, tmp_path / "out")
    alice("mail", "setup", "game@example.org", "--allow", f"example.org,{GONE}")
    begin(zelda, bob)
    zelda("guess", "OYPB")
    bob("giveup")
    begin(zelda, alice)
    zelda.text("play", 2, stdin="note my private thought\n")
    zelda("new", "ann@example.org", "--key", GONE)
    bob("new", GONE)
    zelda("daily", "RRRR")
    zelda("solo")
    zelda("league", "new", "hers")
    alice("league", "new", "ours")
    for seat in (zelda, alice, bob):
        seat("league", "join", "ours")
    alice("league", "start", "ours")
    post.reply(next(mail for mail in post.send() if mail["To"] == GONE), "list")
    zelda("news")
    # Some builds of SQLite leave what is deleted in the file's free pages.
    leftovers = f"CREATE TABLE old AS SELECT zeroblob(50000), '{GONE}'; DROP TABLE old"
    sql(db, f"PRAGMA secure_delete = OFF; {leftovers}")
    return zelda


def traces(db):
    data = db.read_bytes()
    return [word for word in (b"zelda", b"private thought") if word in data]


def test_the_name_is_gone_and_the_results_count(zelda, alice, db):
    assert len(traces(db)) == 2
    assert alice("admin", "forget", GONE.upper(), "--yes") == {"name": "former-1"}
    assert traces(db) == []
    assert alice("stats", "former-1")["wins"] == 1
    assert [alice("status", number)["state"] for number in (3, 4)] == ["cancelled"] * 2
    assert alice("status", 2)["players"]["former-1"]["board"] == "gave_up"
    assert alice("league", "show", "hers")["state"] == "cancelled"
    assert {row["name"] for row in alice("league", "show", "ours")["table"] if row["left"]} == {
        "former-1"
    }
    assert "playing" not in [score["board"] for score in alice("daily")["players"]]
    assert alice("admin", "check")
    assert alice("admin", "forget", "bob", "--yes") == {"name": "former-2"}


@pytest.mark.parametrize("step", ["erase", "vacuum"])
def test_a_run_that_is_killed_can_be_repeated(zelda, alice, db, step):
    words = alice.words("admin", "forget", GONE, "--yes")
    killed = subprocess.run([sys.executable, "-c", KILLED, step, *words], env=environment())
    assert killed.returncode == -9
    assert alice.run("admin", "forget", GONE, "--yes").status == (0 if step == "erase" else 2)
    assert traces(db) == []
    assert alice("stats", "former-1")["wins"] == 1


def test_it_asks_first_and_refuses_an_unknown_name(alice, match):
    assert alice.refused("admin", "forget", "bob") == (2, "usage")
    assert alice.refused("admin", "forget", "bbo", "--yes") == (2, "bad_name")
    unknown = Terminal(*alice.words("admin", "forget", "bbo")).shows("does not hold")
    assert (unknown.exit_status(), "bob" in unknown.text) == (2, False)
    for answer, opponent in [("\n", "bob"), ("y\n", "former-1")]:
        terminal = Terminal(*alice.words("admin", "forget", "bob")).shows("for good")
        assert terminal.type(answer).exit_status() == 0
        assert alice("status", match)["opponent"] == opponent
