"""Putting letters into the outbox, and reading them back."""

import json
from collections.abc import Iterator

from smartermind.game.match import DAY
from smartermind.game.views import Listing
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.quotas import may_send
from smartermind.store import events, mail
from smartermind.store.file import Store


def queue(store: Store, letter: Letter, now: int) -> None:
    """Queue a letter, unless its address has had its share for the day."""
    mail.forget_sent(store, before=now - DAY)
    recent = list(map(Purpose, mail.purposes(store, letter.address)))
    if may_send(letter.purpose, recent, mail.has_replied(store, letter.address)):
        shows_match = letter.purpose is Purpose.ANSWER and letter.topic is Topic.MATCH
        told = events.last_id(store) if shows_match else 0
        mail.add_letter(store, (*letter[:-1], json.dumps(letter.listing)), told)


def waiting(store: Store) -> Iterator[tuple[int, str, Letter]]:
    """Each letter that has not left, oldest first, with its number and its Message-ID's word."""
    for number, word, address, purpose, topic, match, note, thread, listing in mail.waiting(store):
        with store.decoding():
            wanted = Listing(*json.loads(listing))
            letter = Letter(address, Purpose(purpose), Topic(topic), match, note, thread, wanted)
        yield number, word, letter
