"""The few kinds of block that a mail is made of, and their plain text."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from smartermind.game.match import Move
from smartermind.game.pegs import NAMES, Pegs
from smartermind.render import layout
from smartermind.render.style import Style

_STYLE = Style(draws_markers=True)


class PegRow(NamedTuple):
    pegs: Pegs


class Markers(NamedTuple):
    move: Move


class Palette(NamedTuple):
    colors: int


Piece = str | PegRow | Markers | Palette


class Look(Enum):
    LEAD = auto()
    HEADING = auto()
    NORMAL = auto()
    SMALL = auto()


class Text(NamedTuple):
    pieces: Sequence[Piece]
    look: Look


class Table(NamedTuple):
    rows: Sequence[Sequence[Piece]]
    align: str
    """A letter for each column: l, c or r."""
    head: Sequence[str] = ()
    is_board: bool = False


class Button(NamedTuple):
    """A command to tap. Its purpose follows "To" or "Tap to", so a quote of it is no command."""

    purpose: str
    command: str
    is_prominent: bool = False


Block = Text | Table | Button


def text(*pieces: Piece, look: Look = Look.NORMAL) -> list[Block]:
    """Return a list of one paragraph made of the pieces, or [] if they are all empty."""
    return [Text(pieces, look)] if any(pieces) else []


def table(grid: layout.Grid) -> list[Block]:
    head, rows, align = grid
    return [Table([list(map(str, row)) for row in rows], align, head)] if rows else []


def as_plain(blocks: Sequence[Block]) -> str:
    """Return blocks as plain text, unwrapped: a phone wraps better, and examples stay whole."""
    written = ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        are_buttons = isinstance(before, Button) and isinstance(block, Button)
        follows_heading = isinstance(before, Text) and before.look is Look.HEADING
        written += ("\n" if are_buttons or follows_heading else "\n\n") + _plain_block(block)
    return written.lstrip("\n")


def _plain_block(block: Block) -> str:
    if isinstance(block, Button):
        return f'To {block.purpose}, reply "{block.command}".'
    if isinstance(block, Table):
        rows = [list(map(plain_piece, row)) for row in block.rows]
        if block.is_board:  # A board is aligned already, and loading tabulate would slow each move.
            width = len(rows[-1][0])
            return "\n".join(f"{n:>{width}}  {pegs}  {earned}" for n, pegs, earned in rows)
        return layout.columns([block.head, *rows] if block.head else rows, block.align)
    return "".join(map(plain_piece, block.pieces))


def plain_piece(piece: Piece) -> str:
    match piece:
        case PegRow(pegs):
            return _STYLE.pegs(pegs)
        case Markers(move):
            return _STYLE.markers(move)[0]
        case Palette(colors):
            return " ".join(NAMES[:colors]).title()
    return piece
