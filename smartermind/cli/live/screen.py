"""The board on a terminal: redrawn as the match moves on, with pegs colored as they are typed."""

import os
import re
import shutil
import sys
import time
from contextlib import suppress

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import to_formatted_text
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import (
    BeforeInput,
    Processor,
    Transformation,
    TransformationInput,
)

from smartermind.cli import prompts
from smartermind.cli.live.model import LiveBoard, Page
from smartermind.cli.session import Session
from smartermind.errors import Refusal, Why
from smartermind.game import notation
from smartermind.game.match import RUNNING
from smartermind.game.views import View
from smartermind.render import match
from smartermind.render.layout import paragraphs
from smartermind.render.style import Style

REFRESH = 0.5  # seconds
MOST_IDLE = 30  # lines from a pipe that change nothing, which may have no end


def run(session: Session, view: View, note: str) -> None:
    live = LiveBoard(session.player, view, note)
    capable = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(EOFError, KeyboardInterrupt):
        while not live.over:
            if page := (_full_screen if capable else _one_line)(session, live):
                print(f"\n{page(session.style)}")
                if capable:
                    prompts.unseen("\nEnter returns to the board. ")
    view, style = live.view, session.style
    resume = f"Come back with: {style.command(f'play {view.id}')}" if view.state in RUNNING else ""
    print("\n" + paragraphs(match.situation(view, style) if capable else "", resume))


def _full_screen(session: Session, live: LiveBoard) -> Page | None:
    """Play until the player leaves, or asks for a page."""
    refreshed = 0.0

    def screen() -> ANSI:
        nonlocal refreshed
        if time.monotonic() - refreshed >= REFRESH / 2:
            live.refresh()
            refreshed = time.monotonic()
        rows = live.screen(session.style).splitlines()
        room = shutil.get_terminal_size().lines - 1
        if len(rows) > room:
            rows = list(filter(None, rows))[-room:]
        return ANSI("\n".join(rows))

    def enter(buffer: Buffer) -> bool:
        if (page := live.enter(buffer.text)) or live.over:
            app.exit(result=page)
        return False  # clears the line

    keys = KeyBindings()

    @keys.add("c-c")
    @keys.add("c-d")
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    # It keeps no history, so that the up arrow cannot bring back a secret code.
    line = Buffer(multiline=False, accept_handler=enter, history=DummyHistory())
    typing = BufferControl(line, [_Pegs(session, live), BeforeInput(live.prompt)])
    above = Window(FormattedTextControl(screen), dont_extend_height=True)
    app: Application[Page | None] = Application(
        Layout(HSplit([above, Window(typing, wrap_lines=True)]), focused_element=typing),
        key_bindings=keys,
        full_screen=True,
        refresh_interval=REFRESH,
    )
    return app.run(set_exception_handler=False)


def _one_line(session: Session, live: LiveBoard) -> Page | None:
    """For a dumb terminal or a pipe: print the board, and read a line."""
    live.refresh()
    print(f"\n{live.screen(session.style)}", flush=True)
    if live.wants_secret and sys.stdin.isatty():
        return live.enter(prompts.unseen(live.prompt()))
    print(live.prompt(), end="", flush=True)
    line = prompts.line()
    if line is None:
        raise EOFError
    if len(line) > notation.LONGEST or (live.idle_lines > MOST_IDLE and not sys.stdin.isatty()):
        raise Refusal(Why.BAD_PEGS, "This input holds no guesses: give one guess a line.")
    return live.enter(line)


class _Pegs(Processor):
    """Shows a guess in its colors, and a secret code as stars."""

    def __init__(self, session: Session, live: LiveBoard) -> None:
        self.session, self.live = session, live

    def apply_transformation(self, line: TransformationInput) -> Transformation:
        text = line.document.lines[line.lineno]
        if self.live.wants_secret:
            return Transformation([("", "*" * len(text))])
        if self.live.confirming or not text.isprintable():
            return Transformation(line.fragments)
        colors = self.live.view.settings.colors
        return Transformation(to_formatted_text(ANSI(_painted(text, colors, self.session.style))))


def _painted(text: str, colors: int, style: Style) -> str:
    """The text with each peg in its color: a word that names one, or each letter of a run."""

    def paint(word: str) -> str | None:
        peg = notation.color_of(word)
        return style.paint(peg, word) if peg is not None and peg < colors else None

    def paint_word(found: re.Match[str]) -> str:
        letters = list(map(paint, found[0]))
        return paint(found[0]) or ("".join(map(str, letters)) if all(letters) else found[0])

    return re.sub(r"\w+", paint_word, text)
