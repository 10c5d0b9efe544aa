"""Dropping the tail of an escape sequence, which would otherwise be typed as keys.

Textual gives up on a sequence that it does not know, or that a slow link has cut, and passes its
characters on. An arrow then ends in the letter of a color, and a click in digits.
"""

_OPENERS = ("[", "alt+shift+o")  # how the two kinds of sequence go on after their escape


class Tails:
    """A filter that recognizes those tails among the keys.

    >>> tails = Tails()
    >>> [key for key in "r[<0;12;5Mg[Cb" if not tails.take(key)]
    ['r', 'g', 'b']
    """

    def __init__(self) -> None:
        self._is_inside = False

    def take(self, key: str) -> bool:
        """Note a key, and tell whether to drop it as part of an escape sequence."""
        if key in _OPENERS:
            self._is_inside = True
            return True
        is_part = self._is_inside and len(key) == 1
        self._is_inside = is_part and key < "@"
        return is_part
