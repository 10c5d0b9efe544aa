"""Handling one message: whom it may speak for, and whether it has been here before."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from smartermind.errors import Damaged, Unusable
from smartermind.game.match import State
from smartermind.game.views import Listing
from smartermind.mail import intent, offers
from smartermind.mail.answers import answer
from smartermind.mail.intent import Intent
from smartermind.mail.letters import Letter, Purpose, Remark, Topic
from smartermind.mail.posting import queue
from smartermind.mail.reading import body, message
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.message import Incoming
from smartermind.mail.reading.reply import Reply, asks_to_stop, parse
from smartermind.mail.writing.remarks import WORDS
from smartermind.render.layout import lines
from smartermind.service.clock import as_at, clock
from smartermind.service.mail.settings import MailSettings, is_address
from smartermind.service.player import Player
from smartermind.service.records.lists import by_urgency
from smartermind.store import players, search
from smartermind.store.file import Store
from smartermind.store.leagues import queries
from smartermind.store.mail import correspondents
from smartermind.store.mail import office as stored_mail
from smartermind.store.mail.correspondents import TOKEN_LENGTH, ReplyAddress


class Outcome(StrEnum):
    HANDLED = auto()
    DUPLICATE = auto()
    IGNORED = auto()


class Reason(StrEnum):
    """Why a message is ignored."""

    NO_SENDER = auto()
    NOT_ALLOWED = auto()
    ROBOT = auto()


class Arrival(NamedTuple):
    """How a message came to a mailbox that is fetched."""

    at: int
    is_retry: bool = False
    """It could not be fetched at first, so later ones may have been handled before it."""


class Receipt(NamedTuple):
    outcome: Outcome
    reason: Reason | None = None


def receive(
    store: Store, settings: MailSettings, raw: bytes, arrival: Arrival | None = None
) -> Receipt:
    """The record of the message, its move and its answer are one commit."""
    mail = message.read(raw)
    if not mail or mail.is_robot:
        _note_bounce(store, settings, raw)
    if not mail:
        return Receipt(Outcome.IGNORED, Reason.NO_SENDER)
    addressed = _reply_addresses(store, settings, mail)
    if not settings.serves(mail.sender):
        if addressed and not mail.is_robot and not settings.token_in(mail.sender):
            with store.write():
                _warn_owner(store, settings, addressed[0], mail.sender)
        return Receipt(Outcome.IGNORED, Reason.NOT_ALLOWED)
    own = next((found for found in addressed if found.owner == mail.sender), None)
    if not own and arrival and arrival.at < stored_mail.set_up_at(store):
        return Receipt(Outcome.IGNORED)  # It was written to whoever had the mailbox before.
    if mail.is_robot and not (own and not own.is_replaced and asks_to_stop(mail.subject)):
        return Receipt(Outcome.IGNORED, Reason.ROBOT)
    reply = _parse(store, raw, mail) if own and not mail.is_robot else None

    with store.write():
        identity = f"{mail.sender} {own and own.token} {mail.identity}".encode(errors="replace")
        if not correspondents.record_if_new(store, message.digest(identity), clock()):
            return Receipt(Outcome.DUPLICATE)
        if addressed and not own:  # The sender learns nothing, and may well be the same person.
            _warn_owner(store, settings, addressed[0], mail.sender)
            return Receipt(Outcome.HANDLED)
        if not own:
            with as_at(arrival and arrival.at):
                letter = _for_fresh_mail(store, mail.sender)
            if any(len(token) == TOKEN_LENGTH for token in _tokens(settings, mail)):
                letter = letter._replace(note=WORDS[Remark.UNKNOWN_MAIL])
            queue(store, letter._replace(thread=mail.thread), clock())
            return Receipt(Outcome.HANDLED)
        if own.is_replaced:
            topic, note = Topic.MATCH if own.match else Topic.COMMANDS, WORDS[Remark.NEW_ADDRESS]
            queue(
                store,
                Letter(own.owner, Purpose.WELCOME, topic, own.match, note, mail.thread),
                clock(),
            )
            return Receipt(Outcome.HANDLED)
        if mail.is_robot:  # A client has unsubscribed for its user, and a robot gets no answer.
            correspondents.set_stopped(store, mail.sender, True)
            return Receipt(Outcome.HANDLED)
        with as_at(arrival and arrival.at):
            letter = _act(Player(store, mail.sender), settings, own, reply, arrival)
            correspondents.note_reply(store, mail.sender, clock(), not letter.did_nothing)
        queue(store, letter._replace(thread=mail.thread), clock())
    return Receipt(Outcome.HANDLED)


def _note_bounce(store: Store, settings: MailSettings, raw: bytes) -> None:
    """A bounce quotes the mail that failed, and with it a reply address that tells whose it was."""
    for token in list(filter(None, map(settings.token_in, message.bounced_addresses(raw))))[:1]:
        if found := correspondents.by_token(store, token):
            with store.write():
                correspondents.note_bounce(store, found.owner)


def _reply_addresses(store: Store, settings: MailSettings, mail: Incoming) -> list[ReplyAddress]:
    """The reply addresses among the mail's recipients."""
    found = (correspondents.by_token(store, token) for token in _tokens(settings, mail))
    return list(filter(None, found))


def _tokens(settings: MailSettings, mail: Incoming) -> list[str]:
    return list(dict.fromkeys(filter(None, map(settings.token_in, mail.recipients))))[:100]


def _parse(store: Store, raw: bytes, mail: Incoming) -> Reply | None:
    """None if the message cannot be read."""
    try:
        own_lines = body.own_lines(raw, mail.sender, mail.subject)
        reply = parse(own_lines, mail.subject, partial(players.is_known, store))
    except Unusable:  # the file is at fault, so the message must be tried again
        raise
    except Exception:  # It is too large, or met a bug. Either way it must not block a mailbox.
        return None
    if not reply.command and asks_to_stop(mail.subject):
        return Reply(Command("stop"))
    return reply


def _for_fresh_mail(store: Store, sender: str) -> Letter:
    """Mail that lacks its sender's reply address gets their matches, or else a welcome."""
    welcome = Letter(sender, Purpose.WELCOME, Topic.HELP, None, WORDS[Remark.WELCOME])
    letter = _with_what_waits(Player(store, sender), welcome)
    return letter if letter is welcome else letter._replace(note=WORDS[Remark.NOT_A_REPLY])


def _warn_owner(store: Store, settings: MailSettings, addressed: ReplyAddress, sender: str) -> None:
    """Tell the owner of a reply address that somebody else has written to it."""
    owner, match = addressed.owner, addressed.match
    if settings.serves(owner):
        other = sender if is_address(sender) else "one that the game cannot use"
        note = WORDS[Remark.OTHER_SENDER].format(other=other, own=owner)
        subject = "A reply came from another address"
        topic = Topic.MATCH if match else Topic.NOTHING
        queue(store, Letter(owner, Purpose.WARNING, topic, match, note, subject=subject), clock())


def _act(
    player: Player,
    settings: MailSettings,
    sent_to: ReplyAddress,
    reply: Reply | None,
    arrival: Arrival | None,
) -> Letter:
    """Do what a reply asks for, and give the letter that answers it."""
    match = sent_to.match
    reply = reply and reply._replace(takes_no_bare_move=sent_to.takes_no_bare_move)
    try:
        last_event = search.last_event(player.store)
        command, remark, offered = _intent(player, match, reply, arrival)
        letter = Letter(player.name, Purpose.ANSWER, Topic.MATCH, match, "", offers=offered)
        if command:
            letter = answer(player, settings, command, match)
        else:
            letter = letter._replace(
                topic=Topic.MATCH if match else Topic.COMMANDS, did_nothing=True
            )
        letter = letter._replace(note=lines(letter.note, WORDS[remark] if remark else ""))
        if not (command or match) and (closed := _closed_invitation(player)):
            letter = letter._replace(note=closed)
        # A robot's mail may have a line such as "Help", but not as its first, and it plays nothing.
        if search.last_event(player.store) == last_event and not (reply and reply.is_first_line):
            letter = letter._replace(purpose=Purpose.PUZZLED)
        is_lost = letter.did_nothing and letter.topic is not Topic.NOTHING
        return _with_what_waits(player, letter) if is_lost else letter
    except Damaged as damage:
        player.store.skipped.add(str(damage))
        note = WORDS[Remark.DAMAGED]
        return Letter(player.name, Purpose.ANSWER, Topic.NOTHING, None, note, did_nothing=True)


def _closed_invitation(player: Player) -> str:
    """Say so, if the player's latest invitation is to a league that has gone on without them."""
    if not (found := queries.closed_invitation(player.store, player.name)):
        return ""
    league, has_started = found
    fate = "has started" if has_started else "was cancelled"
    return WORDS[Remark.LEAGUE_CLOSED].format(league=league, fate=fate)


def _intent(
    player: Player, match: int | None, reply: Reply | None, arrival: Arrival | None
) -> Intent:
    if not reply:
        return Intent(None, Remark.UNREADABLE)
    wanted = intent.decide(player, match, reply)
    if wanted.command and arrival and _is_overtaken(player, wanted.command, match, arrival):
        return Intent(None, Remark.OVERTAKEN, offers.for_command(player, match, wanted.command))
    return wanted


def _with_what_waits(player: Player, letter: Letter) -> Letter:
    """A letter about no match, or about one that is finished, shows the running ones instead."""
    if letter.match:
        is_over = player.status(letter.match).state is State.FINISHED
        if is_over and any(view.waits_for_you for view in by_urgency(player, enough=1)):
            return letter._replace(topic=Topic.LIST, listing=Listing(waiting=True))
        return letter
    running = by_urgency(player, enough=1)
    if len(running) == 1:
        return letter._replace(topic=Topic.MATCH, match=running[0].id)
    return letter._replace(topic=Topic.LIST) if running else letter


def _is_overtaken(player: Player, command: Command, match: int | None, arrival: Arrival) -> bool:
    """Whether the sender has moved since they wrote this, so that it is about an older board."""
    if command.name not in ("guess", "giveup"):
        return False
    which = command.match or match
    numbers = [which] if isinstance(which, int) else [view.id for view in by_urgency(player)]
    store, (at, is_retry) = player.store, arrival
    return any(correspondents.has_moved_since(store, player.name, n, at, is_retry) for n in numbers)
