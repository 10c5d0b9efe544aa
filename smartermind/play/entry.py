"""The row that is being filled in, and its cursor. Keys, clicks and pastes all end here."""

from collections.abc import Mapping

from smartermind.game import notation
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


class Entry:
    """The row that is being typed. People type both `gr` for green and red, and `green`, so each
    letter is read together with those before it, and may change what they meant.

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
        self.prefilled: Mapping[int, int] = {}
        """The colors that a new row starts with, by hole."""
        self._fixed: set[int] = set()
        """The holes that still have their prefilled color."""
        self._typed: list[int] = []
        """The pegs that were typed since the cursor was last moved."""
        self.fill(None)

    @property
    def pegs(self) -> Pegs | None:
        pegs = tuple(peg for peg in self.holes if peg is not None)
        return pegs if len(pegs) == len(self.holes) else None

    @property
    def is_blank(self) -> bool:
        """Whether the row has nothing that the player has put there. A full row is never blank."""
        is_as_new = all(peg in (None, self.prefilled.get(at)) for at, peg in enumerate(self.holes))
        return is_as_new and not self.doubt and not self.pegs

    @property
    def doubt(self) -> str:
        """A warning that the row may be mistyped, or "". It gives away no peg of a code."""
        if self._had_stray_key:
            return "Something that you typed is not a color of this game."
        if self.cursor > len(self.holes):
            return "You typed more pegs than there are free holes."
        if any(self.holes[at] != self.prefilled[at] for at in self._fixed):
            return "You typed a whole row, which replaces a peg from your grid."
        return ""

    def fill(self, pegs: Pegs | None) -> None:
        """Replace the row with `pegs`, or if None start a new one: prefilled, but never full."""
        # A new row is never full, or a double Enter would play it.
        given = self.prefilled if len(self.prefilled) < self.settings.pegs else {}
        self.holes: list[int | None] = list(pegs or map(given.get, range(self.settings.pegs)))
        self._fixed = {at for at, peg in given.items() if self.holes[at] == peg}
        self.move_to(len(self.holes) - 1 if pegs else self._free_from(0))
        self._is_aimed = bool(pegs)

    def prefill(self, prefilled: Mapping[int, int]) -> None:
        """Set the colors, by hole, that this row and new ones start with. Typed pegs stay."""
        if prefilled == self.prefilled:
            return
        for at, peg in enumerate(self.holes):
            old, new = self.prefilled.get(at), prefilled.get(at)
            if new != old and peg in (None, old):
                self.holes[at] = new
        self.prefilled = prefilled
        self._fixed = {at for at, peg in prefilled.items() if self.holes[at] == peg}
        if not self._is_aimed:
            self.cursor = self.holes.index(None) if None in self.holes else len(self.holes)
        self._typed = []
        self._start_word()

    def move_to(self, hole: int) -> None:
        self.cursor = max(0, min(hole, len(self.holes) - 1))
        self._is_aimed = True  # The player has put the cursor here, and not merely typed up to it.
        self._had_stray_key, self._typed = False, []
        self._fixed = {at for at in self._fixed if self.holes[at] == self.prefilled[at]}
        self._start_word()

    def move_by(self, steps: int) -> None:
        self.move_to(min(self.cursor, len(self.holes)) + steps)

    def erase(self) -> None:
        """Remove the peg that the cursor was moved onto, or else the previous unfixed one."""
        hole: int | None = self.cursor
        if not self._is_aimed or self.holes[self.cursor] is None:
            before = set(range(min(self.cursor, len(self.holes)))) - self._fixed
            hole = max(before, default=None)
        if hole is not None:
            self.holes[hole] = None
        self.move_to(self.cursor if hole is None else hole)

    def put(self, peg: int) -> None:
        """Put a peg where the player moved the cursor, or else in the first empty hole."""
        if not self._is_aimed and None in self.holes:
            self.cursor = self.holes.index(None)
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
        holes, self.cursor, typed = self._before_word
        self.holes, self._typed = list(holes), list(typed)
        for peg in pegs:
            self._place(peg)

    def _place(self, peg: int) -> None:
        """Put a peg at the cursor, and skip prefilled holes. Typing a whole row overwrites them."""
        if self.cursor < len(self.holes):
            self.holes[self.cursor] = peg
            self._fixed.discard(self.cursor)
        self.cursor, self._is_aimed = self._free_from(self.cursor + 1), False
        self._typed.append(peg)
        if len(self._typed) == len(self.holes) == self.cursor - len(self._fixed):
            self.holes, self.cursor = list(self._typed), len(self.holes)

    def _free_from(self, hole: int) -> int:
        while hole in self._fixed:
            hole += 1
        return hole

    def _start_word(self) -> None:
        self._word = ""
        self._before_word = tuple(self.holes), self.cursor, tuple(self._typed)
