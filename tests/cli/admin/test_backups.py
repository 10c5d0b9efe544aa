"""Backups of damaged and older files, and restores that meet trouble."""

import gzip
import os
import re
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from smartermind.errors import Unusable
from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.support import ROOT, Seat, begin, finish, sql, start

pytestmark = pytest.mark.real_files


@pytest.fixture
def copy(alice, match, tmp_path):
    alice("admin", "backup", tmp_path / "copy.db")
    return tmp_path / "copy.db"


def older_file(db, number):
    shutil.copy(ROOT / "tests" / "data" / f"format-{number}.db", db)
    db.chmod(0o600)


def limited_to(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE events SET code = '?' WHERE match_id = 1", "match 1"),
        ("DELETE FROM matches WHERE id = 1", "row 1 of events"),
    ],
)
def test_what_backup_writes_restore_takes(alice, bob, db, match, tmp_path, damage, named):
    begin(alice, bob)
    sql(db, damage)
    for words in (["backup"], ["restore", "--yes"]):
        status, _, err = alice.run("admin", *words, tmp_path / "copy.db")
        assert (status, named in err) == (0, True)
    assert alice("guess", 2, "RGBY")["next"] == "guess"


@pytest.mark.parametrize("damage", ["DROP TABLE notes", "DROP INDEX matches_due"])
def test_a_ruined_table_gives_no_backup(alice, db, match, tmp_path, damage):
    sql(db, damage)
    status, _, err = alice.run("admin", "backup", tmp_path / "copy.db")
    assert (status, f"{db} is damaged" in err, os.listdir(tmp_path)) == (5, True, [db.name])


@pytest.mark.parametrize("number", [pytest.param(1, marks=pytest.mark.slow), 5])
def test_looking_upgrades_nothing(clock, alice, db, tmp_path_factory, number):
    older_file(db, number)
    before, copy = db.read_bytes(), tmp_path_factory.mktemp("backups") / "copy.db"
    alice("admin", "backup", copy)
    alice("admin", "check")
    alice("admin", "init", "--shared", "--everyone", "--dry-run")
    assert alice.refused("admin", "restore", copy) == (2, "usage")
    assert (db.read_bytes(), int.from_bytes(copy.read_bytes()[60:64])) == (before, number)


@pytest.mark.parametrize("number", [pytest.param(1, marks=pytest.mark.slow), 4])
def test_an_upgrade_keeps_what_a_host_has_added(clock, alice, db, number):
    older_file(db, number)
    sql(db, 'CREATE INDEX "my own" ON matches (pegs); CREATE VIEW mine AS SELECT id FROM matches')
    assert alice("status", 1)["id"] == 1
    with closing(sqlite3.connect(db)) as file:
        assert file.execute("SELECT min(id) FROM mine").fetchall() == [(1,)]
        assert file.execute('SELECT 1 FROM matches INDEXED BY "my own" WHERE pegs = 4').fetchall()


def spoil_a_byte(db, at):
    """At this offset, or in these words of the first statement of the schema that has them."""
    data = db.read_bytes()
    if isinstance(at, int):
        return db.write_bytes(data[:at] + b"\xff" + data[at + 1 :])
    with closing(Store(db)) as store:
        found = store.value(
            "SELECT sql FROM sqlite_master WHERE instr(sql, ?)", at.decode()
        ).encode()
    spoilt = found.replace(at, at[:3] + b"\xff" + at[4:], 1)
    return db.write_bytes(data.replace(found, spoilt))  # Free space may have an old copy of it.


@pytest.mark.slow
@pytest.mark.parametrize(
    "at", [18, 47, b"CREATE TABLE", b"challenger_spare", b"matches_due", b"INTEGER PRIMARY"]
)
def test_one_bad_byte_is_damage_that_a_restore_mends(alice, db, copy, at):
    spoil_a_byte(db, at)
    for command in ("status", "guess RGBY", "new bob", "tick", "list --everyone", "news"):
        assert alice.run(*command.split()).status in (0, 5), command
    assert alice.refused("admin", "check") == (5, "storage")
    alice("admin", "restore", copy, "--yes")
    assert alice("admin", "check")["matches"] == 1


def test_a_table_that_is_moved_aside_is_touched_no_more(alice, db, copy):
    with closing(Store(db)) as store:
        Player(store, "alice").status(1)
        aside = db.rename(db.with_name("aside.db"))
        alice("admin", "restore", copy, "--yes")
        before = aside.read_bytes(), db.read_bytes()
        with pytest.raises(Unusable, match="moved or replaced"):
            Player(store, "alice").guess(1, "RGBY")
    assert (aside.read_bytes(), db.read_bytes()) == before


@pytest.mark.slow
def test_no_number_is_given_twice_while_restores_go_on(alice, db, copy):
    script = (
        "import sys; from smartermind.cli.app import run\n"
        "while True: run(sys.argv[1:]); sys.stdout.flush()"
    )
    words = Seat(db, "eager").words("new", "computer", "--json")
    with subprocess.Popen([sys.executable, "-c", script, *words], stdout=subprocess.PIPE) as eager:
        answers = [eager.stdout.readline()]
        reader = threading.Thread(target=answers.extend, args=[eager.stdout])
        reader.start()
        for _ in range(8):
            alice("admin", "restore", copy, "--yes")
        eager.kill()
        reader.join()
    given = re.findall(rb'{"id": (\d+),', b"".join(answers))
    assert len(given) == len(set(given)) > 0


def test_a_backup_that_is_compressed_or_rebuilt_gets_the_real_reason(alice, copy):
    packed, rebuilt = copy.with_name("copy.db.gz"), copy.with_name("rebuilt.db")
    packed.write_bytes(gzip.compress(copy.read_bytes()))
    with closing(sqlite3.connect(copy)) as file:
        sql(rebuilt, "\n".join(line for line in file.iterdump() if "sqlite_sequence" not in line))
    for file, reason in [(packed, "is compressed"), (rebuilt, ".dump")]:
        status, _, err = alice.run("admin", "restore", file, "--yes")
        assert (status, reason in err, "admin check" in err) == (5, True, False)


def test_a_newer_table_is_not_replaced(alice, db, copy):
    sql(db, "PRAGMA user_version = 99")
    before = db.read_bytes()
    status, _, err = alice.run("admin", "restore", copy, "--yes")
    assert (status, "newer" in err, "aside" in err, db.read_bytes()) == (5, True, True, before)


@pytest.mark.slow
def test_a_restore_with_no_room_says_so(alice, copy):
    answer = finish(start(*alice.words("admin", "restore", copy, "--yes"), **limited_to(50_000)))
    assert (answer.status, "disk is full" in answer.err) == (5, True)


@pytest.mark.slow
def test_a_restore_that_is_killed_keeps_no_half_copy(alice, db, copy):
    killed = (
        "import os, sys; from smartermind.__main__ import launch\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9); launch(sys.argv[1:])"
    )
    words = alice.words("admin", "restore", copy, "--yes")
    assert subprocess.run([sys.executable, "-c", killed, *words]).returncode == -9
    assert not list(db.parent.glob("*before-restore*"))
    kept = alice("admin", "restore", copy, "--yes")["kept"]
    assert sorted(map(str, db.parent.iterdir())) == [str(copy), str(db), kept]


def test_forgetting_with_no_room_says_what_is_done_and_what_is_left(alice, db, match, monkeypatch):
    rows = Store.rows

    def rows_on_a_full_disk(store, sql, *values):
        if sql == "VACUUM":
            with store.guard():
                raise OSError(28, "No space left on device")
        return rows(store, sql, *values)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "rows", rows_on_a_full_disk)
        status, _, err = alice.run("admin", "forget", "bob", "--yes")
    assert (status, err.startswith("They are forgotten, as former-1")) == (5, True)
    assert err.endswith(" admin forget former-1 --yes\n")
    assert alice("admin", "forget", "former-1", "--yes") == {"name": "former-1"}
    assert b"bob" not in db.read_bytes()


@pytest.mark.parametrize("value", ["'x'", "NULL", "1.5", "-9e18", "9000000000"])
def test_a_damaged_bookmark_starts_afresh(alice, bob, db, match, value):
    bob("giveup")
    alice("giveup")
    for words, table in [(["--everyone"], "table_news_read"), ([], "news_read")]:
        told = bob("news", *words)
        sql(db, f"UPDATE {table} SET event = {value}")
        assert bob("news", *words) == told != {"news": []}


def test_merging_two_people_asks_first(alice, bob, carol, boss, db):
    for first, second in [(alice, bob), (carol, Seat(db, "dave"))]:
        number = begin(first, second)
        first("giveup", number), second("giveup", number)
    assert boss.refused("admin", "rename", "alice", "carol") == (2, "usage")
    assert boss("admin", "rename", "alice", "alicia")["matches"] == 1
    assert boss("admin", "rename", "alicia", "carol", "--yes")["matches"] == 1
