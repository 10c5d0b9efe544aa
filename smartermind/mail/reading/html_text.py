"""Turning HTML into plain lines, with > before each line that is quoted."""

import re
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from smartermind.mail.reading.quotes import LINE_BREAK

# What lies past these limits is skipped. The parser takes quadratic time in the depth of the tags,
# and in the attributes of one tag, of which each counts as a word.
MOST_TAGS = 6000
MOST_WORDS = 15_000

_BLOCK = re.compile("br|p|div|tr|li|pre|blockquote|h[1-6r]|table|section|article|header|footer")
_SKIPPED = {"style", "script", "title", "x-s", "x-strike", "del", "q"}
_QUOTING = re.compile(r"quote|type=cite|border-left ?: ?[1-9]")
_FORMATTING_TAG = re.compile(
    r"(</?)(?=(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>])", re.IGNORECASE
)


def from_html(markup: str) -> str:
    """Return the text of an HTML mail, with > before each quoted line.

    >>> from_html("<b>Hi</b><blockquote>giveup</blockquote>bye").split()
    ['Hi', '>', 'giveup', 'bye']
    """
    body = LexborHTMLParser(_cut_to_limits(markup)).body
    pieces: list[str] = []
    has_own_text = False
    # Each entry is a node or the break that ends a block, whether it is quoted, and whether it is
    # inside <pre>. Tags can nest too deep for recursion.
    stack: list[tuple[LexborNode | str, bool, bool]] = [(body, False, False)] if body else []
    while stack:
        node, is_quoted, is_pre = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif text := node.text_content:
            has_own_text |= not (is_quoted or text.isspace())
            pieces.append(LINE_BREAK.sub(_new_line(is_quoted) if is_pre else " ", text))
        elif node.is_element_node and (tag := node.tag or "") not in _SKIPPED:
            if _BLOCK.fullmatch(tag):
                stack.append((_new_line(is_quoted), is_quoted, is_pre))
                is_quoted = is_quoted or _is_quote(node)
                pieces.append(_new_line(is_quoted))
            # A signature above all text ends nothing: some clients put the cursor below it.
            if tag == "hr" or (has_own_text and "signature" in node.attrs.sget("class").lower()):
                rule = "-----" if tag == "hr" else "--"
                pieces += [_new_line(is_quoted), rule, _new_line(is_quoted)]
            children = reversed(list(node.iter(include_text=True)))
            stack += [(child, is_quoted, is_pre or tag == "pre") for child in children]
    return re.sub(r"\n[ \t]+", "\n", "".join(pieces))


def _cut_to_limits(markup: str) -> str:
    for start, most in (("<", MOST_TAGS), (r"""[\s/"']++""", MOST_WORDS)):
        if excess := next(islice(re.finditer(start, markup), most, None), None):
            markup = markup[: excess.start()]
    # HTML copies every unclosed <b> or <font> into each later paragraph, so a few thousand tags can
    # make millions of nodes. Renamed to <x-b> and <x-font>, they are not copied.
    return _FORMATTING_TAG.sub(r"\1x-", markup)


def _is_quote(node: LexborNode) -> bool:
    if node.tag != "div":
        return node.tag == "blockquote"
    attributes = " ".join(f"{name}={value}" for name, value in node.attributes.items())
    # A quoting div around a blockquote is no quote itself: people type their answer in it.
    return bool(_QUOTING.search(attributes.lower())) and node.css_first("blockquote") is None


def _new_line(is_quoted: bool) -> str:
    return "\n> " if is_quoted else "\n"
