"""The lines at the bottom of every screen: a message or a question, and the keys."""

from collections.abc import Iterable

from rich.text import Text
from textual.geometry import Size

from smartermind.board.drawing import ACCENT, BAD, clickable, wrapped
from smartermind.play.keypad import YES, Click, Key, Message, Question
from smartermind.render.layout import columns

_NAMES = {" ": "Space", "escape": "Esc", "down": "Up/Down", "pageup": "Page Up"}
_ALWAYS_SHOWN = ("?", "q")


def message(said: Message, size: Size) -> list[Text]:
    """Wrap a message to fit. If it is too long, cut it and offer "?", which shows all of it."""
    text = Text.from_ansi(said.words, style=BAD if said.is_warning else "")
    text.highlight_words(["Lesson:"], ACCENT)
    lines = wrapped(text, size.width)
    if len(lines) > size.height:
        last = lines[size.height - 1][: max(size.width - 10, 0)]
        lines[size.height - 1 :] = [Text.assemble(last, ("… ? More", ACCENT))]
    return lines


def question(asked: Question, width: int) -> list[Text]:
    text = Text.styled(asked.words, ACCENT)
    if asked.longest is None and asked.agrees != YES:
        return wrapped(text, width)
    if asked.longest is None:
        yes = clickable(Text.styled(YES, "bold underline"), Click(YES))
        text = Text.assemble(text, " Type ", yes, ", then Enter:")
    return wrapped(Text.assemble(text, f" {asked.typed}▏"), width)


def footer(keys: Iterable[Key], width: int) -> Text:
    """Draw the labels of the keys meant for the footer. Help and Quit stay if not all fit."""
    shown = [key for key in keys if key.label and key.in_footer]
    last = [_entry(key) for key in shown if key.key in _ALWAYS_SHOWN]
    first = [_entry(key) for key in shown if key.key not in _ALWAYS_SHOWN]
    while first and len(Text("  ").join(first + last)) > width:
        first.pop()
    return Text("  ").join(first + last)


def all_keys(keys: Iterable[Key]) -> str:
    return columns([[ACCENT.render(_name(key)), key.label] for key in keys if key.label], "rl")


def _entry(key: Key) -> Text:
    return clickable(Text.assemble((_name(key), ACCENT), f" {key.label}"), Click(key.key))


def _name(key: Key) -> str:
    return _NAMES.get(key.key, key.key.title() if len(key.key) > 1 else key.key)
