import re
import sqlite3
from contextlib import closing
from math import log2

import pytest

from smartermind.game.pegs import NAMES, unspell
from smartermind.game.settings import Settings
from smartermind.solver import computer
from tests.oracle import all_codes, markers
from tests.support import Seat, begin, sql


def count_moves(answer):
    return [len(side["moves"]) for side in answer["players"].values()]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_answers_each_move_and_then_plays_out(alice, level):
    started = alice("new", "computer", "--level", level)
    assert (started["state"], started["next"], started["level"]) == ("active", "setcode", level)
    assert count_moves(alice("setcode", "POYB")) == [0, 0]
    answer = alice("guess", "RRRR")
    assert (count_moves(answer), answer["players"]["computer"]["code"]) == ([1, 1], None)
    ended = alice("giveup")
    assert (ended["state"], ended["result"]) == ("finished", {"winner": "computer"})
    assert alice("standings") == {"players": []}


def test_the_computer_times_out_like_anyone(clock, alice):
    alice("new", "computer", "--code", "POYB")
    clock.tick(72 * 3600)
    assert alice("status")["players"]["computer"]["board"] == "timed_out"


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_codes_that_gave_the_same_markers_bring_the_same_next_guess(tmp_path, level):
    seen, compared = {}, 0
    for code in ["POYB", "POBY", "OPYB", "OPBY", "YBPO", "BYOP", "YPOB", "POYG"]:
        seat = Seat(tmp_path / code, "alice")
        seat("new", "computer", "--level", level, "--code", code)
        sql(seat.db, "UPDATE matches SET dice = 'the same'")
        history = ()
        for move in seat("giveup")["players"]["computer"]["moves"]:
            compared += bool(history) and history in seen
            assert seen.setdefault(history, move["guess"]) == move["guess"]
            history += (move["black"], move["white"])
    assert compared


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_every_table_meets_another_opening(tmp_path, level):
    openings = set()
    for number in range(8):
        seat = Seat(tmp_path / str(number), "alice")
        seat("new", "computer", "--level", level, "--code", "POYB")
        openings.add(tuple(seat("guess", "RRRR")["players"]["computer"]["moves"][0]["guess"]))
    assert len(openings) > 3


def test_the_lesson_names_the_costliest_mistake(alice, match):
    for pegs in ("RRRR", "RGBY", "BYOP", "YOPB", "OYBP", "OPYB", *["GGGG"] * 8):
        alice("guess", pegs)
    alice("giveup")
    wasted = [move for move in alice("review")["players"]["alice"]["moves"] if move["before"] == 1]
    text = alice.text("review")
    assert f"so {len(wasted)} moves went to waste" in " ".join(text.split())
    assert len(wasted) >= 8
    assert len(text.splitlines()) <= 26


def test_several_guesses_that_told_nothing_outweigh_one_wasted_move(alice, match):
    for pegs in ("RRRR", "RRRR", "RRRR", "RRRR", "OYPB"):
        alice("guess", pegs)
    assert "Moves 2, 3 and 4 could tell you nothing new" in " ".join(alice.text("review").split())


def test_a_review_with_no_number_takes_the_newest(alice, bob):
    for _ in range(2):
        alice("giveup", begin(alice, bob))
    begin(alice, bob)
    assert alice("review")["match"] == 2


def test_the_computer_thinks_without_the_lock(alice, monkeypatch):
    def choose(*args, **options):
        with closing(sqlite3.connect(alice.db, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        return unspell("RGRG")

    monkeypatch.setattr(computer, "choose", choose)
    alice("new", "computer", "--code", "POYB")
    assert count_moves(alice("guess", "RRRR")) == [1, 1]


@pytest.mark.parametrize("command", [("status",), ("list",), ("tick",), ("guess", "?")])
def test_the_next_command_finishes_an_interrupted_thought(alice, monkeypatch, command):
    def killed(*args, **options):
        raise KeyboardInterrupt

    alice("new", "computer", "--code", "POYB")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(computer, "choose", killed)
        alice("guess", "RRRR")
    alice.run(*command)
    assert [e["player"] for e in alice("events") if e["kind"] == "guessed"] == ["alice", "computer"]


def test_hints(alice, bob, match):
    assert alice.refused("hint") == (4, "not_allowed")
    alice("new", "computer", "--repeats", "--level", "easy", "--code", "POYB")
    assert bob.refused("hint", 2) == (4, "not_yours")
    assert alice("hint")["possible"] == 1296
    for _ in range(6):
        answer = alice("guess", 2, *alice("hint")["guess"])
        if answer["next"] != "guess":
            break
    assert answer["players"]["alice"]["board"] == "solved"
    assert alice.refused("hint", 2) == (4, "board_closed")


def test_a_review_leaves_out_open_boards(alice, bob, carol, match):
    bob("guess", "RGBY")
    assert alice.refused("review") == (4, "wrong_state")
    alice("guess", "OYPB")
    for seat in (alice, bob, carol):
        assert list(seat("review", 1)["players"]) == ["alice"]


@pytest.mark.parametrize("repeats", [False, True])
def test_a_review_against_brute_force(alice, bob, repeats):
    begin(alice, bob, *["--repeats"] * repeats)
    for pegs in ("RRGG", "RGBY", "BYOP", "GGGG", "OYPB"):
        alice("guess", pegs)
    codes, clues = all_codes(Settings(repeats=repeats)), []
    for move in alice("review")["players"]["alice"]["moves"]:
        guess, earned = tuple(map(NAMES.index, move["guess"])), (move["black"], move["white"])
        outcomes = [markers(code, guess) for code in codes]
        left = [code for code in codes if markers(code, guess) == earned]
        assert (move["before"], move["after"]) == (len(codes), len(left))
        assert move["consistent"] == (guess in codes)
        assert move["ignored"] == [n for n, (g, m) in enumerate(clues, 1) if markers(guess, g) != m]
        expected = sum(log2(len(codes) / outcomes.count(o)) for o in outcomes) / len(codes)
        assert move["expected_bits"] == pytest.approx(expected, abs=0.001)
        assert move["actual_bits"] == pytest.approx(log2(len(codes) / len(left)), abs=0.001)
        codes, clues = left, [*clues, (guess, earned)]
    assert len(clues) == 5
    text = " ".join(alice.text("review").split())
    assert re.search(" moves 1,2,3 [A-Z]{4} 5 OYPB", text)
    assert re.search(
        "Move 4 left .* could not be the code|after move 3", text.partition("Lesson:")[2]
    )


def test_best_is_what_the_hard_computer_played(alice):
    alice("new", "computer", "--level", "hard", "--pegs", 5, "--colors", 8, "--code", "VCPOY")
    alice("giveup")
    moves = alice("review")["players"]["computer"]["moves"]
    assert len(moves) > 2
    assert all(move["best"] == move["guess"] for move in moves)


def test_standings_follow_the_dates_of_results_not_the_order_of_settling(clock, alice, bob, carol):
    first = begin(alice, bob)
    alice("guess", first, "OYPB")  # decided only at the deadline, which nobody sees pass
    clock.tick(4 * 86400)
    second = alice("new", "carol", "--code", "PRBG")["id"]
    carol("accept", second, "--code", "OYPB")
    alice("giveup", second)
    carol("giveup", second)
    # alice first gains 16 from bob, and then as the favorite loses 0.74 in the draw.
    assert [tuple(row.values()) for row in bob("standings")["players"]] == [
        ("alice", 1515, 1, 1, 0, True),
        ("carol", 1501, 0, 1, 0, True),
        ("bob", 1484, 0, 0, 1, True),
    ]
