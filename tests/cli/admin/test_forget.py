"""Forgetting someone, checked on the bytes of the file."""

import subprocess
import sys
import time
from contextlib import closing

import pytest

from smartermind.errors import Refusal, Why
from smartermind.service.admin import forgetting
from smartermind.store.file import Store
from tests.mail.postbox import Postbox
from tests.support import Seat, at_once, begin, environment, sql
from tests.terminal import Terminal

GONE = "zelda.q@example.net"

KILLED = """
import os, sys
from smartermind.__main__ import launch
from smartermind.store.admin import forgetting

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


@pytest.mark.slow
@pytest.mark.parametrize("step", ["erase", "vacuum"])
def test_a_run_that_is_killed_can_be_repeated(zelda, alice, db, step):
    words = alice.words("admin", "forget", GONE, "--yes")
    killed = subprocess.run([sys.executable, "-c", KILLED, step, *words], env=environment())
    assert killed.returncode == -9
    assert alice.run("admin", "forget", GONE, "--yes").status == (0 if step == "erase" else 2)
    assert traces(db) == []
    assert alice("stats", "former-1")["wins"] == 1


@pytest.mark.slow
def test_it_asks_first_and_refuses_an_unknown_name(alice, match):
    assert alice.refused("admin", "forget", "bob") == (2, "usage")
    assert alice.refused("admin", "forget", "bbo", "--yes") == (2, "bad_name")
    unknown = Terminal(*alice.words("admin", "forget", "bbo")).shows("does not have")
    assert (unknown.exit_status(), "bob" in unknown.text) == (2, False)
    for answer, opponent in [("\n", "bob"), ("y\n", "former-1")]:
        terminal = Terminal(*alice.words("admin", "forget", "bob")).shows("for good")
        assert terminal.type(answer).exit_status() == 0
        assert alice("status", match)["opponent"] == opponent


def test_a_forgotten_player_gets_no_match_and_news_brings_nothing_back(zelda, alice, bob, db):
    alice("admin", "forget", GONE, "--yes")
    alice("league", "new", "next")
    for command in ("new former-1", "rematch 1", "league invite next former-1"):
        seat = bob if command == "rematch 1" else alice
        assert seat.refused(*command.split()) == (4, "not_allowed")
    assert "rematch" not in bob.text("status", 1)
    assert zelda("news") == {"news": []}
    assert traces(db) == []


def test_a_league_goes_on_without_its_organizer(clock, alice, bob, boss):
    boss("league", "new", "cup")
    for seat in (alice, bob):
        seat("league", "join", "cup")
    boss("league", "start", "cup")
    boss("league", "pause", "cup", "--until", "2027-03-01")
    alice("admin", "forget", "boss", "--yes")
    league = alice("league", "show", "cup")
    assert (league["state"], league["paused_until"]) == ("running", "2027-03-01T00:00:00Z")
    assert alice("status")["deadline"] == "2027-03-04T00:00:00Z"


def test_a_refusal_changes_nothing(clock, zelda, alice, db):
    clock.tick(3 * 86400)
    sql(db, f"UPDATE mail_office SET fetch_started = {int(time.time())}, read_until = 1")
    alice("tick")
    before = db.read_bytes()
    assert alice.refused("admin", "forget", GONE, "--yes") == (4, "wrong_state")
    assert alice.refused("admin", "forget", "nobody", "--yes") == (2, "bad_name")
    assert db.read_bytes() == before


def test_a_late_refusal_undoes_the_steps_before_it(zelda, db):
    def refuse():
        raise Refusal(Why.NOT_ALLOWED, "Only root can change the keys.")

    before = db.read_bytes()
    with closing(Store(db)) as store, pytest.raises(Refusal):
        forgetting.forget(store, GONE, refuse)
    assert db.read_bytes() == before


def test_an_address_that_was_renamed_is_gone_too(zelda, alice, db):
    alice("admin", "rename", GONE, "z@example.org")
    alice("admin", "forget", "z@example.org", "--yes")
    assert traces(db) == []


@pytest.mark.slow
def test_of_two_at_once_one_succeeds(alice, match):
    answers = at_once([alice.words("admin", "forget", "bob", "--yes")] * 4)
    assert sorted(answer.status for answer in answers) == [0, 2, 2, 2]


def test_notes_on_puzzles_go_and_longer_names_stay(alice, db, tmp_path):
    ann = Seat(db, "ann")
    alice("mail", "setup", "game@example.org", "--allow", "example.org")
    ann.text("solo", "--plain", stdin="rrrr\nnote my private thought\n")
    ann.text("daily", "--plain", stdin="note my private thought\n")
    for seat in (ann, Seat(db, "joann"), Seat(db, "anna")):
        seat("new", "ben@example.org")
    alice.run("mail", "send", "--via", "sendmail:false")
    alice("admin", "forget", "ann", "--yes")
    assert traces(db) == []
    assert b"joann invites" in db.read_bytes() and b"anna invites" in db.read_bytes()
    assert b"joformer" not in db.read_bytes() and b"former-1a" not in db.read_bytes()
