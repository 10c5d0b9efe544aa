"""Putting text together: columns, paragraphs, counts and spans of time."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from smartermind.game.match import DAY, HOUR


class Grid(NamedTuple):
    """The cells of a table, which a terminal and a mail each lay out in their own way."""

    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str
    """The alignment of each column, as a letter: l, c or r."""


class Story(NamedTuple):
    """A piece of news."""

    headline: str
    """A sentence on what happened, with no period, since it may be the subject of a mail."""
    detail: str = ""
    """Whole sentences on what follows from the headline."""

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.detail}".rstrip()


def columns(rows: Sequence[Sequence[object]], align: str) -> str:
    """Lay out rows in aligned columns. `align` has a letter for each column: l, c or r."""
    from tabulate import tabulate

    sides = [{"l": "left", "c": "center", "r": "right"}[letter] for letter in align]
    text = tabulate(
        rows, tablefmt="plain", colalign=sides, disable_numparse=True, preserve_whitespace=True
    )
    return "\n".join(line.rstrip() for line in text.splitlines())


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def and_more(left_out: int) -> str:
    return f"And {left_out:,} more." if left_out else ""


def in_a_list(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def short(name: str, limit: int = 18) -> str:
    return name if len(name) <= limit else name[: limit - 3] + "..."


def short_name(name: str, limit: int) -> str:
    """Fit a name in `limit` characters: drop an address's domain, then cut out the middle.

    >>> short_name("ann@example.org", 12), short_name("firstname.lastname07@example.org", 12)
    ('ann@', 'first..me07@')
    """
    if len(name) > limit:
        name = "".join(name.partition("@")[:2])
    half = (limit - 2) // 2
    return name if len(name) <= limit else f"{name[: limit - 2 - half]}..{name[-half:]}"


def span(seconds: int, is_short: bool = False) -> str:
    """Put a span of time into words, in its two largest units.

    A span of over an hour is first rounded up to a whole minute. Smaller units are then dropped.

    >>> span(7 * DAY - 1), span(2 * DAY + HOUR + 1800), span(59), span(HOUR + 60, is_short=True)
    ('7 days', '2 days 1 hour', '59 seconds', '1h 1m')
    """
    rest = seconds + -seconds % 60 if seconds > HOUR else max(seconds, 0)
    units = [(DAY, "day"), (HOUR, "hour"), (60, "minute"), (1, "second")]
    parts: list[str] = []
    for length, unit in [unit for unit in units if unit[0] <= max(rest, 1)][:2]:
        number, rest = divmod(rest, length)
        if number or not parts:
            parts.append(f"{number}{unit[0]}" if is_short else count(number, unit))
    return " ".join(parts)


def histogram(counts: Mapping[int, int], width: int = 30, bar: str = "#") -> list[list[object]]:
    """Make a row for each value from the lowest to the highest: the value, its count and a bar."""
    tallest = max(counts.values(), default=0)
    values = range(min(counts, default=1), max(counts, default=0) + 1)
    tallies = ((value, counts.get(value, 0)) for value in values)
    return [[value, f"{times:,}", bar * ceil(width * times / tallest)] for value, times in tallies]
