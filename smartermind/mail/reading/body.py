"""Extracting the sender's own lines from the MIME parts of a message."""

import re
from email import message_from_bytes
from email.message import Message
from itertools import chain, count, groupby
from typing import cast

from smartermind.mail.reading import quotes
from smartermind.mail.reading.message import decode

# A message past one of these limits is not read.
MOST_BYTES = 10_000_000
MOST_LINES = 160_000  # an attachment of MOST_BYTES has about 130,000
MOST_PARTS = 500
DEEPEST = 20
MOST_FIELDS = 1000  # in the header of the message, or of one part

# What lies past one of these limits is skipped.
LONGEST_FIELD = 1000  # characters of a field such as Content-Type
MOST_PARAMETERS = 20  # of one such field
MOST_TEXT = 200_000  # bytes of plain text, and as many of HTML


class TooLarge(Exception):
    """The message has too many bytes, lines, parts, levels or fields."""


def own_lines(raw: bytes, sender: str, subject: str = "") -> list[str]:
    """Return the sender's lines from the plain part, or the HTML if that breaks them otherwise."""
    message = _parse_within_limits(raw)
    as_plain, as_html = (_shown_parts(message, kind) for kind in ("text/plain", "text/html"))
    plain = quotes.own_lines(_text(as_plain), sender, subject)
    if as_html == as_plain:
        return plain
    html = quotes.own_lines(_text(as_html), sender, subject)
    return html if _breaks_differ(plain, html) else plain


class _Part(Message):
    """A message or one of its parts, which applies the limits while the parser fills it."""

    depth = 0

    def attach(self, payload: Message | str) -> None:
        if self.depth == DEEPEST:
            raise TooLarge
        cast(_Part, payload).depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) == MOST_FIELDS:
            raise TooLarge
        parameters = value[:LONGEST_FIELD].split(";")[: MOST_PARAMETERS + 1]
        super().set_raw(name, ";".join(parameters).strip())


def _parse_within_limits(raw: bytes) -> Message:
    line_breaks = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    if len(raw) > MOST_BYTES or line_breaks > MOST_LINES:
        raise TooLarge
    made = count()

    def new_part() -> Message:
        if next(made) > MOST_PARTS:
            raise TooLarge
        return _Part()

    return message_from_bytes(raw, new_part)


def _shown_parts(message: Message, preferred: str) -> list[Message]:
    # A part with a file's name is an attachment too, unless it is the message's first.
    inline = enumerate(_inline_parts(message, preferred))
    return [part for at, part in inline if not at or part.get_filename() is None]


def _inline_parts(part: Message, preferred: str) -> list[Message]:
    """List the leaf parts in order. Of alternatives, take the first with `preferred` text, or all.

    Attachments and forwarded messages are left out, since they are somebody else's words.
    """
    disposition = part.get_content_disposition()
    if disposition == "attachment" or (disposition != "inline" and part.get_filename() is not None):
        return []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return [] if part.is_multipart() else [part]
    children = [
        _inline_parts(child, preferred) for child in cast(list[Message], part.get_payload())
    ]
    if part.get_content_subtype() == "alternative":
        for child in children:
            if any(p.get_content_type() == preferred and _payload(p).strip() for p in child):
                return child
    return list(chain(*children))


def _text(parts: list[Message]) -> str:
    """Join the plain and HTML parts as plain text, reading at most MOST_TEXT bytes of each type."""
    room, pieces = dict.fromkeys(("text/plain", "text/html"), MOST_TEXT), []
    texts = (part for part in parts if part.get_content_type() in room)
    for kind, run in groupby(texts, Message.get_content_type):
        decoded = []
        for part in run:
            data = _payload(part)[: room[kind]]
            room[kind] -= len(data)
            decoded.append(_decode(part, data))
        if kind == "text/html":
            from smartermind.mail.reading.html_text import from_html  # selectolax is slow to import

            decoded = [from_html("<br>".join(decoded))]
        pieces += decoded
    return "\n".join(pieces)


def _payload(part: Message) -> bytes:
    return cast(bytes, part.get_payload(decode=True))


def _decode(part: Message, data: bytes) -> str:
    text = decode(data, part.get_content_charset())
    if str(part.get_param("format")).lower() == "flowed":
        text = _unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    # Between two words, an unreadable byte is most often a no-break space.
    return re.sub(r"(?<=[\w,:])\ufffd++(?=\w)", " ", text)


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines that format=flowed has broken (RFC 3676, 4.1)."""
    paragraphs: list[str] = []
    open_depth = None
    for line in quotes.LINE_BREAK.split(text):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        is_signature = content == "-- "
        flows = content.endswith(" ") and not is_signature
        if depth != open_depth or is_signature:
            paragraphs.append("\n" + ">" * depth)
        paragraphs.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(paragraphs)


def _breaks_differ(plain: list[str], html: list[str]) -> bool:
    """Return whether a client joined or split lines when it made the plain text from the HTML."""
    plain, html = ([line for line in lines if line != quotes.QUOTED] for lines in (plain, html))
    for first, second in zip(plain, html, strict=False):
        if first != second:
            return first.startswith(second) or second.startswith(first)
    return False
