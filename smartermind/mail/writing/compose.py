"""Composing a letter as a MIME message, in plain text and in HTML.

Of all that a player can write, only names and the ids of their messages reach a header, and each
is checked against a strict pattern first.
"""

from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.utils import formatdate
from functools import partial
from urllib.parse import quote

from smartermind.game.agenda import Step
from smartermind.mail.letters import Letter, Topic
from smartermind.mail.reading import commands
from smartermind.mail.writing import wording
from smartermind.mail.writing.blocks import as_plain
from smartermind.mail.writing.page import as_html
from smartermind.service.clock import clock
from smartermind.service.mail.settings import MailSettings
from smartermind.service.player import Player
from smartermind.store.mail.correspondents import Thread, token_for_no_move


def compose(
    player: Player, settings: MailSettings, letter: Letter, id_token: str, thread: Thread
) -> bytes:
    """Return a letter as a whole message. `id_token` is the random part of its Message-ID."""
    message, token = Message(), thread.token
    if letter.topic is not Topic.MATCH or player.status(letter.match).next is not Step.GUESS:
        token = token_for_no_move(token)
    reply_address = settings.reply_address(token)
    for name, value in _headers(settings, letter, id_token, thread, reply_address).items():
        if value:
            message[name] = value if value.isascii() else Header(value, "utf-8").encode()
    blocks = wording.body(player, letter, id_token)
    link = partial(_mailto, reply_address)
    message.attach(_text_part("plain", _disarm(as_plain(blocks)) + "\n"))
    message.attach(_text_part("html", as_html(blocks, link)))
    # Folding at the usual 78 would break a long message id.
    return message.as_bytes(policy=message.policy.clone(max_line_length=998))


def _headers(
    settings: MailSettings, letter: Letter, id_token: str, thread: Thread, reply_address: str
) -> dict[str, str]:
    subject = "SmarterMind"
    if letter.match:
        subject = thread.subject or f"SmarterMind match {letter.match}"
    references, unsubscribe = letter.thread, ""
    if letter.is_notice:
        unsubscribe = f"<mailto:{quote(reply_address, '@+')}?subject=unsubscribe&body=unsubscribe>"
        if thread.first_id_token not in (None, id_token):
            references = f"<{thread.first_id_token}@{settings.domain}>"
    return {
        "From": f"SmarterMind <{settings.address}>",
        "To": letter.address,
        "Reply-To": reply_address,
        "Subject": (letter.subject or subject) if letter.is_notice else f"Re: {subject}",
        "Date": formatdate(clock(), usegmt=True).replace("GMT", "+0000"),
        "Message-ID": f"<{id_token}@{settings.domain}>",
        "In-Reply-To": references.rpartition(" ")[2],
        "References": references,
        "List-Unsubscribe": unsubscribe,
        "Auto-Submitted": "auto-generated" if letter.is_notice else "auto-replied",
        "X-Auto-Response-Suppress": "All",
        "MIME-Version": "1.0",
        "Content-Type": f'multipart/alternative; boundary="=_{id_token}"',
    }


def _mailto(address: str, command: str) -> str:
    """Return a button's link. Its subject repeats the command, as a server may add text above it.

    >>> _mailto("game+1f@example.org", "accept 7")
    'mailto:game%2B1f@example.org?subject=SmarterMind%3A%20accept%207&body=accept%207'
    """
    subject, body = quote(f"SmarterMind: {command}", ""), quote(command, "")
    return f"mailto:{quote(address, '@')}?subject={subject}&body={body}"


def _disarm(text: str) -> str:
    """Put "..." before any line that reads as a command, in case a client quotes it unmarked."""
    return "\n".join(f"... {line}" if commands.find(line) else line for line in text.split("\n"))


def _text_part(subtype: str, text: str) -> Message:
    charset = Charset("utf-8")
    charset.body_encoding = QP
    part = Message()
    part["Content-Type"] = f"text/{subtype}"
    part.set_payload(text, charset)
    return part
