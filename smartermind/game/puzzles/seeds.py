"""Making a code from a seed. The recipe is public, so no release and no Python may change it."""

from hashlib import sha256

from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


def code_of(seed: str, settings: Settings) -> Pegs:
    """Return the code that a seed stands for in a game of this size.

    >>> code_of("pizza", Settings(5, 8))
    (3, 5, 2, 6, 1)
    """
    pegs, colors, repeats = settings
    recipe = f"smartermind {pegs} {colors} {repeats:d} {seed}"
    return settings.code_from(int.from_bytes(sha256(recipe.encode()).digest()))
