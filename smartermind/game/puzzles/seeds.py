"""From a seed to a code. This is public, so no release and no Python may ever change it."""

from hashlib import sha256

from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


def code_of(seed: str, settings: Settings) -> Pegs:
    """
    >>> code_of("pizza", Settings(5, 8))
    (3, 5, 2, 6, 1)
    """
    pegs, colors, repeats = settings
    number = int.from_bytes(
        sha256(f"smartermind {pegs} {colors} {repeats:d} {seed}".encode()).digest()
    )
    allowed, code = list(range(colors)), []
    for _ in range(pegs):
        number, pick = divmod(number, len(allowed))
        code.append(allowed[pick] if repeats else allowed.pop(pick))
    return tuple(code)
