"""A lesson is true and can be acted on, or is left out. Checked by brute force, on seeded games."""

import random
import re
from collections import Counter

import pytest

from smartermind.game.match import Move
from smartermind.game.pegs import unspell
from smartermind.game.settings import Settings
from smartermind.render.coach.lessons import lesson
from smartermind.solver.review import judge
from tests.oracle import all_codes, markers


def careless_game(settings, chance):
    """Its moves, and the codes that were possible before each and after the last."""
    possible, moves, care = [list(all_codes(settings))], [], chance.random()
    code = chance.choice(possible[0])
    for _ in range(chance.randint(2, 9)):
        guess = tuple(chance.choices(range(settings.colors), k=settings.pegs))
        if chance.random() < care:
            guess = chance.choice(possible[-1])
        moves.append(Move(guess, *markers(code, guess)))
        possible.append([c for c in possible[-1] if markers(c, guess) == markers(code, guess)])
        if guess == code:
            break
    return moves, possible


def mean_left(guess, codes):
    return sum(n * n for n in Counter(markers(code, guess) for code in codes).values()) / len(codes)


@pytest.mark.slow
@pytest.mark.parametrize("settings", [Settings(), Settings(repeats=True)])
def test_lessons_are_true(settings):
    chance, kinds = random.Random(24), set()
    for _ in range(60):
        moves, possible = careless_game(settings, chance)
        verdicts = list(judge(settings, moves, seed=""))
        for verdict, before, after in zip(verdicts, possible, possible[1:], strict=False):
            if verdict.better:
                assert len(before) == 1 or len(after) > mean_left(verdict.better, before)
                assert verdict.move.guess in before or verdict.better in before
        text = lesson(verdicts, is_hinted=False).words
        assert lesson(verdicts, is_hinted=True).words in ("", text * text.startswith("Lesson:"))
        assert not (text.startswith("Well played") and any(v.ignored for v in verdicts))
        if found := re.match(r"Lesson: Move (\d+) left ([\d,]+) codes.*\. ([A-Z]{4}) ", text):
            before, after = possible[int(found[1]) - 1 :][:2]
            assert int(found[2].replace(",", "")) == len(after) > 1
            assert mean_left(unspell(found[3]), before) < len(after)
            assert ("could not be" in text) == (moves[int(found[1]) - 1].guess not in before)
            kinds.add("weak")
        elif found := re.match(r"Lesson: Only (\w+) was still possible after move (\d+)", text):
            assert possible[int(found[2])] == [unspell(found[1])] != [moves[int(found[2])].guess]
            kinds.add("wasted")
        elif found := re.match(r"Move (\d+) was lucky", text):
            before, after = possible[int(found[1]) - 1 :][:2]
            assert len(after) == 1 < 4 <= len(before)
            kinds.add("lucky")
    assert kinds == {"weak", "wasted", "lucky"}
