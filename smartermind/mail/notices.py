"""Turning events into notices: one letter for all that is new to a player in a match."""

import time
from collections.abc import Iterator

from smartermind.game.views import view
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.office import Office
from smartermind.mail.queue import queue
from smartermind.render import news
from smartermind.service.changes import clock, each_current
from smartermind.store import correspondents, events, mail
from smartermind.store.file import Store
from smartermind.store.locks import BREATHER

BATCH = 500  # events whose letters are queued under one lock


def are_due(store: Store) -> bool:
    return mail.notified(store) < events.last_id(store)


def collect(store: Store, office: Office) -> None:
    """Only one process may do this at a time. It works the letters out under no lock."""
    while (after := mail.notified(store)) < (newest := events.last_id(store)):
        last = min(after + BATCH, newest)
        letters = list(_letters(store, office, after, last))
        with store.write():
            mail.set_notified(store, last)
            for letter in letters:
                queue(store, letter, clock())
        if last < newest:
            time.sleep(BREATHER)


def _letters(store: Store, office: Office, after: int, last: int) -> Iterator[Letter]:
    numbers = mail.matches_with_addresses(store, after, last)
    for match in each_current(store, [numbers], skip_damaged=True):
        history = events.of_match(store, match.id)
        for name in filter(office.serves, match.players):
            thread = correspondents.thread(store, name, match.id)
            told = max(after, thread.told if thread else 0)
            sentences = [
                item.text
                for item in news.items(view(match, name, clock()), history)
                if item.is_turning_point and told < item.event.id <= last
            ]
            if sentences and not correspondents.has_stopped(store, name):
                purpose = Purpose.INVITATION if match.accepted_at is None else Purpose.NOTICE
                note, subject = "\n".join(sentences), sentences[-1].partition(":")[0].rstrip(".")
                yield Letter(name, purpose, Topic.MATCH, match.id, note, subject=subject)
