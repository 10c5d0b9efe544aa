import json
from collections import Counter
from functools import cache
from itertools import compress
from random import Random

import numpy as np
import pytest

from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.settings import ALL_SETTINGS, EASY, HARD, NORMAL, Settings
from smartermind.solver import computer, make_book
from smartermind.solver.means import HARD_MEANS
from smartermind.solver.planner import Planner, Widths
from smartermind.solver.search import WORST_CASE
from smartermind.solver.space import Space, mark, space_for
from tests.oracle import all_codes, markers


def hard_lengths(space, moves, codes):
    """How many of these codes take `hard` how many moves."""
    guess = computer.next_guess(HARD, space, moves, codes, "")
    lengths = Counter([len(moves) + 1] if space.number(guess) in codes else [])
    for move, part in space.parts(guess, codes):
        lengths += hard_lengths(space, [*moves, move], part)
    return lengths


def length(strength, settings, seed):
    """The moves that one seeded game takes; one more than allowed if it fails."""
    space, moves = space_for(settings), []
    code = space.pegs(space.secrets[Random(seed).randrange(len(space.secrets))])
    while len(moves) < MAX_MOVES:
        if (guess := computer.choose(strength, settings, moves, str(seed))) == code:
            break
        moves.append(Move(guess, *markers(code, guess)))
    return len(moves) + 1


@pytest.mark.parametrize("settings", ALL_SETTINGS)
def test_bit_masks_score_like_the_slow_scorer(settings):
    space, rng = Space(settings), Random(1)
    numbers = np.array([0, space.size - 1, *rng.sample(range(space.size), 40)])
    codes = list(map(space.pegs, numbers))
    expected = [[mark(*markers(code, guess)) for code in codes] for guess in codes]
    assert space.marks(numbers, numbers).tolist() == expected


def test_the_secrets_of_a_game_without_repeats():
    space = Space(Settings(5, 7))
    assert list(map(space.pegs, space.secrets)) == all_codes(Settings(5, 7))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "total"),
    [
        (Settings(4, 6, True), 5625),  # the proven optimum
        (Settings(4, 7, True), 11_228),  # the proven optimum
        (Settings(4, 8, True), 20_471),  # the best published
        (Settings(4, 6), 1435),
        (Settings(4, 7), 3633),
        (Settings(4, 8), 7799),
        (Settings(4, 9), 14_899),
        (Settings(4, 10), 26_271),
        (Settings(6, 6), 3839),
    ],
)
def test_the_moves_of_hard_over_every_code(settings, total):
    space = space_for(settings)
    lengths = hard_lengths(space, [], space.secrets)
    assert (lengths.total(), sum(lengths.elements())) == (len(space.secrets), total)
    assert max(lengths) <= WORST_CASE
    assert HARD_MEANS[settings] == pytest.approx(total / len(space.secrets), abs=0.00051)


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 2, 3, 5, 8])
def test_a_wide_planner_costs_what_trying_every_guess_does(count):
    space = Space(Settings(4, 6, True))

    @cache
    def lowest_cost(codes):
        if len(codes) == 1:
            return 1
        splits = np.unique(space.marks(np.arange(space.size), np.array(codes)), axis=0)
        return len(codes) + min(
            sum(
                lowest_cost(tuple(compress(codes, marks == found)))
                for found in set(marks.tolist()) - {space.solved}
            )
            for marks in splits
            if marks.min() < marks.max()
        )

    alike = space.possible([Move((0, 0, 1, 2), 3, 0)])
    codes = np.array(sorted(Random(count).sample(alike.tolist(), count)))
    assert Planner(space, Widths(99, 99, 99)).cost(codes) == lowest_cost(tuple(codes.tolist()))


@pytest.mark.slow
@pytest.mark.parametrize("settings", ALL_SETTINGS)
def test_every_level_solves_in_every_setting(settings):
    assert length(HARD, settings, seed=1) <= 9
    assert length(NORMAL, settings, seed=1) <= 15
    assert length(EASY, settings, seed=1) <= 15


@pytest.mark.slow
@pytest.mark.parametrize(("strength", "mean"), list(enumerate([8.4, 7.1, 5.8, 4.9, 4.2, 4.0], 1)))
def test_the_mean_of_each_strength_and_that_the_lower_ones_vary(strength, mean):
    lengths = [length(strength, Settings(), seed) for seed in range(400)]
    assert sum(lengths) / 400 == pytest.approx(mean, abs=0.3)
    assert strength >= NORMAL or max(Counter(lengths).values()) <= 0.45 * 400


def test_the_lowest_strength_heeds_its_last_markers_but_overlooks_earlier_ones():
    first, last = Move((0, 1, 2, 3), 1, 1), Move((0, 2, 4, 5), 0, 3)
    guesses = {computer.choose(1, Settings(), [first, last], str(seed)) for seed in range(30)}
    assert {markers(guess, last.guess) for guess in guesses} == {(0, 3)}
    assert len({markers(guess, first.guess) for guess in guesses}) > 2


def test_normal_plays_a_random_code_that_is_still_possible():
    clue = Move((0, 1, 2, 3), 1, 1)
    guesses = {computer.choose(NORMAL, Settings(), [clue], str(seed)) for seed in range(30)}
    assert len(guesses) > 10
    assert all(markers(guess, clue.guess) == (1, 1) and len(set(guess)) == 4 for guess in guesses)


@pytest.mark.slow
@pytest.mark.parametrize("settings", [Settings(4, 6, True), Settings(4, 6), Settings(6, 6, True)])
def test_the_book_is_what_its_script_computes(settings):
    book = json.loads(computer.BOOK.read_text())
    assert list(book) == [game.label for game in ALL_SETTINGS]
    assert book[settings.label] == make_book.compute(settings)


def test_the_book_is_small():
    assert computer.BOOK.stat().st_size < 300_000


@pytest.mark.slow
def test_a_seed_hides_which_colors_and_holes_are_slow_for_hard():
    def moves_needed(code, seed):
        moves = []
        while (guess := computer.choose(HARD, Settings(), moves, seed)) != code:
            moves.append(Move(guess, *markers(code, guess)))
        return len(moves) + 1

    codes = all_codes(Settings())[::6]
    slowest = max(codes, key=lambda code: moves_needed(code, ""))
    shuffled = [moves_needed(slowest, f"seed {number}") for number in range(150)]
    assert moves_needed(slowest, "") >= 5
    assert sum(shuffled) / len(shuffled) == pytest.approx(HARD_MEANS[Settings()], abs=0.2)
