"""Telling the host what failed: the step, the server, its own words, and the likely fix."""

import socket
import ssl
from base64 import b64encode

from smartermind.errors import printable

CHECK_THE_PORT = (
    "Check the host and the port: 465 and 993 go with smtps:// and imaps://, "
    "and 587, 25 and 143 with smtp:// and imap://"
)
CHECK_THE_LOGIN = (
    "Check the user and the password. Many providers want an app password, "
    "and one that allows only OAuth cannot be used"
)
TRY_LATER = "Try again later, and if it goes on, show these words to whoever runs the server"


class Failure(Exception):
    """A server cannot be used. The message is whole sentences, and safe to show."""

    def __init__(self, step: str, cause: object, fix: str) -> None:
        """Word the message as "STEP failed: CAUSE. FIX." A TLS or DNS error replaces `fix`."""
        if isinstance(cause, OSError):
            cause, fix = _cause_and_fix(cause, fix)
        super().__init__(f"{step} failed: {printable(cause, 400).rstrip('.')}. {fix}.")


def _cause_and_fix(error: OSError, fix: str) -> tuple[object, str]:
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message})",
                "Use the host name that is on the certificate, "
                "or name a private authority's file in SSL_CERT_FILE",
            )
        case ssl.SSLError(reason="WRONG_VERSION_NUMBER" | "RECORD_LAYER_FAILURE"):
            return "the server does not start with TLS on this port", CHECK_THE_PORT
        case ssl.SSLError():
            reason = (getattr(error, "reason", "") or "cut short").lower().replace("_", " ")
            return f"TLS could not be agreed ({reason})", CHECK_THE_PORT
        case socket.gaierror():
            return error.strerror, "Check the host's spelling, and that this machine is online"
        case TimeoutError():
            return "the server did not answer in time", f"{fix}. A firewall may be in the way"
    return error.strerror or error, fix


def hide(password: str, user: str, words: str) -> str:
    """Return `words` with "..." in place of the password, be it plain, quoted or in base64."""
    if not password:
        return words
    sent = [f"\0{user}\0{password}", password]
    forms = [b64encode(text.encode(errors="replace")).decode() for text in sent]
    quoted = password.replace("\\", "\\\\").replace('"', '\\"')
    for form in [*forms, quoted, password]:
        words = words.replace(form, "...").replace(repr(form)[1:-1], "...")
    return words
