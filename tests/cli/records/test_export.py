import csv
import io
import subprocess

import pytest

from smartermind.store.records import export
from tests.support import Seat, begin, environment, finish, start


@pytest.fixture
def played(clock, alice, bob, monkeypatch):
    monkeypatch.setattr(export, "PAGE", 2)
    begin(alice, bob)
    begin(bob, alice, "--repeats")
    alice("new", "--code", "YBGR")
    for seat, match, pegs in [
        (alice, 1, "RGBY"),
        (alice, 2, "RRRR"),
        (alice, 1, "OYPB"),
        (bob, 1, "RGBY"),
    ]:
        seat("guess", match, pegs)
    bob("guess", 1, "GGGG")


def test_matches_as_an_onlooker_sees_them(played, alice):
    assert alice.text("export", "matches").splitlines() == [
        "id,state,pegs,colors,repeats,challenger,opponent,level,league,void,"
        "created_at,accepted_at,"
        "finished_at,winner,challenger_board,challenger_moves,challenger_code,"
        "opponent_board,opponent_moves,opponent_code",
        "1,active,4,6,false,alice,bob,,,false,2027-01-04T09:00:00Z,2027-01-04T09:00:00Z,,"
        "alice,solved,2,,playing,2,OYPB",
        "2,active,4,6,true,bob,alice,,,false,2027-01-04T09:00:00Z,2027-01-04T09:00:00Z,,"
        ",playing,0,,playing,1,",
        "3,pending,4,6,false,alice,,,,false,2027-01-04T09:00:00Z,,,,,0,,,0,",
    ]
    assert [row["opponent_code"] for row in alice("export", "matches")] == ["OYPB", None, None]


def test_moves_in_the_order_they_were_played(played, alice):
    rows = alice("export", "moves")
    assert [list(row.values())[:6] for row in rows] == [
        [1, "alice", 1, "RGBY", 0, 2],
        [2, "alice", 1, "RRRR", 1, 0],
        [1, "alice", 2, "OYPB", 4, 0],
        [1, "bob", 1, "RGBY", 1, 2],
        [1, "bob", 2, "GGGG", 1, 0],
    ]
    as_csv = list(csv.DictReader(io.StringIO(alice.text("export", "moves"))))
    assert as_csv == [{name: str(value) for name, value in row.items()} for row in rows]


def test_what_is_due_is_settled_first(played, clock, alice):
    clock.tick(8 * 86400)
    states = [row["state"] for row in alice("export", "matches")]
    assert states == ["finished", "finished", "cancelled"]


@pytest.mark.parametrize(
    "words", [[], ["codes"], ["moves", "--format", "xml"], ["moves", "--format", "csv"]]
)
def test_bad_words(alice, match, words):
    assert alice.refused("export", *words) == (2, "usage")


def test_a_missing_file_prints_no_header(alice):
    assert [alice.run("export", what)[:2] for what in ("matches", "moves")] == [(5, "")] * 2


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@sum", "\uff1d1", "\t=1"])
def test_no_name_can_start_a_formula(alice, name):
    assert alice.refused("new", "--", name) == (2, "bad_name")


@pytest.mark.slow
def test_a_slow_reader_holds_no_lock(alice, bob):
    for _ in range(100):
        begin(alice, bob)
    with start(*alice.words("export", "matches", "--json"), pipesize=4096) as stalled:
        stalled.stdout.read(1)
        assert alice("guess", 1, "RRRR")["id"] == 1
        assert stalled.poll() is None
        stalled.kill()


@pytest.mark.slow
def test_names_stay_whole_in_any_locale_and_the_pipe_of_the_docs_works(db, tmp_path):
    begin(Seat(db, "007"), Seat(db, "zo\xeb"))
    ascii_only = environment(PYTHONIOENCODING="ascii")
    assert "zo\xeb" in finish(start("--db", db, "export", "matches", env=ascii_only)).out
    pipe = (
        "smartermind export matches --format jsonl | sqlite-utils insert public.db matches - --nl "
        "--pk id && sqlite-utils public.db --arrays"
        " 'SELECT challenger, challenger_code FROM matches'"
    )
    env = environment(SMARTERMIND_DB=str(db))
    done = subprocess.run(pipe, shell=True, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.stdout == '[["007", null]]\n'
