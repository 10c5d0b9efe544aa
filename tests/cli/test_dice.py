"""Random codes. The odds that fair dice fail a test here are under one in a billion."""

import pytest

from tests.support import begin

DAY = 24 * 3600
LARGE = ("--pegs", 6, "--colors", 10)


def own_code(seat, match):
    return tuple(seat("status", match)["players"][seat.name]["code"])


@pytest.mark.parametrize("repeats", [False, True])
def test_random_codes_vary_and_use_the_whole_palette(alice, repeats):
    options = [*LARGE, *["--repeats"] * repeats]
    matches = [alice("new", "--code", "random", *options) for _ in range(40)]
    codes = [tuple(match["players"]["alice"]["code"]) for match in matches]
    assert len(set(codes)) > 30
    assert set().union(*codes) == set(matches[0]["palette"])
    assert any(len(set(code)) < 6 for code in codes) == repeats


def test_your_random_code_is_not_your_opponents(alice, bob):
    matches = [begin(alice, bob, *LARGE, codes=("random", "random")) for _ in range(2)]
    assert any(own_code(alice, match) != own_code(bob, match) for match in matches)


def test_each_player_is_dealt_a_code_of_their_own(clock, alice, bob):
    matches = [bob("accept", alice("new", "bob", *LARGE)["id"])["id"] for _ in range(2)]
    clock.tick(DAY)
    assert any(own_code(alice, match) != own_code(bob, match) for match in matches)
