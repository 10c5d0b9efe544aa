import pytest

from tests.support import RGBY, begin

HOUR = 3600


def test_a_challenge_to_someone_else_is_not_yours_to_accept(alice, bob, carol):
    alice("new", "bob")
    assert [seat("status", 1)["next"] for seat in (bob, carol)] == ["accept", None]


def test_only_who_cancelled_a_challenge_may_repeat_it(alice, bob):
    alice("new", "bob")
    alice("decline", 1)
    assert alice("decline", 1)["state"] == "cancelled"
    assert bob.refused("decline", 1) == (4, "wrong_state")


def test_without_its_number_a_command_is_not_a_repeat(alice, bob, match):
    assert bob.refused("accept") == (4, "wrong_state")
    bob("giveup")
    assert bob.refused("giveup") == (4, "board_closed")
    bob("decline", alice("new", "bob")["id"])
    assert bob.refused("decline") == (4, "wrong_state")


def test_both_players_may_set_the_same_code(alice, bob):
    begin(alice, bob, codes=("RGBY", "RGBY"))
    assert bob("status")["players"]["bob"]["code"] == RGBY


def test_any_earlier_move_can_be_sent_again(alice, match):
    guesses = ["RRRR", "GGGG", "BBBB"]
    for number, guess in [*enumerate(guesses, 1)] * 2:
        alice("guess", match, guess, "--move", number)
    assert len(alice.moves()) == 3
    assert alice.refused("guess", match, "RRRR", "--move", 2) == (4, "wrong_move")


@pytest.mark.parametrize(
    ("commands", "board"),
    [
        ([("guess", "RGBY")], "solved"),
        ([("guess", "RRRR")] * 15, "out_of_moves"),
        ([("giveup",)], "gave_up"),
    ],
)
def test_an_ending_is_dated_when_it_happens(clock, alice, bob, commands, board):
    begin(alice, bob, codes=("RGBY", "RGBY"))
    clock.tick(HOUR)
    for command in commands:
        alice(*command)
        ended = bob(*command)
    assert [side["board"] for side in ended["players"].values()] == [board, board]
    assert {event["at"] for event in alice("events", "--after", 4)} == {"2027-01-04T10:00:00Z"}


def test_you_cannot_guess_before_your_own_code_is_set(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    bob("accept")
    assert bob.refused("guess", 1, "RGBY") == (4, "code_missing")


def test_you_can_set_your_code_after_your_opponent_gives_up(alice, bob):
    alice("new", "bob")
    bob("accept")
    alice("giveup")
    assert bob("setcode", 1, "RGBY")["next"] == "guess"


def test_there_is_no_hint_before_your_code_is_set(alice):
    alice("new", "computer")
    assert alice.refused("hint", 1) == (4, "code_missing")
