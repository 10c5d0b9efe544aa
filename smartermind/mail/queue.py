"""Putting letters into the outbox, and reading them back."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from smartermind.errors import printable
from smartermind.game.match import DAY
from smartermind.game.views import Listing
from smartermind.mail import quotas
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.store import correspondents, events, outbox
from smartermind.store.file import Store

_LAST_PUZZLED = "Until tomorrow, the game will now answer only mail that holds a command."


class Queued(NamedTuple):
    number: int
    word: str
    """The random part of its Message-ID."""
    letter: Letter


def queue(store: Store, letter: Letter, now: int) -> None:
    """Queue a letter, unless its address has had enough of its kind for the day."""
    address, purpose = letter.address, letter.purpose
    outbox.forget_sent(store, now, DAY)
    recent = list(map(Purpose, outbox.purposes(store, address, now, DAY)))
    if purpose is Purpose.WARNING and purpose in recent:
        return
    if purpose is Purpose.PUZZLED:
        left = quotas.MOST_PUZZLED - quotas.puzzled_in_a_row(recent)
        if left <= 0:
            return
        if left == 1:
            letter = letter._replace(note=f"{letter.note}\n{_LAST_PUZZLED}")
    if quotas.is_over_quota(purpose, recent, correspondents.has_replied(store, address)):
        outbox.note_drop(store, address, "it has had its share of mail for the day")
        return
    as_text = {"listing": json.dumps(letter.listing), "words": " ".join(letter.words)}
    word = outbox.add(store, letter._asdict() | as_text, now)
    shows_match = purpose is Purpose.ANSWER and letter.topic is Topic.MATCH
    told = events.last_id(store) if shows_match else 0
    subject = "" if purpose is Purpose.WARNING else letter.subject  # which renames no thread
    correspondents.note_letter(store, address, letter.match, word, subject, told)


def waiting(store: Store, after: int = 0) -> Iterator[Queued]:
    """Each letter that has not left, oldest first, including those that are queued meanwhile."""
    while row := outbox.next_waiting(store, after):
        after, word, address, purpose, topic, match, note, thread, listing, words, subject = row
        try:
            kind = Purpose(purpose), Topic(topic)
            wanted = Listing(*json.loads(listing))
        except (ValueError, TypeError):
            with store.write():
                outbox.remove(store, after)
                outbox.note_drop(store, printable(address), "its row in the file is damaged")
            continue
        letter = Letter(address, *kind, match, note, thread, wanted, (words or "").split())
        yield Queued(after, word, letter._replace(subject=subject or ""))
