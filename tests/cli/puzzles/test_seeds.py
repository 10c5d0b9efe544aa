"""The same code for friends anywhere, and a secret one for a table."""

import shlex
import shutil
import sqlite3

import pytest

from smartermind.game.match import DAY
from smartermind.game.pegs import spell
from smartermind.game.puzzles.seeds import code_of as code_of_seed
from smartermind.game.settings import ALL_SETTINGS, Settings
from smartermind.host import paths
from tests.support import ROOT, Seat, call, checked, code_of

DAILY = Settings(repeats=True)


def lose(run, *command):
    """Close a board whatever its code, and return it."""
    board = run(*command, "R" * run(*command)["pegs"])
    return run(command[0], "--giveup") if board["board"] == "playing" else board


def with_no_file_named(*args):
    return checked(args, call("--as", "ann", "--json", *args))


def initials(board):
    return "".join(color[0] for color in board["code"]).upper()


def test_the_published_codes_never_change():
    assert spell(code_of_seed("2027-03-26", DAILY)) == "OBOR"
    assert spell(code_of_seed("pizza", Settings(5, 8))) == "YPBCG"
    assert all(size.allows_code(code_of_seed("zoë", size)) for size in ALL_SETTINGS)


def test_a_share_ends_with_the_line_that_plays_the_same_code_elsewhere(alice, tmp_path):
    assert alice("solo", "--pegs", 5, "--repeats")["seed"] is None
    mine = lose(alice, "solo")
    program, *line = shlex.split(alice("share", "--solo")["text"].splitlines()[-1])
    theirs = lose(Seat(tmp_path / "far.db", "ben"), *line)
    assert program == "smartermind"
    assert [theirs[key] for key in ("code", "seed", "par")] == [
        mine["code"],
        mine["seed"],
        mine["par"],
    ]


def test_a_seed_counts_as_another_setting(alice):
    alice("solo")
    alice("solo", "--seed", " Pizza", "--pegs", 5, "--colors", 8, "RRRRR")
    assert len(alice("solo", "--seed", "pizza")["moves"]) == 1
    for other in (["--seed", "pasta"], ["--seed", "pizza", "--pegs", 4]):
        assert alice.refused("solo", *other) == (4, "wrong_state")
    assert alice.refused("solo", "--seed", "two words") == (2, "bad_name")
    assert alice("solo", "YPBCG")["seed"] == "pizza"
    assert alice("solo", "--seed", "pizza", "--pegs", 5, "--colors", 8)["moves"] == []


def test_the_personal_file_has_the_worlds_code_and_a_missed_day_is_a_solo(clock, alice):
    clock.move_to("2027-03-26 09:00")
    done = with_no_file_named("daily", "OBOR")
    assert (done["board"], done["seed"]) == ("solved", "2027-03-26")
    assert "the world's code" in done["share"]
    missed = alice("solo", "--repeats", "--seed", "2027-03-26", "OBOR")
    assert (missed["board"], missed["par"]) == ("solved", done["par"])


@pytest.mark.slow
@pytest.mark.parametrize("file", ["named", "table"])
def test_no_seed_gives_a_tables_code_away(clock, alice, file, tmp_path, monkeypatch):
    run = alice
    if file == "table":
        monkeypatch.setattr(paths, "FOLDER", str(tmp_path))
        monkeypatch.setattr(paths, "TABLE", str(tmp_path / "table.db"))
        run = with_no_file_named
    hits = 0
    for _ in range(8):
        board = lose(run, "daily")
        assert (board["seed"], "the table's code" in board["share"]) == (None, True)
        hits += initials(board) == spell(code_of_seed(board["date"], DAILY))
        clock.tick(DAY)
    assert hits < 3


def test_a_code_keeps_its_lack_of_a_seed_wherever_the_file_goes(clock, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "smartermind").mkdir()
    ben = Seat(tmp_path / "club.db", "ben")
    ben("daily", "RRRR")
    shutil.copy(ben.db, tmp_path / "smartermind" / "smartermind.db")
    board = with_no_file_named("daily", code_of(ben))
    assert (board["board"], board["seed"]) == ("solved", None)


def test_what_the_third_release_called_a_seed_is_never_shown(tmp_path):
    db = shutil.copy(ROOT / "tests" / "data" / "format-3.db", tmp_path / "old.db")
    [(name,)] = sqlite3.connect(db).execute("SELECT min(player) FROM puzzles WHERE date IS NULL")
    seat = Seat(db, name)
    lose(seat, "solo")
    secrets = (
        sqlite3.connect(db).execute("SELECT par_secret FROM puzzles WHERE seed IS NULL").fetchall()
    )
    assert secrets
    assert not any(secret in seat.text("share", "--solo") for (secret,) in secrets)


def test_a_replay_says_so_and_only_the_first_play_is_in_the_stats(alice):
    shares = [alice("solo", "YPBCG", "--pegs", 5, "--colors", 8, "--seed", "pizza") for _ in "12"]
    assert ["replay" in board["share"] for board in shares] == [False, True]
    [size] = alice("stats")["solo"]
    assert (size["pegs"], size["solved"], size["moves"]) == (5, 1, {"1": 1})
    assert "Solo, 5x8: 1 of 1 board solved." in alice.text("stats")


def test_a_move_for_another_seed_is_not_taken_for_one_that_is_sent_again(alice):
    alice("solo", "RRGG", "--move", 1, "--seed", "pizza")
    alice("solo", "--giveup")
    board = alice("solo", "RRGG", "--move", 1, "--seed", "pasta")
    assert (board["board"], len(board["moves"])) == ("playing", 1)
