"""The coach's words: hints, warnings and markers."""

import sqlite3
from contextlib import closing

import pytest

from smartermind.game.match import Move
from smartermind.game.pegs import unspell
from smartermind.game.settings import Settings
from smartermind.render.board import markers_in_words
from smartermind.render.coach import hints
from smartermind.render.style import UNWRAPPED, Style
from smartermind.solver.coach import advise
from tests.oracle import markers
from tests.support import environment, finish, sql, start


def board(code, *guesses):
    return [Move(guess, *markers(unspell(code), guess)) for guess in map(unspell, guesses)]


def hint_lines(settings, moves):
    return hints.hint_text(advise(settings, moves), Style(width=UNWRAPPED)).splitlines()


def test_a_hint_leads_with_facts_and_lists_a_few_codes():
    assert hint_lines(Settings(), board("OYPB", "RGBY", "BYOP", "YOPB")) == [
        "Blue is in hole 4: moves 1, 2 and 3 show it.",
        "Yellow is in the code: move 2 shows it.",
        "There are 2 codes still possible: YPOB and OYPB.",
        "Try Y P O B.",
    ]


def test_colors_with_the_same_reason_share_a_sentence():
    said = hint_lines(Settings(repeats=True), board("OYPB", "RRGG"))
    assert said[:2] == [
        "Red and green are not in the code: move 1 shows it.",
        "There are 256 codes still possible.",
    ]


def test_a_guess_that_cannot_be_the_code_says_why_to_play_it():
    assert hint_lines(Settings(), [])[1:] == [
        "Try R R G B.",
        "It cannot be the code, but whatever it earns, at most 102 codes will be left.",
    ]


def test_what_the_settings_alone_prove_is_not_told():
    assert hint_lines(Settings(6, 6), [])[0] == "There are 720 codes still possible."


def test_the_facts_as_json(alice):
    alice("new", "computer", "--code", "POYB")
    [move] = alice("guess", "RRRR")["players"]["alice"]["moves"]
    says = "present" if move["black"] else "absent"
    assert alice("hint")["facts"] == [{"color": "red", "says": says, "hole": None, "because": [1]}]


def test_a_guess_that_was_ruled_out_warns_against_the_computer(alice):
    alice("new", "computer", "--code", "POYB")
    assert "cannot be" not in alice.text("guess", "RRRR")
    assert "This cannot be the code: move 1 would" in alice.text("guess", "RRRG")


def test_the_warning_loads_no_solver(alice):
    alice("new", "computer", "--code", "POYB")
    alice("guess", "RRRR")
    alice("guess", "RRRG")
    answer = finish(start(*alice.words("status"), env=environment(PYTHONPROFILEIMPORTTIME="1")))
    assert "This cannot be the code" in answer.out
    assert "smartermind.render.coach.hints" in answer.err
    assert "smartermind.solver" not in answer.err


def test_a_rated_match_has_no_warning(alice, match):
    alice("guess", "RRRR")
    assert "cannot be" not in alice.text("guess", "RRRG")


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("RGOP", "move 1 would have earned 2 black, but it earned none."),
        ("GRYB", "move 1 would have earned 4 white, but it earned 2."),
        ("YBPO", "move 2 would have earned no black, but it earned 1."),
        ("OYPB", ""),
    ],
)
def test_the_first_broken_clue_is_named(guess, reason):
    said = hints.broken_clue(unspell(guess), board("OYPB", "RGBY", "BYOP"))
    assert said == (reason and f"This cannot be the code: {reason}")


@pytest.mark.parametrize(
    ("black", "white", "words"),
    [
        (0, 0, "None of these pegs is in the code."),
        (0, 1, "None in the right place, but 1 in a wrong place."),
        (1, 0, "1 in the right place, and none in a wrong place."),
        (1, 2, "1 in the right place, and 2 more in a wrong place."),
        (2, 1, "2 in the right place, and 1 more in a wrong place."),
        (4, 0, "Every peg is in the right place."),
    ],
)
def test_markers_in_words(black, white, words):
    assert markers_in_words(Move(unspell("RGBY"), black, white)) == words


def test_a_hint_leaves_a_trace_on_that_board_alone(alice, bob):
    for _ in range(2):
        alice("new", "computer", "--code", "POYB")
    alice("hint", 1)
    seen = [alice("status", 1), alice("status", 2), bob("status", 1)]
    assert [match["hinted"] for match in seen] == [True, False, False]
    assert "with hints" in " ".join(alice.text("giveup", 1).split())
    assert "with hints" in alice("share", 1)["text"]


def test_a_hint_in_solo_shows_in_the_share_and_writes_its_facts(alice):
    assert not alice("solo")["hinted"]
    sql(alice.db, "UPDATE puzzles SET code = 'OYPB'")
    alice("solo", "RRGG")
    alice("solo", "--hint")
    assert "(red) (green) Blue" in alice.text("solo", "--plain")
    done = alice("solo", "OYPB")
    assert (done["hinted"], "with hints" in done["share"]) == (True, True)
    assert not alice("solo")["hinted"]


@pytest.mark.slow
def test_a_hint_answers_though_the_file_is_locked(alice):
    alice("new", "computer", "--code", "POYB")
    alice("solo")
    with closing(sqlite3.connect(alice.db)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert alice("hint")["possible"] == alice("solo", "--hint")["possible"] == 360
