"""Boards as text. Matches and puzzles are drawn the same way."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import category, east_asian_width

from smartermind.game.match import MAX_MOVES, BoardState, Move
from smartermind.game.settings import Settings
from smartermind.render.layout import count, lines, paragraphs, short
from smartermind.render.style import Style, uncolored

STAR = "\N{WHITE MEDIUM STAR}"
_EMOJI = "\N{MEDIUM BLACK CIRCLE}\N{MEDIUM WHITE CIRCLE}\N{HEAVY MINUS SIGN}"


class TextBoard(NamedTuple):
    player: str
    moves: Sequence[Move]
    dimmed: frozenset[int] = frozenset()


def draw(boards: Sequence[TextBoard], style: Style) -> str:
    """Side by side. If that is too wide, the first goes last, nearest to where you type."""
    if not any(board.moves for board in boards):
        return ""
    beside = _side_by_side(boards, style)
    if max(map(len, uncolored(beside).splitlines())) <= style.width:
        return beside
    return paragraphs(*(_side_by_side([board], style) for board in reversed(boards) if board.moves))


def markers_in_words(move: Move) -> str:
    black, white = move.black, move.white
    if move.solves:
        return "Every peg is in the right place."
    if not black and not white:
        return "None of these pegs is in the code."
    if not black:
        return f"None in the right place, but {white} in a wrong place."
    others = f"{white} more in a wrong place" if white else "none in a wrong place"
    return f"{black} in the right place, and {others}."


def last_move(moves: Sequence[Move]) -> str:
    """What it earned, in words."""
    return f"Move {len(moves)}: {markers_in_words(moves[-1])}" if moves else ""


def size(settings: Settings) -> str:
    return f"{settings.pegs} pegs, {settings.colors} colors, {repeats(settings)}"


def repeats(settings: Settings) -> str:
    return "repeats allowed" if settings.repeats else "no repeats"


def options(settings: Settings) -> str:
    """The options that start a game of this size, each after a space."""
    (pegs, colors, has_repeats), usual = settings, Settings()
    return (
        f" --pegs {pegs}" * (pegs != usual.pegs)
        + f" --colors {colors}" * (colors != usual.colors)
        + " --repeats" * has_repeats
    )


def ending(board: BoardState | None, moves: int, is_hinted: bool) -> str:
    """How a board stands, as words that follow the player's name."""
    made = count(moves, "move")
    after = f" after {made}" if moves else ""
    words: dict[BoardState | None, str] = {
        BoardState.SOLVED: f"solved it in {made}",
        BoardState.OUT_OF_MOVES: f"missed {MAX_MOVES} times",
        BoardState.GAVE_UP: f"gave up{after}",
        BoardState.TIMED_OUT: f"ran out of time{after}",
    }
    return words.get(board, f"made {made} without solving it") + with_hints(is_hinted)


def with_hints(is_hinted: bool) -> str:
    return " with hints" if is_hinted else ""


def to_share(moves: Sequence[Move]) -> str:
    """The markers alone, as emoji."""
    black, white, none = list(_EMOJI)
    return lines(*((black * m.black + white * m.white).ljust(len(m.guess), none) for m in moves))


def printable_share(share: str, style: Style) -> str:
    """The share, with x, o and - for black, white and no marker if emoji cannot be printed."""
    return share.translate(str.maketrans(_EMOJI + STAR, "xo-*")) if style.ascii_only else share


def _side_by_side(boards: Sequence[TextBoard], style: Style) -> str:
    """Under a line of names, a line for each move. Loading tabulate would slow every guess."""
    blocks = [_block(board, style) for board in boards]
    drawn = []
    for number, parts in enumerate(zip_longest(*blocks, fillvalue="")):
        padded = map(_pad, parts, (max(map(_width, block)) for block in blocks))
        drawn.append(f"{number or '':3}  {'    '.join(padded)}".rstrip())
    return "\n".join(drawn)


def _block(board: TextBoard, style: Style) -> list[str]:
    style = style._replace(dimmed=board.dimmed)
    rows = [(style.bold(short(board.player)), style.marker_heads)]
    rows += ((style.pegs(move.guess), style.markers(move)) for move in board.moves)
    widest, each = max(_width(first) for first, _ in rows), len(style.marker_heads[0])
    return [
        "  ".join([_pad(first, widest), *(marker.center(each) for marker in markers)])
        for first, markers in rows
    ]


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    """The columns that it takes in a terminal."""
    letters = (letter for letter in uncolored(text) if category(letter) != "Mn")
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in letters)
