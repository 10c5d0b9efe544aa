"""A window plays only its own board, whatever has happened to that board elsewhere."""

from contextlib import closing

import pytest

from smartermind.errors import Refusal
from smartermind.game.coach.notes import Cell, Mark, Notes
from smartermind.play import starting
from smartermind.play.match_game import MatchGame
from smartermind.service.coach import notes
from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.support import fix_codes, sql


@pytest.fixture
def player(db):
    with closing(Store(db)) as store:
        yield Player(store, "alice")


def refuses_everything(game):
    note = Notes(text="mine")
    for act in (game.look, lambda: game.guess("RGBY", 2), lambda: game.save_notes(Notes(), note)):
        with pytest.raises(Refusal, match="Another board has replaced this one"):
            act()


def test_a_solo_that_was_replaced(player, alice):
    game = starting.solo(player, None)
    alice("solo", "--colors", 8, "--seed", "pizza")
    refuses_everything(game)
    assert (alice("solo")["moves"], alice("admin", "check")["matches"]) == ([], 0)


@pytest.mark.parametrize("has_a_move", [False, True])
def test_the_board_of_a_forgotten_player(player, alice, bob, has_a_move):
    game = starting.solo(player, None)
    if has_a_move:
        game.guess("RRRR", 1)
    bob("admin", "forget", "alice", "--yes")
    bob("daily", "RRRR")
    refuses_everything(game)


def test_a_damaged_solo_does_not_block_the_next(alice, db):
    alice("solo", "RRRR")
    sql(db, "UPDATE puzzles SET moves = 'RGCV'")
    assert alice.refused("admin", "check") == (5, "storage")
    assert alice("solo")["moves"] == []
    assert alice("admin", "check")


def test_a_board_from_a_wrong_clock_takes_no_later_moves(clock, alice):
    fix_codes(alice)
    clock.move_to("2031-01-04")
    alice("daily", "RRGG")
    clock.move_to("2027-01-05")
    board = alice("daily", "RRGG")
    assert (board["date"], len(board["moves"])) == ("2027-01-05", 1)


@pytest.mark.parametrize("kind", ["match", "solo", "daily"])
def test_two_windows_keep_each_others_marks_and_words(player, match, kind):
    def window():
        if kind == "match":
            return MatchGame(player, player.status(match))
        return starting.daily(player) if kind == "daily" else starting.solo(player, None)

    first, second = window(), window()
    first.save_notes(Notes(), Notes(text="no red").marked(Cell(0), Mark.OUT))
    second.save_notes(Notes(), Notes(text="blue?").marked(Cell(2, 1), Mark.IN))
    both = first.look().notes
    assert (both.text, both.ruled_out, both.fixed) == ("no red blue?", {0}, {1: 2})


def test_an_onlooker_cannot_save_notes(db, match):
    with closing(Store(db)) as store, pytest.raises(Refusal) as refusal:
        notes.save(Player(store, "eve"), match, Notes(), Notes(text="mine"))
    assert refusal.value.why == "not_yours"


@pytest.mark.parametrize("text", ["a\x1b[2Jb", "a\nb", "a\x9bb", "a\u202eb", "a" * 201])
def test_a_note_is_one_short_line_of_text(player, match, text):
    with pytest.raises(Refusal, match="A note"):
        notes.save(player, match, Notes(), Notes(text=text))
