"""Deciding what a reply asks for, by three rules in turn: a command, known words, or nothing.

A wrong move is worse than a question. So in doubt nothing is played, and the answer has a button
for each thing that the sender may have meant.
"""

from collections.abc import Sequence
from typing import NamedTuple

from smartermind.game import notation
from smartermind.game.agenda import Step
from smartermind.game.match import State
from smartermind.game.views import View
from smartermind.mail import offers
from smartermind.mail.reading import known_words, rows
from smartermind.mail.reading import vocabulary as known
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.reply import Reply
from smartermind.mail.writing.remarks import Remark
from smartermind.service.player import Player
from smartermind.service.records.lists import by_urgency, invitations

_ONLY_LOOK = ("status", "list", "review", "standings", "stats", "league show", "help")


class Intent(NamedTuple):
    command: Command | None
    remark: Remark | None = None
    offers: Sequence[str] = ()


def decide(player: Player, match: int | None, reply: Reply) -> Intent:
    """Choose any command to run, remark and buttons for a reply to a mail about `match`."""
    view = player.status(match) if match else _only_running_match(player)
    if reply.command and any(_is_taken_back(each, view) for each in _to_run(reply.command, reply)):
        offered = offers.for_reply(player, reply, view, match)
        first = offers.for_command(player, match, reply.command)
        return Intent(None, Remark.CHANGE_OF_MIND, list(dict.fromkeys([*first, *offered])))
    if reply.command:
        reply = _with_code_for_accept(reply.command, reply, view)
        command = reply.command
    else:
        command = _command_from_known_words(player, match, reply, view)
    if not match and _may_answer_a_league(reply, command) and invitations(player):
        return Intent(None, Remark.MATCH_OR_LEAGUE, offers.for_reply(player, reply, view, match))
    if not command:
        return Intent(None, _why_nothing(reply, view), offers.for_reply(player, reply, view, match))
    if objection := _objection(player, match, reply, command):
        return Intent(None, objection, offers.for_command(player, match, command))
    return Intent(command, Remark.ONLY_THE_FIRST if reply.other_commands else None)


def _only_running_match(player: Player) -> View | None:
    running = by_urgency(player, enough=1)
    return running[0] if len(running) == 1 else None


def _to_run(command: Command, reply: Reply) -> list[Command]:
    """List the command, and with "accept" the reply's first "setcode", or the other way around."""
    pair = {"accept", "setcode"}
    return [command, *(c for c in reply.other_commands if {c.name, command.name} == pair)][:2]


def _is_taken_back(command: Command, view: View | None) -> bool:
    """Return whether the next sentence retracts a command. A read-only one is never retracted."""
    if command.name in _ONLY_LOOK:
        return False
    pegs = view.settings.pegs if view and command.name in ("setcode", "giveup") else 0
    return known_words.changes_mind(command.next_sentence, command.pegs, pegs)


def _with_code_for_accept(command: Command, reply: Reply, view: View | None) -> Reply:
    """Return the reply, with the code from a "setcode" or a row below added to a bare "accept"."""
    by_name = {found.name: found for found in _to_run(command, reply)}
    accept, setcode = by_name.get("accept"), by_name.get("setcode")
    if not accept or accept.pegs:
        return reply
    here = view and view.id
    if setcode and not setcode.mistake and (setcode.match or here) == (accept.match or here):
        others = tuple(other for other in reply.other_commands if other not in (accept, setcode))
        return reply._replace(command=accept._replace(pegs=setcode.pegs), other_commands=others)
    if view and command is accept and accept.match in (None, view.id):
        code = known_words.find_code_or_random(reply.sentences[1:], view.settings.pegs)
        return reply._replace(command=accept._replace(pegs=code))
    return reply


def _command_from_known_words(
    player: Player, match: int | None, reply: Reply, view: View | None
) -> Command | None:
    if known_words.open_with_wish_to_unsubscribe(reply.sentences):
        return Command("stop")
    if view and (move := _read_guess_code_or_giveup(reply, view)):
        return move
    if view and match:
        return _read_accept_decline_or_rematch(reply, view)
    leagues = invitations(player) if known_words.say_yes(reply.sentences) else []
    return Command("league join", names=(leagues[0],)) if len(leagues) == 1 else None


def _read_guess_code_or_giveup(reply: Reply, view: View) -> Command | None:
    said, pegs = reply.sentences, view.settings.pegs
    if view.still_playing and _says_nothing_but(reply, known.GIVE_UP):
        return Command("giveup", view.id)
    may_guess = view.next is Step.GUESS and not reply.takes_no_bare_move
    if may_guess and (guess := known_words.find_guess(said, pegs)):
        return Command("guess", view.id, guess)
    if view.next is Step.SETCODE and (code := known_words.find_code_or_random(said, pegs)):
        return Command("setcode", view.id, code)
    return None


def _read_accept_decline_or_rematch(reply: Reply, view: View) -> Command | None:
    said = reply.sentences
    if view.next is Step.ACCEPT:
        code = known_words.find_code_beside_yes(said, view.settings.pegs)
        if code or known_words.say_yes(said):
            return Command("accept", view.id, code)
        if _says_nothing_but(reply, known.NO):
            return Command("decline", view.id)
    if view.result and known_words.ask_for_rematch(said):
        return Command("rematch", view.id)
    return None


def _says_nothing_but(reply: Reply, answers: frozenset[str]) -> bool:
    return not reply.has_greeting and known_words.say_only(reply.sentences, answers)


def _may_answer_a_league(reply: Reply, command: Command | None) -> bool:
    """Return whether the command is "accept" or "decline" with no match, or the reply a bare no."""
    if command:
        return command.name in ("accept", "decline") and command.match is None
    return _says_nothing_but(reply, known.NO)


def _objection(player: Player, match: int | None, reply: Reply, command: Command) -> Remark | None:
    """Return a remark if the pegs seem to repeat the player's own code or guess by accident."""
    if command.name not in ("guess", "setcode") or command.mistake or "--move" in command.options:
        return None
    pegs = tuple(map(notation.color_of, notation.split(command.pegs or "")))
    is_unsure = not reply.command or (reply.takes_no_bare_move and command.name == "guess")
    if is_unsure and pegs in player.own_codes():
        if command.name == "guess":
            return Remark.OWN_CODE_AS_GUESS
        return None if reply.mentions(known.SECRET) else Remark.OWN_CODE_AGAIN
    if command.name == "guess" and (view := offers.match_to_guess_in(player, match, command)):
        played = [move.guess for move in view.yours_first[0].moves]
        # Below the first line, an earlier guess is likely to be a quote that has no mark.
        if pegs in (played[-1:] if reply.is_first_line else played):
            return Remark.REPEATED_GUESS
    return None


def _why_nothing(reply: Reply, view: View | None) -> Remark | None:
    """Return the remark on why a reply has no command, or None if its match is cancelled."""
    if view and view.state is State.CANCELLED:
        return None
    lengths = {len(run) for run in rows.runs(reply.words)}
    if reply.has_move_in_subject:
        return Remark.IN_THE_SUBJECT
    if reply.words[:1] == ["new"] and len(reply.sentences[0].words) == 2:
        return Remark.UNKNOWN_OPPONENT
    if max(lengths, default=0) < 3:
        return Remark.NOT_UNDERSTOOD
    if not view:
        return Remark.WHICH_MATCH
    if view.next is Step.ACCEPT:
        return Remark.ACCEPT_FIRST
    if reply.takes_no_bare_move and view.next is Step.GUESS:
        return Remark.NO_MOVE_ASKED
    if view.next not in (Step.SETCODE, Step.GUESS):
        return Remark.TOO_LATE if view.yours and view.yours.closed else Remark.NO_COLORS_DUE
    if not rows.anywhere(reply.sentences, view.settings.pegs):
        return Remark.WRONG_LENGTH
    return Remark.GUESS_IN_DOUBT if view.next is Step.GUESS else Remark.CODE_IN_DOUBT
