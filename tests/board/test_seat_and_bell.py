"""No key takes your opponent's seat, and the board rings when you are needed."""

import re
from pathlib import Path

import pytest

from smartermind.host import paths
from smartermind.play.alerts import Alerts
from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.board.pilot import live, piloted
from tests.support import begin, sql
from tests.terminal import Terminal


@pytest.fixture
def db():
    return Path(paths.personal_file())


async def begin_at_one_keyboard(board):
    await board.press("t")
    await board.play("bob")
    for name, code in [("alice", "prbg"), ("bob", "oypb")]:
        await board.shows(f"{name}'s secret code")
        await board.play(code)
    await board.shows("Hand the keyboard to alice.")


@piloted
async def test_tab_never_hands_over_a_match_between_two_terminals(alice, bob, match):
    async with live(alice, match, personal=True) as board:
        await board.press("tab")
        await board.shows("No other match waits for you.")
        await board.press("f4")
        await board.shows("P R B G")
        assert "O Y P B" not in board.text
        await board.play("rrrr")
        await board.shows("Move 1:")
    assert (len(alice.moves()), bob.moves()) == (1, [])
    assert "handover" not in alice.text("play", stdin="rules\n")
    alice.text("play", stdin="handover\nGGGG\n")
    assert (len(alice.moves()), bob.moves()) == (2, [])


@piloted
async def test_a_match_that_was_begun_with_t_is_handed_over_and_so_is_its_rematch(alice, bob):
    async with live(alice, personal=True) as board:
        await begin_at_one_keyboard(board)
    async with live(bob, 1, personal=True) as board:
        await board.shows("It is your turn, bob.", "Hand over")
    for seat in (alice, bob):
        seat("giveup")
    bob("rematch")
    assert "handover" in bob.text("play", 2)
    assert "handover" not in bob.text("play", bob("new", "alice")["id"])
    async with live(bob, 2, personal=False) as board:  # as if the file had become a shared table
        assert "Hand over" not in board.text


@piloted
async def test_a_refused_hint_does_not_bring_the_turn_back(alice):
    async with live(alice, personal=True) as board:
        await begin_at_one_keyboard(board)
        await board.press(*"rrrr", "enter", "h")
        await board.shows("Hints are for practice")
        await board.press("g")
        await board.shows("It is your turn, bob.")
    assert len(alice.moves()) == 1


def test_what_rings_and_what_does_not(clock, alice, bob, carol, db):
    alice("new", "bob", "--code", "PRBG")
    alerts = Alerts(Player(Store(db, personal=True), "alice"))

    def rings():
        return [item.story.headline for item in alerts.new()]

    assert rings() == []
    bob("accept")
    assert rings() == []
    clock.tick(24 * 3600)
    assert (rings(), rings()) == (["Guessing has started in match 1 against bob"], [])
    bob("guess", "RRRR")
    alice("guess", "RRRR")
    assert rings() == []
    bob("guess", "PRBG")
    assert rings() == ["bob has solved match 1 in 2 moves"]
    alice("giveup")
    alice("giveup", alice("new", "computer", "--code", "random")["id"])
    assert rings() == []
    begin(carol, alice)
    assert rings() == []
    carol("new", "alice")
    assert rings() == ["carol challenges you to match 4"]
    clock.tick(72 * 3600)
    assert rings() == ["You draw match 3 with carol"]
    sql(db, "UPDATE matches SET at_one_keyboard = 1")
    alice("accept", 4, "--code", "PRBG")
    carol("setcode", 4, "random")
    assert rings() == []


@piloted
async def test_a_challenger_is_named_on_any_screen(alice, carol, match):
    async with live(alice, match, personal=True) as board:
        await board.press("?")
        await board.shows("Keys and rules")
        carol("new", "alice")
        await board.shows("carol challenges you to match 2.")
        await board.press("escape")
        await board.shows("Enter Play")
        assert "carol" not in board.text


@piloted
async def test_the_bell_is_explained_and_hides_no_question(alice, bob, carol):
    alice("new", "bob", "--code", "PRBG")
    async with live(alice) as board:
        bob("accept", "--code", "OYPB")
        await board.shows("Guessing has started in match 1")
        await board.press("1")
        await board.shows("Enter Play")
        await board.press(*"trgby", "enter")
        carol("new", "alice")
        while "carol" not in board.app.session.alert:
            await board.shows("Something that you typed", "press Space")
            await board.pilot.pause(0.05)
        await board.shows("Something that you typed", "press Space")
        await board.press("escape")
        await board.shows("carol challenges you")


def test_a_real_terminal_is_rung_once(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    terminal = Terminal("--as", "alice", "play", 1).shows("7 days to accept")
    bob("accept", "--code", "OYPB")
    terminal.shows("Enter Play").type("rrrr\r").shows("Move 1:").type("q")
    assert terminal.exit_status() == 0
    assert re.sub(rb"\x1b].*?\a", b"", terminal.raw).count(b"\a") == 1  # A bell also ends a title.


@pytest.mark.parametrize("is_solo", [False, True])
@piloted
async def test_the_largest_game_shows_all_its_rows(alice, bob, db, is_solo):
    size = "--pegs", 6, "--colors", 10, "--repeats"
    begin(alice, bob, *size, codes=("SSSSSS", "SSSSSS"))
    alice("solo", *size, "--seed", "pizza")
    for move in range(14):
        alice("solo" if is_solo else "guess", f"1111{move + 11}")
    async with live(alice, None if is_solo else 1, personal=True) as board:
        await board.press(*"s" * is_solo)
        await board.shows("1 move left", "1 R R R R R R", "15 [ ]")
        await board.play("gggggg")
        await board.shows("Step", "G G G G G G")
        await board.shows("Lesson:")
        assert re.findall(r"(\d+) R R R R", board.text) == [str(n) for n in range(1, 15)]


@piloted
async def test_the_ending_of_a_solo_charts_only_solos(alice, bob):
    alice("guess", begin(alice, bob), "OYPB")
    async with live(alice, size=(120, 36), personal=True) as board:
        await board.shows("Your solves")
        await board.press("s")
        await board.shows("Enter Play")
        await board.play("rrrr")
        await board.press("f", *"yes", "enter")
        await board.shows("The code got away.", "codes left", "Move 1")
        assert "Your solves" not in board.text
