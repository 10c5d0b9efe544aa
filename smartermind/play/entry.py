"""The row that is being filled in, and its cursor. Keys, clicks and pastes all end here."""

from smartermind.game import notation
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


class Entry:
    """People type both `gr` for green and red, and `green`. So each new letter is read together
    with those before it, and may change what they meant.

    >>> entry = Entry(Settings())
    >>> for key in "green or":
    ...     entry.type(key)
    >>> entry.holes
    [1, 4, 0, None]
    >>> entry.type("a")
    >>> entry.holes
    [1, 4, None, None]
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.fill(None)

    @property
    def pegs(self) -> Pegs | None:
        """The row, once it is full."""
        pegs = tuple(peg for peg in self.holes if peg is not None)
        return pegs if len(pegs) == len(self.holes) else None

    @property
    def is_blank(self) -> bool:
        return all(hole is None for hole in self.holes) and not self.doubt

    @property
    def doubt(self) -> str:
        """Why the row may not be what was meant. It repeats no key, since this may be a code."""
        if self._had_stray_key:
            return "Something that you typed is not a color of this game."
        if self.cursor > len(self.holes):
            return f"You typed more than {len(self.holes)} pegs."
        return ""

    def fill(self, pegs: Pegs | None) -> None:
        """Replace the whole row, or with None empty it."""
        self.holes: list[int | None] = list(pegs) if pegs else [None] * self.settings.pegs
        self.move_to(len(self.holes) - 1 if pegs else 0)

    def move_to(self, hole: int) -> None:
        self.cursor = max(0, min(hole, len(self.holes) - 1))
        self._had_stray_key = False
        self._start_word()

    def move_by(self, steps: int) -> None:
        self.move_to(min(self.cursor, len(self.holes)) + steps)

    def erase(self) -> None:
        """Empty the hole under the cursor, or else the one before it."""
        is_on_a_peg = self.cursor < len(self.holes) and self.holes[self.cursor] is not None
        self.move_by(0 if is_on_a_peg else -1)
        self.holes[self.cursor] = None
        self._start_word()

    def put(self, peg: int) -> None:
        """Fill the hole under the cursor, and move on."""
        self._place(peg)
        self._start_word()

    def type(self, key: str) -> None:
        if not key.isalnum():
            self._start_word()
            return
        if "and".startswith(self._word + key.lower()):  # as in "red, green and blue"
            self._word += key.lower()
            return
        pegs = notation.read_keys(self._word + key)
        if pegs is None or max(pegs) >= self.settings.colors or self.cursor > 2 * len(self.holes):
            self._had_stray_key = True
            return
        self._word += key
        self.holes, self.cursor = list(self._before_word[0]), self._before_word[1]
        for peg in pegs:
            self._place(peg)

    def _place(self, peg: int) -> None:
        if self.cursor < len(self.holes):
            self.holes[self.cursor] = peg
        self.cursor += 1

    def _start_word(self) -> None:
        self._word = ""
        self._before_word = tuple(self.holes), self.cursor
