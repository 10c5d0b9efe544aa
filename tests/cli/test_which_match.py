import re

import pytest

from tests.support import Seat, begin, call

"""With no number, a command goes to the one match where it is legal, though others are newer."""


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


def test_an_opponents_name_stands_for_the_match(alice, bob, carol):
    alice("new", "bob")
    alice("new", "carol", "--code", "PRBG")
    assert bob("accept", "Alice", "--code", "OYPB")["id"] == 1
    carol("accept", "alice", "--code", "RGBY")
    assert alice("setcode", "bob", stdin="PRBG")["id"] == 1
    assert " guess carol PEGS" in alice.run("guess", "RGBY").err
    assert alice("guess", "bob", "red", "green", "blue", "yellow")["id"] == 1
    assert alice("guess", "bob", "RGBY", "--move", 1) == alice("status", "bob")
    assert " guess bob PEGS" in alice.text("status", 1)
    assert {event["match"] for event in alice("events", "--match", "carol")} == {2}
    assert alice("giveup", "carol")["id"] == alice("review", "carol")["match"] == 2
    assert bob.refused("status", "carol") == bob.refused("status", "bob") == (3, "no_match")
    assert bob.refused("status", "dave") == (2, "usage")
    assert len(alice.moves()) == 1


def test_a_name_that_fits_two_matches_is_refused(alice, bob):
    for _ in range(2):
        begin(alice, bob)
    assert alice.refused("guess", "bob", "RGBY") == (2, "which_match")
    assert re.search(r"2 \(bob\), 1 \(bob\).* guess 2 PEGS", alice.run("guess", "RGBY").err)
    assert " guess 2 PEGS" in alice.text("status")
    assert alice.moves(1) == alice.moves(2) == []


def test_a_guess_passes_over_a_lost_match(alice, bob, match):
    bob("guess", "PRBG")
    alice("guess", "RRRR")
    begin(alice, bob)
    assert alice("guess", "RGBY")["id"] == alice("guess", "bob", "RRGG")["id"] == 2
    assert alice.refused("guess", "bob", "OYPB", "--move", 3) == (2, "which_match")
    assert alice.refused("giveup") == (2, "which_match")
    begin(alice, bob)
    assert alice.refused("guess", "RGBY") == (2, "which_match")


def test_an_open_challenge_by_its_makers_name(alice, bob):
    alice("new")
    alice("new")
    assert bob.refused("accept", "alice") == (2, "which_match")
    alice("decline", 1)
    assert bob("accept", "alice")["id"] == 2


def test_what_reads_as_pegs_is_never_a_name(alice, db):
    for name in ("rory", "red"):
        alice("new", name, "--repeats")
        Seat(db, name)("accept", "--code", "OYPB")
    alice("setcode", "red", "PRBG")
    assert alice("setcode", 1, "rory")["players"]["alice"]["code"] == [
        "red",
        "orange",
        "red",
        "yellow",
    ]
    assert alice.refused("guess", "red", "green", "blue", "yellow") == (2, "which_match")
    assert [alice("guess", name, "RGBY")["opponent"] for name in ("rory", "red")] == ["rory", "red"]
    assert " guess 1 PEGS" in alice.text("status", "rory")


@pytest.mark.parametrize("command", ["new bob RGBY", "accept 7 RGBY", "accept RGBY"])
def test_a_code_needs_its_option(alice, match, command):
    status, _, err = alice.run(*command.split())
    assert (status, "--code" in err, "RGBY" in err.upper()) == (2, True, False)


@pytest.mark.parametrize("command", [[], ["guess"], ["league", "new"]])
def test_help_is_a_word_too(alice, command):
    assert alice.run("help", *command) == call(*command, "--help")
    assert alice.refused("help", "gess") == (2, "usage")
