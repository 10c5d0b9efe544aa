import re

import pytest

from smartermind.solver import review


@pytest.mark.parametrize(("guess", "lucky"), [("OYPB", True), ("RGBY", False)])
def test_bits_are_in_the_json_only(alice, match, guess, lucky):
    if alice("guess", guess)["next"] == "guess":
        alice("giveup")
    [move] = alice("review")["players"]["alice"]["moves"]
    luck = move["actual_bits"] - move["expected_bits"]
    assert (luck > 0) == lucky
    text = alice.text("review")
    assert not re.search(r"bits|skill|\d\.\d", text)
    assert "codes left" in text
    assert ("was lucky" in text) == lucky


def test_the_text_leaves_out_the_hard_computer_and_spends_no_time_on_it(alice, monkeypatch):
    alice("new", "computer", "--level", "hard", "--code", "POYB")
    alice("guess", "RRRR")
    alice("giveup")
    assert list(alice("review")["players"]) == ["alice", "computer"]
    judged, judge = [], review.judge
    monkeypatch.setattr(review, "judge", lambda *board: judged.append(board) or judge(*board))
    assert "computer solved" not in alice.text("review")
    assert [len(moves) for _, moves, _ in judged] == [1]


def test_a_review_says_so_if_only_the_hard_computer_has_finished(alice):
    alice("new", "computer", "--level", "hard", "--code", "POYB")
    for _ in range(7):
        alice("guess", "RRRR")
    assert "Only the hard computer's board is closed" in alice.text("review")


def test_the_text_keeps_a_weaker_computer(alice):
    alice("new", "computer", "--code", "POYB")
    alice("giveup")
    assert "computer solved" in alice.text("review")


def test_your_own_board_comes_first_and_has_the_lesson(alice, bob, match):
    for seat in (bob, alice):
        seat("guess", "OOOO")
        seat("giveup")
    text = " ".join(bob.text("review").split())
    lesson = "Lesson: Move 1 left 120 codes, and could not be the code: it repeats a color."
    assert text.index("You gave up") < text.index(lesson) < text.index("alice gave up")
    assert text.count("Lesson:") == 1
