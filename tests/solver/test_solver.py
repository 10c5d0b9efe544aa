import json
from random import Random

import numpy as np
import pytest

from benchmarks.strength import PUBLISHED, hard_lengths, length
from smartermind.game.match import Move
from smartermind.game.settings import ALL_SETTINGS, Level, Settings
from smartermind.solver import computer, make_book
from smartermind.solver.means import HARD_MEANS
from smartermind.solver.space import Space, mark, space_for
from tests.oracle import all_codes, markers


@pytest.mark.parametrize("settings", ALL_SETTINGS)
def test_bit_masks_score_like_the_slow_scorer(settings):
    space, dice = Space(settings), Random(1)
    numbers = np.array([0, space.size - 1, *dice.sample(range(space.size), 40)])
    codes = list(map(space.pegs, numbers))
    expected = [[mark(*markers(code, guess)) for code in codes] for guess in codes]
    assert space.marks(numbers, numbers).tolist() == expected


def test_the_secrets_of_a_game_without_repeats():
    space = Space(Settings(5, 7))
    assert list(map(space.pegs, space.secrets)) == all_codes(Settings(5, 7))


def test_hard_is_optimal_in_the_classic_game():
    settings = Settings(4, 6, True)
    lengths = hard_lengths(settings, space_for(settings).secrets)
    assert (lengths.total(), sum(lengths.elements())) == (1296, 5625)


@pytest.mark.parametrize("settings", [Settings(4, 7, True), Settings(4, 10), Settings(5, 6, True)])
def test_hard_is_within_a_percent_of_the_published_mean(settings):
    lengths = hard_lengths(settings, space_for(settings).secrets)
    assert sum(lengths.elements()) / lengths.total() <= PUBLISHED[settings] * 1.01


@pytest.mark.parametrize("settings", ALL_SETTINGS)
def test_every_level_solves_in_every_setting(settings):
    assert length(Level.HARD, settings, seed=1) <= 9
    assert length(Level.NORMAL, settings, seed=1) <= 15
    assert length(Level.EASY, settings, seed=1) <= 15


def test_easy_is_much_weaker_than_normal():
    easy, normal = (
        sum(length(level, Settings(), seed) for seed in range(200)) / 200
        for level in (Level.EASY, Level.NORMAL)
    )
    assert easy > normal + 2


def test_normal_plays_a_random_code_that_is_still_possible():
    clue = Move((0, 1, 2, 3), 1, 1)
    guesses = {computer.choose(Level.NORMAL, Settings(), [clue], str(seed)) for seed in range(30)}
    assert len(guesses) > 10
    assert all(markers(guess, clue.guess) == (1, 1) and len(set(guess)) == 4 for guess in guesses)


@pytest.mark.parametrize("settings", [Settings(4, 6, True), Settings(4, 6), Settings(6, 6, True)])
def test_the_book_is_what_its_script_computes(settings):
    book = json.loads(computer.BOOK.read_text())
    assert list(book) == [game.label for game in ALL_SETTINGS]
    assert book[settings.label] == make_book.compute(settings)


def test_with_dice_no_code_is_known_to_be_slow_for_hard():
    def moves_needed(code, dice):
        moves = []
        while (guess := computer.choose(Level.HARD, Settings(), moves, dice)) != code:
            moves.append(Move(guess, *markers(code, guess)))
        return len(moves) + 1

    codes = all_codes(Settings())[::6]
    slowest = max(codes, key=lambda code: moves_needed(code, ""))
    shuffled = [moves_needed(slowest, f"dice {number}") for number in range(150)]
    assert moves_needed(slowest, "") >= 5
    assert sum(shuffled) / len(shuffled) == pytest.approx(HARD_MEANS[Settings()], abs=0.2)
