"""Reading the header of a message. The body is not parsed until its sender is known."""

import codecs
import hashlib
import re
from contextlib import suppress
from email import utils
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import HeaderParser
from typing import NamedTuple

LONGEST_HEAD = 200_000  # bytes of the whole header that are read
LONGEST_VALUE = 8000  # characters of one field
LONGEST_SUBJECT = 1000
MOST_VALUES = 20  # fields of one name

# With its security fixes, Python finds no address in a field that breaks the standard, as in
# "Ann [Sales] <ann@example.org>". Real mail has such fields, and From proves nothing anyway.
_LENIENT = {"strict": False} if hasattr(utils, "supports_strict_parsing") else {}

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
# The sender's own fields come first, since they are the same in every delivery.
_RECIPIENT_FIELDS = ("To", "Cc", "X-Original-To", "Delivered-To", "Envelope-To")
# Python has these codecs, but they are no charsets, and some take quadratic time.
_NOT_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")

# The signs of mail that no person wrote, besides those of RFC 3834. X-Auto-Response-Suppress and
# List-Unsubscribe are not among them, since people's own mail can carry those.
_ROBOT_ADDRESS = re.compile(
    r"(mail(er)?.?daemon|post.?master|(do.?not.?|no.?)reply|auto.?(reply|responder)|bounces?"
    r"|listserv|majordomo|owner-.*|.*-(request|bounces))([+@]|$)"
)
_ROBOT_FIELD = re.compile(
    "List-(?!Unsubscribe)[A-Z-]+|Mailing-List|X-Mailing-List|X-MLServer|X-Mailman-Version"
    "|X-Auto-?(reply|respond|responder|generated)(-From)?|X-Mail-Autoreply|X-Vacation[A-Z-]*"
    "|X-FC-MachineGenerated|X-Failed-Recipients|X-Cron-Env",
    re.IGNORECASE,
)
_ROBOT_KEYWORDS = {
    ("Precedence", "X-Precedence", "Preference"): ("bulk", "junk", "list", "auto_reply"),
    ("X-Apple-Action",): ("vacation",),
    ("Delivered-To",): ("autoresponder",),
    ("Content-Type",): ("multipart/report",),
}
_ROBOT_SUBJECT = re.compile(
    r"(auto(matic|mated)?[ -]?(reply|response)|undeliverable|automatische antwort|abwesen"
    r"|réponse automatique|respuesta automática|risposta automatica)[^:]{0,12}:"
    r"|out of (the )?office|(auto|read):",
    re.IGNORECASE,
)
_REPORT = re.compile(
    rb"(?im)^(From:.{0,200}(mail(er)?.?daemon|post.?master)|X-Failed-Recipients:)|delivery-status"
)
# A report may also be of a delay, so it is a bounce only with one of these signs. A number like 550
# counts only where a server's answer begins, since a match can have it too.
_HAS_FAILED = re.compile(
    rb"(?im)^Action: *failed|^X-Failed-Recipients:|[ #]5\.[0-7]\.\d{1,3}(?![.\d])"
    rb"|(^|[:;<>('\"])[ \t]{0,20}55\d[ -]"
)


class MessageHeader(NamedTuple):
    sender: str
    is_robot: bool
    recipients: list[str]
    subject: str
    thread: str
    """The References field for an answer to this message (RFC 5322, 3.6.4)."""
    identity: str
    """A text that is the same for every delivery of one message, to recognize duplicates."""


def read(raw: bytes) -> MessageHeader | None:
    """Parse a message's header. Return None unless it names exactly one sender."""
    head = re.split(rb"\A\r?\n|\n\r?\n", raw[:LONGEST_HEAD], maxsplit=1)[0]
    fields = HeaderParser().parsestr(head.decode(errors="replace"))
    senders = _senders(fields)
    if len(senders) != 1:
        return None
    sender, subject = senders.pop(), _subject(fields)

    def ids(name: str) -> list[str]:
        return _MESSAGE_ID.findall(_first_value(fields, name))

    own_id = ids("Message-ID")[:1]
    parents = ids("References") or ids("In-Reply-To")[:1]
    # Servers add fields on the way, so a message with no id is known by these two and its body.
    unchanging = [_first_value(fields, "Date"), _first_value(fields, "In-Reply-To")]
    return MessageHeader(
        sender,
        _is_robot(fields, sender, subject),
        [address for name in _RECIPIENT_FIELDS for address in _addresses(fields, name)],
        subject,
        " ".join(parents[:1] + parents[1:][-8:] + own_id) if own_id else "",
        _first_value(fields, "Message-ID") or f"{unchanging}{digest(raw[len(head) :])}",
    )


def bounced_addresses(raw: bytes) -> list[str]:
    """Return the Reply-To addresses that a bounce quotes, or none if the message is no bounce."""
    head, *rest = re.split(rb"\n\r?\n", raw[:LONGEST_HEAD], maxsplit=1)
    body = b"".join(rest)
    if not (_REPORT.search(head) and _HAS_FAILED.search(head + b"\n" + body)):
        return []
    quoted = re.findall(rb"(?im)^[> ]{0,9}Reply-To: *<?([!-;=?-~]{1,300})", body)
    return [address.decode().lower() for address in quoted]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def decode(data: bytes, charset: str | None) -> str:
    """Decode text, as UTF-8 if its charset is missing or unknown."""
    with suppress(LookupError, ValueError, RuntimeError):  # iso-2022-jp-2 can raise the last
        if charset and codecs.lookup(charset).name not in _NOT_CHARSETS:
            return data.decode(charset, "replace")
    return data.decode(errors="replace")


def _all_values(fields: Message, name: str) -> list[str]:
    values = fields.get_all(name, [])[:MOST_VALUES]
    return [" ".join(value[:LONGEST_VALUE].split()) for value in values]


def _first_value(fields: Message, name: str) -> str:
    return next(iter(_all_values(fields, name)), "")


def _senders(fields: Message) -> set[str]:
    """Return the From addresses, keeping only those in angle brackets if there are any."""
    found, written = set(_addresses(fields, "From")), " ".join(_all_values(fields, "From")).lower()
    return found.intersection(re.findall("<([^<>]*)>", written)) or found


def _addresses(fields: Message, name: str) -> list[str]:
    found = []
    for value in _all_values(fields, name):
        with suppress(RecursionError):  # comments or groups that nest hundreds deep
            found += utils.getaddresses([value], **_LENIENT)
    return [address.lower() for _, address in found if "@" in address]


def _subject(fields: Message) -> str:
    try:
        pieces = decode_header(_first_value(fields, "Subject")[:LONGEST_SUBJECT])
    except HeaderParseError:
        return ""
    return "".join(
        text if isinstance(text, str) else decode(text, charset) for text, charset in pieces
    )


def _is_robot(fields: Message, sender: str, subject: str) -> bool:
    def keyword(name: str) -> str:
        """Return a field's value in lower case, up to any comment or parameter."""
        return re.split("[;(]", _first_value(fields, name))[0].strip().lower()

    envelope = (fields.get_unixfrom() or "").split()[1:2]  # a pipe puts "From SENDER DATE" first
    paths = [sender, *envelope, *_all_values(fields, "Return-Path")]
    origins = [path.strip("<> ").lower() for path in paths]
    return (
        any(not origin or _ROBOT_ADDRESS.match(origin) for origin in origins)
        or keyword("Auto-Submitted") not in ("", "no")
        or any(map(_ROBOT_FIELD.fullmatch, fields.keys()))
        or any(keyword(name) in signs for names, signs in _ROBOT_KEYWORDS.items() for name in names)
        or bool(_ROBOT_SUBJECT.match(subject))
    )
