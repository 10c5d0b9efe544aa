"""The ways that mail leaves: sendmail, SMTP or a Maildir."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

from smartermind.errors import Refusal, Why, printable
from smartermind.mail.delivery import TIMEOUT, Deferred, Rejected, Transport


def read_via(via: str) -> Transport:
    kind, _, rest = via.partition(":")
    if kind == "sendmail":
        return partial(_sendmail, rest or "sendmail")
    if kind == "maildir" and rest:
        return partial(_maildir, Path(os.path.expanduser(rest)))
    if kind in ("smtp", "smtps"):
        from smartermind.mail.smtp import Server

        return Server(via).send
    raise Refusal(
        Why.USAGE,
        "--via takes sendmail, sendmail:PROGRAM, smtp://HOST:PORT, smtps://HOST:PORT "
        "or maildir:FOLDER.",
    )


def _sendmail(program: str, sender: str, recipient: str, message: bytes) -> None:
    # Neither cron nor a mail server has sendmail's folder on its PATH.
    found = shutil.which(program, path=f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/usr/lib")
    if not found:
        raise OSError(f"{printable(program)} is not installed")
    try:
        status = subprocess.run(
            [found, "-i", "-f", sender, "--", recipient],
            input=message,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT,
        ).returncode
    except subprocess.TimeoutExpired:
        raise OSError(f"{printable(program)} did not finish") from None
    if status in (65, 67, 68):  # sysexits.h: bad data, no such user, no such host
        raise Rejected
    if status:
        raise Deferred(f"{printable(program)} exited with {status}")


def _maildir(folder: Path, sender: str, recipient: str, message: bytes) -> None:
    from mailbox import Maildir

    for part in ("tmp", "new", "cur"):
        (folder / part).mkdir(0o700, parents=True, exist_ok=True)
    Maildir(folder).add(message)
