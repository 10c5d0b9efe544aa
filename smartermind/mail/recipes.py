"""The configuration lines that connect a table to a mail server and to cron."""

import os
import shlex
import stat
import sys
from pathlib import Path

from smartermind.host.plan import group_name, user_name
from smartermind.service.mail.settings import MailSettings

# Postfix sends a domain in virtual_alias_domains to no transport, so mail is first given another.
_PIPE_DOMAIN = "smartermind.invalid"
_FILE_VARIABLES = (
    *("SMARTERMIND_SMTP_PASSWORD_FILE", "SMARTERMIND_IMAP_PASSWORD_FILE"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR"),
)


def recipes(
    settings: MailSettings, table: Path, via: str | None, mailbox: str | None
) -> dict[str, list[str]]:
    """Return the lines to set up "postfix", "forward", "fetchmail", "cron" and "check", by name."""
    program = [sys.executable, "-P", "-m", "smartermind", "--db", str(table)]
    files = [
        f"{name}={os.path.abspath(os.path.expanduser(file))}"
        for name in _FILE_VARIABLES
        if (file := os.environ.get(name))
    ]

    def mail(*words: str) -> list[str]:
        environment = ["/usr/bin/env", *files] if files else []
        return [*environment, *program, "mail", *words, *(["--via", via] if via else [])]

    jobs = [mail("fetch", mailbox)] if mailbox else [[*program, "tick"], mail("send")]
    cron = " && ".join(f"{shlex.join(job)} >/dev/null" for job in jobs).replace("%", r"\%")
    return {
        "postfix": _postfix_commands(settings, _mail_user(table.stat()), mail("receive")),
        "forward": [f'"|{shlex.join(mail("receive"))}"'],
        "fetchmail": [f'mda "{shlex.join(mail("receive"))}"'],
        "cron": [f"*/{2 if mailbox else 5} * * * * {cron}"],
        "check": [shlex.join(mail("check", mailbox))] if mailbox else [],
    }


def _postfix_commands(settings: MailSettings, user: str, command: list[str]) -> list[str]:
    # Postfix runs no shell; braces keep a word with spaces whole.
    argv = " ".join(f"{{ {word} }}" if " " in word else word for word in command).replace("$", "$$")
    service = f"smartermind/unix=smartermind unix - n n - - pipe flags=RO user={user} argv={argv}"
    # A pattern takes the reply addresses too, whatever recipient_delimiter is set to.
    pattern = settings.address.replace(".", "[.]").replace("@", "([+].*)?@")
    alias = shlex.quote(f"/^{pattern}$/ game@{_PIPE_DOMAIN}")
    aliases = "$(postconf -h config_directory)/smartermind.regexp"

    def prepend(setting: str, entry: str) -> str:
        return f'postconf -e "{setting}={entry} $(postconf -h {setting})"'

    return [
        f"postconf -M {shlex.quote(service)}",
        "postconf -e smartermind_destination_recipient_limit=1",
        f"(umask 022; echo {alias} >{aliases})",
        prepend("virtual_alias_maps", f"regexp:{aliases}"),
        prepend("transport_maps", f"inline:{{{_PIPE_DOMAIN}=smartermind}}"),
        "postfix reload",
    ]


def _mail_user(file: os.stat_result) -> str:
    """Return the user[:group] for Postfix to run as. It allows only one group, and never root."""
    user = user_name(file.st_uid) if file.st_uid else "nobody"
    by_group = file.st_gid and file.st_mode & stat.S_IWGRP
    return f"{user}:{group_name(file.st_gid)}" if by_group else user


def warning(table: Path) -> str:
    """Return a warning if root owns the file and its group cannot write to it, or else ""."""
    file = table.stat()
    if file.st_uid or file.st_mode & stat.S_IWGRP:
        return ""
    return 'Only root can use this file, and Postfix runs nothing as root: see "admin init --help".'
