"""The third rule of reading: the exact commands that an unclear reply may have meant.

Each offer becomes a button. No offer contains what may be a secret code.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from smartermind.errors import Refusal, Unusable
from smartermind.game import notation
from smartermind.game.agenda import Step
from smartermind.game.match import RUNNING
from smartermind.game.names import is_name
from smartermind.game.pegs import NAMES
from smartermind.game.views import View
from smartermind.mail.reading import rows
from smartermind.mail.reading import vocabulary as known
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.reply import Reply
from smartermind.service.player import Player
from smartermind.service.records.lists import by_urgency, invitations

MOST_GUESSES = 3
MOST_OFFERS = 6
_SIZES = ("--pegs", "--colors", "--repeats", "--level")


def for_reply(player: Player, reply: Reply, view: View | None, match: int | None) -> list[str]:
    """Return the commands that an unclear reply may have meant, to be offered as buttons."""
    may_be_a_code = (match and reply.takes_no_bare_move) or reply.mentions(known.SECRET)
    found = [] if may_be_a_code else _guesses_in_reply(player, reply, view)
    if view and view.next is Step.ACCEPT:
        answers = {"decline": known.LIKE_DECLINING, "accept": known.YES | known.OK}
        found += (f"{verb} {view.id}" for verb, words in answers.items() if reply.mentions(words))
    if view and view.still_playing and reply.mentions(known.LIKE_GIVING_UP):
        found.append(f"giveup {view.id}")
    if view and view.result and view.yours and reply.mentions(known.AGAIN):
        found.append(f"rematch {view.id}")
    if reply.mentions(known.STOP | {"stop"}):
        found.append("stop")
    if not match:
        found += (f"league join {league}" for league in invitations(player))
    for command in reply.other_commands[:MOST_OFFERS]:
        found += for_command(player, view.id if view else None, command)
    return list(dict.fromkeys(found))[:MOST_OFFERS]


def for_command(player: Player, match: int | None, command: Command) -> list[str]:
    """Return an unrun command as text for a button, without any code, or [] if it gets none."""
    if command.name == "guess" and (view := match_to_guess_in(player, match, command)):
        return list(_guesses(player, view, [notation.split(command.pegs or "")]))
    if command.name in ("accept", "giveup", "decline", "rematch"):
        return [f"{command.name} {command.match or match or ''}".strip()]
    is_sound = not command.mistake and all(map(is_name, command.names))
    if command.name not in ("new", "league join", "league leave", "stop") or not is_sound:
        return []
    sizes = (f"{flag} {size}".strip() for flag, size in command.options.items() if flag in _SIZES)
    return [" ".join([command.name, *command.names, *sizes])]


def match_to_guess_in(player: Player, match: int | None, command: Command) -> View | None:
    """Return the match that a guess is meant for, or None unless the player can guess there."""
    try:
        view = player.to_guess_in(match if command.match is None else command.match)
    except Unusable:
        raise
    except Refusal:
        return None
    return view if view.next is Step.GUESS else None


def _guesses_in_reply(player: Player, reply: Reply, view: View | None) -> list[str]:
    """Return up to MOST_GUESSES guess commands made from the rows of colors in a reply.

    They are for the matches it names, else for `view` if that is running, else for any running one.
    Return none while any match waits for a code, or one of those matches waits to be accepted.
    """
    running = by_urgency(player)
    views = [view] if view and view.state in RUNNING else running
    words = pairwise(reply.words)
    if named := {number for word, number in words if word == "match" and number.isdecimal()}:
        views = [view for view in running if str(view.id) in named]
    is_code_due = any(other.next is Step.SETCODE for other in running)
    if is_code_due or any(view.next is Step.ACCEPT for view in views):
        return []
    return [
        offer
        for view in [view for view in views if view.next is Step.GUESS][:MOST_GUESSES]
        for offer in _guesses(player, view, rows.anywhere(reply.sentences, view.settings.pegs))
    ][:MOST_GUESSES]


def _guesses(player: Player, view: View, found: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield a guess command for each legal row that is not one of the player's own codes."""
    codes, move = player.own_codes(), len(view.yours_first[0].moves) + 1
    for row in dict.fromkeys(map(" ".join, found)):
        try:
            pegs = notation.read_guess(row, view.settings)
        except Refusal:
            continue
        if pegs not in codes:  # With --move, a second tap on the button plays nothing.
            yield f"guess {view.id} {' '.join(NAMES[peg] for peg in pegs)} --move {move}"
