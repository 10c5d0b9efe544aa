"""Reading a mailbox over IMAP (RFC 9051), without changing anything in it."""

import base64
import imaplib
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from smartermind.mail.servers import login
from smartermind.mail.servers.delivery import TIMEOUT
from smartermind.mail.servers.login import Place


class Mailbox:
    """Messages go by their UIDs, which only grow, and hold for as long as `validity` does."""

    def __init__(self, imap: imaplib.IMAP4, folder: str) -> None:
        self._imap = imap
        _checked(imap.select(_quoted(_encoded(folder or "INBOX")), readonly=True))
        validity = imap.response("UIDVALIDITY")[1][0]
        if not validity:
            raise OSError("the server gives its messages no lasting numbers")
        self.validity = int(validity)

    def after(self, uid: int, only_unread: bool = False) -> list[int]:
        criteria = ["UID", f"{uid + 1}:*", *["UNSEEN"] * only_unread]
        found = b" ".join(filter(None, _checked(self._imap.uid("SEARCH", *criteria))))
        # A range that ends in * always includes the last message, however low its UID.
        return sorted(number for number in map(int, found.split()) if number > uid)

    def arrived_after(self, moment: int) -> list[int]:
        """The UIDs of the messages that the server dates after this time."""
        lines = _checked(self._imap.uid("FETCH", "1:*", "(INTERNALDATE)")) if self.after(0) else []
        return [
            int(uid[1])
            for line in lines
            if (uid := re.search(rb"UID (\d+)", line))
            and (date := imaplib.Internaldate2tuple(line))
            and time.mktime(date) > moment
        ]

    def message(self, uid: int, most: int) -> bytes | None:
        """Its first `most` bytes, or None if it has been deleted. PEEK leaves it unread."""
        answer = _checked(self._imap.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{most}>)"))
        return next((part[1] for part in answer if isinstance(part, tuple)), None)


@contextmanager
def open_mailbox(place: Place) -> Iterator[Mailbox]:
    """Every way in which the server can fail is an OSError."""
    password, tls = login.password("imap", "smtp"), ssl.create_default_context()
    try:
        if place.implicit_tls:
            imap: imaplib.IMAP4 = imaplib.IMAP4_SSL(
                place.host, place.port, ssl_context=tls, timeout=TIMEOUT
            )
        else:
            imap = imaplib.IMAP4(place.host, place.port, TIMEOUT)
        try:
            if not place.implicit_tls:
                imap.starttls(tls)  # it fails if the server offers none
            _log_in(imap, place.user, password)
            yield Mailbox(imap, place.folder)
            with suppress(OSError, imaplib.IMAP4.error):
                imap.logout()
        finally:
            with suppress(OSError):
                imap.shutdown()
    except imaplib.IMAP4.error as error:
        raise OSError(str(error).replace(password, "...")) from None


def _log_in(imap: imaplib.IMAP4, user: str, password: str) -> None:
    try:
        if (user + password).isascii():
            imap.login(_quoted(user), password)
        else:
            imap.authenticate("PLAIN", lambda _: f"\0{user}\0{password}".encode(errors="replace"))
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error:
        raise OSError("it refused the user or the password; it may want an app password") from None


def _checked(response: tuple[str, list[Any]]) -> list[Any]:
    status, data = response
    if status != "OK":
        raise OSError(f"it answered {status} {bytes(data[-1] or b'').decode(errors='replace')}")
    return data


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _encoded(folder: str) -> str:
    """A folder's name in IMAP's own UTF-7.

    >>> _encoded("Spiele & Rätsel")
    'Spiele &- R&AOQ-tsel'
    """

    def encode(run: re.Match[str]) -> str:
        return f"&{base64.b64encode(run[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub("[^ -~]+", encode, folder.replace("&", "&-"))
