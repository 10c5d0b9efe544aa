"""Pegs, markers and charts, as styled text. No text here is ever read as markup."""

from collections.abc import Iterable, Mapping

from rich.console import Console
from rich.style import Style
from rich.text import Text

from smartermind.game.match import Move
from smartermind.game.pegs import INITIALS, Pegs, unspell
from smartermind.game.rules import score
from smartermind.game.settings import Settings
from smartermind.play.keypad import Click
from smartermind.render.board import markers_in_words
from smartermind.render.style import PAINTS

# All from the 256 colors, like the pegs. Markers have a ground of their own.
FAINT = Style(color="color(246)")
ACCENT = Style(color="color(214)", bold=True)
WARNING = Style(color="color(210)", bold=True)
GOOD = Style(color="color(77)", bold=True)
NOTE = Style(color="color(222)", italic=True)
_BLACK = Style(color="color(16)", bgcolor="color(245)")
_WHITE = Style(color="color(231)", bgcolor="color(245)", bold=True)
_NO_MARKER = Style(color="color(241)", bgcolor="color(245)")
_CONSOLE = Console()  # Rich wraps text only with one, though it prints nothing.
_BARS = " ▏▎▍▌▋▊▉█"

WIDE = 76  # columns, from which there is room for a panel at the side


def clickable(text: Text, click: Click) -> Text:
    text.apply_meta({"click": tuple(click)})
    return text


def wrapped(text: Text, width: int) -> list[Text]:
    return list(text.wrap(_CONSOLE, max(width, 1)))


def centered(lines: Iterable[Text], width: int) -> list[Text]:
    return [Text(" " * ((width - line.cell_len) // 2)) + line for line in lines]


def cut_to(line: Text, width: int) -> Text:
    line.truncate(width, overflow="ellipsis")
    return line


def peg(color: int, is_ruled_out: bool = False) -> Text:
    letter, ground = PAINTS[color]
    if is_ruled_out:  # In lower case too, so that it shows without color.
        return Text.styled(f" {INITIALS[color].lower()} ", FAINT + Style(strike=True))
    paint = Style(color=f"color({letter})", bgcolor=f"color({ground})", bold=True)
    return Text.styled(f" {INITIALS[color]} ", paint)


def pegs(row: Pegs, ruled_out: frozenset[int] = frozenset(), gap: str = " ") -> Text:
    return Text(gap).join(peg(color, color in ruled_out) for color in row)


def markers(move: Move, gap: str = " ") -> Text:
    none = len(move.guess) - move.black - move.white
    marks = [("●", _BLACK)] * move.black + [("○", _WHITE)] * move.white + [("·", _NO_MARKER)] * none
    cells = Text.styled(gap, _BLACK).join(Text.styled(*mark) for mark in marks)
    return Text.assemble((" ", _BLACK), cells, (" ", _BLACK))


def palette(settings: Settings, ruled_out: frozenset[int]) -> Text:
    colors = range(settings.colors)
    return Text(" ").join(clickable(peg(c, c in ruled_out), Click(color=c)) for c in colors)


def legend() -> Text:
    return Text.assemble((" ● ", _BLACK), " right place  ", (" ○ ", _WHITE), " wrong place")


def how_markers_work() -> Text:
    code, guess = unspell("PRBG"), unspell("RGBY")
    move = Move(guess, *score(code, guess))
    return Text("\n\n").join(
        [
            Text("How markers work", "bold"),
            Text.assemble(("If the code is\n", FAINT), pegs(code)),
            Text.assemble(("then this guess earns\n", FAINT), pegs(guess), " ", markers(move)),
            Text(f"{markers_in_words(move)} The markers do not say which."),
        ]
    )


def chart(title: str, solves: Mapping[int, int], width: int = 16) -> Text:
    """How many boards took each number of moves."""
    tallest, lines = max(solves.values()), [Text(title, "bold")]
    for moves in range(min(solves), max(solves) + 1):
        times = solves.get(moves, 0)
        full, eighths = divmod(max(8 * width * times // tallest, bool(times)), 8)
        bar = Text.styled(_BARS[-1] * full + _BARS[eighths].strip(), Style(color="color(71)"))
        lines.append(Text.assemble(f"{moves:2} ", bar, (f" {times:,}" if times else "", FAINT)))
    return Text("\n").join(lines)
