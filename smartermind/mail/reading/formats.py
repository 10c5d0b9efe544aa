"""Flowed text and HTML as plain lines, with > before each that is quoted."""

import html
import re
from collections import Counter

# str.splitlines knows more kinds of break, and would start an unquoted line within a quoted one.
BREAK = re.compile(r"\r\n?|\n")

_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(style|script|title|s|strike|del|q)(?=[\s>]).*?(?:</\1\b|\Z)[^<>]*+>?",
    re.I | re.S,
)
_TAG = re.compile(r"<(/?)([a-z!?][^\s/<>]*+)([^<>]*+)>", re.I)
_QUOTING = re.compile(r"quote|type=.?cite|border-left ?: ?[1-9]")
_SIGNATURE = re.compile(r"""\bclass=["']?[^"'=]{0,200}signature""")
_BLOCKS = {
    "br",
    "p",
    "div",
    "tr",
    "li",
    "pre",
    "blockquote",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "table",
    "hr",
    "section",
    "article",
    "header",
    "footer",
}


def unflow(body: str, delete_space: bool) -> str:
    """Join the lines that format=flowed has broken (RFC 3676, 4.1)."""
    paragraphs: list[str] = []
    open_depth = None
    for line in BREAK.split(body):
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


def from_html(markup: str) -> str:
    reader = _HtmlReader()
    text, *rest = _TAG.split(_UNSEEN.sub("", markup))
    reader.add_text(text)
    for index in range(0, len(rest), 4):
        slash, tag, attributes, text = rest[index : index + 4]
        if slash:
            reader.close(tag.lower())
        else:
            reader.open(tag.lower(), attributes.lower())
        reader.add_text(text)
    return re.sub(r"\n[ \t]+", "\n", "".join(reader.pieces))


class _HtmlReader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.has_text = False
        self.depth: Counter[str] = Counter()
        self.quote: tuple[str, int, int] | None = None
        """The tag that began the quote we are in, its depth, and the quote's first piece."""

    def open(self, tag: str, attributes: str) -> None:
        if tag == "blockquote" and self.quote and self.quote[0] == "div":
            # Such a div quotes only its blockquote: people type their answer below that.
            first, self.quote = self.quote[2], None
            self.pieces[first:] = ["\n" if p == "\n> " else p for p in self.pieces[first:]]
        if not self.quote and (
            tag == "blockquote" or (tag == "div" and _QUOTING.search(attributes))
        ):
            self.quote = tag, self.depth[tag], len(self.pieces)
        self.depth[tag] += 1
        if tag in _BLOCKS:
            self._break_line()
        # A signature above all text ends nothing: some clients put the cursor below it.
        if tag == "hr" or (self.has_text and _SIGNATURE.search(attributes)):
            self._break_line()
            self.pieces.append("-----" if tag == "hr" else "--")
            self._break_line()

    def close(self, tag: str) -> None:
        self.depth[tag] = max(self.depth[tag] - 1, 0)
        if self.quote and self.quote[:2] == (tag, self.depth[tag]):
            self.quote = None
        if tag in _BLOCKS:
            self._break_line()

    def add_text(self, text: str) -> None:
        if text:
            self.has_text |= not (self.quote or text.isspace())
            text = html.unescape(re.sub(r"&#\d{9,}", "", text))  # int() refuses a huge number
            first, *more = BREAK.split(text) if self.depth["pre"] else [BREAK.sub(" ", text)]
            self.pieces.append(first)
            for line in more:
                self._break_line()
                self.pieces.append(line)

    def _break_line(self) -> None:
        self.pieces.append("\n> " if self.quote else "\n")
