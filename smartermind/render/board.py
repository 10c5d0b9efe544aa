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
    """Draw boards side by side or, if that is too wide, stacked with the first at the bottom."""
    if not any(board.moves for board in boards):
        return ""
    beside = _side_by_side(boards, style)
    if max(map(len, uncolored(beside).splitlines())) <= style.width:
        return beside
    # The first board is yours, so it goes nearest to where you type.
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
    return f"Move {len(moves)}: {markers_in_words(moves[-1])}" if moves else ""


def size(settings: Settings) -> str:
    return f"{settings.pegs} pegs, {settings.colors} colors, {repeats(settings)}"


def repeats(settings: Settings) -> str:
    return "repeats allowed" if settings.repeats else "no repeats"


def options(settings: Settings) -> str:
    """Return the options for these settings, each after a space. Defaults are left out."""
    usual = Settings()
    pegs = f" --pegs {settings.pegs}" if settings.pegs != usual.pegs else ""
    colors = f" --colors {settings.colors}" if settings.colors != usual.colors else ""
    return pegs + colors + (" --repeats" if settings.repeats else "")


def ending(board: BoardState | None, moves: int, is_hinted: bool) -> str:
    """Say how a board stands, in words that follow the player's name: "solved it in 4 moves"."""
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
    """Draw each move's markers as a line of emoji, without the guess."""
    black, white, none = list(_EMOJI)
    return lines(*((black * m.black + white * m.white).ljust(len(m.guess), none) for m in moves))


def printable_share(share: str, style: Style) -> str:
    """Replace the emoji in a text to share with x, o, - and *, if only ASCII can be printed."""
    return share.translate(str.maketrans(_EMOJI + STAR, "xo-*")) if style.ascii_only else share


def _side_by_side(boards: Sequence[TextBoard], style: Style) -> str:
    """Draw a line of names, then a line for each move, without tabulate, which is slow to load."""
    blocks = [_board_lines(board, style) for board in boards]
    drawn = []
    for number, parts in enumerate(zip_longest(*blocks, fillvalue="")):
        padded = map(_pad, parts, (max(map(_screen_width, block)) for block in blocks))
        drawn.append(f"{number or '':3}  {'    '.join(padded)}".rstrip())
    return "\n".join(drawn)


def _board_lines(board: TextBoard, style: Style) -> list[str]:
    style = style._replace(dimmed=board.dimmed)
    rows = [(style.bold(short(board.player)), style.marker_heads)]
    rows += ((style.pegs(move.guess), style.markers(move)) for move in board.moves)
    widest, each = max(_screen_width(first) for first, _ in rows), len(style.marker_heads[0])
    return [
        "  ".join([_pad(first, widest), *(marker.center(each) for marker in markers)])
        for first, markers in rows
    ]


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _screen_width(text))


def _screen_width(text: str) -> int:
    letters = (letter for letter in uncolored(text) if category(letter) != "Mn")
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in letters)
