"""Where a key or a click goes: to the open question, or else to a table of keys."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from smartermind.game.coach.notes import is_text

YES = "yes"
"""The answer to a question that would end a game. It is a whole word, because y is a peg."""

_ERASED: dict[str | object, str] = {"backspace": ".$", "ctrl+w": r"\S*\s*$", "ctrl+u": ".*"}


class Key(NamedTuple):
    key: str
    label: str
    """What the footer and the help call the key. Both leave out a key with no label."""
    action: Callable[[], object]
    in_footer: bool = True


class Click(NamedTuple):
    """What was clicked on."""

    key: str | None = None
    """The key whose label was clicked."""
    color: int | None = None
    hole: int | None = None
    choice: int | None = None
    """The number of a line in a menu, or of a move in a review."""
    cell: tuple[int, int | None] | None = None
    """A cell of the grid, as its color and its hole."""
    option: tuple[str, int] | None = None
    """An option of the next game, and its value."""


class Message(NamedTuple):
    words: str = ""
    is_warning: bool = False


class Question(NamedTuple):
    words: str
    on_answer: Callable[[str], object]
    typed: str = ""
    longest: int | None = None
    """The most characters that the answer may have. None for a question of yes or no."""
    agrees: str = YES
    """The word or the key that answers yes."""
    is_kept: bool = False
    """Whether a half-typed answer is saved when the player leaves."""


class Keypad:
    def __init__(
        self, keys: Callable[[], Iterable[Key]], other: Callable[[str | Click], object]
    ) -> None:
        """Take `keys`, which lists the keys that work now, and `other`, which gets the rest."""
        self._keys, self._other = keys, other
        self.message = Message()
        """The answer to the last key."""
        self.question: Question | None = None
        self._follows_a_stray_letter = False

    @property
    def takes_text(self) -> bool:
        return self.question is not None and self.question.longest is not None

    def shown_keys(self) -> Iterable[Key]:
        if not self.question:
            return self._keys()
        labels = {"enter": "Done", "escape": "Cancel"}
        if not self.takes_text:
            labels = {self.question.agrees: "" if self.question.agrees == YES else "Yes"}
            labels["escape"] = "No"
        return [Key(key, label, partial(self.press, key)) for key, label in labels.items()]

    def say(self, words: str) -> None:
        self.message = Message(words)

    def warn(self, words: str) -> None:
        self.message = Message(words, is_warning=True)

    def confirm(self, words: str, on_yes: Callable[[], object], agrees: str = YES) -> None:
        self.question = Question(words, lambda _: on_yes(), agrees=agrees)

    def confirm_in_a_word(self, key: str, on_yes: Callable[[], object]) -> None:
        """Call `on_yes`, but ask first if `key` follows a stray letter, as in a color's name."""
        if self._follows_a_stray_letter:
            self.confirm(f"If you meant that key, press {key} again.", on_yes, key)
        else:
            on_yes()

    def press(self, key: str | Click) -> None:
        self.message, is_stray_letter = Message(), False
        folded = key.lower() if isinstance(key, str) else key
        if self.question and self.takes_text:
            self._edit(self.question, key)
        elif self.question:
            self._wait_for_agreement(self.question, folded)
        elif found := [k for k in self._keys() if k.key == folded]:
            found[0].action()
        else:
            self._other(key)
            is_stray_letter = isinstance(key, str) and len(key) == 1 and key.isalpha()
        self._follows_a_stray_letter = is_stray_letter

    def type(self, text: str) -> None:
        if question := self.question:
            typed = question.typed + "".join(filter(is_text, text))
            self.question = question._replace(typed=typed[: question.longest])

    def keep_text(self) -> None:
        """Save a half-typed note, since its screen is about to close."""
        if self.question and self.question.is_kept:
            self.press("enter")

    def _edit(self, question: Question, key: str | Click) -> None:
        if key in ("enter", "escape"):
            self.question = None
            if key == "enter":
                question.on_answer(question.typed)
        elif key in _ERASED:
            self.question = question._replace(typed=re.sub(_ERASED[key], "", question.typed))
        elif isinstance(key, str) and len(key) == 1:
            self.type(key)

    def _wait_for_agreement(self, question: Question, key: str | Click) -> None:
        """Apply a key to a question that is agreed to with one key, or by typing "yes" and Enter.

        Escape cancels it. So does an unrelated key, which is then replayed with any typed letters.
        """
        self.question = None
        typed = question.typed + key if isinstance(key, str) and len(key) == 1 else None
        if key == question.agrees or (key == "enter" and question.typed == YES):
            question.on_answer(YES)
        elif question.agrees != YES:
            if key not in ("escape", "enter"):
                self.press(key)
        elif typed and YES.startswith(typed):
            self.question = question._replace(typed=typed)
        elif key == "backspace" and question.typed:
            self.question = question._replace(typed=question.typed[:-1])
        elif key == "enter":
            self.warn(f'Nothing was done, since that takes the whole word "{YES}".')
        elif key != "escape" and typed != "n":
            for meant in (*question.typed, key):
                self.press(meant)
