"""Playing on the live board: on the whole screen if it can be had, or else line by line."""

import os
import sys
from contextlib import suppress

from smartermind.cli import prompts
from smartermind.cli.live.model import LiveBoard
from smartermind.cli.session import Session
from smartermind.errors import Refusal, Why
from smartermind.game import notation
from smartermind.game.match import RUNNING
from smartermind.game.views import View
from smartermind.render import match
from smartermind.render.layout import paragraphs

MOST_IDLE = 30  # lines from a pipe that change nothing, which may have no end


def run(session: Session, view: View, message: str) -> None:
    live = LiveBoard(session.player, view, lambda: session.style)
    live.message = message
    live.questions_repeats = sys.stdin.isatty()
    has_screen = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(EOFError, KeyboardInterrupt):
        live.refresh()
        if has_screen:
            from smartermind.cli.live.screen import FullScreen

            FullScreen(live).run()
        else:
            _line_by_line(live)
    view, style = live.view, live.style
    parting = [
        match.situation(view, style) if has_screen else "",
        "The file was locked, so your last line was not played." if live.held_up else "",
        f"Come back with: {style.command(f'play {view.id}')}" if view.state in RUNNING else "",
    ]
    print("\n" + paragraphs(*parting))


def _line_by_line(live: LiveBoard) -> None:
    """For a dumb terminal or a pipe: print the board, and read a line."""
    idle = 0
    while not live.over:
        print(f"\n{paragraphs(live.page, live.screen())}", flush=True)
        live.page, before = "", live.view.sides
        line = _read_line(live)
        if len(line) > notation.LONGEST or (idle > MOST_IDLE and not sys.stdin.isatty()):
            raise Refusal(Why.BAD_PEGS, "This input holds no guesses: give one guess a line.")
        live.enter(line)
        if live.held_up:
            raise Refusal(Why.BUSY, "The file stayed locked, so that was not played: try again.")
        idle = idle + 1 if live.view.sides == before else 0


def _read_line(live: LiveBoard) -> str:
    if live.wants_secret and sys.stdin.isatty():
        return prompts.unseen(live.prompt())
    print(live.prompt(), end="", flush=True)
    line = prompts.line()
    if line is None:
        raise EOFError
    return line
