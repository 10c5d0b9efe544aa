"""Handling one message: check its sender, skip a duplicate, act on it, and queue the answer."""

from enum import StrEnum, auto
from functools import partial
from typing import NamedTuple

from smartermind.errors import Damaged, Unusable
from smartermind.game.match import State
from smartermind.game.views import Listing
from smartermind.mail import intent, offers
from smartermind.mail.answers import answer
from smartermind.mail.intent import Intent
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.posting import queue
from smartermind.mail.reading import body, message
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.message import MessageHeader
from smartermind.mail.reading.reply import Reply, asks_to_stop, parse
from smartermind.mail.writing.remarks import Remark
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
    """The reason why a message is ignored."""

    NO_SENDER = auto()
    NOT_ALLOWED = auto()
    ROBOT = auto()


class Arrival(NamedTuple):
    """The time at which a fetched message reached the mailbox, and whether it is a retry."""

    at: int
    is_retry: bool = False
    """Whether an earlier fetch of the message failed, so that later mail may have overtaken it."""


class Receipt(NamedTuple):
    outcome: Outcome
    reason: Reason | None = None


def receive(
    store: Store, settings: MailSettings, raw: bytes, arrival: Arrival | None = None
) -> Receipt:
    """Act on a message, unless it is ignored or a duplicate. Queue any answer in that commit."""
    mail = message.read(raw)
    if not mail or mail.is_robot:
        _note_bounce(store, settings, raw)
    if not mail:
        return Receipt(Outcome.IGNORED, Reason.NO_SENDER)
    tokens = list(dict.fromkeys(filter(None, map(settings.token_in, mail.recipients))))[:100]
    addressed = [found for token in tokens if (found := correspondents.by_token(store, token))]
    if not settings.serves(mail.sender):
        if addressed and not mail.is_robot and not settings.token_in(mail.sender):
            with store.write():
                _warn_owner(store, settings, addressed[0], mail.sender)
        return Receipt(Outcome.IGNORED, Reason.NOT_ALLOWED)
    own = next((found for found in addressed if found.owner == mail.sender), None)
    if not own and arrival and arrival.at < stored_mail.set_up_at(store):
        return Receipt(Outcome.IGNORED)  # The mail is for the mailbox's earlier owner.
    if mail.is_robot and not (own and not own.is_replaced and asks_to_stop(mail.subject)):
        return Receipt(Outcome.IGNORED, Reason.ROBOT)
    reply = _read_reply_if_possible(store, raw, mail) if own and not mail.is_robot else None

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
            if any(len(token) == TOKEN_LENGTH for token in tokens):
                letter = letter._replace(note=Remark.UNKNOWN_MAIL)
        elif own.is_replaced:
            topic = Topic.MATCH if own.match else Topic.COMMANDS
            letter = Letter(own.owner, Purpose.WELCOME, topic, own.match, Remark.NEW_ADDRESS)
        elif mail.is_robot:  # A client has unsubscribed for its user, and a robot gets no answer.
            correspondents.set_stopped(store, mail.sender, True)
            return Receipt(Outcome.HANDLED)
        else:
            with as_at(arrival and arrival.at):
                letter = _act(Player(store, mail.sender), settings, own, reply, arrival)
                correspondents.note_reply(store, mail.sender, clock(), not letter.did_nothing)
        queue(store, letter._replace(thread=mail.thread), clock())
    return Receipt(Outcome.HANDLED)


def _note_bounce(store: Store, settings: MailSettings, raw: bytes) -> None:
    """If the message is a bounce, record it for the player whose reply address it quotes."""
    token = next(filter(None, map(settings.token_in, message.bounced_addresses(raw))), None)
    if token and (found := correspondents.by_token(store, token)):
        with store.write():
            correspondents.note_bounce(store, found.owner)


def _read_reply_if_possible(store: Store, raw: bytes, mail: MessageHeader) -> Reply | None:
    try:
        own_lines = body.own_lines(raw, mail.sender, mail.subject)
        reply = parse(own_lines, mail.subject, partial(players.is_known, store))
    except Unusable:  # the file is at fault, so the message must be tried again
        raise
    except Exception:  # A message that is too large, or meets a bug, must not block a mailbox.
        return None
    if not reply.command and asks_to_stop(mail.subject):
        return Reply(Command("stop"))
    return reply


def _for_fresh_mail(store: Store, sender: str) -> Letter:
    """Return a letter with the sender's running matches, or a welcome if they have none."""
    welcome = Letter(sender, Purpose.WELCOME, Topic.HELP, None, Remark.WELCOME)
    letter = _with_what_waits(Player(store, sender), welcome)
    return letter if letter is welcome else letter._replace(note=Remark.NOT_A_REPLY)


def _warn_owner(store: Store, settings: MailSettings, addressed: ReplyAddress, sender: str) -> None:
    owner, match = addressed.owner, addressed.match
    if settings.serves(owner):
        other = sender if is_address(sender) else "one that the game cannot use"
        note = Remark.OTHER_SENDER.format(other=other, own=owner)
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
    """Do what a reply asks for, and return the answer. A `reply` of None could not be read."""
    match = sent_to.match
    reply = reply and reply._replace(takes_no_bare_move=sent_to.takes_no_bare_move)
    try:
        last_event = search.last_event(player.store)
        command, remark, offered = _decide_what_reply_asks(player, match, reply, arrival)
        if command:
            letter = answer(player, settings, command, match)
        else:
            topic = Topic.MATCH if match else Topic.COMMANDS
            letter = Letter(player.name, Purpose.ANSWER, topic, match, "", did_nothing=True)
        closed = "" if command or match else _note_on_closed_league_invitation(player)
        note = closed or lines(letter.note, remark or "")
        letter = letter._replace(note=note, offers=offered)
        # A robot's mail may have a line such as "Help", but not as its first, and it plays nothing.
        if search.last_event(player.store) == last_event and not (reply and reply.is_first_line):
            letter = letter._replace(purpose=Purpose.PUZZLED)
        is_lost = letter.did_nothing and letter.topic is not Topic.NOTHING
        return _with_what_waits(player, letter) if is_lost else letter
    except Damaged as damage:
        player.store.skipped.add(str(damage))
        note = Remark.DAMAGED
        return Letter(player.name, Purpose.ANSWER, Topic.NOTHING, None, note, did_nothing=True)


def _note_on_closed_league_invitation(player: Player) -> str:
    if not (found := queries.closed_invitation(player.store, player.name)):
        return ""
    league, has_started = found
    fate = "has started" if has_started else "was cancelled"
    return Remark.LEAGUE_CLOSED.format(league=league, fate=fate)


def _decide_what_reply_asks(
    player: Player, match: int | None, reply: Reply | None, arrival: Arrival | None
) -> Intent:
    if not reply:
        return Intent(None, Remark.UNREADABLE)
    wanted = intent.decide(player, match, reply)
    if wanted.command and arrival and _is_overtaken(player, wanted.command, match, arrival):
        return Intent(None, Remark.OVERTAKEN, offers.for_command(player, match, wanted.command))
    return wanted


def _with_what_waits(player: Player, letter: Letter) -> Letter:
    """Return the letter, changed to show the player's running matches if it is about no match.

    If its match is finished, list the matches that wait for the player instead, if there are any.
    """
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
    """Tell whether a guess or giveup arrived before its sender's latest move in that match."""
    if command.name not in ("guess", "giveup"):
        return False
    which = command.match or match
    numbers = [which] if isinstance(which, int) else [view.id for view in by_urgency(player)]
    store, (at, is_retry) = player.store, arrival
    return any(correspondents.has_moved_since(store, player.name, n, at, is_retry) for n in numbers)
