"""The lobby, and the games that start there."""

import pytest

from tests.board.pilot import live, piloted
from tests.support import Seat, beat, code_of


@pytest.mark.slow
@piloted
async def test_a_newcomer_plays_solo_with_a_coach(alice):
    async with live(alice) as board:
        await board.shows("How markers work")
        await board.click("Solo")
        await board.shows("Black marks a peg")
        await board.play("rrgg")
        await board.shows("Move 1:")
        await board.press("up")
        await board.shows("✗", "cannot be the code")
        await board.press("down", *"hh")
        await board.shows("Press h for a guess")
        assert "Try" not in board.text
        await board.press("h", "r", "backspace")
        await board.shows("Try")
        await board.play(code_of(alice))
        await board.shows("You solved it in 2 moves")
        await board.press("a")
        await board.shows("15 moves left")
        await board.press("f2")
        await board.shows("Your solves, by moves")


@pytest.mark.slow
@pytest.mark.parametrize(("par", "praise"), [(3, "Under par!"), (2, "On par!"), (1, "Well done!")])
@piloted
async def test_a_solve_in_two_moves_is_held_against_par(alice, monkeypatch, par, praise):
    monkeypatch.setattr("smartermind.service.puzzles._par", lambda board: par)
    alice("solo", "RRRR")
    async with live(alice) as board:
        await board.press("s")
        await board.shows("Move 1:")
        await board.play(code_of(alice))
        await board.shows(praise, "You solved it in 2 moves")


@pytest.mark.slow
@piloted
async def test_notes_on_the_daily_code_are_kept_before_its_first_move(alice, bob):
    bob("daily", "RGBY")
    async with live(alice) as board:
        await board.press("d")
        await board.shows("x Mark")
        await board.play("xpxjstart plain")
    assert len(bob("daily")["players"]) == 1
    alice("daily", "RRRR" if code_of(bob) != "RRRR" else "GGGG")
    async with live(alice) as board:
        await board.press("enter")
        await board.shows("Move 1:", "start plain", "R G B Y O p")
        assert "Hint" not in board.text
        await board.press("h")
        await board.shows("No hints on the daily code.")


@piloted
async def test_the_computer_needs_no_code_and_starts_once(alice):
    async with live(alice) as board:
        assert not alice("list")["matches"]
        await board.press("c", "c")
        await board.shows("strength 1", "Enter Play")
    assert len(alice("list")["matches"]) == 1


@pytest.mark.parametrize(
    ("beaten", "offered"), [(2, "4x6, strength 3"), (6, "4x6 repeats, strength 1")]
)
@piloted
async def test_the_next_strength_is_offered_and_then_a_bigger_game(alice, beaten, offered):
    beat(alice, beaten)
    async with live(alice) as board:
        await board.shows(offered)
        await board.press("c")
        await board.shows(offered[-10:], "Enter Play")
    assert alice("status")["repeats"] == (beaten == 6)


@piloted
async def test_a_challenge_to_an_unknown_name_asks_first(alice, bob, match):
    async with live(alice) as board:
        await board.shows("1 Match 1: bob")
        await board.play("nbobb")
        await board.shows("bobb has never played here, but bob has.")
        await board.play("nBob")
        await board.shows("Match 2 against bob", "secret code")


@piloted
async def test_an_invitation_to_a_league_is_taken_in_the_lobby(alice, bob):
    bob("league", "new", "spring", "--days", 7)
    bob("league", "invite", "spring", "alice")
    async with live(alice) as board:
        await board.shows("Waiting for you", "you are invited")
        await board.click("League spring")
        await board.shows("Joined: nobody yet", "j Join")
        assert "smartermind" not in board.text
        await board.press("j")
        await board.shows("Joined: alice")
        await board.press("escape")
        await board.shows("see the standings")


@piloted
async def test_the_lobby_says_that_there_are_more_matches(alice, db):
    for number in range(52):
        Seat(db, f"p{number}")("new", "alice")
    async with live(alice) as board:
        await board.press(*["up"] * 5)
        await board.shows("> More matches")
        await board.press("enter")
        await board.shows("> Match 51: p50")


@pytest.mark.slow
@piloted
async def test_a_game_is_chosen_by_keys_and_clicks_and_its_size_is_kept(alice):
    beat(alice, 4)
    async with live(alice) as board:
        assert "Match 1" not in board.text  # It is over, and was against the computer.
        await board.press(*"prr")
        await board.click(" 8 ")
        await board.shows("5x8, strength 1")
        await board.press(*"llc")
        await board.shows("strength 3)")
        await board.press("f2")
        await board.shows("5x8, with no clock")
        await board.press("s")
        await board.shows("R G B Y O P C V")
    assert (alice("solo")["pegs"], alice("status")["colors"]) == (5, 8)


@piloted
async def test_two_at_one_keyboard_take_turns_by_themselves_and_keep_their_sides(alice, bob):
    async with live(alice) as board:
        assert "Two at this keyboard" not in board.text
    async with live(alice, personal=True) as board:
        await board.play("tBob")
        await board.shows("alice's secret code")
        await board.play("prbg")
        await board.shows("Your code is set.", "bob's secret code")
        await board.play("oypb")
        await board.shows("alice ━", "Enter Play")
        await board.press(*"rrrr", "enter", *"gggg", "enter", *"bbbb", "enter")
        await board.shows("13 moves left bob ━", "14 moves left", "It is your turn, bob.")
        assert "O Y P B" not in board.text and "P R B G" not in board.text
        await board.press("f4")
        await board.shows("O Y P B < bob's code")
        await board.play("prbg")
        await board.shows("bob wins", "alice ━")
        assert "O Y P B" not in board.text
        await board.play("rgby")
        await board.shows("12 moves left")
        await board.play("oypb")
        await board.shows("bob wins!", "codes left")
        await board.press("a")
        await board.shows("Match 2", "alice's secret code")
    assert (len(alice.moves()), len(bob.moves()), bob("status", 2)["state"]) == (4, 2, "active")


@piloted
async def test_the_ending_and_the_lobby_offer_the_same_rung(alice):
    beat(alice, 4)
    assert "--level 5" in beat(alice, 1)
    async with live(alice, 2) as board:
        await board.shows("a Try strength 5")
        await board.press("escape")
        await board.shows("4x6, strength 5")


@piloted
async def test_a_mail_player_is_not_at_the_keyboard(alice):
    alice("mail", "setup", "game@example.org", "--allow", "example.org")
    alice("new", "ann@example.org", "--code", "PRBG")
    async with live(alice, 1, personal=True) as board:
        assert "Hand over" not in board.text


@piloted
async def test_the_lobby_takes_a_seed(alice):
    async with live(alice) as board:
        await board.press(*"poo")
        await board.play("eice cream")
        await board.shows("one word")
        await board.play("Pizza")
        await board.shows("Enter Play")
        await board.play("ypbcg")
        await board.shows("You solved it in 1 move.", "--seed pizza")
        assert board.text.count("pizza") == 1
