"""Turning events into notices: one letter for all that is new to a player in a match."""

from collections import defaultdict
from functools import cache

from smartermind.game.agenda import Step
from smartermind.game.match import Kind
from smartermind.game.views import View, view
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.office import Office
from smartermind.mail.queue import queue
from smartermind.service.changes import clock, current
from smartermind.store import mail as mailroom
from smartermind.store.file import Store

BATCH = 500  # events under one lock


def collect(store: Store, office: Office) -> None:
    while mailroom.has_news(store):
        with store.write():
            for seen, notes in _news(store, office).items():
                purpose = Purpose.INVITATION if seen.accepted_at is None else Purpose.NOTICE
                letter = Letter(seen.you, purpose, Topic.MATCH, seen.id, " ".join(notes))
                queue(store, letter, clock())


def _news(store: Store, office: Office) -> dict[View, list[str]]:
    look = cache(lambda name, match: view(current(store, match), name, clock()))
    news: dict[View, list[str]] = defaultdict(list)
    for event, match, kind, actor in mailroom.take_news(store, BATCH):
        with store.skipping_damage():
            for name in (side.name for side in look("", match).sides):
                if (
                    office.serves(name)
                    and (note := _note(seen := look(name, match), kind, actor))
                    and event > mailroom.last_told(store, name, match)
                    and not mailroom.has_stopped(store, name)
                    and note not in news[seen]
                ):
                    news[seen].append(note)
    return news


def _note(view: View, kind: Kind, actor: str | None) -> str | None:
    """What an event is to the viewer, if it is worth a mail and still true."""
    by_other = actor != view.you
    match kind:
        case Kind.REMINDER if not by_other and view.still_playing:
            return "Time is running out."
        # Against the computer, all but the deadline happens at the player's own command.
        case Kind.DECIDED if not view.level or view.finished_at == view.deadline:
            return "The match is decided."
        case _ if view.level:
            return None
        case Kind.CHALLENGED if by_other:
            return f"{actor} challenges you to a race of code breaking."
        case Kind.ACCEPTED if by_other:
            return f"{actor} has accepted your challenge."
        case Kind.CANCELLED if by_other:
            return "The challenge is cancelled."
        case Kind.CODE_SET if view.next is Step.GUESS:
            return "Both codes are set, so guessing has started."
    return None
