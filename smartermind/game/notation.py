"""Reading what people type for pegs, a match's number and days, in a shell and by mail alike."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime

from smartermind.errors import Refusal, Why, printable
from smartermind.game.match import DAY
from smartermind.game.names import fold, is_name
from smartermind.game.pegs import INITIALS, NAMES, RANDOM, Choice, Pegs
from smartermind.game.settings import PEGS, Settings

Which = int | str | None
"""A player's choice of match: its number, the opponent's name, or None if they name none."""

ASK = "-"  # typed in place of a code, to be asked for it unseen
LARGEST = 2**63 - 1  # the largest number that SQLite can store
LONGEST = 500  # characters

SYNONYMS = {"purple": "violet", "gray": "silver", "grey": "silver"}
_NAMES = (*NAMES, *SYNONYMS)
_WORDS = {
    # Real names come last, so that "gre" is green and not grey.
    spelling[:length]: NAMES.index(SYNONYMS.get(spelling, spelling))
    for spelling in (*SYNONYMS, *NAMES)
    for length in range(3, len(spelling) + 1)
}
_WORDS |= {initial: peg for peg, initial in enumerate(INITIALS.lower())}
_WORDS |= {digit: peg for peg, digit in enumerate("1234567890")} | {"10": 9}

QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a"
_AROUND = QUOTES + "()[]{}<>"
_SEPARATORS = re.compile(
    r"(?:[^\S\x1c-\x1f]"  # spaces, but not the control characters that Python counts as such
    r"|[\u200b\u2060\ufeff]"  # spaces of no width, and the byte-order mark
    r"|[,;/&\-\u2010-\u2015\u2212])+"
)


# Full-width forms, the CJK space, comma and full stop, and the Turkish i with and without its dot.
# Unicode's own folding goes further, and would read a superscript 2 as green.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\u3001\uff64\u3002\uff61\u300c\u300d\u0130\u0131", ' ,,..""Ii'
)


def plain(text: str) -> str:
    """Turn full-width characters, CJK punctuation and the Turkish forms of i into ASCII."""
    return text.translate(_PLAIN).replace("I\u0307", "I").replace("i\u0307", "i")


def split(text: str) -> list[str]:
    """Split typed pegs into one word each, whether or not they are colors.

    >>> split("[Red, gre, B, 4]."), split("RGBY")
    (['Red', 'gre', 'B', '4'], ['R', 'G', 'B', 'Y'])
    """
    bare = _SEPARATORS.sub(" ", plain(text)).rstrip(_AROUND + " ").removesuffix(".")
    words = [word for part in bare.split(" ") if (word := part.strip(_AROUND))]
    words[1:-1] = [word for word in words[1:-1] if word.lower() != "and"]
    if len(words) == 1 and color_of(words[0]) is None:
        # A run is all digits or all letters: in "RGB0" the zero may be meant as an O.
        run = words[0]
        if run.isdigit() or run.isalpha():
            return list(run)
    return words


def color_of(word: str) -> int | None:
    return _WORDS.get(plain(word).lower())


def read_keys(typed: str) -> list[int] | None:
    """Read the pegs so far in a word that is being typed. Return None if a key is no color.

    >>> read_keys("gr"), read_keys("gre"), read_keys("bl"), read_keys("redr"), read_keys("rk")
    ([1, 0], [1], [2], [0, 0], None)
    """
    typed, pegs = plain(typed).lower(), []
    while typed:
        name = next((name for name in _NAMES if typed.startswith(name)), None)
        # Two initials are two pegs, even if a name starts with them.
        if not name and not (len(typed) == 2 and typed[1] in _WORDS) and typed[1:]:
            name = next((name for name in _NAMES if name.startswith(typed)), None)
        if (word := name or typed[0]) not in _WORDS:
            return None
        pegs.append(_WORDS[word])
        typed = typed[len(word) :]
    return pegs


def are_pegs(words: Sequence[str]) -> bool:
    """Tell whether the words (or letters) are all colors, and enough for the smallest game."""
    return len(words) >= PEGS[0] and all(color_of(word) is not None for word in words)


def read_guess(text: str, settings: Settings) -> Pegs:
    """Read a guess, which may always repeat a color."""
    return _read_pegs(text, settings, secret=False)


def is_guess(text: str, settings: Settings) -> bool:
    with suppress(Refusal):
        return bool(read_guess(text, settings))
    return False


def read_code(text: str, settings: Settings) -> Pegs:
    """Read a secret code. A refusal names the place of a fault and never what was typed."""
    code = _read_pegs(text, settings, secret=True)
    if not settings.allows_code(code):
        raise _bad_pegs("In this match a code may not repeat a color", settings)
    return code


def read_choice(text: str, settings: Settings) -> Choice:
    return RANDOM if wants_random(text) else read_code(text, settings)


def read_colors(text: str, settings: Settings) -> frozenset[int]:
    """Read any number of colors, and refuse one that the match does not have."""
    colors = list(map(color_of, split(text[:LONGEST])))
    found = [color for color in colors if color is not None and color < settings.colors]
    if len(found) < len(colors):
        raise Refusal(Why.BAD_PEGS, f"Name colors from {', '.join(NAMES[: settings.colors])}.")
    return frozenset(found)


def wants_random(text: str) -> bool:
    return plain(text).strip().lstrip("\ufeff").lower() == RANDOM


def _read_pegs(text: str, settings: Settings, secret: bool) -> Pegs:
    if len(text) > LONGEST:
        raise _bad_pegs("That is far too long", settings)
    words, row = split(text), "code" if secret else "guess"
    if not words:
        raise _bad_pegs(f"No {row} was given", settings)
    if len(words) > 1 and are_pegs(words[0]):
        extra = "Something" if secret else f'"{printable(words[1], 30)}"'
        raise _bad_pegs(f"{extra} follows a whole run of pegs", settings)
    pegs = []
    for place, word in enumerate(words, 1):
        peg = color_of(word)
        if peg is None or peg >= settings.colors:
            culprit = f"Peg {place} of your code" if secret else _quote_word_in_its_run(word, text)
            if not secret and peg is not None and word.lower() in SYNONYMS:
                culprit += f" is {NAMES[peg]} here, which"
            raise _bad_pegs(f"{culprit} is not a color of this match", settings)
        pegs.append(peg)
    if len(pegs) != settings.pegs:
        raise _bad_pegs(
            f"That {row} has too {'few' if len(pegs) < settings.pegs else 'many'} pegs", settings
        )
    return tuple(pegs)


def _quote_word_in_its_run(word: str, text: str) -> str:
    run = "".join(split(text))
    within = f' in "{printable(run, 30)}"' if run != word and run in text else ""
    return f'"{printable(word, 30)}"{within}'


def _bad_pegs(problem: str, settings: Settings) -> Refusal:
    pegs, colors, _ = settings
    return Refusal(
        Why.BAD_PEGS,
        f"{problem}. Type {pegs} pegs from {', '.join(NAMES[:colors])} "
        f"({' '.join(INITIALS[:colors])}, or 1-{colors}).",
    )


def is_number(word: str) -> bool:
    return plain(word).isascii() and plain(word).isdigit()


def read_number(word: str | None) -> int | None:
    """Read a match's number. A refusal hides what was typed, since it may be a misplaced code."""
    if word is None:
        return None
    if not is_number(word := plain(word).strip()):
        raise Refusal(Why.USAGE, "That is not a match's number.", "See your matches", "list")
    return min(int(word.lstrip("0")[:20] or "0"), LARGEST)


def read_which(word: str | None) -> Which:
    """Read which match is meant: its number, or the opponent's name."""
    is_opponent = word is not None and not is_number(word.strip()) and is_name(fold(word))
    return fold(word) if word and is_opponent else read_number(word)


def are_spaced_digits(words: Sequence[str]) -> bool:
    """Tell whether the words are four or more numbers, which could be pegs or a match and pegs."""
    return len(words) >= PEGS[0] and all(is_number(plain(word).removesuffix(".")) for word in words)


def split_match(words: Sequence[str]) -> tuple[int | None, str]:
    """Split off a leading match number, if words follow. Refuse four or more bare numbers.

    >>> split_match(["7", "red", "2", "B", "4"]), split_match(["1234"])
    ((7, 'red 2 B 4'), (None, '1234'))
    """
    if are_spaced_digits(words):
        raise Refusal(Why.BAD_PEGS, "Leave out the spaces between the digits of the pegs.")
    if len(words) > 1 and is_number(words[0]):
        return read_number(words[0]), " ".join(words[1:])
    return None, " ".join(words)


def read_days(since: str | None, until: str | None) -> range:
    """Read two UTC days as the range of times that includes both. A missing day sets no bound."""
    first, last = read_first_and_last_day(since, until)
    return range(midnight(first) if first else 0, midnight(last) + DAY if last else LARGEST)


def read_first_and_last_day(
    since: str | None, until: str | None
) -> tuple[date | None, date | None]:
    first = None if since is None else read_day(since, "--since")
    last = None if until is None else read_day(until, "--until")
    if first and last and first > last:
        raise Refusal(Why.USAGE, "--since is after --until: swap them.")
    return first, last


def midnight(day: date) -> int:
    """Return the start of a UTC day, in seconds since 1970."""
    return (day - date(1970, 1, 1)).days * DAY


def read_day(text: str, option: str) -> date:
    """Read a year-month-day date, or an ISO time as its UTC day. A refusal names `option`."""
    text = plain(text).strip()[:40]
    try:
        if ":" in text:
            moment = datetime.fromisoformat(text.upper())
            text = str((moment.astimezone(UTC) if moment.tzinfo else moment).date())
        year, month, day = map(int, re.split("[-/.]", text))
        if year >= 1000:  # so that 01/02/27, which has several readings, is refused
            return date(year, month, day)
    except (ValueError, OverflowError):
        pass
    raise Refusal(Why.USAGE, f"{option} takes a day as year, month and day, such as 2027-01-31.")
