"""`admin restore`, over every kind of table that it may meet."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import ROOT, Seat, at_once, begin, sql
from tests.terminal import Terminal

pytestmark = pytest.mark.real_files

# Dies in the middle of a write that is large enough to have reached the file.
CRASH = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript(f"PRAGMA journal_mode = {sys.argv[2]}; PRAGMA cache_size = 1")
db.execute("UPDATE events SET at = at + 1")
db.execute("BEGIN")
db.execute("UPDATE events SET player = hex(zeroblob(100000))")
os.kill(os.getpid(), 9)
"""

# Dies once some of the backup's pages are in the table.
KILLED = """
import os, sqlite3, sys
from smartermind.__main__ import launch
from smartermind.store.locks import PatientConnection

def backup(source, target):
    if not isinstance(target, PatientConnection):
        return sqlite3.Connection.backup(source, target)
    target.execute("PRAGMA cache_size = 1")
    sqlite3.Connection.backup(source, target, pages=30, progress=lambda *_: os.kill(os.getpid(), 9))

PatientConnection.backup = backup
launch(sys.argv[1:])
"""


@pytest.fixture
def db(tmp_path):
    (tmp_path / "table").mkdir()
    return tmp_path / "table" / "game.db"


@pytest.fixture
def copy(alice, bob, tmp_path):
    """A backup with two matches. Since then, match 2 has had a move, and match 3 has begun."""
    for _ in range(2):
        begin(alice, bob)
    alice("admin", "backup", tmp_path / "copy.db")
    alice("guess", 2, "RGBY")
    begin(alice, bob)
    return tmp_path / "copy.db"


def count(seat):
    return seat("admin", "check")["matches"]


@pytest.mark.slow
def test_it_names_what_goes_back_and_keeps_what_it_replaces(alice, db, copy):
    before, backup = db.stat(), copy.read_bytes()
    assert alice.refused("admin", "restore", copy) == (2, "usage")
    assert "lost: 2 and 3." in alice.run("admin", "restore", copy).err
    kept = Path(alice("admin", "restore", copy, "--yes")["kept"])
    assert (count(alice), alice.moves(2), copy.read_bytes()) == (2, [], backup)
    assert (count(Seat(kept, "alice")), len(Seat(kept, "alice").moves(2))) == (3, 1)
    assert db.stat()[:2] == before[:2]  # its mode and inode
    assert kept.stat().st_mode == before.st_mode
    assert alice("admin", "init", "--shared", "--everyone")
    assert kept.name in alice.text("admin", "forget", "bob", "--yes")


@pytest.mark.slow
@pytest.mark.parametrize(("reply", "matches"), [("\n", 3), ("y\n", 2)])
def test_it_asks_on_a_terminal(alice, copy, reply, matches):
    terminal = Terminal(*alice.words("admin", "restore", copy)).shows("[y/N]")
    assert (terminal.type(reply).exit_status(), count(alice)) == (0, matches)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lambda file: file.write_text(""),
        lambda file: file.write_text("my shopping list"),
        lambda file: os.truncate(file, 8192),
        lambda file: sql(file, "DROP TABLE events"),
        lambda file: sql(file, "PRAGMA user_version = 99"),
    ],
)
def test_a_bad_backup_changes_nothing(alice, db, copy, spoil):
    spoil(copy)
    before = db.read_bytes()
    status, _, err = alice.run("admin", "restore", copy, "--yes")
    assert (status, str(copy) in err) == (5, True)
    assert (db.read_bytes(), os.listdir(db.parent)) == (before, [db.name])


@pytest.mark.slow
@pytest.mark.parametrize(("number", "matches"), [(1, 5), (2, 4), (3, 6), (4, 4), (5, 4), (6, 4)])
def test_a_backup_of_any_released_format(clock, alice, match, tmp_path, number, matches):
    original = ROOT / "tests" / "data" / f"format-{number}.db"
    backup = Path(shutil.copy(original, tmp_path))
    alice("admin", "restore", backup, "--yes")
    assert (count(alice), backup.read_bytes()) == (matches, original.read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("journal", [None, "DELETE", "WAL"])
@pytest.mark.parametrize("state", ["sound", "missing", "overwritten", "cut short"])
def test_over_any_table_and_beside_any_journal(alice, db, copy, state, journal):
    if journal:
        subprocess.run([sys.executable, "-c", CRASH, db, journal])
        assert len(os.listdir(db.parent)) > 1
    if state == "missing":
        db.unlink()
    elif state != "sound":
        db.write_bytes(b"x" * 5000 if state == "overwritten" else db.read_bytes()[:9000])
    kept = alice("admin", "restore", copy, "--yes")["kept"]
    assert (kept is None) == (state == "missing")
    assert {str(file) for file in db.parent.iterdir()} == {str(db), kept or str(db)}
    assert (count(alice), alice.moves(2), stat.S_IMODE(db.stat().st_mode)) == (2, [], 0o600)


@pytest.mark.slow
def test_a_kill_leaves_the_old_table_whole(alice, db, copy):
    words = alice.words("admin", "restore", copy, "--yes")
    assert subprocess.run([sys.executable, "-c", KILLED, *words]).returncode == -9
    assert (count(alice), len(alice.moves(2))) == (3, 1)


@pytest.mark.slow
def test_every_move_made_meanwhile_is_in_the_table_or_in_the_kept_file(alice, db, copy):
    guesses = [alice.words("guess", 1, "RRRR")] * 4
    answers = at_once([*guesses, alice.words("admin", "restore", copy, "--yes"), *guesses])
    assert {answer.status for answer in answers} == {0}
    [kept] = db.parent.glob("*restore*")
    assert len(alice.moves(1)) + len(Seat(kept, "alice").moves(1)) == 8


def test_the_id_of_a_lost_puzzle_is_not_used_again(alice, db, copy):
    alice("solo")
    alice("admin", "restore", copy, "--yes")
    alice("solo")
    with closing(sqlite3.connect(db)) as file:
        assert file.execute("SELECT id FROM puzzles").fetchall() == [(2,)]


def test_a_link_whose_table_is_gone_gets_it_back(alice, db, copy):
    db.unlink()
    db.symlink_to(db.with_name("gone.db"))
    alice("admin", "restore", copy, "--yes")
    assert (db.is_symlink(), alice("admin", "check")["matches"]) == (True, 2)


def test_a_killed_backup_leaves_nothing_under_its_name(alice, db, copy):
    target = copy.with_name("second.db")
    killed = KILLED.replace("not isinstance(target, PatientConnection)", "False")
    command = [sys.executable, "-c", killed, "--db", db, "admin", "backup", target]
    assert (subprocess.run(command).returncode, target.exists()) == (-9, False)


def test_no_match_number_or_event_id_is_used_twice(alice, copy):
    last = alice("events")[-1]["id"]
    alice("admin", "restore", copy, "--yes")
    assert alice.run("events", "--after", last) == (0, "", "")
    assert alice("new", "bob")["id"] == 4
    assert [event["match"] for event in alice("events", "--after", last)] == [4]
    assert (
        len(alice.text("export", "matches").splitlines())
        == 1 + alice("admin", "check")["matches"]
        == 4
    )
    assert "challenges you" in Seat(alice.db, "bob").text("news")
