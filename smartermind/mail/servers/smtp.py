"""Sending by SMTP: with TLS wherever it is offered, and never a password without it."""

import ipaddress
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from smartermind.mail.servers import login
from smartermind.mail.servers.delivery import FINAL_TIMEOUT, TIMEOUT, refusal
from smartermind.mail.servers.failures import (
    CHECK_THE_LOGIN,
    CHECK_THE_PORT,
    TRY_LATER,
    Failure,
    hide,
)


class Server:
    """An SMTP server. One connection serves a whole run, since providers limit logins."""

    def __init__(self, url: str) -> None:
        self.url = login.read_url(url, "smtp")
        self._smtp: smtplib.SMTP | None = None
        self._password = ""
        self._has_refused_sender = False

    def send(self, sender: str, recipient: str, message: bytes) -> None:
        smtp = self._begin(sender)
        with self._step("Sending through", TRY_LATER):
            code, text = smtp.rcpt(recipient)
            if code not in (250, 251):
                raise refusal(code, self._safe_text(text), is_of_recipient=True)
            _set_timeout(smtp, FINAL_TIMEOUT)  # giving up sooner could send the message twice
            try:
                code, text = smtp.data(message.replace(b"\n", b"\r\n"))
            except smtplib.SMTPDataError as error:  # the refusal of the DATA command itself
                raise refusal(error.smtp_code, self._safe_text(error.smtp_error)) from None
            finally:
                _set_timeout(smtp, TIMEOUT)
        if code != 250:
            raise refusal(code, self._safe_text(text))

    def close(self) -> None:
        if smtp := self._smtp:
            self._smtp = None
            with suppress(OSError):  # the server has the mail, however it says goodbye
                smtp.quit()
            smtp.close()

    def _begin(self, sender: str) -> smtplib.SMTP:
        """Send MAIL FROM and return the connection, opening a new one if the last is unusable."""
        if self._smtp:
            with suppress(OSError):
                if self._smtp.rset()[0] == 250:
                    code, text = self._smtp.mail(sender)
                    if code == 250:
                        return self._smtp
                    if self._has_refused_sender:  # Logging in again would not help.
                        raise refusal(code, self._safe_text(text))
            self.close()
        if self.url.user:
            self._password = login.password_for(self.url, "smtp")
        with self._step("Connecting to", CHECK_THE_PORT):
            smtp = self._smtp = self._connect(sender.partition("@")[2])
            smtp.ehlo_or_helo_if_needed()
        if not self.url.implicit_tls and smtp.has_extn("starttls"):
            with self._step("Starting TLS with", TRY_LATER):
                smtp.starttls(context=self._tls)
                smtp.ehlo_or_helo_if_needed()
        if self.url.user:
            self._log_in(smtp)
        with self._step(f"Sending as {sender} through", TRY_LATER):
            code, text = smtp.mail(sender)
        self._has_refused_sender = code != 250
        if self._has_refused_sender:
            raise refusal(code, self._safe_text(text))
        return smtp

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        # A local server's certificate never names localhost, and no password is sent to it.
        if not self.url.user and _is_loopback(self.url.host):
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context

    def _connect(self, name: str) -> smtplib.SMTP:
        implicit_tls, _, host, port, _ = self.url
        if implicit_tls:
            return smtplib.SMTP_SSL(host, port, name, timeout=TIMEOUT, context=self._tls)
        return smtplib.SMTP(host, port, name, timeout=TIMEOUT)

    def _log_in(self, smtp: smtplib.SMTP) -> None:
        with self._step("Logging in to", "Use a port that has TLS, such as 587 or 465"):
            if not isinstance(smtp.sock, ssl.SSLSocket):
                raise OSError("the server offers no TLS, so the password was not sent")
        with self._step("Logging in to", CHECK_THE_LOGIN):
            if not (self.url.user + self._password).isascii():
                raise OSError("the user and the password must be ASCII")
            # Left to itself, smtplib answers a refusal by logging in again in each other way.
            offered = smtp.esmtp_features.get("auth", "").split()
            if "PLAIN" in offered:
                smtp.esmtp_features["auth"] = "PLAIN"
            smtp.login(self.url.user, self._password)

    @contextmanager
    def _step(self, doing: str, fix: str) -> Iterator[None]:
        """Turn a server's error in the block into a Failure that names the step and the fix."""
        step = f"{doing} {self.url.place}"
        try:
            yield
        except smtplib.SMTPResponseException as error:
            cause = f"the server answered {error.smtp_code} {self._safe_text(error.smtp_error)}"
            raise Failure(step, cause, TRY_LATER if 400 <= error.smtp_code < 500 else fix) from None
        except OSError as error:
            raise Failure(step, error, fix) from None

    def _safe_text(self, reply: bytes | str) -> str:
        text = reply if isinstance(reply, str) else reply.decode(errors="replace")
        return " ".join(hide(self._password, self.url.user, text).split())


def _set_timeout(smtp: smtplib.SMTP, seconds: int) -> None:
    if smtp.sock:
        smtp.sock.settimeout(seconds)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
