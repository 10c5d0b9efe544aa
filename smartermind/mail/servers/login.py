"""Reading a mail server's URL, and finding the password for it."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from smartermind.errors import Refusal, Why, printable
from smartermind.mail.servers.failures import Failure

_PORTS = {"smtp": 25, "smtps": 465, "imap": 143, "imaps": 993}


class ServerUrl(NamedTuple):
    implicit_tls: bool
    user: str
    host: str
    port: int
    folder: str

    @property
    def place(self) -> str:
        host = printable(self.host)
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"

    @property
    def mailbox(self) -> str:
        """The key USER@HOST/FOLDER, under which the file records how far this mailbox is read."""
        return f"{self.user}@{self.host}/{self.folder or 'INBOX'}"


def read_url(url: str, protocol: str) -> ServerUrl:
    """Parse a URL of `protocol`, "smtp" or "imap". Refuse a bad one, or one with a password."""
    try:
        parts = urlsplit(url)
        host, user = (parts.hostname or "").encode("idna").decode(), unquote(parts.username or "")
        folder = unquote(parts.path).strip("/")
        is_complete = host and (user or protocol == "smtp") and (user + folder).isprintable()
        if parts.scheme in (protocol, f"{protocol}s") and is_complete and parts.password is None:
            port = parts.port or _PORTS[parts.scheme]
            return ServerUrl(parts.scheme != protocol, user, host, port, folder)
    except ValueError:
        pass
    form = "smtp://[USER@]HOST:PORT" if protocol == "smtp" else "imaps://USER@HOST[:PORT][/FOLDER]"
    variable = _variable_name(protocol)
    raise Refusal(
        Why.USAGE,
        f"Write the server as {form}, and put a password in {variable} or in the file "
        f"{variable}_FILE.",
    )


def password_for(url: ServerUrl, *protocols: str) -> str:
    try:
        return password(*protocols)
    except OSError as error:
        variables = " or ".join(f"{_variable_name(each)}_FILE" for each in reversed(protocols))
        fix = f"Put the password alone in a file, and name it in {variables}"
        raise Failure(f"Logging in to {url.place}", error, fix) from None


def password(*protocols: str) -> str:
    """Return the first password set for `protocols`, in a variable or a file, or raise OSError."""
    for variable in map(_variable_name, protocols):
        if file := os.environ.get(f"{variable}_FILE"):
            return _require_one_line(_read_file(file), f"the password file {printable(file)}")
        if text := os.environ.get(variable):
            return _require_one_line(text, variable)
    raise OSError("there is no password")


def _variable_name(protocol: str) -> str:
    return f"SMARTERMIND_{protocol.upper()}_PASSWORD"


def _read_file(file: str) -> str:
    try:
        with Path(os.path.expanduser(file)).open("rb") as source:
            data = source.read(10_000)
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise OSError(f"the password file {printable(file)} cannot be read: {cause}") from None


def _require_one_line(text: str, source: str) -> str:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        raise OSError(f"{source} {'has more than one line' if lines else 'is empty'}")
    return lines[0]
