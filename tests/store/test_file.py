import os
import resource
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from smartermind.host import paths
from smartermind.store import coach, locks
from smartermind.store.file import Store
from tests.support import ROOT, Seat, call, finish, sql, start

pytestmark = pytest.mark.real_files

COMMANDS = [("new",), ("guess", 1, "RGBY"), ("status", 1), ("list",), ("tick",), ("admin", "check")]


def another_programs(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE matches (id)")


def overwrite_pages(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xa5" * (len(data) - 4096))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("my shopping list"), "not a SmarterMind file"),
        (lambda path: path.write_text("x"), "not a SmarterMind file"),
        (another_programs, "not a SmarterMind file"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: os.truncate(path, 8192), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 10), "damaged"),
        (overwrite_pages, "damaged"),
    ],
)
def test_an_unusable_file_is_named_and_left_as_it_was(alice, db, match, spoil, cause):
    good = db.read_bytes()
    spoil(db)
    spoiled = db.read_bytes()
    for command in COMMANDS:
        status, _, err = alice.run(*command)
        assert status == 5, command
        assert cause in err
        assert str(db) in err
    assert (db.read_bytes(), os.listdir(db.parent)) == (spoiled, [db.name])
    db.write_bytes(good)
    assert alice("guess", "RGBY")["next"] == "guess"


def test_a_row_that_makes_no_sense_is_damage_and_is_not_shown(bob, db, match):
    sql(db, "UPDATE events SET code = 'PRB?' WHERE code = 'PRBG'")
    status, _, err = bob.run("status")
    assert (status, "damaged" in err, "PRB" in err) == (5, True, False)


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_that_is_not_a_file(alice, db, make):
    make(db)
    assert {alice.refused(*command) for command in COMMANDS} == {(5, "storage")}


def test_only_new_creates_a_file_and_no_folder(alice, db):
    for command in COMMANDS[1:]:
        assert alice.refused(*command) == (5, "storage")
    assert Seat(db / "deeper", "alice").refused("new") == (5, "storage")
    assert not db.exists()
    alice("new")
    assert stat.S_IMODE(db.stat().st_mode) == 0o600


@pytest.mark.parametrize("command", ["solo", "solo --hint", "solo RGBY", "daily RGBY", "play"])
def test_starting_a_game_creates_the_file(alice, db, command):
    alice(*command.split())
    assert db.exists()


def test_only_the_journal_escapes_the_umask(db, match):
    db.chmod(0o666)
    store, umask = Store(db), os.umask(0o077)
    try:
        with store.write():
            store.rows("UPDATE matches SET tick_at = 0")
            db.with_name("other").mkdir()
            modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in db.parent.iterdir()}
    finally:
        os.umask(umask)
    assert (modes["game.db-journal"], modes["other"]) == (0o666, 0o700)


def test_an_emptied_file_is_noticed(alice, db):
    db.touch()
    assert alice.refused("list") == (5, "storage")
    assert alice("new")["id"] == 1


@pytest.mark.parametrize("name", ["a?mode=ro#b%20", ":memory:", "file:x", "zoë", "no-utf-8-\udcff"])
def test_a_file_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Seat(name, "alice")("new")
    assert os.listdir(tmp_path) == [name]


def test_a_missing_personal_file_holds_no_matches(tmp_path):
    assert [call(command).status for command in ("list", "events", "tick", "status")] == [
        0,
        0,
        0,
        3,
    ]
    assert not (tmp_path / "data").exists()
    call("new")
    assert (tmp_path / "data" / "smartermind" / "smartermind.db").exists()


def test_a_write_that_fails_leaves_nothing_half_written(alice, db, match):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (24_000, 24_000))

    answer = finish(start(*alice.words("guess", "RGBY"), preexec_fn=limit_files))
    assert (answer.status, "disk is full" in answer.err) == (5, True)
    assert alice.moves() == []
    assert alice("guess", "RGBY")["next"] == "guess"


@pytest.mark.slow
@pytest.mark.parametrize(
    "hold", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM events"]
)
def test_a_lock_that_is_never_given_up(alice, db, match, monkeypatch, hold):
    monkeypatch.setattr(locks, "PATIENCE", 2)
    with closing(sqlite3.connect(db, isolation_level=None)) as holder:
        for statement in hold.split(";"):
            holder.execute(statement)
        assert alice.refused("guess", "RGBY") == (75, "busy")
    assert alice.moves() == []


def test_a_file_of_format_1_opens_whole_and_plays_on(clock, alice, db, tmp_path):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    shutil.copy(ROOT / "tests" / "data" / "format-1.db", db)
    db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 5
    states = [match["state"] for match in alice("list", "--all")["matches"]]
    assert states == ["pending", "active", "cancelled", "active", "finished"]
    assert alice("status", 1)["result"] == {"winner": "alice"}
    assert len(alice("events")) == 23
    assert alice("guess", 2, "OYPB")["players"]["alice"]["board"] == "solved"
    assert len(alice("guess", 4, "RRRRR")["players"]["computer"]["moves"]) == 2
    assert alice("mail", "send", "--via", f"maildir:{tmp_path / 'out'}")["sent"] == 1


def test_opening_the_file_again_keeps_the_write_lock(db, match):
    grab = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with Store(db).write():
        with closing(Store(db)) as second:
            second.connect()
        other = subprocess.run([sys.executable, "-c", grab, db], capture_output=True)
    assert b"database is locked" in other.stderr


def test_a_commit_is_forced_to_disk_on_every_system(db, match):
    store = Store(db)
    assert (store.value("PRAGMA synchronous"), store.value("PRAGMA fullfsync")) == (3, 1)


def test_an_upgraded_file_has_news_and_stats_of_its_old_matches(clock, alice, bob, db):
    shutil.copy(ROOT / "tests" / "data" / "format-1.db", db)
    assert "alice has solved match 1 in 1 move." in bob.text("news")
    assert alice("stats")["wins"] == 1
    alice("guess", 2, "RRRR")
    assert [item["match"] for item in bob("news")["news"]] == [2]


def test_a_file_of_format_2_opens_whole_and_plays_on(clock, alice, bob, db, tmp_path):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    shutil.copy(ROOT / "tests" / "data" / "format-2.db", db)
    db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 4
    assert (alice("status", 1)["void"], alice("standings")["players"]) == (True, [])
    assert alice("new", "computer", "--level", "hard", "--key", "first")["id"] == 2
    assert "Note: pink is last" in alice.text("play", 2)
    assert len(alice("guess", 2, "GGGG")["players"]["computer"]["moves"]) == 2
    assert alice("news") == {"news": []}
    assert alice("mail", "send", "--via", f"maildir:{tmp_path / 'out'}")["sent"] == 1
    alice("guess", 3, "OYPB")
    bob("giveup", 3)
    assert alice("league", "show", "spring")["winners"] == ["alice"]


def test_a_file_of_format_3_opens_whole_and_plays_on(clock, alice, bob, db, tmp_path):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    shutil.copy(ROOT / "tests" / "data" / "format-3.db", db)
    db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 6
    assert (alice("status", 1)["strength"], alice("stats")["ladder"]) == (3, 3)
    assert alice("status", 2)["forfeits"] == ["dave"]
    assert alice("daily", "OYPP")["streak"] == 2
    assert len(alice("solo", "GGGGG")["moves"]) == 2
    league = alice("league", "show", "spring")
    assert (league["days"], league["deal"], league["round"]) == (5, True, 2)
    assert not any(row["left"] for row in league["table"])
    assert bob("news", "--everyone") == {"news": []}
    assert "You are invited" in bob.text("list")
    assert alice("mail", "send", "--via", f"maildir:{tmp_path / 'out'}")["sent"] == 1


def test_a_file_of_format_4_opens_whole_and_plays_on(clock, alice, db):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    shutil.copy(ROOT / "tests" / "data" / "format-4.db", db)
    db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 4
    assert alice("status", 1)["hinted"]
    with closing(Store(db)) as store:
        jotted = coach.notes_of_match(store, "alice", 2)
    assert (jotted.ruled_out, jotted.fixed, len(jotted.marks), jotted.text) == (
        {0},
        {1: 3},
        3,
        "hm",
    )
    solved = alice("solo", "YPBCG")
    assert (solved["seed"], solved["hinted"]) == ("pizza", True)
    assert alice("league", "show", "spring")["paused_until"] == "2027-02-01T00:00:00Z"
    assert alice("standings", "--daily")["players"][0]["name"] == "former-1"


def test_a_file_of_format_5_opens_whole_and_plays_on(clock, alice, db):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    shutil.copy(ROOT / "tests" / "data" / "format-5.db", db)
    db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 4
    assert alice("guess", 1, "OYPB")["players"]["alice"]["board"] == "solved"
    assert alice("status", 2)["level"] == "hard"
    assert alice("status", 3)["deadline"] == "2027-02-04T00:00:00Z"
    assert alice("mail", "status")["allow"] == ["ann@example.org"]
    assert "Note: start plain" in alice.run("daily", "--plain").out


def test_a_file_of_format_6_opens_whole_and_plays_on(clock, alice):
    """The file was written on 2027-01-04 at 09:00. It must never be made again."""
    alice = Seat(Path(paths.personal_file()), "alice")
    alice.db.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests" / "data" / "format-6.db", alice.db)
    alice.db.chmod(0o600)
    assert alice("admin", "check")["matches"] == 4
    assert alice("guess", 1, "RRRR")["deadline"] == "2027-01-08T09:00:00Z"  # after a restore
    assert alice("status", 2)["void"]
    assert "handover" in alice.text("play", 3)
    assert "exited with 1" in alice("mail", "status")["addresses"][0]["refusal"]


def test_notes_on_a_daily_code_outlast_the_upgrade_to_format_5(clock, alice, db):
    shutil.copy(ROOT / "tests" / "data" / "format-4.db", db)
    db.chmod(0o600)
    begun = "player = 'alice', board = 'playing', moves = 'RRRR', times = '[0]'"
    sql(db, f"UPDATE puzzles SET {begun}, note = 'hm' WHERE date NOT NULL")
    assert "Note: hm" in alice.run("daily", "--plain").out


def test_a_damaged_match_does_not_stop_an_upgrade(clock, alice, db):
    shutil.copy(ROOT / "tests" / "data" / "format-4.db", db)
    db.chmod(0o600)
    sql(db, "DELETE FROM matches WHERE id = 1")
    assert alice("status", 2)["id"] == 2


WITHOUT_UNIX = """
import sys
from smartermind.cli import app, session

session.UNIX, sys.modules["pwd"], sys.modules["grp"] = False, None, None
commands = ["admin check", "admin backup copy.db", "admin forget bob --yes"]
sys.exit(max(app.run([*sys.argv[1:], *command.split()]) for command in commands))
"""


@pytest.mark.slow
def test_upkeep_needs_no_unix_accounts(alice, match, tmp_path):
    subprocess.run([sys.executable, "-c", WITHOUT_UNIX, *alice.words()], cwd=tmp_path, check=True)
