"""Finding a sender's own words among the quotes and signatures around them.

A line that starts with > is a marked quote. The rules below find where any other quote starts.
Nothing says where such a quote ends, so the sender's words end there.
"""

import re
from itertools import takewhile
from typing import NamedTuple

from smartermind.game.notation import plain
from smartermind.mail.reading import commands

MARKER = "[SmarterMind by mail]"
"""The first line of every mail we send. A client that quotes without > still quotes this."""

MOST_LINES = 500  # lines that are read. A run of marked quotes counts as one.
LONGEST_LINE = 600
QUOTED = ">"
# str.splitlines knows more kinds of break, and would start an unquoted line within a quoted one.
LINE_BREAK = re.compile(r"\r\n?|\n")

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060]")
_FIELD = re.compile(r"[*_]*+[^\W\d][\w -]{0,20}[*_]*\s?:(?!//)")
_FROM = re.compile(
    r"[*_]*+(from|sender|von|de|da|van|fra|från|od|от|feladó|lähettäjä|kimden"
    r"|发件人|寄件者|差出人|보낸 ?사람)[*_]*\s?:",
    re.I,
)
_WROTE = (
    r"\b(wrote|writes|quoting|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|scris"
    r"|napisał|pisze|napsal|írta|yazdi|menulis|viết|έγραψε|написа[лв]|пишет|כתב|كتب)"
    r"|[写寫]道|書きました|のメール|작성"
)
_NAMES_A_QUOTE = (
    r"[\W_]*+((original|previous|earlier|quoted) (message|mail|e-?mail|text)"
    r"|ursprüngliche nachricht|message d.origine|mensa[jg]em? original|messaggio originale"
    r"|oorspronkelijk bericht|oprindelig meddelelse|исходное сообщение|原始邮件)[\W_]*+$"
    r"|.{0,30}(above this line|weitergeleiteten nachricht|message réexpédié)"
)
_TIME = r"\d:\d\d"
_DAY = r"\b20\d\d\b|\b\d\d?[./]\d\d?[./]\d|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b"
_PHONE_SIGNATURE = (
    r"(?:Sent (?:from|with|via) |Get Outlook for |Von meinem |Gesendet (?:von|mit) |Envoyé de"
    r"|Enviado d(?:esde|o) |Inviato da|Verzonden (?:van|met))"
)


class _Line(NamedTuple):
    text: str
    is_indented: bool


def own_lines(body: str, sender: str, subject: str = "") -> list[str]:
    """Return the sender's lines up to a signature or unmarked quote, with ">" per marked quote."""
    lines = _lines(body)
    texts = [plain(line.text) for line in lines] + [""]
    own: list[str] = []
    at = 0
    tapped = next((at for at, text in enumerate(texts) if ends_the_subject(text, subject)), 0)
    while at < len(lines) and not ends_the_message(texts[at]):
        if texts[at] == QUOTED:
            own.append(QUOTED)
            at += 1
        elif is_phone_signature(texts[at]) and set(own) <= {QUOTED}:
            at += 1
        elif at < tapped and _is_only_a_rule(texts[at : at + 12]):
            at += 1  # A server has ruled off its warning above a button's command.
        elif length := _introduction(texts[at : at + 12]):
            # People write below a marked quote, so reading goes on after one. But if the header
            # names the sender, everything below it is an old mail of theirs.
            is_own_mail = any(_FROM.match(t) and sender in t.lower() for t in texts[at:][:length])
            if texts[at + length] != QUOTED or is_own_mail:
                break
            at += length
        else:
            own.append(lines[at].text)
            at += 1 + (_length_of_indented_quote(lines[at + 1 :]) if texts[at].endswith(":") else 0)
    return own


def ends_the_subject(line: str, subject: str) -> bool:
    """Return whether a line is a command that also ends the subject, as a button writes it.

    >>> ends_the_subject("Accept 1", "[EXTERNAL] SmarterMind: accept 1")
    True
    """
    words = plain(line).lower().split()
    return plain(subject).lower().split()[-len(words) :] == words and bool(commands.find(line))


def is_phone_signature(line: str) -> bool:
    return bool(re.match(_PHONE_SIGNATURE, line))


def ends_the_message(line: str) -> bool:
    """Return whether a line has MARKER, or starts a signature or a forwarded message.

    >>> [ends_the_message(line) for line in (MARKER, "--", "-- Ann", "Begin forwarded message:")]
    [True, True, True, True]
    """
    pattern = r"--$|-- \w|\u2014$|\W*+(begin )?forwarded message"
    return MARKER in line or bool(re.match(pattern, line, re.I))


def is_banner(line: str) -> bool:
    """Return whether a line is a rule across the page, or a title like "Original message".

    >>> [is_banner(line) for line in ("_____", "*--- Antwort ---*", "** Original message **")]
    [True, True, True]
    """
    rule = r"[^\w-]{0,4}(-{3,}|_{5,}|[=~\u2014\u2500]{3,}+ ?\w.*[=~\u2014\u2500])|(\W ?){6,}+$"
    is_cheer = re.fullmatch("[!?.\\s\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]+", line)
    return not is_cheer and bool(re.match(f"{rule}|{_NAMES_A_QUOTE}", line, re.I))


def is_attribution(line: str) -> bool:
    """Return whether a line says who wrote a quote, by its verb, address, date or final colon.

    >>> is_attribution("On 3 Nov 2026 Ann wrote"), is_attribution("Quoting Ann:")
    (True, True)
    >>> is_attribution("I wrote it all out and got this:"), is_attribution("Back at 9:30, my go:")
    (False, False)
    """
    line = line.lower().strip("*_ ")
    wrote = re.search(_WROTE, re.sub(r"\b(i|we|ich|ik) \w+ (?=\w)", "", line))
    if re.search(rf"((?:{_WROTE})(\(\w\))?\W{{0,6}}|\b(sent|said)( this| you)?:)$", line):
        return True
    if re.fullmatch(r"(?!new |stats |league |smartermind )[^<>@]{1,60}<[^<>@]*+@[^<>]*+>", line):
        return True  # a name and its address
    is_chat = re.search(r"\b(i|my|me|here)\b", line) and not re.search(rf"@|{_WROTE}", line)
    when = " ".join(word for word in line.split() if "@" not in word)
    signs = [line.endswith(":"), wrote, "@" in line, re.search(_TIME, when), re.search(_DAY, when)]
    is_only_a_time = not any(signs[:3]) and not re.search(r"\b20\d\d\b", when)
    return sum(map(bool, signs)) >= 2 and not (is_chat or is_only_a_time)


def header_block(lines: list[str]) -> int:
    """Count the leading lines that are the header of a quoted message, in any language.

    >>> header_block(["De :Ann", "Objet :Re", "giveup"]), header_block(["PS: hello", "giveup"])
    (2, 0)
    """
    if re.match(r"subject ?:|(from|发件人) .*\n(to|date|sent|日期) ", "\n".join(lines[:2]), re.I):
        return max(len(list(takewhile(_FIELD.match, lines))), 1)
    fields = list(takewhile(_FIELD.match, lines))
    if not fields or _FROM.match(fields[0]):
        return len(fields)
    if any(map(_FROM.match, fields)):  # the header starts further down
        return 0
    return len(fields) if len(fields) > 2 or (len(fields) == 2 and "@" in "".join(fields)) else 0


def _introduction(lines: list[str]) -> int:
    """Count the leading lines that introduce a quote: any banner, any header or attribution."""
    banner = int(is_banner(lines[0]))
    first, second, *_ = [*lines[banner:], "", ""]
    if length := header_block(lines[banner:]):
        return banner + length
    is_wrapped = re.match(r"(on|am|le|el|il|op|em|den) .*\d", first, re.I) and re.match(
        rf"<?\S*@\S*>|(a |ha )?({_WROTE})", second
    )
    if is_wrapped:
        return banner + 2
    # A command can have an address, a day or a time too, as in "new a@example.org --key monday".
    introduces = is_attribution(first) and (first.endswith(":") or not commands.find(first))
    return banner + 1 if introduces else banner


def _is_only_a_rule(lines: list[str]) -> bool:
    """Return whether the first line is a row of dashes or such that introduces no quote."""
    is_named = re.match(_NAMES_A_QUOTE, lines[0], re.I)
    return is_banner(lines[0]) and not is_named and _introduction(lines) == 1


def _length_of_indented_quote(lines: list[_Line]) -> int:
    length = len(list(takewhile(lambda line: line.is_indented, lines)))
    return length if length > 1 else 0  # One indented line alone is the sender's own.


def _lines(body: str) -> list[_Line]:
    """Return up to MOST_LINES nonblank lines of a body, with one ">" for each marked quote."""
    body = re.sub(rf"(?<=[\w.!]) ?(?={_PHONE_SIGNATURE})", "\n", _INVISIBLE.sub("", body))
    lines: list[_Line] = []
    for raw in LINE_BREAK.split(body):
        text = " ".join(raw[:LONGEST_LINE].split())
        if re.fullmatch(r">>> .* >>>", text):  # GroupWise puts its attribution between these
            text = "--"
        elif text.startswith((">", "|", "\uff1e", "\xbb ")):
            text = QUOTED
        if text and not (text == QUOTED and lines and lines[-1].text == QUOTED):
            lines.append(_Line(text, raw[0] in " \t" and text != QUOTED))
            if len(lines) == MOST_LINES:
                break
    return lines
