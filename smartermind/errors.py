"""Refusals, each with a stable code and exit status."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto


class Why(StrEnum):
    """The reason for a refusal, which JSON gives as `error.code`."""

    USAGE = auto()
    BAD_PEGS = auto()
    BAD_NAME = auto()
    BAD_SETTINGS = auto()
    WHICH_MATCH = auto()
    NO_MATCH = auto()
    NO_LEAGUE = auto()
    NOT_YOURS = auto()
    WRONG_STATE = auto()
    CODE_MISSING = auto()
    CODE_ALREADY_SET = auto()
    BOARD_CLOSED = auto()
    WRONG_MOVE = auto()
    LIMIT = auto()
    NOT_ALLOWED = auto()
    STORAGE = auto()
    INTERNAL = auto()
    BUSY = auto()

    @property
    def exit_code(self) -> int:
        match self:
            case Why.USAGE | Why.BAD_PEGS | Why.BAD_NAME | Why.BAD_SETTINGS | Why.WHICH_MATCH:
                return 2
            case Why.NO_MATCH | Why.NO_LEAGUE:
                return 3
            case Why.STORAGE:
                return 5
            case Why.INTERNAL:
                return 70
            case Why.BUSY:
                return 75
            case _:
                return 4


class Refusal(Exception):
    """The error for a command that was not carried out, with the problem and the way forward.

    A suggested `command` and its `purpose` are kept apart from the problem: a shell adds the
    caller's options to the command, and a mail or the live board offers buttons or keys instead.

    >>> print(Refusal(Why.NO_MATCH, "No match has that number.", "See yours", "list"))
    No match has that number. See yours: smartermind list
    """

    def __init__(
        self,
        why: Why,
        problem: str,
        purpose: str = "",
        command: str = "",
        examples: Sequence[str] = (),
    ) -> None:
        self.examples = examples  # whole lines to show below the problem
        self.why, self.problem, self.purpose, self.command = why, problem, purpose, command
        super().__init__(self.for_a_shell("smartermind {}".format))

    def for_a_shell(self, line: Callable[[str], str]) -> str:
        """Return the refusal as text. `line` turns the suggested command into a line to type."""
        if not self.command:
            return "\n  ".join([self.problem, *self.examples])
        return f"{self.problem} {self.purpose}: {line(self.command)}".lstrip()


class Unusable(Refusal):
    """A refusal caused by the file or the machine, so the same command may work later."""


class Damaged(Unusable):
    """A refusal because one match, league or puzzle has invalid rows. The others still work."""


def printable(text: object, limit: int = 300) -> str:
    r"""Make outside text safe to show: cut short, with control characters spelled out.

    >>> printable("a\x1b[2Jb")
    'a\\x1b[2Jb'
    """
    whole = str(text)
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in whole[:limit])
    return f"{shown}..." if len(whole) > limit else shown


def pasteable(word: object) -> str:
    r"""Escape a name or a path, so that it can be pasted into a shell as one word.

    >>> print(pasteable("st.john's"), pasteable("/my games/table.db"))
    st.john\'s /my\ games/table.db
    """
    special = " !\"#$&'()*;<>?[\\]^`{|}~"
    return printable("".join(f"\\{char}" if char in special else char for char in str(word)), 4096)
