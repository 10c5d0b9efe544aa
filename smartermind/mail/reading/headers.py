"""The header of a message or of a part (RFC 5322), read leniently."""

import binascii
import codecs
import re

LONGEST_VALUE = 8000
MOST_VALUES = 20  # of one name

_BLANK_LINE = re.compile(rb"\A\r?\n|\n\r?\n")
_PARAMETER = re.compile(r';\s*+([\w*-]++)\s*+=\s*+(?:"([^"]*+)|([^\s;]*+))')
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_ENCODED_WORD = re.compile(r"=\?([\w-]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?", re.IGNORECASE)
_NO_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")  # and some are slow


class Headers:
    def __init__(self, head: bytes) -> None:
        self._text = "\n" + re.sub(r"\r?\n[ \t]", " ", head.decode(errors="replace"))

    def all(self, name: str) -> list[str]:
        """The values of every header whose name matches this pattern, each on one line."""
        found = re.findall(rf"\n(?:{name})[ \t]*+:(.*)", self._text, re.IGNORECASE)
        return [" ".join(value[:LONGEST_VALUE].split()) for value in found[:MOST_VALUES]]

    def get(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def keyword(self, name: str) -> str:
        """The value in lower case, without its comments and parameters."""
        return _without_comments(self.get(name).partition(";")[0]).strip().lower()

    def parameters(self, name: str) -> dict[str, str]:
        found = _PARAMETER.findall(self.get(name))
        return {key.lower().partition("*")[0]: quoted or bare for key, quoted, bare in found}

    def addresses(self, name: str) -> list[str]:
        """In lower case. A display name is never taken for one, even if it looks like one.

        >>> Headers(b'To: Ann (Sales, EMEA) <A@x>, "b@x" <c@x>, Dee, Di <d@x>, e@x').addresses("To")
        ['a@x', 'c@x', 'd@x', 'e@x']
        """
        found = []
        for value in self.all(name):
            bare = _without_comments(_QUOTED.sub(" ", value))
            for entry in re.split("[,;]", bare.lower()):
                words = re.findall("<([^<>]*)>", entry) or entry.replace(":", " ").split()
                found += [word.strip() for word in words if "@" in word]
        return found

    def text(self, name: str) -> str:
        """A value for people to read, with its encoded words decoded (RFC 2047)."""

        def decode_word(word: re.Match[str]) -> str:
            data = word[3].encode()
            is_base64 = word[2] in "bB"
            return decode(from_base64(data) if is_base64 else binascii.a2b_qp(data, True), word[1])

        return _ENCODED_WORD.sub(decode_word, self.get(name)[:1000])


def split_head(data: bytes) -> tuple[bytes, int]:
    """The header, and where the body starts."""
    blank = _BLANK_LINE.search(data)
    return (data[: blank.start()], blank.end()) if blank else (data, len(data))


def from_base64(data: bytes) -> bytes:
    digits = re.sub(rb"[^A-Za-z0-9+/]+", b"", data)
    return binascii.a2b_base64(digits[: -1 if len(digits) % 4 == 1 else None] + b"==")


def decode(data: bytes, charset: str | None) -> str:
    """A charset that is wrong or unknown need not lose a command, since most are ASCII."""
    for name in (charset or "utf-8", "utf-8"):
        try:
            if (codec := codecs.lookup(name[:40]).name) not in _NO_CHARSETS:
                return data.decode(codec, "replace" if "16" in codec else "strict")
        except UnicodeDecodeError as error:
            if error.start >= len(data) - 3 and codec == "utf-8" and len(data) > LONGEST_VALUE:
                return data.decode(errors="replace")  # a long text, cut off inside a letter
        except Exception:  # codecs raise all kinds, even RuntimeError
            continue
    return data.decode("cp1252", "replace")


def _without_comments(value: str) -> str:
    for _ in range(3):  # comments may nest
        value = re.sub(r"\([^()]*+\)", " ", value)
    return value
