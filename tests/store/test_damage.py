"""Rows that make no sense: they are named, and the rest of the table plays on."""

import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import Seat, begin, sql

DAMAGE = [
    "UPDATE matches SET colors = 2 WHERE id = 1",
    "UPDATE matches SET pegs = 99 WHERE id = 1",
    "UPDATE matches SET challenger_spare = 'R' WHERE id = 1",
    "UPDATE matches SET challenger = CAST(x'ff' AS TEXT) WHERE id = 1",
    "UPDATE events SET player = NULL WHERE match_id = 1 AND kind = 'guessed'",
    "UPDATE events SET board = NULL WHERE match_id = 1",
    "UPDATE events SET black = 3 WHERE match_id = 1",
    "DELETE FROM events WHERE match_id = 1 AND kind = 'accepted'",
]


@pytest.fixture
def played(clock, alice, bob):
    begin(alice, bob)
    alice("guess", "RGBY")
    alice("giveup")


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_match_is_named(played, bob, db, damage):
    sql(db, damage)
    for command in (["admin", "check"], ["status", 1], ["guess", "RGBY"], ["review", 1]):
        status, _, err = bob.run(*command)
        assert (status, "match 1 is damaged" in err) == (5, True), command


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_the_other_matches_go_on(played, clock, alice, bob, db, damage, tmp_path):
    alice("mail", "setup", "game@example.org", "--allow", "example.org")
    begin(bob, Seat(db, "ann@example.org"))
    bob("guess", 2, "OYPB")
    sql(db, damage)
    clock.tick(73 * 3600)
    for command, expected in [
        (["tick"], "Settled 1 match"),
        (["events"], "match 2  finished"),
        (["standings"], "ann@example.org"),
        (["list", "--all"], "ann@example.org"),
        (["mail", "send", "--via", f"maildir:{tmp_path / 'out'}"], "Sent 1 mail"),
    ]:
        status, out, err = bob.run(*command)
        assert (status, expected in out, err.count("match 1 is damaged")) == (0, True, 1), command


@pytest.mark.slow
def test_no_value_in_any_cell_of_a_match_looks_like_a_bug(played, bob, db, tmp_path):
    spoiled = Seat(tmp_path / "spoiled.db", "bob")
    with closing(sqlite3.connect(db)) as connection:
        cells = [
            (table, column[1], row)
            for table, rows in [("matches", [1]), ("events", [1, 3, 4, 5, 6])]
            for column in connection.execute(f"PRAGMA table_info({table})").fetchall()[1:]
            for row in rows
        ]
    for (table, column, row), value in itertools.product(cells, ["NULL", "'R'", "1e30", "x'00'"]):
        shutil.copy(db, spoiled.db)
        sql(spoiled.db, f"UPDATE OR IGNORE {table} SET {column} = {value} WHERE id = {row}")
        for command in (["events"], ["guess", "PRBG"], ["standings"]):
            assert spoiled.run(*command).status != 70, (table, column, row, value, command)


def test_a_missing_column_is_damage(alice, db, match):
    sql(db, "ALTER TABLE events RENAME COLUMN white TO grey")
    status, _, err = alice.run("status")
    assert (status, "damaged" in err) == (5, True)


def test_a_slip_in_our_sql_is_a_bug_with_its_place(alice, match, monkeypatch):
    monkeypatch.setattr("smartermind.store.matches.PUBLIC_COLUMNS", "no_such_column")
    status, _, err = alice.run("status")
    assert (status, "damaged" in err, "store/matches.py at line" in err) == (70, False, True)


def test_an_old_sqlite_is_named(alice, match, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 24, 0))
    status, _, err = alice.run("status")
    assert (status, "SQLite 3.24.0" in err, "damaged" in err) == (5, True, False)
