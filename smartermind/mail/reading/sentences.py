"""Splitting a sender's lines into sentences of plain words, with every peg as a color's name."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from smartermind.game import notation
from smartermind.game.pegs import NAMES
from smartermind.mail.reading import vocabulary as known

_SHAPES = ("🔴🟥", "🟢🟩", "🔵🟦", "🟡🟨", "🟠🟧", "", "", "🟣🟪", "🟤🟫", "⚪⬜")
_AS_NAMES = {
    ord(s): f" {name} " for name, shapes in zip(NAMES, _SHAPES, strict=True) for s in shapes
}
_HEARTS = {ord("🩷"): " pink ", ord("🩵"): " cyan "}  # These colors have no circle.
_APOSTROPHES = str.maketrans("\u2019\xb4", "''")
_EMOJI_VARIANTS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


# "Hi Aunt Sue,", "Thanks Sue." or a line with only "Sue,". No word that could act is a name.
_ACTS = (
    known.COLORS | known.TAKES_BACK | known.YES | known.OK | known.RANDOM | {"rematch", "another"}
)
_NAME = rf"(?!(?:{_any_of(_ACTS)}|\w+n't)\b)[^\W\d][\w'-]*"
_GREETING = re.compile(
    rf"((?:{_any_of(known.HELLO)})(,? {_NAME}( {_NAME})?)?"
    rf"|(?:{_any_of(known.THANKS)})(,? {_NAME})?"
    rf"|{_NAME}(?=,$))"
    r"([,.!:]+ ?|$)"
)
# A move's number or a list's, as in "Move 2" and "2. red".
_NUMBERING = re.compile(r"(?<=move )\d\d?\b|(^|(?<=guess )|(?<=try ))\d\d?[.):](?= ?([a-z]|\d{4}))")
_DOT_BETWEEN_INITIALS = re.compile(r"(?<=\b\w)(?<!'\w)\. ?(?=\w\b(?!'))")
_SENTENCE = re.compile(r"([^.!?\u2026]+)([.!?\u2026]*)")
# Any other sign is a word that is on no list, as the markers of a quoted board are.
_PUNCTUATION = re.escape(notation.QUOTES + ",;:/&+*()[]-\u2013\u2014\u2022")
_WORD = re.compile(rf"--code|\w+(?:'\w+)*|[^\s{_PUNCTUATION}]")
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in known.ALL)


class Sentence(NamedTuple):
    words: list[str]
    is_question: bool
    is_signed: bool
    """Whether the sentence ended in the sender's name, which is left out of `words`."""
    may_be_a_name: bool
    """Whether the sentence's line has only a few words, each with a capital."""


def fold(line: str) -> str:
    """Return a line in lower case and plain letters, with color names for circles and squares.

    >>> fold("Try 🔴🟩🩷"), fold("Love you 🩷")
    ('try red green pink', 'love you 🩷')
    """
    line = _EMOJI_VARIANTS.sub("", notation.plain(line).lower().translate(_APOSTROPHES))
    named = line.translate(_AS_NAMES)
    return " ".join((line if named == line else named.translate(_HEARTS)).split())


def without_greeting(folded: str) -> str:
    """Return a folded line without its opening greeting or thanks.

    >>> without_greeting("hi aunt sue, yes please"), without_greeting("thanks, not now")
    ('yes please', 'not now')
    """
    greeting = _GREETING.match(folded)
    return folded[greeting.end() :] if greeting else folded


def split(folded: str, as_written: str) -> Iterator[Sentence]:
    """Yield the sentences of a line that `fold` returned. `as_written` is the line before that.

    >>> [sentence.words for sentence in split("ok. move 2: rgby, love gran", "")]
    [['ok'], ['move', 'red', 'green', 'blue', 'yellow', 'love']]
    """
    parts = _SENTENCE.findall(_DOT_BETWEEN_INITIALS.sub(" ", _NUMBERING.sub("", folded)))
    for text, end in parts:
        words = list(_join_known_phrases(_WORD.findall(text)))
        unsigned = _without_name(words)
        if spelled_out := _spell_out(unsigned, as_written, is_whole_line=len(parts) == 1):
            may_be_a_name = as_written.rstrip(" x").istitle() and len(as_written.split()) <= 3
            yield Sentence(spelled_out, "?" in end, unsigned != words, may_be_a_name and not end)


def _join_known_phrases(words: list[str]) -> Iterator[str]:
    at = 0
    while at < len(words):
        lengths = range(min(_LONGEST_PHRASE, len(words) - at), 1, -1)
        length = next((n for n in lengths if " ".join(words[at : at + n]) in known.ALL), 1)
        word = " ".join(words[at : at + length])
        yield notation.SYNONYMS.get(word, word)
        at += length


def _without_name(words: list[str]) -> list[str]:
    """Return the words without a closing name after "love", "from" or "thanks"."""
    last = max((at for at, word in enumerate(words) if word not in known.ANYWHERE), default=0)
    if not last or words[last - 1] not in known.BEFORE_A_NAME:
        return words
    name = words[last]
    is_a_name = name.isalpha() and name not in known.ALL
    return words[:last] + words[last + 1 :] if is_a_name else words


def _spell_out(words: list[str], as_written: str, is_whole_line: bool) -> list[str]:
    """Replace initials and digits with color names, if alone on a line or after "try" or such."""
    short = [word for word in words if word in known.COLORS or word not in known.ALL]
    if not short or not are_a_row(short, as_written):
        return words
    stands_alone = is_whole_line and all(w in short or w in known.ANYWHERE for w in words)
    if not stands_alone and known.CUES.isdisjoint(words[: words.index(short[0])]):
        return words
    return [name for word in words for name in (names_in(word) if word in short else [word])]


def are_a_row(words: list[str], as_written: str) -> bool:
    """Return whether the words are pegs. A word like "oops" is, only if `as_written` in capitals.

    >>> are_a_row(["rgby"], ""), are_a_row(["oops"], ""), are_a_row("2 red 2 blue".split(), "")
    (True, False, False)
    """
    is_a_word = words[0] in known.NOT_PEGS and words[0].upper() not in as_written
    counts_colors = any(map(str.isdigit, words)) and not known.COLORS.isdisjoint(words)
    return notation.are_pegs(notation.split(" ".join(words))) and not (is_a_word or counts_colors)


def names_in(word: str) -> list[str]:
    """Return the names of the colors that a word spells, such as "rgby", "gre" or "2"."""
    colors = map(notation.color_of, notation.split(word))
    return [NAMES[color] for color in colors if color is not None]
