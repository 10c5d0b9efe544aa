"""Holding a match whose time is up, while a reply that came in time may lie in the mailbox."""

from smartermind.game import agenda, rules
from smartermind.game.agenda import Step
from smartermind.game.match import LONGEST_HOLD, Match
from smartermind.service.mail_settings import plays_by_mail
from smartermind.store import mail, matches, search
from smartermind.store.file import Store


def settle_until_held(store: Store, match: Match, now: int) -> Match:
    """Record each expiry that has fallen due, up to one that must wait for the mailbox.

    Only a lapse and a timeout wait. To hold up the dealing of a code would use up playing time.
    """
    while (due := rules.due_at(match)) is not None and due <= now:
        may_wait = due != match.codes_due_at and _waits_for_a_mail_player(store, match)
        if may_wait and _may_hold_a_reply(store, due, now):
            break
        match = rules.settle(match, due)
    return match


def held_matches(store: Store, now: int) -> list[int]:
    """The numbers of the matches that wait for the mailbox. It records nothing."""
    return sorted(
        match.id
        for page in search.in_pages(search.due(store, "due_at", now))
        for match in matches.load_page(store, page, skip_damaged=True)
        if rules.is_due(settle_until_held(store, match, now), now)
    )


def _waits_for_a_mail_player(store: Store, match: Match) -> bool:
    return any(
        agenda.next_step(match, player) is not Step.WAIT and plays_by_mail(store, player)
        for player in match.players
    )


def _may_hold_a_reply(store: Store, due: int, now: int) -> bool:
    """Whether the mailbox is in use, and may hold unread mail from before `due`."""
    fetches = mail.fetches(store)
    return fetches.are_in_use(now) and fetches.read_until < due and now < due + LONGEST_HOLD
