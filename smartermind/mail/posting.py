"""Putting letters into the outbox within each address's quota, and reading them back."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from smartermind.errors import printable
from smartermind.game.match import DAY
from smartermind.game.views import Listing
from smartermind.mail.letters import ANSWERS, Letter, Purpose, Topic
from smartermind.mail.writing.remarks import Remark
from smartermind.render.layout import lines
from smartermind.store import search
from smartermind.store.file import Store
from smartermind.store.mail import correspondents, outbox

MOST_TO_STRANGER = 3  # a day, to an address that has never replied
MOST_TO_PLAYER = 200  # a day, to any other address
MOST_UNASKED = 30  # welcomes, and as many invitations: others cannot use up a player's share
MOST_PUZZLED = 5  # in a row, which ends a loop with a robot that does not say it is one


class QueuedLetter(NamedTuple):
    number: int
    id_token: str
    """The random part of the letter's Message-ID."""
    letter: Letter


def has_room_for(store: Store, letter: Letter, now: int) -> bool:
    """Return whether the letter fits in its address's quota for the last 24 hours."""
    return _is_within_quota(store, letter, outbox.purposes(store, letter.address, now, DAY))


def _is_within_quota(store: Store, letter: Letter, recent: Sequence[str]) -> bool:
    has_replied = correspondents.has_replied(store, letter.address)
    is_unasked = letter.purpose in (Purpose.WELCOME, Purpose.INVITATION)
    if is_unasked and recent.count(letter.purpose) >= MOST_UNASKED:
        return False
    return len(recent) < (MOST_TO_PLAYER if has_replied else MOST_TO_STRANGER)


def queue(store: Store, letter: Letter, now: int) -> None:
    """Put a letter in the outbox, unless its address has had too many, in all or of its kind."""
    address, purpose = letter.address, letter.purpose
    outbox.forget_sent(store, now, DAY)
    recent = list(map(Purpose, outbox.purposes(store, address, now, DAY)))
    if purpose is Purpose.WARNING and purpose in recent:
        return
    offers = "\n".join(letter.offers)
    if purpose is Purpose.PUZZLED:
        since_answer = list(takewhile(lambda earlier: earlier is not Purpose.ANSWER, recent))
        left = MOST_PUZZLED - since_answer.count(Purpose.PUZZLED)
        # A person needs the button to get out of this, and a robot would earn the same one again.
        if left <= 0 and offers in ("", outbox.last_offers(store, address)):
            return
        if left == 1:
            letter = letter._replace(note=lines(letter.note, Remark.LAST_ANSWER))
    if not _is_within_quota(store, letter, recent):
        outbox.note_drop(store, address, "it has had its share of mail for the day")
        return
    as_text = {"listing": json.dumps(letter.listing), "words": " ".join(letter.words)}
    id_token = outbox.add(store, letter._asdict() | as_text | {"offers": offers}, now)
    shows_match = purpose in ANSWERS and letter.topic is Topic.MATCH
    told = search.last_event(store) if shows_match else 0
    subject = "" if purpose is Purpose.WARNING else letter.subject  # A warning renames no thread.
    correspondents.note_letter(store, address, letter.match, id_token, subject, told)


def waiting(store: Store, after: int = 0) -> Iterator[QueuedLetter]:
    """Yield unsent letters numbered above `after`, even newly queued ones. Delete damaged ones."""
    while row := outbox.next_waiting(store, after):
        after, id_token, address, purpose, topic, match, note, thread, listing, *texts = row
        words, subject, offers = (text or "" for text in texts)
        try:
            kind = Purpose(purpose), Topic(topic)
            wanted = Listing(*json.loads(listing))
        except (ValueError, TypeError):
            with store.write():
                outbox.remove(store, after)
                outbox.note_drop(store, printable(address), "its row in the file is damaged")
            continue
        letter = Letter(address, *kind, match, note, thread, wanted, words.split(), subject)
        yield QueuedLetter(after, id_token, letter._replace(offers=offers.splitlines()))
