"""Writes the pictures: a real match, shown by the live board in a pseudo-terminal."""

import time
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import Seat, begin
from tests.terminal import Terminal

SIZE, WIDTH, HEIGHT, MARGIN = (36, 120), 10, 20, 10
INK, PAPER = "eeeeee", "121212"
CRISP = 'text-anchor="middle" shape-rendering="crispEdges"'


def match_in_play(alice, bob):
    begin(alice, bob, "--pegs", 5, "--colors", 8, codes=("VRYCB", "OBPGC"))
    for guess in ("RGBYO", "PCVRG", "BYRVC", "YVCRB"):
        bob("guess", guess)
    for guess in ("RGBYO", "PCVRG", "GOPBC", "BPOGC"):
        alice("guess", guess)
    return Terminal(*alice.words("play"), size=SIZE).shows("Move 4").type("obp")


def ending(alice, bob):
    alice("guess", "OBPGC")
    bob("guess", "CRYVB")
    bob("giveup")
    return Terminal(*alice.words("play", 1), size=SIZE).shows("best")


def lobby(alice, bob):
    begin(alice, bob)
    Seat(alice.db, "carol")("new", "alice")
    return Terminal(*alice.words("play")).shows("Enter Play").type("\x1bOQ").shows("rated")  # F2


def save(name, terminal):
    drawn_at = time.monotonic() + 1  # The words can come before the rest of their screen.
    terminal.until(lambda: time.monotonic() > drawn_at).child.close(force=True)
    Path(__file__).with_name(name).write_text("".join(draw(terminal.screen)) + "\n")


def draw(screen):
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.5"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} {CRISP}>'
    yield f'<rect {size} rx="8" fill="#{PAPER}"/>'
    for row in range(screen.lines):
        letters = []  # They go over the grounds, since some are wider than their cell.
        for column, cell in screen.buffer[row].items():
            x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            ink, paper = cell.fg.replace("default", INK), cell.bg.replace("default", PAPER)
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            if paper != PAPER:
                yield f'<path d="M{x} {y}h{WIDTH}v{HEIGHT}h-{WIDTH}z" fill="#{paper}"/>'
            if cell.data.strip() and ink != paper:
                look = f'x="{x + WIDTH // 2}" y="{y + 15}" fill="#{ink}"'
                look += ' font-weight="bold"' * cell.bold
                letters.append(f"<text {look}>{escape(cell.data)}</text>")
        yield from letters
    yield "</svg>"


with TemporaryDirectory() as folder:
    alice, bob = (Seat(Path(folder, "game.db"), name) for name in ("alice", "bob"))
    save("board.svg", match_in_play(alice, bob))
    save("ending.svg", ending(alice, bob))
    save("lobby.svg", lobby(alice, bob))
