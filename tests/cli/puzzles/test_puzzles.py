"""The daily code and solo."""

import json
from contextlib import closing

import pytest

from smartermind.errors import Refusal, Why
from smartermind.service import puzzles
from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.oracle import markers
from tests.support import RGBY, Seat, at_once, code_of, fix_codes, sql

HOUR, DAY = 3600, 86400


def test_a_day_at_the_table(clock, alice, bob, carol):
    fix_codes(alice)
    assert (alice("daily")["players"], alice("daily")["moves"]) == ([], [])
    first = alice("daily", "red", "green", "blue", "yellow")
    assert first["moves"] == [{"guess": RGBY, "black": 0, "white": 1, "at": "2027-01-04T09:00:00Z"}]
    assert [first[field] for field in ("date", "code", "par", "share")] == [
        "2027-01-04",
        *[None] * 3,
    ]
    carol("daily", "RRRR")
    bob("daily", "OYPP")
    done = alice("daily", "OYPP")
    assert (done["board"], done["streak"], done["code"][0]) == ("solved", 1, "orange")
    assert [(p["name"], p["board"], p["moves"]) for p in done["players"]] == [
        ("bob", "solved", 1),
        ("alice", "solved", 2),
        ("carol", "playing", 1),
    ]
    assert 1 <= done["par"] == bob("daily")["par"] <= 6
    assert done["share"].splitlines() == [
        f"SmarterMind daily 2027-01-04, the table's code: solved it in 2 moves, "
        f"par {done['par']}, streak 1 \u2b50",
        "\u26aa\u2796\u2796\u2796",
        "\u26ab" * 4,
    ]
    assert alice.refused("daily", "RGBY") == (4, "board_closed")
    assert "in 15 hours" in alice.text("daily")
    assert alice.text("daily").split("\n\n")[-1].startswith("Move 2 was lucky")
    assert (alice("list", "--all")["matches"], alice("events"), alice("export", "moves")) == (
        [],
    ) * 3


@pytest.mark.slow
def test_first_players_at_once_get_one_code(db):
    seats = [Seat(db, name) for name in "abcd"]
    assert [a.status for a in at_once([s.words("daily", "RGBY", "--json") for s in seats])] == [
        0
    ] * 4
    assert len(set(map(code_of, seats))) == 1


def test_each_table_and_date_draws_its_own_code(clock, tmp_path):
    codes = []
    for table in range(6):
        Seat(tmp_path / str(table), "ann")("daily", "RRGG")
        codes.append(code_of(Seat(tmp_path / str(table), "ann")))
    assert len(set(codes)) > 3


def test_a_streak_grows_waits_and_ends(clock, alice):
    fix_codes(alice)
    for _ in range(3):
        alice("daily", "OYPP")
        assert "at stake" not in alice.text("list")
        clock.tick(DAY)
    assert alice("daily")["streak"] == 3
    assert "3-day streak" in alice.text("list")
    assert alice.text("list", "--waiting") == ""
    alice("daily", "RRRR")
    assert alice("daily", "--giveup")["streak"] == 0
    clock.tick(DAY)
    alice("daily", "RRRR")
    assert alice("daily", "OYPP")["streak"] == 1
    clock.tick(2 * DAY)
    assert alice("stats")["daily"] == {
        "played": 5,
        "solved": 4,
        "streak": 0,
        "best_streak": 3,
        "moves": {"1": 3, "2": 1},
    }
    assert "4 of 5" in alice.text("stats")


def test_an_open_board_keeps_the_streak_until_it_times_out(clock, alice):
    fix_codes(alice)
    alice("daily", "OYPP")
    clock.tick(DAY)
    assert alice("daily", "RRRR")["streak"] == 1
    clock.tick(DAY)
    assert alice("daily")["streak"] == 1
    clock.tick(DAY)
    assert alice("daily")["streak"] == 0


def test_a_begun_board_outlasts_midnight_by_a_day(clock, alice, bob, carol):
    fix_codes(alice)
    alice("daily", "RRRR")
    bob("daily", "RRRR")
    carol("daily", "RRRR")
    clock.move_to("2027-01-05 23:59:59")
    solved = alice("daily", "OYPP")
    assert (solved["date"], solved["streak"], len(solved["moves"])) == ("2027-01-04", 1, 2)
    assert (alice("daily")["date"], alice("daily")["moves"]) == ("2027-01-05", [])
    clock.tick(1)
    assert bob("daily", "OYPP")["date"] == "2027-01-06"
    assert carol("daily", "RRRR", "--move", 1)["date"] == "2027-01-06"


def test_others_see_a_board_time_out_before_its_player_looks(clock, alice, bob, zone):
    fix_codes(alice)
    zone("Asia/Tokyo")
    alice("daily", "RRRR")
    zone("UTC")
    bob("daily", "RRRR")
    clock.move_to("2027-01-05 14:59:59")  # A second before midnight in Tokyo.
    assert [player["board"] for player in bob("daily")["players"]] == ["playing", "playing"]
    clock.tick(1)
    assert [player["board"] for player in bob("daily")["players"]] == ["timed_out", "playing"]


def test_the_date_is_the_players_own(clock, alice, zone):
    fix_codes(alice)
    zone("Europe/Berlin")
    clock.move_to("2027-03-26 23:30")
    assert alice("daily", "RRRR")["date"] == "2027-03-27"
    zone("America/New_York")
    clock.move_to("2027-03-28 21:59:59")  # The clocks in Berlin have gone forward.
    assert alice("daily")["date"] == "2027-03-27"
    clock.tick(1)
    assert alice("daily", "OYPP")["date"] == "2027-03-28"
    zone("Europe/Berlin")
    alice("daily", "OYPP")
    zone("America/New_York")
    assert alice.refused("daily", "OYPP") == (4, "board_closed")


@pytest.mark.parametrize("command", ["daily", "solo"])
def test_a_move_can_be_sent_again(clock, alice, command):
    fix_codes(alice)
    assert alice.refused(command, "RRRR", "--move", 2) == (4, "wrong_move")
    assert alice(command, "RRRR", "--move", 1) == alice(command, "RRRR", "--move", 1)
    assert alice.refused(command, "GGGG", "--move", 1) == (4, "wrong_move")
    solved = alice(command, code_of(alice), "--move", 2)
    clock.tick(DAY)
    assert alice(command, code_of(alice), "--move", 2) == solved


def test_the_same_opening_starts_each_days_board(clock, alice):
    fix_codes(alice)
    alice("daily", "RRGB", "--move", 1)
    alice("daily", "OYPP")
    clock.tick(DAY)
    assert alice("daily", "RRGB", "--move", 1)["date"] == "2027-01-05"


@pytest.mark.parametrize("command", ["daily", "solo"])
def test_refusals_cost_nothing(alice, command):
    fix_codes(alice)
    alice(command)
    before = alice.db.read_bytes()
    assert alice.refused(command, "--giveup") == (4, "wrong_state")
    assert alice.refused(command, "RGB") == (2, "bad_pegs")
    assert alice.refused(command, "RGBY", "--giveup") == (2, "usage")
    assert alice.refused(command, "--move", 1) == (2, "usage")
    assert alice.db.read_bytes() == before


def test_solo_in_another_size(alice):
    alice("solo")
    board = alice("solo", "--pegs", 5, "--colors", 8)
    assert [board[field] for field in ("pegs", "date", "streak", "players")] == [5, None, None, []]
    move = alice("solo", "RRGGB")["moves"][0]
    assert (move["black"], move["white"]) == markers(code_of(alice), "RRGGB")
    assert alice.refused("solo", "--repeats") == (4, "wrong_state")
    for _ in range(14):
        board = alice("solo", "RRRRR")
    assert (board["board"], len(board["code"])) == ("out_of_moves", 5)
    assert alice("solo")["pegs"] == 4


def test_only_solo_gets_help(clock, alice):
    fix_codes(alice)
    alice("solo", "RRGG")
    alice("daily", "RRGG")
    assert "cannot be the code" in alice.text("solo", "RRGG")
    assert "cannot be the code" not in alice.text("daily", "RRGG")
    hint = json.loads(alice.text("solo", "--hint", "--json"))
    assert hint["possible"] < 360
    assert len(alice("solo")["moves"]) == 2
    assert alice.refused("daily", "--hint") == (2, "usage")


def test_renaming_keeps_the_new_names_board(clock, alice, bob, db):
    fix_codes(alice)
    alice("daily", "OYPP")
    alice("solo", "RRRR")
    bob("solo", "GGGG")
    bob("solo", "--giveup")
    clock.tick(DAY)
    alice("daily", "RRRR")
    bob("daily", "OYPP")
    assert alice("admin", "rename", "alice", "bob", "--yes")["puzzles"] == 3
    assert (bob("daily")["streak"], len(bob("daily")["players"])) == (2, 1)
    assert bob("solo")["moves"][0]["guess"] == ["red"] * 4
    assert alice("stats")["daily"]["played"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", ["code = 'RRRR'", "moves = 'RGB'", "board = 'solved'", "times = 7"]
)
def test_check_finds_a_damaged_puzzle(clock, alice, damage):
    fix_codes(alice)
    alice("daily", "RGBY")
    assert alice("admin", "check")
    sql(alice.db, f"UPDATE puzzles SET {damage}")
    status, _, err = alice.run("admin", "check")
    assert (status, "puzzle 1 is damaged" in err) == (5, True)


LOOKS = [
    *("daily", "daily RRGG", "daily RGB", "daily RRGG --move 9", "stats", "stats bob", "list"),
    *("list --everyone --all", "news", "events", "standings", "share", "review", "hint", "status"),
    *("export matches", "export moves", "tick", "admin check", "daily GGRR"),
]


@pytest.mark.slow
def test_twin_files_tell_no_open_code_and_no_guess_of_anothers(clock, tmp_path, monkeypatch):
    """The twins differ in the code and in bob's guesses, but earn carol the same markers."""
    seen = []
    for code, guess in [("RGOP", "BBYY"), ("RGPO", "OOPR")]:
        (tmp_path / code).mkdir()
        monkeypatch.chdir(tmp_path / code)
        bob, carol = Seat("game.db", "bob"), Seat("game.db", "carol")
        fix_codes(bob, code)
        bob("daily", guess)
        bob("daily", code)
        answers = [carol.run(*look.split(), *form) for look in LOOKS for form in ([], ["--json"])]
        seen.append(repr(answers).replace(str(tmp_path / code), ""))
    assert seen[0] == seen[1]
    assert "bob" in seen[0]


def test_a_board_on_the_screen_is_never_taken_for_an_older_one(clock, alice):
    fix_codes(alice)
    alice("daily", "RGBY")
    clock.tick(7 * DAY)
    with closing(Store(alice.db)) as store:
        player = Player(store, "alice")
        played = puzzles.guess(player, puzzles.daily(player), "RGBY", 1)
    assert (str(played.day), len(played.moves)) == ("2027-01-11", 1)


def test_a_board_on_the_screen_takes_no_move_after_its_time(clock, alice):
    fix_codes(alice)
    alice("daily", "RGBY")
    with closing(Store(alice.db)) as store:
        player = Player(store, "alice")
        on_screen = puzzles.daily(player)
        clock.tick(2 * DAY)
        with pytest.raises(Refusal) as refused:
            puzzles.guess(player, on_screen, "OYPP", 2)
    assert refused.value.why is Why.BOARD_CLOSED
    assert alice("stats")["daily"]["solved"] == 0


def test_renaming_keeps_the_solo_board_that_has_begun(alice, bob):
    alice("solo", "RRRR")
    bob("solo")
    alice("admin", "rename", "alice", "bob")
    assert len(bob("solo")["moves"]) == 1


def test_a_daily_guess_that_misses_a_clue_costs_the_star(clock, alice):
    fix_codes(alice)
    for guess in ("RRRR", "RGBY"):
        alice("daily", guess)
    assert "\u2b50" not in alice("daily", "OYPP")["share"]
