"""Colored, flowing text as HTML that fits a phone. It sets no page colors, so dark mode works."""

import html
import re
from itertools import groupby

from smartermind.render.style import uncolored

_PAGE = """\
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"></head>
<body><div style="font:16px/1.5 sans-serif;max-width:36em;overflow-wrap:anywhere">
{}
</div></body></html>
"""
_HOLE = "display:inline-block;width:26px;line-height:26px;margin:1px;border-radius:50%;"
_PEG = re.compile(r"\x1b\[38;5;(\d+);48;5;(\d+)m(.*?)\x1b\[0m")
_BOLD = re.compile(r"\x1b\[1m(.*?)\x1b\[0m")
MANY_COLUMNS = 5  # with more than this, a grid is set in smaller type


def as_html(text: str) -> str:
    """Lines with tabs become a grid, and the others a paragraph."""
    blocks = [
        _grid(list(rows)) if has_tabs else f"<p>{'<br>'.join(map(_inline, rows))}</p>"
        for paragraph in text.split("\n\n")
        for has_tabs, rows in groupby(paragraph.splitlines(), lambda line: "\t" in line)
    ]
    return _PAGE.format("\n".join(blocks))


def _grid(rows: list[str]) -> str:
    is_wide = rows[0].count("\t") >= MANY_COLUMNS
    cells = "\n".join(
        "<tr>" + "".join(_cell(cell, 2 if is_wide else 4) for cell in row.split("\t")) + "</tr>"
        for row in rows
    )
    look = f"border-collapse:collapse;margin:8px 0;font-size:{12 if is_wide else 15}px"
    return f'<div style="overflow-x:auto"><table style="{look}">{cells}</table></div>'


def _cell(text: str, padding: int) -> str:
    look = f"padding:1px {padding}px;overflow-wrap:normal"
    if re.fullmatch(r"[\d,.+-]+", uncolored(text)):
        look += ";text-align:center"
    if _PEG.match(text):
        look += ";white-space:nowrap"
    return f'<td style="{look}">{_inline(text)}</td>'


def _inline(text: str) -> str:
    def peg(found: re.Match[str]) -> str:
        shape = f"{_HOLE}text-align:center;" if found[3].startswith(" ") else "padding:0 2px;"
        letter, ground = _rgb(int(found[1])), _rgb(int(found[2]))
        return f'<span style="{shape}color:{letter};background:{ground}">{found[3]}</span>'

    return _BOLD.sub(r"<b>\1</b>", _PEG.sub(peg, html.escape(text, quote=False)))


def _rgb(color: int) -> str:
    """A color of the cube, for HTML.

    >>> _rgb(160)
    '#d70000'
    """
    levels = ((color - 16) // weight % 6 for weight in (36, 6, 1))
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)
