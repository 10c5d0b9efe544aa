"""With no number, a command goes to the one match where it is legal, though others are newer."""

import pytest

from tests.support import begin


@pytest.mark.parametrize(
    "command", [("accept",), ("decline",), ("setcode", "RGBY"), ("guess", "RGBY"), ("giveup",)]
)
def test_a_command_finds_the_one_match_that_fits(alice, bob, command):
    alice("new", "bob", "--code", "PRBG")
    if command[0] not in ("accept", "decline"):
        bob("accept", *["--code", "OYPB"] * (command[0] != "setcode"))
    bob("giveup", begin(alice, bob))
    assert bob(*command)["id"] == 1


def test_a_hint_is_for_the_practice_match_where_you_can_guess(alice, bob):
    alice("new", "computer", "--repeats", "--code", "RGBY")
    alice("new", "computer")
    begin(alice, bob)
    assert alice("hint")["possible"] == 1296


def test_a_review_is_of_the_match_with_a_closed_board(alice, bob, match):
    alice("giveup")
    begin(alice, bob)
    assert list(alice("review")["players"]) == ["alice"]
    bob("giveup", match)
    assert list(alice("review")["players"]) == ["alice", "bob"]


def test_play_takes_up_your_one_running_match(alice, bob, match):
    alice("decline", alice("new", "bob")["id"])
    assert alice("play")["id"] == match
    begin(alice, bob)
    assert alice.refused("play") == (2, "which_match")


def test_giveup_passes_over_a_match_where_only_your_opponent_plays_on(alice, bob, match):
    bob("giveup", match)
    alice("giveup", begin(alice, bob))
    assert alice("giveup")["id"] == match
