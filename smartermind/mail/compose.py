"""A letter as a message, in plain text and in HTML with colored pegs.

Of all that a player can write, only their address and the ids of their messages reach a header,
and each is checked against a strict pattern first.
"""

import html
import re
from collections.abc import Callable
from email.charset import QP, Charset
from email.message import Message
from email.utils import formatdate

from smartermind.mail import commands
from smartermind.mail.letters import Letter, Topic
from smartermind.mail.office import Office
from smartermind.mail.text import MARKER
from smartermind.render.layout import lines, paragraphs
from smartermind.render.primer import primer
from smartermind.render.style import Style, plain, rgb
from smartermind.service.changes import clock
from smartermind.service.player import Player
from smartermind.verbs import dispatch
from smartermind.verbs.request import Request

_STYLE = Style(color=True, width=72, template='reply "{}"', prompts=False)

_COMMANDS = """\
Reply with one of these on a line of its own, above the quoted text:
  To challenge someone    new friend@example.org --code YOURCODE
  To race the computer    new computer --code random
  To take a challenge     accept --code YOURCODE
  To refuse one           decline
  To set your code later  setcode YOURCODE
  To play a move          guess PEGS
  To see the board        status
  To see your matches     list
  To end your attack      giveup
  To learn from a match   review
  To see the ratings      standings
  To end notices          stop"""

_OPTIONS = """\
A challenge takes --pegs 4 to 6, --colors 6 to 10 and --repeats, and
against the computer --level easy, normal or hard. A reply is about the
match of the mail that it answers. Keep these mails to yourself: each
holds the address that lets you play, and may show your own code."""

_KEY = """\
Write pegs by their colors' names or initials. Black counts the pegs in
the right place, and white the right colors in a wrong place."""

_HELP = 'For the rules and commands reply "help".'
_STOP = 'To end notices reply "stop".'


def compose(player: Player, office: Office, letter: Letter, word: str, token: str) -> bytes:
    message = Message()
    subject = f"SmarterMind match {letter.match}" if letter.match else "SmarterMind"
    headers = {
        "From": f"SmarterMind <{office.address}>",
        "To": letter.address,
        "Reply-To": office.reply_address(token),
        "Subject": subject if letter.is_notice else f"Re: {subject}",
        "Date": formatdate(clock(), usegmt=True).replace("GMT", "+0000"),
        "Message-ID": f"<{word}@{office.domain}>",
        "In-Reply-To": letter.thread.rpartition(" ")[2],
        "References": letter.thread,
        "Auto-Submitted": "auto-generated" if letter.is_notice else "auto-replied",
        "X-Auto-Response-Suppress": "All",
        "MIME-Version": "1.0",
        "Content-Type": f'multipart/alternative; boundary="=_{word}"',
    }
    for name, value in headers.items():
        if value:
            message[name] = value
    text, colored = _bodies(player, letter)
    message.attach(_part("plain", text))
    message.attach(_part("html", _as_html(colored)))
    # Folding at the usual 78 would break a long message id.
    return message.as_bytes(policy=message.policy.clone(max_line_length=998))


def _bodies(player: Player, letter: Letter) -> list[str]:
    draw = _topic(player, letter)
    note = lines(*map(_STYLE.wrap, letter.note.splitlines()))
    footer = f"{_HELP} {_STOP}" if letter.is_notice else _HELP
    return [
        _disarm(paragraphs(MARKER, note, draw(style), footer)) + "\n"
        for style in (_STYLE._replace(color=False), _STYLE)
    ]


def _topic(player: Player, letter: Letter) -> Callable[[Style], str]:
    match letter.topic:
        case Topic.MATCH:
            answer = dispatch.run(player, Request("status", about=letter.match))
            key = _KEY if answer.view and answer.view.next else ""
            return lambda style: paragraphs(answer.text(style), key)
        case Topic.LIST | Topic.STANDINGS | Topic.REVIEW:
            request = Request(letter.topic, about=letter.match, listing=letter.listing)
            answer = dispatch.run(player, request)
            return lambda style: answer.text(style) or "Nothing waits for you."
        case Topic.HELP:
            return lambda style: paragraphs(primer(style), _COMMANDS, _OPTIONS)
        case Topic.COMMANDS:
            return lambda _: _COMMANDS
    return lambda _: ""


def _disarm(text: str) -> str:
    """No line may read as a command, in case a client quotes it in a way that we do not know."""
    rows = text.split("\n")
    return "\n".join(f"... {row}" if commands.find(plain(row)) else row for row in rows)


def _as_html(text: str) -> str:
    def peg(found: re.Match[str]) -> str:
        letter, ground = rgb(int(found[1])), rgb(int(found[2]))
        return f'<span style="color:{letter};background:{ground}">'

    markup = re.sub(r"\x1b\[38;5;(\d+);48;5;(\d+)m", peg, html.escape(text))
    markup = markup.replace("\x1b[1m", '<span style="font-weight:bold">')
    markup = markup.replace("\x1b[0m", "</span>")
    return f'<html><body><pre style="font:14px/1.5 monospace">{markup}</pre></body></html>\n'


def _part(subtype: str, text: str) -> Message:
    charset = Charset("utf-8")
    charset.body_encoding = QP
    part = Message()
    part["Content-Type"] = f"text/{subtype}"
    part.set_payload(text, charset)
    return part
