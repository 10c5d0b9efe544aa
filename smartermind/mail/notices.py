"""Turning events into notices: one letter for all that is new to a player in a match."""

import time
from collections.abc import Iterator

from smartermind.game.agenda import Step, next_step
from smartermind.game.leagues.facts import LeagueState, NewsKind
from smartermind.game.match import DAY, Kind
from smartermind.game.views import View
from smartermind.mail.letters import ANSWERS, KEEP_NOTE, Letter, Purpose, Topic
from smartermind.mail.posting import has_room_for, queue
from smartermind.mail.writing.match import invitation_headline
from smartermind.render.layout import lines, short
from smartermind.render.leagues.announcements import announcement
from smartermind.render.records import news
from smartermind.service.clock import clock
from smartermind.service.leagues.leagues import read_announcements
from smartermind.service.loading import each_current
from smartermind.service.mail.settings import MailSettings
from smartermind.service.records.news import for_notices
from smartermind.store import search
from smartermind.store.file import Row, Store
from smartermind.store.leagues import leagues
from smartermind.store.locks import BREATHER
from smartermind.store.mail import correspondents, office, outbox

BATCH = 500  # events whose letters are queued under one lock
LONGEST_SUBJECT = 120
REMIND_AFTER = 3 * DAY  # counted from when an invitation is queued
TRY_AGAIN_AFTER = DAY + 1  # when today's mail no longer counts towards a quota


def are_due(store: Store) -> bool:
    """Return whether `collect` has any event, league announcement or reminder to look at."""
    return office.notified(store) < search.last_event(store) or bool(
        leagues.unmailed_news(store, clock(), 1) or correspondents.due_reminders(store, clock())
    )


def collect(store: Store, settings: MailSettings) -> None:
    """Queue the notices and reminders that are due. Only one process may do this at a time."""
    # Each batch of letters is worked out before the write lock is taken.
    while (after := office.notified(store)) < (newest := search.last_event(store)):
        last = min(after + BATCH, newest)
        letters = list(_letters(store, settings, after, last))
        with store.write():
            office.set_notified(store, last)
            for letter, invites in letters:
                if invites:
                    _invite(store, letter)
                else:
                    queue(store, letter, clock())
        if last < newest:
            time.sleep(BREATHER)
    while rows := leagues.unmailed_news(store, clock(), BATCH):
        about_leagues = list(_league_letters(store, settings, rows))
        with store.write():
            leagues.clear_news(store, "unmailed", (row[0] for row in rows))
            for number, letter in about_leagues:
                if letter.purpose is Purpose.NOTICE or has_room_for(store, letter, clock()):
                    queue(store, letter, clock())
                else:
                    leagues.mail_later(store, number, clock() + TRY_AGAIN_AFTER)
        time.sleep(BREATHER if len(rows) == BATCH else 0)
    for address, match in correspondents.due_reminders(store, clock()):
        reminders = list(_reminder(store, settings, address, match))
        with store.write():
            correspondents.set_reminder(store, address, match, None)
            for letter in reminders:
                _invite(store, letter)


def _invite(store: Store, letter: Letter) -> None:
    """Queue an invitation, or put it off for a day if over quota. Plan one reminder per match."""
    address, match, now = letter.address, letter.match, clock()
    if not has_room_for(store, letter, now):
        correspondents.note_letter(store, address, match, None, subject="", told=0)
        correspondents.set_reminder(store, address, match, now + TRY_AGAIN_AFTER)
        return
    remind_at = None if _has_been_invited(store, address, match) else now + REMIND_AFTER
    queue(store, letter, now)
    correspondents.set_reminder(store, address, match, remind_at)


def _has_been_invited(store: Store, address: str, match: int | None) -> bool:
    thread = correspondents.thread(store, address, match)
    return thread is not None and thread.subject is not None


def _gets_notices(store: Store, settings: MailSettings, address: str) -> bool:
    return settings.serves(address) and not correspondents.has_stopped(store, address)


def _reminder(store: Store, settings: MailSettings, address: str, number: int) -> Iterator[Letter]:
    """Yield the invitation to match `number`: as a reminder, or as new if it was put off before.

    Yield nothing if it is no longer open, notices are off, or a letter about it is still untried.
    """
    if outbox.waiting_about(store, address, number):
        return
    for match in each_current(store, [[number]], skip_damaged=True):
        if next_step(match, address) is Step.ACCEPT and _gets_notices(store, settings, address):
            opening = "A reminder: " if _has_been_invited(store, address, number) else ""
            yield _invitation_letter(address, number, match.challenger, opening)


def _letters(
    store: Store, settings: MailSettings, after: int, last: int
) -> Iterator[tuple[Letter, bool]]:
    """Yield (notice, is an invitation) for the events with ids above `after`, up to `last`."""
    for view, history in for_notices(store, after, last):
        if not _gets_notices(store, settings, view.you):
            continue
        new = [item for item in news.items(view, history) if after < item.event.id <= last]
        thread = correspondents.thread(store, view.you, view.id)
        told = thread.told if thread else 0
        if _has_unsent_answer_about(store, view):  # The answer will show all that has happened.
            told = last
        headlines = [
            item.story.headline for item in new if item.is_turning_point and item.event.id > told
        ]
        # No answer says that the table was restored, so that is told even after one.
        if restored := [item.story for item in new if item.event.kind is Kind.RESTORED]:
            notice = _notice_letter(view, restored[0].text, restored[0].headline)
            yield notice._replace(words=[KEEP_NOTE]), False
        elif headlines and view.next is Step.ACCEPT:
            yield _invitation_letter(view.you, view.id, view.challenger), True
        elif headlines:
            note = lines(*(f"{line}." for line in headlines))
            yield _notice_letter(view, note, headlines[-1]), False


def _notice_letter(view: View, note: str, headline: str) -> Letter:
    purpose = Purpose.INVITATION if view.accepted_at is None else Purpose.NOTICE
    subject = short(headline, LONGEST_SUBJECT)
    return Letter(view.you, purpose, Topic.MATCH, view.id, note, subject=subject)


def _invitation_letter(address: str, match: int, challenger: str, opening: str = "") -> Letter:
    headline = invitation_headline(challenger)
    # The number in the subject keeps a mail client from putting two matches in one thread.
    note, subject = f"{opening}{headline}.", f"{short(headline, LONGEST_SUBJECT)} (match {match})"
    return Letter(address, Purpose.INVITATION, Topic.MATCH, match, note, subject=subject)


def _has_unsent_answer_about(store: Store, view: View) -> bool:
    waiting = outbox.waiting_about(store, view.you, view.id)
    return any(purpose in ANSWERS and topic == Topic.MATCH for purpose, topic in waiting)


def _league_letters(
    store: Store, settings: MailSettings, rows: list[Row]
) -> Iterator[tuple[int, Letter]]:
    """Yield the id and the letter of each league announcement that should be mailed."""
    for found in read_announcements(store, rows):
        league, story = found.league.league, announcement(found)
        is_invitation = found.kind is NewsKind.INVITED
        is_too_late = is_invitation and league.state is not LeagueState.OPEN
        if _gets_notices(store, settings, found.player) and not is_too_late:
            purpose = Purpose.INVITATION if is_invitation else Purpose.NOTICE
            letter = Letter(found.player, purpose, Topic.LEAGUE, None, story.text)
            subject = short(story.headline, LONGEST_SUBJECT)
            yield found.id, letter._replace(words=[league.name], subject=subject)
