import re

import pytest


@pytest.mark.parametrize(("guess", "lucky"), [("OYPB", True), ("RGBY", False)])
def test_luck_is_what_a_guess_told_less_what_it_could_expect(alice, match, guess, lucky):
    if alice("guess", guess)["next"] == "guess":
        alice("giveup")
    [move] = alice("review")["players"]["alice"]["moves"]
    luck = move["actual_bits"] - move["expected_bits"]
    assert (luck > 0) == lucky
    assert set(re.findall(r"[+-]\d+\.\d\b", alice.text("review"))) == {f"{luck:+.1f}"}
