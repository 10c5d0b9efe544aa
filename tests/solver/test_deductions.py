"""Every fact of a hint, and its proof, against brute force."""

from collections import Counter
from random import Random

import pytest

from smartermind.game.match import Move
from smartermind.game.settings import Settings
from smartermind.solver.coach import advise
from tests.oracle import all_codes, markers

GAMES = [Settings(4, 6, True), Settings(4, 8), Settings(6, 6), Settings(4, 10, True)]


def holds(code, color, says, hole):
    found = color in code if hole is None else code[hole - 1] == color
    return found == (says in ("present", "at"))


def certain(settings, codes):
    colors, holes = range(settings.colors), range(1, settings.pegs + 1)
    claims = [(color, says, None) for color in colors for says in ("absent", "present")]
    claims += [(c, says, hole) for c in colors for says in ("at", "not_at") for hole in holes]
    true = {claim for claim in claims if all(holds(code, *claim) for code in codes)}
    return {fact for fact in true if fact[1] != "not_at" or (fact[0], "present", None) in true}


@pytest.mark.slow
@pytest.mark.parametrize("settings", GAMES, ids=lambda settings: settings.label)
@pytest.mark.parametrize("played", [0, 1, 2, 3, 4, 6, 9, 14])
def test_a_hint_against_brute_force(settings, played):
    rng, codes = Random(f"{settings.label}/{played}"), all_codes(settings)
    secret, moves = rng.choice(codes), []
    for _ in range(played):  # a guess of few colors tells little, which makes long proofs
        colors = rng.sample(range(settings.colors), rng.randint(1, 4))
        guess = tuple(rng.choices(colors, k=settings.pegs))
        moves.append(Move(guess, *markers(secret, guess)))
    fitting = [{code for code in codes if markers(code, m.guess) == m[1:3]} for m in moves]

    def left_by(numbers):
        return set(codes).intersection(*(fitting[number - 1] for number in numbers))

    hint, left = advise(settings, moves), left_by(range(1, played + 1))
    assert Counter(fact[:3] for fact in hint.facts) == Counter(certain(settings, left))
    for *claim, because in hint.facts:
        assert all(holds(code, *claim) for code in left_by(because))
        for spared in because:
            assert not all(holds(code, *claim) for code in left_by(set(because) - {spared}))
    assert hint.possible == len(left)
    assert set(hint.codes) == (left if len(left) <= 5 else set())
    assert hint.could_be_code == (hint.guess in left)
    assert hint.leaves_at_most == max(Counter(markers(code, hint.guess) for code in left).values())
