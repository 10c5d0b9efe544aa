"""Telling mail that no person wrote: RFC 3834, and the marks of robots that do not follow it.

X-Auto-Response-Suppress is no such mark, since people's own mail can carry it.
"""

import re

from smartermind.mail.reading.headers import Headers

_NAME = re.compile(
    r"(mail(er)?.?daemon|post.?master|(do.?not.?|no.?)reply|auto.?(reply|responder)|bounces?"
    r"|listserv|majordomo|owner-.*|.*-(request|bounces))([+@]|$)"
)
_HEADERS = (
    "List-[A-Za-z-]+|Mailing-List|X-Mailing-List|X-MLServer|X-Mailman-Version"  # lists
    "|X-Auto-?(?:reply|respond|responder|generated)(?:-From)?|X-Mail-Autoreply|X-Vacation[A-Za-z-]*"
    "|X-FC-MachineGenerated|X-Failed-Recipients|X-Cron-Env"
)
_KEYWORDS = {
    "(?:X-)?Precedence|Preference": ("bulk", "junk", "list", "auto_reply"),
    "X-Apple-Action": ("vacation",),
    "Delivered-To": ("autoresponder",),
    "Content-Type": ("multipart/report",),
}
_SUBJECT = re.compile(
    r"(auto(matic|mated)?[ -]?(reply|response)|undeliverable|automatische antwort|abwesen"
    r"|réponse automatique|respuesta automática|risposta automatica)[^:]{0,12}:"
    r"|out of (the )?office|(auto|read):",
    re.IGNORECASE,
)


def is_robot(headers: Headers, sender: str, envelope_sender: str | None) -> bool:
    paths = [envelope_sender or sender, *headers.all("Return-Path")]
    origins = [sender, *(path.strip("<> ").lower() for path in paths)]
    return (
        any(not origin or _NAME.match(origin) for origin in origins)
        or headers.keyword("Auto-Submitted") not in ("", "no")
        or bool(headers.all(_HEADERS))
        or any(headers.keyword(name) in marks for name, marks in _KEYWORDS.items())
        or bool(_SUBJECT.match(headers.text("Subject")))
    )
