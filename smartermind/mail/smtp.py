"""Sending by SMTP: with TLS wherever it is offered, and never a password without it."""

import os
import smtplib
import ssl
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from smartermind.errors import Refusal, Why
from smartermind.mail.delivery import TIMEOUT, Deferred, Rejected

_LOGIN_NEEDED = 530


class Server:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.implicit_tls = parts.scheme == "smtps"
            self.host = (parts.hostname or "").encode("idna").decode()
            self.port = parts.port or (465 if self.implicit_tls else 25)
            if not self.host or parts.password is not None:
                raise ValueError
        except ValueError:
            raise Refusal(
                Why.USAGE,
                "Write the server as smtp://[USER@]HOST:PORT, and put a password in "
                "SMARTERMIND_SMTP_PASSWORD or in the file SMARTERMIND_SMTP_PASSWORD_FILE.",
            ) from None
        self.user = unquote(parts.username or "")

    def send(self, sender: str, recipient: str, message: bytes) -> None:
        try:
            with closing(self._connect(sender.partition("@")[2])) as smtp:
                self._secure(smtp)
                smtp.sendmail(sender, [recipient], message.replace(b"\n", b"\r\n"))
                with suppress(OSError):  # the server has the message, however it says goodbye
                    smtp.quit()
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(error.recipients[recipient][0]) from None
        except smtplib.SMTPDataError as error:
            raise _refusal(error.smtp_code) from None
        except smtplib.SMTPResponseException as error:
            raise OSError(f"the server answered {error.smtp_code}") from None

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    def _connect(self, name: str) -> smtplib.SMTP:
        if self.implicit_tls:
            return smtplib.SMTP_SSL(self.host, self.port, name, timeout=TIMEOUT, context=self._tls)
        return smtplib.SMTP(self.host, self.port, name, timeout=TIMEOUT)

    def _secure(self, smtp: smtplib.SMTP) -> None:
        smtp.ehlo_or_helo_if_needed()
        if not self.implicit_tls and smtp.has_extn("starttls"):
            smtp.starttls(context=self._tls)
        if self.user:
            if not isinstance(smtp.sock, ssl.SSLSocket):
                raise OSError("the server offers no TLS, so the password was not sent")
            try:
                smtp.login(self.user, _password())
            except UnicodeError:
                raise OSError("the user and the password must be ASCII") from None


def _refusal(code: int) -> Exception:
    permanent = code >= 500 and code != _LOGIN_NEEDED
    return Rejected() if permanent else Deferred(f"the server answered {code}")


def _password() -> str:
    if file := os.environ.get("SMARTERMIND_SMTP_PASSWORD_FILE"):
        return Path(file).read_text("utf-8-sig").rstrip("\r\n")
    if password := os.environ.get("SMARTERMIND_SMTP_PASSWORD"):
        return password
    raise OSError("set SMARTERMIND_SMTP_PASSWORD or SMARTERMIND_SMTP_PASSWORD_FILE")
