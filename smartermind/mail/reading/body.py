"""The sender's own lines, out of the parts of a message."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from itertools import count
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
    # A part with a file's name is an attachment too, unless it is the message's first.
    inline = enumerate(_inline_parts(_parse(raw)))
    parts = [part for at, part in inline if not at or part.get_filename() is None]
    text, markup = "\n".join(_texts(parts, "text/plain")), "<br>".join(_texts(parts, "text/html"))
    plain = quotes.own_lines(text, sender, subject)
    if not markup:
        return plain
    from smartermind.mail.reading.html_text import from_html  # selectolax is slow to import

    html = quotes.own_lines(from_html(markup), sender, subject)
    return html if not text.strip() or _breaks_differ(plain, html) else plain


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


def _parse(raw: bytes) -> Message:
    if (
        len(raw) > MOST_BYTES
        or raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MOST_LINES
    ):
        raise TooLarge
    made = count()

    def new_part() -> Message:
        if next(made) > MOST_PARTS:
            raise TooLarge
        return _Part()

    return message_from_bytes(raw, new_part)


def _inline_parts(part: Message) -> Iterator[Message]:
    """Attachments and forwarded messages are left out, since they are somebody else's words."""
    disposition = part.get_content_disposition()
    if disposition == "attachment" or (disposition != "inline" and part.get_filename() is not None):
        return
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for child in cast(list[Message], part.get_payload()):
            yield from _inline_parts(child)


def _texts(parts: list[Message], content_type: str) -> Iterator[str]:
    """There can be several, since a picture in the middle of a text cuts it in two."""
    room = MOST_TEXT
    for part in parts:
        if part.get_content_type() == content_type and room:
            data = cast(bytes, part.get_payload(decode=True))[:room]
            room -= len(data)
            text = decode(data, part.get_content_charset())
            if str(part.get_param("format")).lower() == "flowed":
                text = _unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
            # Between two words, an unreadable byte is most often a no-break space.
            yield re.sub(r"(?<=[\w,:])\ufffd++(?=\w)", " ", text)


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
    """Clients make the plain text from the HTML, and some join or split its lines as they do."""
    plain, html = ([line for line in lines if line != quotes.QUOTED] for lines in (plain, html))
    for first, second in zip(plain, html, strict=False):
        if first != second:
            return first.startswith(second) or second.startswith(first)
    return False
