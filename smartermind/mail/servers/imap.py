"""Reading a mailbox over IMAP, without changing anything in it."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from smartermind.errors import printable
from smartermind.mail.servers import login
from smartermind.mail.servers.delivery import TIMEOUT
from smartermind.mail.servers.failures import (
    CHECK_THE_LOGIN,
    CHECK_THE_PORT,
    TRY_LATER,
    Failure,
    hide,
)
from smartermind.mail.servers.login import ServerUrl

UIDS_PER_COMMAND = 500  # servers limit the length of a command
UIDS_PER_SEARCH = 50_000  # the answer is one line, and imaplib reads at most 1 MB of it

_SERVER_ERRORS = (IMAPClientError, ValueError)  # the second is an answer that cannot be parsed
_NOT_DELIVERED_TO = {b"\\noselect", b"\\sent", b"\\all"}


class Withheld(Exception):
    """The server will not hand over this message now. Others may still be fetched."""


class Mailbox:
    """A read-only connection to one IMAP folder. Any fault of the server raises Failure.

    Messages are known by UIDs, which only grow. When `validity` changes, so do the UIDs.
    """

    def __init__(self, url: ServerUrl) -> None:
        self.url, self.folder = url, url.folder or "INBOX"
        self._password = login.password_for(url, "imap", "smtp")
        self._connect()
        try:
            self._open_folder()
        except Failure:
            self.close()
            raise

    def close(self) -> None:
        with suppress(OSError, IMAPClientError):
            self._imap.logout()
        with suppress(OSError):
            self._imap.shutdown()

    def uids_after(self, uid: int, only_unread: bool = False) -> list[int]:
        starts = [uid + 1]
        if self._size > UIDS_PER_SEARCH:
            starts += range(uid + 1 + UIDS_PER_SEARCH, self.newest + 1, UIDS_PER_SEARCH)
        ends = [*(str(start - 1) for start in starts[1:]), "*"]
        found: set[int] = set()
        for start, end in zip(starts, ends, strict=True):
            found.update(self._search("UID", f"{start}:{end}", "UNSEEN" if only_unread else "ALL"))
        # A range that ends in * always includes the last message, however low its UID.
        return sorted(number for number in found if number > uid)

    def has_message(self, uid: int) -> bool:
        return uid in self._search("UID", f"{uid}:{uid}")

    def arrivals(self, uids: list[int]) -> Iterator[tuple[int, int]]:
        """Yield the UID and the arrival time of each of these messages that has such a time."""
        for start in range(0, len(uids), UIDS_PER_COMMAND):
            with self._step("Reading dates from", TRY_LATER):
                batch = self._imap.fetch(uids[start : start + UIDS_PER_COMMAND], ["INTERNALDATE"])
            for uid, data in batch.items():
                if date := data.get(b"INTERNALDATE"):
                    yield uid, int(date.timestamp())

    def message(self, uid: int, most: int) -> tuple[bytes, int | None]:
        """Return a message's first `most` bytes and any arrival time, or raise Withheld."""
        try:
            data = self._imap.fetch([uid], ["INTERNALDATE", f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
        except (OSError, *_SERVER_ERRORS) as error:
            if isinstance(error, OSError | IMAPClientAbortError):  # The connection is lost.
                self._reconnect()  # This message may break it every time, so go on to the next.
            raise Withheld(printable(self._words(error), 200)) from None
        raw = next((value for name, value in data.items() if name.startswith(b"BODY[]")), None)
        if not raw or not isinstance(raw, bytes):
            raise Withheld("the server sent nothing")
        date = data.get(b"INTERNALDATE")
        return raw, int(date.timestamp()) if date else None

    def has_mail_with_subject(self, subject: str) -> bool:
        self._open_folder()  # again, to see what has arrived since
        return bool(self._search("SUBJECT", subject))

    def folder_that_holds(self, subject: str) -> str | None:
        """Find a folder, not Sent or All, with a mail on `subject`, or None. It deselects ours."""
        self._reconnect()  # Dovecot may not list a folder that was made since we logged in
        with self._step("Listing the folders of", TRY_LATER):
            for flags, _, folder in self._imap.list_folders():
                if _NOT_DELIVERED_TO.isdisjoint(flag.lower() for flag in flags):
                    with suppress(*_SERVER_ERRORS):  # a folder that cannot be opened
                        self._imap.select_folder(folder, readonly=True)
                        if self._imap.search(["SUBJECT", subject]):
                            return str(folder)
        return None

    def _connect(self) -> None:
        implicit_tls, user, host, port, _ = self.url
        tls = ssl.create_default_context()
        with self._step("Connecting to", CHECK_THE_PORT):
            self._imap = IMAPClient(host, port, ssl=implicit_tls, ssl_context=tls, timeout=TIMEOUT)
        self._imap.normalise_times = False  # so that dates keep their time zones
        # Every server knows LOGIN, but it carries only ASCII, and the user is sent without quotes.
        fits_login = (user + self._password).isascii() and not re.search(r'[ "\\(){%*]', user)
        try:
            if not implicit_tls:
                with self._step("Starting TLS with", CHECK_THE_PORT):
                    self._imap.starttls(tls)  # it fails if the server offers none
            with self._step("Logging in to", f"{CHECK_THE_LOGIN}. IMAP may need switching on"):
                (self._imap.login if fits_login else self._imap.plain_login)(user, self._password)
                with suppress(IMAPClientError):  # Some servers lack ID, and others insist on it.
                    self._imap.id_({"name": "SmarterMind"})
        except Failure:
            with suppress(OSError):
                self._imap.shutdown()
            raise

    def _open_folder(self) -> None:
        step = f'Opening the folder "{self.folder}" on'
        with self._step(step, "Check the folder's name, which ends the URL"):
            selected = self._imap.select_folder(self.folder, readonly=True)
        if b"UIDVALIDITY" not in selected:
            cause = "the server gives its messages no lasting numbers"
            raise Failure(f"{step} {self.url.place}", cause, "Use another mailbox")
        self.validity: int = selected[b"UIDVALIDITY"]
        self._size: int = selected.get(b"EXISTS", 0)
        self.newest: int = selected.get(b"UIDNEXT", 1) - 1
        """The highest UID that a message could have had when the folder was opened."""
        if self._size and not self.newest:  # old servers send no UIDNEXT
            self.newest = max(self._search("UID", "*"), default=0)

    def _reconnect(self) -> None:
        validity = self.validity
        with suppress(OSError):
            self._imap.shutdown()
        self._connect()
        self._open_folder()
        if self.validity != validity:
            raise Failure(f"Reading from {self.url.place}", "it renumbered its mail", TRY_LATER)

    def _search(self, *criteria: str) -> list[int]:
        with self._step("Looking for mail on", TRY_LATER):
            return list(self._imap.search(list(criteria)))

    @contextmanager
    def _step(self, doing: str, fix: str) -> Iterator[None]:
        """Turn a server's error in the block into a Failure that names the step and the fix."""
        try:
            yield
        except OSError as error:
            raise Failure(f"{doing} {self.url.place}", error, fix) from None
        except _SERVER_ERRORS as error:
            if isinstance(error.__context__, IMAPClientAbortError):  # the connection was lost
                fix = TRY_LATER
            raise Failure(f"{doing} {self.url.place}", self._words(error), fix) from None

    def _words(self, error: Exception) -> str:
        """Return an error's text without the password, and without imaplib's b'...' around it."""
        words = hide(self._password, self.url.user, str(error))
        return re.sub(r"""\bb(['"])(.*)\1""", r"\2", words)
