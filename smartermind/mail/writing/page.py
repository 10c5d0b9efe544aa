"""Drawing blocks as HTML that fits a phone. The page sets no colors, so dark mode works."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from smartermind.game.pegs import INITIALS, NAMES
from smartermind.mail.reading.quotes import MARKER
from smartermind.mail.writing.blocks import (
    Block,
    Button,
    Look,
    Markers,
    Palette,
    PegRow,
    Piece,
    Table,
    as_plain,
    plain_piece,
)
from smartermind.render.layout import lines, short
from smartermind.render.style import PAINTS

LONGEST_PREVIEW = 100  # characters

_PAGE = """\
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"></head>
<body><div style="display:none">{}</div>
<div style="font:16px/1.45 sans-serif;max-width:30em;overflow-wrap:anywhere">
{}
</div></body></html>
"""
_LOOKS = {
    Look.LEAD: "margin:6px 0 14px;font-size:19px;line-height:1.3;font-weight:bold",
    Look.HEADING: "margin:16px 0 4px;font-weight:bold",
    Look.NORMAL: "margin:12px 0",
    Look.SMALL: "margin:8px 0;font-size:13px;color:#7d7d7d",
}
_BUTTON = "display:block;margin:8px 0;border-radius:8px;text-align:center;text-decoration:none;"
_PROMINENT = "padding:13px 8px;background:#1a5fd0;color:#fff;font-weight:bold"
_QUIET = "padding:10px 8px;border:1px solid #999;color:inherit;font-size:15px"
_HOW_A_BUTTON_WORKS = (
    '<br><span style="font-size:14px;font-weight:normal">'
    "This opens a reply, which you must then send</span>"
)
_PEG = (
    "display:inline-block;width:26px;line-height:26px;margin:1px;border-radius:50%;"
    "text-align:center;font-size:14px;font-weight:bold"
)
# Markers have a gray ground of their own: on a dark page, a black one would not show.
_MARKERS = "padding:2px 5px;border-radius:12px;background:#8a8a8a;font:18px/26px monospace"
_INKS = {"●": "color:#000", "○": "color:#fff;font-weight:bold", "·": "color:#555"}
_SIDES = {"l": "left", "c": "center", "r": "right"}


def as_html(blocks: Sequence[Block], link: Callable[[str], str]) -> str:
    """Return blocks as an HTML page. `link` gives the URL for a button's command.

    The first block must be the "[SmarterMind by mail]" line. The second is the inbox's preview.
    """
    first_button = next((block for block in blocks if isinstance(block, Button)), None)
    parts = []
    for block in blocks:
        if isinstance(block, Button):
            parts.append(_button_html(block, link(block.command), is_first=block is first_button))
        elif isinstance(block, Table):
            parts.append(_table_html(block))
        else:
            content = "".join(map(_piece_html, block.pieces))
            parts.append(f'<p style="{_LOOKS[block.look]}">{content}</p>')
    return _PAGE.format(_preview(blocks[1]), "\n".join(parts))


def _preview(opening: Block) -> str:
    """Return the opening words as HTML, which an inbox shows in place of the MARKER line.

    MARKER follows on the same unbreakable line, so a quote of the preview is never read as a reply.
    """
    words = f"{short(as_plain([opening]), LONGEST_PREVIEW)} {MARKER}".split()
    return "&nbsp;".join(escape(word, quote=False) for word in words)


def _button_html(button: Button, address: str, is_first: bool) -> str:
    look = _BUTTON + (_PROMINENT if button.is_prominent else _QUIET)
    label = f"Tap to {escape(button.purpose)}{_HOW_A_BUTTON_WORKS if is_first else ''}"
    return f'<div><a href="{escape(address)}" style="{look}">{label}</a></div>'


def _table_html(table: Table) -> str:
    pegs = sum(len(piece.pegs) for piece in table.rows[-1] if isinstance(piece, PegRow))
    gap, size = (3, 11) if pegs > 5 else (8, 14)  # Many pegs leave little room for text.

    def line(tag: str, row: Sequence[Piece]) -> str:
        cells = "".join(map(partial(_cell_html, tag, gap), row, table.align))
        return f"<tr>{cells}</tr>" if row else ""

    rows = lines(line("th", table.head), *(line("td", row) for row in table.rows))
    return f'<table style="border-collapse:collapse;margin:4px 0;font-size:{size}px">{rows}</table>'


def _cell_html(tag: str, gap: int, piece: Piece, side: str) -> str:
    is_long = isinstance(piece, str) and any(len(word) > 12 for word in piece.split())
    look = f"padding:2px {gap}px 2px 0;text-align:{_SIDES[side]}"
    look += "" if is_long else ";overflow-wrap:normal"  # Only a long word may be broken to fit.
    return f'<{tag} style="{look}">{_piece_html(piece)}</{tag}>'


def _piece_html(piece: Piece) -> str:
    match piece:
        case PegRow(pegs):
            return _unbroken("".join(map(_peg, pegs)))
        case Markers():
            marks = (f'<span style="{_INKS[mark]}">{mark}</span>' for mark in plain_piece(piece))
            return _unbroken(f'<span style="{_MARKERS}">{"".join(marks)}</span>')
        case Palette(colors):
            return " ".join(_unbroken(f"{_peg(peg)} {NAMES[peg]}&nbsp;") for peg in range(colors))
    return escape(piece, quote=False).replace("\n", "<br>")


def _unbroken(markup: str) -> str:
    return f'<span style="white-space:nowrap">{markup}</span>'


def _peg(peg: int) -> str:
    letter, ground = map(_rgb, PAINTS[peg])
    return f'<span style="{_PEG};color:{letter};background:{ground}">{INITIALS[peg]}</span>'


def _rgb(color: int) -> str:
    """Return a terminal color from 16 to 255 as an HTML color. Those from 232 on are grays.

    >>> _rgb(160), _rgb(248)
    ('#d70000', '#a8a8a8')
    """
    if color >= 232:
        return "#" + f"{8 + 10 * (color - 232):02x}" * 3
    levels = ((color - 16) // weight % 6 for weight in (36, 6, 1))
    return "#" + "".join(f"{55 + 40 * level:02x}" if level else "00" for level in levels)
