"""Putting text together: columns, paragraphs and counts."""

from collections.abc import Sequence
from importlib import import_module

from smartermind.imports import without


def columns(rows: Sequence[Sequence[object]], align: str) -> str:
    """Rows in aligned columns. `align` has a letter for each column: l, c or r."""
    # tabulate loads wcwidth if it can, which takes a fifth of a command's time. Only text beyond
    # ASCII needs it, so tabulate is handed it then, whether or not it was loaded before.
    with without("wcwidth"):
        import tabulate
    if not str(rows).isascii():
        vars(tabulate).update(wcwidth=import_module("wcwidth"), WIDE_CHARS_MODE=True)

    sides = [{"l": "left", "c": "center", "r": "right"}[letter] for letter in align]
    text = tabulate.tabulate(
        rows, tablefmt="plain", colalign=sides, disable_numparse=True, preserve_whitespace=True
    )
    return "\n".join(line.rstrip() for line in text.splitlines())


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def short(name: str, limit: int = 18) -> str:
    return name if len(name) <= limit else name[: limit - 3] + "..."
