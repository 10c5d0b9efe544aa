"""The lines that connect a table to a mail server and to cron."""

import os
import shlex
import stat
import sys
from pathlib import Path

from smartermind.host.plan import group_name, user_name
from smartermind.mail.office import Office


def recipes(office: Office, table: Path) -> dict[str, list[str]]:
    program = [sys.executable, "-P", "-m", "smartermind", "--db", str(table)]
    shell = shlex.join(program)
    # Postfix runs no shell; braces keep a word with spaces whole.
    argv = " ".join(f"{{ {word} }}" if " " in word else word for word in program)
    service = (
        "smartermind/unix=smartermind unix - n n - - pipe "
        f"flags=RO user={_mail_user(table.stat())} argv={argv} mail receive"
    )

    def prepend(setting: str, value: str) -> str:
        entry = f"inline:{{{office.address}={value}}}"
        return f'postconf -e "{setting}={entry} $(postconf -h {setting})"'

    cron = shell.replace("%", r"\%")
    return {
        "postfix": [
            f"postconf -M {shlex.quote(service)}",
            "postconf -e recipient_delimiter=+ smartermind_destination_recipient_limit=1",
            prepend("virtual_alias_maps", office.address),
            prepend("transport_maps", "smartermind"),
            "postfix reload",
        ],
        "forward": [f'"|{shell} mail receive"'],
        "fetchmail": [f'mda "{shell} mail receive"'],
        "cron": [f"*/5 * * * * {cron} tick >/dev/null && {cron} mail send >/dev/null"],
    }


def _mail_user(file: os.stat_result) -> str:
    """Postfix gives a command one group and never root, so the file's own must do."""
    user = user_name(file.st_uid) if file.st_uid else "nobody"
    by_group = file.st_gid and file.st_mode & stat.S_IWGRP
    return f"{user}:{group_name(file.st_gid)}" if by_group else user


def warning(table: Path) -> str:
    file = table.stat()
    if file.st_uid or file.st_mode & stat.S_IWGRP:
        return ""
    return 'Only root can use this file, and Postfix runs nothing as root: see "admin init --help".'
