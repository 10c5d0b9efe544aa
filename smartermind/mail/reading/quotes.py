"""Finding a sender's own words among the quotes and signatures around them.

A line that starts with > is a marked quote. The rules below find where any other quote starts.
Nothing says where such a quote ends, so the sender's words end there.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from smartermind.game.notation import plain
from smartermind.mail.reading.formats import BREAK

MARKER = "[SmarterMind by mail]"
"""The first line of all that we send. A client that quotes without > still quotes this."""

MOST_LINES = 500  # that are read, with a run of marked quotes as one
LONGEST_LINE = 600
QUOTED = ">"

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060]")
_FIELD = re.compile(r"[*_]*+[^\W\d][\w -]{0,20}[*_]*\s?:(?!//)")
_FROM = re.compile(
    r"[*_]*+(from|von|de|da|van|fra|från|od|от|lähettäjä|kimden"
    r"|发件人|寄件者|差出人|보낸 ?사람)[*_]*\s?:",
    re.I,
)
_WROTE = (
    r"\b(wrote|writes|said|quoting|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti"
    r"|napisał|napsal|yazdi|написал|пишет)|写道|書きました|작성"
)
_WHEN = r"\d:\d\d|\b20\d\d\b|\b\d\d?[./]\d\d?[./]\d|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b"


class _Line(NamedTuple):
    text: str
    is_indented: bool


def own_lines(body: str, sender: str) -> list[str]:
    lines = _lines(body)
    texts = [plain(line.text) for line in lines] + [""]
    own: list[str] = []
    at = 0
    while at < len(lines) and not ends_the_message(texts[at]):
        if texts[at] == QUOTED:
            at += 1
        elif length := _introduction(texts[at : at + 12]):
            # People write below a marked quote. But under a header that names the sender, all is
            # their own old mail, with whatever that quoted.
            is_own_mail = any(_FROM.match(t) and sender in t.lower() for t in texts[at:][:length])
            if texts[at + length] != QUOTED or is_own_mail:
                break
            at += length
        else:
            own.append(lines[at].text)
            at += 1 + (_indented_quote(lines[at + 1 :]) if texts[at].endswith(":") else 0)
    return own


def ends_the_message(line: str) -> bool:
    """Our own marker, a signature, or a forwarded message.

    >>> [ends_the_message(line) for line in (MARKER, "--", "-- Ann", "Begin forwarded message:")]
    [True, True, True, True]
    """
    pattern = r"--$|-- \w|\u2014$|\W*+(begin )?forwarded message"
    return MARKER in line or bool(re.match(pattern, line, re.I))


def is_banner(line: str) -> bool:
    """A rule across the page, with or without words in it.

    >>> [is_banner(line) for line in ("_____", "*--- Antwort ---*", "** Original message **")]
    [True, True, True]
    """
    rule = r"[^\w-]{0,4}(-{3,}|_{5,}|[=~\u2014\u2500]{3,}+ ?\w.*[=~\u2014\u2500]|\u2500{5,})"
    words = (
        r"[\W_]*+(original (message|mail|e-?mail)|ursprüngliche nachricht|message d.origine"
        r"|mensa[jg]em? original|messaggio originale|oorspronkelijk bericht)[\W_]*+$"
    )
    return bool(re.match(f"{rule}|{words}", line, re.I))


def is_attribution(line: str) -> bool:
    """A line that says who wrote what follows. It needs two signs of that, or to end in "wrote".

    >>> is_attribution("On 3 Nov 2026 Ann wrote"), is_attribution("Quoting Ann:")
    (True, True)
    >>> is_attribution("I wrote the clues out and got this:")
    False
    """
    line = line.lower().strip("*_ ")
    wrote = re.search(_WROTE, re.sub(r"\b(i|we|ich|ik) \w+ (?=\w)", "", line))
    if wrote and re.search(rf"(?:{_WROTE})(\(\w\))?\W{{0,6}}$", line):
        return True
    signs = [line.endswith(":"), wrote, "@" in line, re.search(_WHEN, line)]
    return sum(map(bool, signs)) >= 2


def header_block(lines: list[str]) -> int:
    """How many of these lines are the header of a quoted message, in any language.

    >>> header_block(["De :Ann", "Objet :Re", "giveup"]), header_block(["PS: hello", "giveup"])
    (2, 0)
    """
    fields = list(takewhile(_FIELD.match, lines))
    if not fields or _FROM.match(fields[0]):
        return len(fields)
    if any(map(_FROM.match, fields)):  # it starts further down
        return 0
    return len(fields) if len(fields) > 2 or (len(fields) == 2 and "@" in "".join(fields)) else 0


def _introduction(lines: list[str]) -> int:
    """How many of these lines introduce a quote: a banner, then a header or an attribution."""
    banner = int(is_banner(lines[0]))
    first, second, *_ = [*lines[banner:], "", ""]
    if length := header_block(lines[banner:]):
        return banner + length
    is_wrapped = re.match(r"(on|am|le|el|il|op|em|den) .*\d", first, re.I) and re.match(
        rf"<?\S*@\S*>|(a |ha )?({_WROTE})", second
    )
    return banner + (2 if is_wrapped else int(is_attribution(first)))


def _indented_quote(lines: list[_Line]) -> int:
    """How many lines after a colon are quoted by indenting. One alone is the sender's own."""
    length = len(list(takewhile(lambda line: line.is_indented, lines)))
    return length if length > 1 else 0


def _lines(body: str) -> list[_Line]:
    """Those that are not blank. Some phones glue their signature to the line before it."""
    body = re.sub(
        r"(?<=[\w.!]) ?(?=Sent from my |Get Outlook for )", "\n", _INVISIBLE.sub("", body)
    )
    lines: list[_Line] = []
    for raw in BREAK.split(body):
        text = " ".join(raw[:LONGEST_LINE].split())
        if text.startswith((">", "|", "\uff1e")):
            text = QUOTED
        if text and not (text == QUOTED and lines and lines[-1].text == QUOTED):
            lines.append(_Line(text, raw[0] in " \t" and text != QUOTED))
            if len(lines) == MOST_LINES:
                break
    return lines
