"""Writes board.svg and lobby.svg: real games, shown by the live board in a pseudo-terminal."""

import time
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import Seat, begin, code_of
from tests.terminal import Terminal

COLUMNS, WIDTH, HEIGHT, MARGIN = 96, 10, 20, 10
INK, PAPER = "e4e4e4", "121212"
MISSES = ("RRGG", "BBYY", "OOPP", "RGBB", "YOPP", "GGBO")


def match_in_play(alice, bob):
    begin(alice, bob, "--pegs", 5, "--colors", 8, codes=("VRYCB", "OBPGC"))
    for guess in ("RGBYO", "PCVRG", "BYRVC"):
        bob("guess", guess)
    for guess in ("RGBYO", "PCVRG", "GOPBC", "BPOGC"):
        alice("guess", guess)
    terminal = Terminal(*alice.words("play"), size=(24, COLUMNS))
    return terminal.shows("Move 4").type("xyxrx\x1b[Coo\x1b[Cp\rz\x1b[Cbp").shows("O   B   P   ◌")


def lobby(alice, bob, carol):
    for moves in (3, 4, 4, 5, 5, 5, 5, 6, 6, 7):
        solve(alice, "solo", moves)
    for seat, moves in ((bob, 5), (carol, 4), (alice, 4)):
        solve(seat, "daily", moves)
    return Terminal(*alice.words("play"), size=(24, COLUMNS)).shows("Move 4").type("\x1b")


def solve(seat, puzzle, moves):
    seat(puzzle, MISSES[0])
    code = code_of(seat)
    for guess in [*[miss for miss in MISSES[1:] if miss != code][: moves - 2], code]:
        seat.run(puzzle, guess)


def save(name, terminal):
    drawn_at = time.monotonic() + 1  # The words can come before the rest of their screen.
    terminal.until(lambda: time.monotonic() > drawn_at).child.close(force=True)
    Path(__file__).with_name(name).write_text("".join(draw(terminal.screen)) + "\n")


def draw(screen):
    size = f'width="{COLUMNS * WIDTH + 2 * MARGIN}" height="{screen.lines * HEIGHT + 2 * MARGIN}"'
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16.5"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} text-anchor="middle">'
    yield f'<rect {size} rx="8" fill="#{PAPER}"/>'
    for row in range(screen.lines):
        letters = []  # They go over the grounds, since some are wider than their cell.
        for column, cell in screen.buffer[row].items():
            x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            ink, paper = cell.fg.replace("default", INK), cell.bg.replace("default", PAPER)
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            if paper != PAPER:
                box = f'x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}"'
                yield f'<rect {box} fill="#{paper}" shape-rendering="crispEdges"/>'
            if cell.data.strip():
                look = f'x="{x + WIDTH // 2}" y="{y + 15}" fill="#{ink}"'
                look += ' font-weight="bold"' * cell.bold
                letters.append(f"<text {look}>{escape(cell.data)}</text>")
        yield from letters
    yield "</svg>"


with TemporaryDirectory() as folder:
    alice, bob, carol = (Seat(Path(folder, "game.db"), name) for name in ("alice", "bob", "carol"))
    save("board.svg", match_in_play(alice, bob))
    save("lobby.svg", lobby(alice, bob, carol).shows("recent solves").shows("as you can"))
