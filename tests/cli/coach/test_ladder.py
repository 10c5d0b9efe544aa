"""The computer's six strengths, and a player's way up them."""

import shlex
import shutil

import pytest

from tests.support import ROOT, Seat, beat, begin, sql


@pytest.mark.parametrize(
    ("typed", "strength", "level"),
    [
        *[(1, 1, "easy"), (2, 2, "easy"), (3, 3, "normal"), (4, 4, "normal"), (5, 5, "normal")],
        *[(6, 6, "hard"), ("easy", 2, "easy"), ("Normal", 5, "normal"), ("hard", 6, "hard")],
    ],
)
def test_a_match_and_its_rematch_have_the_strength(alice, typed, strength, level):
    first = alice("new", "computer", "--level", typed, "--code", "POYB")
    assert f"computer (strength {strength})" in alice.text("giveup")
    for match in first, alice("rematch"):
        assert (match["strength"], match["level"]) == (strength, level)


def test_the_default_is_five_and_people_have_no_strength(alice):
    assert [alice("new", rival)["strength"] for rival in ("computer", "bob")] == [5, None]


@pytest.mark.parametrize("typed", ["0", "7", "2.5", "", "\N{SUPERSCRIPT TWO}"])
def test_there_is_no_other_strength(alice, typed):
    assert alice.refused("new", "computer", "--level", typed) == (2, "bad_settings")


def test_a_key_keeps_to_the_strength(alice):
    new = ["new", "computer", "--key", "once", "--level"]
    assert alice(*new, 5)["id"] == alice(*new, "normal")["id"]
    assert alice.refused(*new, 4)[1] == "not_allowed"


def test_a_win_offers_the_same_game_at_the_next_strength(alice):
    answer = beat(alice, 3, "--pegs", 5, "--colors", 7, "--repeats", code="POYBB")
    [offer] = [line for line in answer.splitlines() if line.startswith("Try strength 4: ")]
    match = alice(*shlex.split(offer[offer.index("new computer") :]))
    assert [match[key] for key in ("strength", "pegs", "colors", "repeats")] == [4, 5, 7, True]


def test_after_the_highest_strength_comes_a_bigger_game(alice):
    assert beat(alice, 6).rstrip().endswith("new computer --level 1 --repeats")


def test_stats_name_each_strength_and_their_json_keeps_the_levels(alice):
    for strength in (1, 2, 2):
        beat(alice, strength)
    assert "computer (strength 2) 2 0 0 computer (strength 1) 1 0 0" in " ".join(
        alice.text("stats").split()
    )
    easy = {"name": "computer", "level": "easy", "wins": 3, "draws": 0, "losses": 0}
    assert (alice("stats")["opponents"], alice("stats")["ladder"]) == ([easy], 2)


@pytest.mark.slow
def test_no_strength_is_offered_at_the_top_to_an_onlooker_or_after_a_loss(alice, bob):
    assert "top of the ladder" in beat(
        alice, 6, "--pegs", 6, "--colors", 10, "--repeats", code="POYBSS"
    )
    beat(alice, 1)
    alice("new", "computer", "--code", "POYB")
    for answer in alice.text("status", 1), bob.text("status", 2), alice.text("giveup"):
        assert "Try " not in answer


def test_the_ladder_is_the_highest_win_that_is_not_void(alice, bob):
    begin(alice, bob)
    alice("guess", "OYPB"), bob("giveup")
    alice("new", "computer", "--level", 6, "--code", "POYB"), alice("giveup")
    assert alice("stats")["ladder"] == 0
    beat(alice, 4), beat(alice, 2)
    assert [seat("stats")["ladder"] for seat in (alice, bob)] == [4, 0]
    assert "at strength 4 of 6" in alice.text("stats")
    alice("admin", "void", 3)
    assert alice("stats")["ladder"] == 2


def test_a_win_in_a_released_file_counts(tmp_path):
    alice = Seat(shutil.copy(ROOT / "tests/data/format-2.db", tmp_path), "alice")
    sql(
        alice.db,
        "INSERT INTO matches (id, pegs, colors, repeats, challenger, invited, opponent, level,"
        " challenger_spare, opponent_spare)"
        " VALUES (999, 4, 6, 0, 'zed', 'computer', 'computer', 'normal', 'RGBY', 'RGBY');"
        "INSERT INTO events (match_id, kind, at, player) VALUES (999, 'decided', 1, 'zed')",
    )
    assert alice("stats", "zed")["ladder"] == 5
