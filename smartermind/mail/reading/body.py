"""The sender's own lines, out of the parts of a message (RFC 2046)."""

import binascii
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from smartermind.mail.reading import formats, quotes
from smartermind.mail.reading.headers import Headers, decode, from_base64, split_head
from smartermind.mail.reading.message import LONGEST_HEAD

MOST_BYTES = 10_000_000  # bytes
MOST_LINES = 250_000  # about twice what the largest attachment has
DEEPEST = 20
MOST_PARTS = 500
LONGEST_PART_HEAD = 2000  # bytes
MOST_TEXT = 200_000  # bytes of plain text that are read, and as many of HTML


class Unreadable(Exception):
    """The message is too large, or has too many parts or levels."""


def own_lines(raw: bytes, sender: str) -> list[str]:
    if len(raw) > MOST_BYTES or max(map(raw.count, b"\r\n")) > MOST_LINES:
        raise Unreadable
    parts = list(_Parts(raw).leaves(0, len(raw), depth=0))
    plain_text, html_text = _text(raw, parts, "text/plain"), _text(raw, parts, "text/html")
    plain, html = quotes.own_lines(plain_text, sender), quotes.own_lines(html_text, sender)
    return html if not plain_text.strip() or _has_other_breaks(plain, html) else plain


def _has_other_breaks(plain: list[str], html: list[str]) -> bool:
    """Clients make plain text from HTML, and some glue its lines together or break them anew."""
    for first, second in zip(plain, html, strict=False):
        if first != second:
            return first.startswith(second) or second.startswith(first)
    return False


Part = tuple[Headers, int, int]
"""A part's header, and where in the message its body starts and ends."""


class _Parts:
    """It finds every line that could be a boundary once, however deep the parts nest."""

    def __init__(self, raw: bytes) -> None:
        self.raw, self.count = raw, 0
        self.boundaries: dict[bytes, list[int]] = defaultdict(list)
        for line in re.finditer(rb"\n--([^\r\n]{1,200})", raw):
            self.boundaries[line[1].rstrip()].append(line.start())

    def leaves(self, start: int, end: int, depth: int) -> Iterator[Part]:
        """Attachments and forwarded messages are left out, as somebody else's words."""
        self.count += 1
        if depth > DEEPEST or self.count > MOST_PARTS:
            raise Unreadable
        longest = LONGEST_PART_HEAD if depth else LONGEST_HEAD
        head, body = split_head(self.raw[start : min(end, start + longest)])
        headers = Headers(head)
        parameters = headers.parameters("Content-Type") | headers.parameters("Content-Disposition")
        is_file = "name" in parameters or "filename" in parameters
        if is_file or headers.keyword("Content-Disposition") == "attachment":
            return
        if not headers.keyword("Content-Type").startswith("multipart/"):
            yield headers, start + body, end
            return
        boundary = parameters.get("boundary", "").rstrip().encode()
        end = min(self._lines(boundary + b"--", start, end), default=end)
        for line, stop in pairwise([*self._lines(boundary, start, end), end]):
            yield from self.leaves(
                self.raw.find(b"\n", line + 1, stop) + 1 or stop, stop, depth + 1
            )

    def _lines(self, boundary: bytes, start: int, end: int) -> list[int]:
        places = self.boundaries.get(boundary, [])
        if len(places) > MOST_PARTS:
            raise Unreadable
        return [place for place in places if start <= place < end]


def _text(raw: bytes, parts: list[Part], kind: str) -> str:
    """All the parts of this kind, since a picture in the text cuts it in two."""
    texts, room = [], MOST_TEXT
    for headers, start, end in parts:
        given = headers.keyword("Content-Type")
        if (given if "/" in given else "text/plain") == kind and room > 0:
            # Quoted-printable can take three bytes for one.
            data = _undo_transfer_encoding(headers, raw[start : min(end, start + 3 * room)])[:room]
            room -= max(len(data), min(end - start, 3 * room) // 3)
            parameters = headers.parameters("Content-Type")
            text = decode(data, parameters.get("charset"))
            if parameters.get("format", "").lower() == "flowed":
                text = formats.unflow(text, parameters.get("delsp", "").lower() == "yes")
            texts.append(text)
    return formats.from_html("<br>".join(texts)) if kind == "text/html" else "\n".join(texts)


def _undo_transfer_encoding(headers: Headers, data: bytes) -> bytes:
    match headers.keyword("Content-Transfer-Encoding"):
        case "base64":
            return from_base64(data)
        case "quoted-printable":
            return binascii.a2b_qp(data)
    return data
