"""Writes the man page from the program's own help and rules. `make docs` runs it."""

import inspect
import re
from pathlib import Path

from docs.make_commands import SHARED, contexts
from smartermind.cli.app import build
from smartermind.host import paths
from smartermind.render.coach.primer import primer
from smartermind.render.style import Style

PAGE = Path(__file__).with_name("smartermind.6")
WIDTH = 71  # what is left of the 78 columns that man fills, after its indent
EXITS = {
    "0": "Done, even if the move lost.",
    "1": "A bot failed arena --max-mean.",
    "2": "The command is malformed. Like 3 and 4, this costs no move.",
    "3": "There is no such match or league.",
    "4": "It is against the rules, or not allowed here.",
    "5": "The file cannot be used.",
    "70": "A bug.",
    "75": "Try again: the file is locked, or a mail server cannot be used.",
    "130": "It was interrupted, and may have taken effect.",
}
ENVIRONMENT = {
    "SMARTERMIND_DB": "The file to use, as with --db.",
    "SMARTERMIND_PLAYER": "Who is playing, as with --as. By default it is your login name.",
    "SMARTERMIND_COMMAND": "What suggested commands begin with, for a wrapper in a chat.",
    "SMARTERMIND_MAIL_VIA": "How mail leaves, as with --via.",
    "SMARTERMIND_SMTP_PASSWORD_FILE": "A file with the mail password.",
    "SMARTERMIND_SMTP_PASSWORD": "The password itself.",
    "SMARTERMIND_IMAP_PASSWORD_FILE, SMARTERMIND_IMAP_PASSWORD": "The same, for IMAP.",
    "SSL_CERT_FILE": "A private authority for the mail servers' certificates.",
    "NO_COLOR": "Turns color off.",
    "TZ": "Your time zone, for times in text and for the date of the daily code.",
    "XDG_DATA_HOME": "Where your personal file is kept, in place of ~/.local/share.",
}
FILES = {
    paths.TABLE: "The machine's table. If there is one, every command uses it by default.",
    "~/.local/share/smartermind/smartermind.db": "Otherwise, your personal file.",
    paths.HOME: "The referee's launchers, and the players' ssh keys.",
    paths.SUDOERS: "The rule that lets players reach the referee.",
}


def escaped(text):
    """Roff would turn dashes and quotes into ones that a shell does not take."""
    for plain, roff in {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti"}.items():
        text = text.replace(plain, roff)
    return "\n".join(rf"\&{line}" if line.startswith(".") else line for line in text.splitlines())


def as_typed(text):
    """If any line is too long, each remark goes under its command."""
    if max(map(len, text.splitlines())) > WIDTH:
        text = re.sub(r"(?<=\S)  +", "\n    ", text)
    return f".PP\n.nf\n{escaped(text)}\n.fi"


def paragraphs(command):
    for text in inspect.cleandoc(command.help).split("\n\n"):
        yield as_typed(text[2:]) if text.startswith("\b\n") else f".PP\n{escaped(text)}"


def terms(pairs):
    for term, meaning in pairs:
        yield f".TP\n\\fB{escaped(term)}\\fR\n{escaped(meaning)}"


def parameters(ctx):
    records = (param.get_help_record(ctx) for param in ctx.command.get_params(ctx))
    return [record for record in records if record]


def usage(ctx):
    return escaped(" ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)]))


def parts():
    root, *commands = contexts(build())
    yield '.\\" Generated from the code by "make docs".'
    yield '.TH SMARTERMIND 6 "" SmarterMind Games\n.nh\n.ad l'
    yield ".SH NAME\nsmartermind \\- a two-player Mastermind race for the shell, cron and email"
    yield f".SH SYNOPSIS\n{usage(root)}\n.SH DESCRIPTION"
    yield from paragraphs(root.command)
    yield ".SH RULES"
    yield as_typed(primer(Style(width=WIDTH)))
    yield f".SH OPTIONS\n{escaped(SHARED)}"
    yield from terms(parameters(root))
    yield ".SH COMMANDS"
    for ctx in commands:
        yield f".SS {usage(ctx)}"
        yield from paragraphs(ctx.command)
        yield from terms(parameters(ctx))
    yield ".SH EXIT STATUS"
    yield from terms(EXITS.items())
    yield ".SH ENVIRONMENT"
    yield from terms(ENVIRONMENT.items())
    yield ".SH FILES"
    yield from terms(FILES.items())
    yield ".SH SEE ALSO\nThe whole manual is in the docs folder of the source."


def page():
    return "\n".join(parts()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
