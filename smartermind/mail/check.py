"""Testing a mail set-up: a mail goes to a + address, and must arrive where `fetch` reads."""

import time
from contextlib import closing, suppress
from email.utils import formatdate
from typing import NamedTuple

from smartermind.errors import printable
from smartermind.mail import fetching
from smartermind.mail.reading import message
from smartermind.mail.servers.delivery import Bounced, Refused, Transport
from smartermind.mail.servers.failures import Failure
from smartermind.mail.servers.imap import Mailbox, Withheld
from smartermind.mail.servers.login import ServerUrl
from smartermind.render.layout import count
from smartermind.service.mail.settings import MailSettings
from smartermind.store.file import Store
from smartermind.store.mail.correspondents import random_token
from smartermind.store.mail.office import set_up_at

MOST_LOOKED_AT = 200  # unread mails whose headers are checked. Any older mail just counts.

_NEEDS_PLUS = "The game needs a mailbox that receives its + addresses"
# The test mail is from the game's own address, which `fetch` never answers.
_TEST_MAIL = """\
From: SmarterMind <{sender}>
To: {recipient}
Subject: SmarterMind check {token}
Date: {date}
Message-ID: <{token}@{domain}>
Auto-Submitted: auto-generated

"smartermind mail check" sent this to test the mailbox. You can delete it.
"""


class CheckResult(NamedTuple):
    address: str
    """The address that the test mail was sent to."""
    folder: str
    unread: int
    """The number of mails that the next fetch would answer."""


def check(
    store: Store, settings: MailSettings, url: ServerUrl, transport: Transport, wait: int
) -> CheckResult:
    """Send a test mail, and raise Failure unless it reaches the URL's folder in `wait` seconds."""
    token = random_token()
    with closing(Mailbox(url)) as mailbox:
        unread = _count_mail_to_answer(store, settings, mailbox)
        result = CheckResult(settings.reply_address(token), mailbox.folder, unread)
        _send_test_mail(settings, transport, token)
        folder = _wait_for(mailbox, token, wait)
    if folder != result.folder:
        raise _not_arrived(url, result, folder, wait)
    return result


def _wait_for(mailbox: Mailbox, token: str, wait: int) -> str | None:
    """Wait up to `wait` seconds for the test mail, and return its folder, or None if it is lost."""
    deadline = time.monotonic() + wait
    while not mailbox.has_mail_with_subject(token):
        if time.monotonic() >= deadline:
            return mailbox.folder_that_holds(token)  # only now, since others may have a copy
        time.sleep(1)
    return mailbox.folder


def _count_mail_to_answer(store: Store, settings: MailSettings, mailbox: Mailbox) -> int:
    uids = fetching.new_uids(mailbox, fetching.find_bookmark(store, mailbox))
    ignored, since = 0, set_up_at(store)
    for uid in uids[-MOST_LOOKED_AT:]:
        with suppress(Withheld):
            head, arrived_at = mailbox.message(uid, message.LONGEST_HEAD)
            mail, is_old = message.read(head), arrived_at and arrived_at < since
            if is_old or not mail or mail.is_robot or not settings.serves(mail.sender):
                ignored += 1
    return len(uids) - ignored


def _send_test_mail(settings: MailSettings, transport: Transport, token: str) -> None:
    sender, recipient = settings.address, settings.reply_address(token)
    text = _TEST_MAIL.format(
        sender=sender, recipient=recipient, token=token, date=formatdate(), domain=settings.domain
    )
    with closing(transport):
        try:
            transport.send(sender, recipient, text.encode())
        except Bounced as reason:
            step = f"Sending to {recipient} through {transport.name}"
            raise Failure(step, reason, _NEEDS_PLUS) from None
        except (Refused, OSError) as reason:
            raise transport.failure(reason) from None


def _not_arrived(url: ServerUrl, result: CheckResult, elsewhere: str | None, wait: int) -> Failure:
    step = f'Finding the test mail in "{result.folder}" on {url.place}'
    if elsewhere:
        return Failure(
            step,
            f'it landed in the folder "{printable(elsewhere, 100)}", which fetch does not read',
            f'Have all mail to the game\'s + addresses delivered to "{result.folder}": '
            "switch off folders for plus addressing, or add a filter that keeps it out of spam",
        )
    return Failure(
        step,
        f"it was sent to {result.address}, but is in no folder after {count(wait, 'second')}",
        f"{_NEEDS_PLUS}. Look there for a bounce, or give a slow server a longer --wait",
    )
