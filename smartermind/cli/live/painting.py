"""The line that is being typed on the live board."""

import re

from prompt_toolkit import ANSI
from prompt_toolkit.formatted_text import to_formatted_text
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput

from smartermind.cli.live.model import LiveBoard
from smartermind.game import notation
from smartermind.render.style import Style


class PaintedPegs(Processor):
    """Shows a guess in its colors, and a secret code as stars."""

    def __init__(self, live: LiveBoard) -> None:
        self.live = live

    def apply_transformation(self, line: TransformationInput) -> Transformation:
        text = line.document.lines[line.lineno]
        if self.live.wants_secret:
            return Transformation([("", "*" * len(text))])
        if self.live.question or text.startswith("note ") or not text.isprintable():
            return Transformation(line.fragments)
        colors = self.live.view.settings.colors
        return Transformation(to_formatted_text(ANSI(_painted(text, colors, self.live.style))))


def _painted(text: str, colors: int, style: Style) -> str:
    """The text with each peg in its color: a word that names one, or each letter of a run."""

    def paint(word: str) -> str | None:
        peg = notation.color_of(word)
        return style.paint(peg, word) if peg is not None and peg < colors else None

    def paint_word(found: re.Match[str]) -> str:
        letters = list(map(paint, found[0]))
        return paint(found[0]) or ("".join(map(str, letters)) if all(letters) else found[0])

    return re.sub(r"\w+", paint_word, text)
