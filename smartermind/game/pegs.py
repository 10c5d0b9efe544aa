"""Colors, and rows of pegs."""

from functools import lru_cache
from typing import Final, Literal

Pegs = tuple[int, ...]
"""A code or a guess. Each peg is an index into NAMES."""

RANDOM: Final = "random"  # typed in place of a code, to be dealt one
Choice = Pegs | Literal["random"]
"""The code that a player sets: their own pegs, or a request for random ones."""

NAMES = ("red", "green", "blue", "yellow", "orange", "pink", "cyan", "violet", "maroon", "silver")
INITIALS = "RGBYOPCVMS"


def spell(pegs: Pegs) -> str:
    """Write pegs as the initials of their colors.

    >>> spell((0, 1, 2, 3))
    'RGBY'
    """
    return "".join(INITIALS[peg] for peg in pegs)


@lru_cache(maxsize=4096)
def unspell(letters: str) -> Pegs:
    return tuple(map(INITIALS.index, letters))
