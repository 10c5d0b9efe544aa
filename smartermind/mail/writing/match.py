"""A mail about one match: what happened, your board, what to do next, and then the rest."""

from collections.abc import Iterator

from smartermind.game.agenda import Step
from smartermind.game.match import HOUR, MAX_MOVES, RUNNING, BoardState, State
from smartermind.game.names import is_former
from smartermind.game.views import Side, View
from smartermind.mail.letters import KEEP_NOTE, SHOW_CODE, Letter, Purpose
from smartermind.mail.writing import explaining
from smartermind.mail.writing.blocks import (
    Block,
    Button,
    Look,
    Markers,
    Palette,
    PegRow,
    Piece,
    Table,
    text,
)
from smartermind.render import match
from smartermind.render.board import last_move, options
from smartermind.render.layout import Story, count
from smartermind.render.style import Style

_STYLE = Style()


def invitation_headline(challenger: str) -> str:
    return f"{challenger} invites you to a game of Mastermind"


def match_blocks(view: View, letter: Letter, id_token: str) -> Iterator[Block]:
    yours, played = view.yours, [side for side in view.yours_first if side.moves]
    yield from _news(view, letter)
    first = played[:1] if yours in played or not yours else []
    for side in first:
        yield from _board_blocks(view, side)
        yield from explaining.LEGEND
    yield from _revealed_codes_and_outlook(view)
    yield from _what_to_do_next(view, id_token)
    for side in played[len(first) :]:
        yield from _board_blocks(view, side)
        if not first:
            yield from explaining.LEGEND
    yield from _your_code(view, letter)
    is_first_of_league = view.round == 1 and view.waits_for_you and yours not in played
    if view.next is Step.ACCEPT or is_first_of_league:
        yield from explaining.rules(view, with_colors=view.next is Step.ACCEPT)
    else:
        yield from text(match.title(view), look=Look.SMALL)


def _your_code(view: View, letter: Letter) -> Iterator[Block]:
    """Yield the reader's code if public or asked for, else at most a button: replies quote it."""
    if not (yours := view.yours):
        return
    if code := match.visible_code(view._replace(strength=None), yours, SHOW_CODE in letter.words):
        dealt = ", dealt to you at random" if yours.was_dealt else ""
        yield from text(f"Your code{dealt}: ", PegRow(code))
    elif yours.has_code and letter.purpose is Purpose.PUZZLED and view.state in RUNNING:
        yield Button("show my code", f"status {view.id} {SHOW_CODE}")
    elif yours.was_dealt and not yours.moves:
        yield Button("see the code that you were dealt", f"status {view.id} {SHOW_CODE}")


def _news(view: View, letter: Letter) -> Iterator[Block]:
    """Yield the opening of a letter: what has just happened, and how the match stands or ended."""
    tells_of_match = letter.purpose in (Purpose.INVITATION, Purpose.NOTICE)
    if end := _story_of_the_end(view):
        is_old_news = tells_of_match and KEEP_NOTE not in letter.words
        yield from text("" if is_old_news else letter.note or _describe_move_after_losing(view))
        yield from text(f"{end.headline}.")
        yield from text(end.detail)
        return
    yield from text(letter.note or _describe_your_last_action(view))
    if (letter.note and not tells_of_match) or (view.state is State.PENDING and not letter.note):
        yield from text(_code_is_set(view))
    has_solved = any(side.board is BoardState.SOLVED for side in view.sides)
    if not (tells_of_match and has_solved):  # A notice's note already tells of the solve.
        yield from text(match.result(view))


def _story_of_the_end(view: View) -> Story | None:
    if view.state is State.CANCELLED:
        return match.cancellation(view)
    return match.outcome(view) if view.result and view.yours else None


def _describe_move_after_losing(view: View) -> str:
    yours, theirs = view.yours_first[0], view.yours_first[-1]
    if theirs.board is not BoardState.SOLVED or len(yours.moves) <= len(theirs.moves):
        return ""
    if yours.board is BoardState.SOLVED:
        return f"Well done: you have solved it, in {count(len(yours.moves), 'move')}."
    return "" if yours.closed else last_move(yours.moves)


def _describe_your_last_action(view: View) -> str:
    yours = view.yours
    if not yours:
        return "" if view.result else f"{match.who_plays(view)}."
    if yours.closed:
        return ""
    if yours.moves:
        return last_move(yours.moves)
    if view.next is Step.ACCEPT:
        return f"{invitation_headline(view.challenger)}."
    if view.state is State.PENDING:
        return f"You have challenged {view.rival or 'anyone'}."
    if view.next is Step.WAIT:
        return _code_is_set(view)
    if view.next is Step.GUESS:
        return f"{_code_is_set(view)} You can start to guess {match.called(view.rival)}'s."
    return f"Your match against {match.called(view.rival)} has begun."


def _code_is_set(view: View) -> str:
    """Say that the reader's code is set. Return "" if they have none, have guessed or are done."""
    yours = view.yours
    if not yours or not yours.has_code or yours.moves or yours.closed:
        return ""
    return "You were dealt a code." if yours.was_dealt else "Your code is set."


def _describe_next_deadline(view: View, due_at: int) -> str:
    hours = (due_at - view.now) // HOUR
    left = count(round(hours / 24), "day") if hours > 72 else count(hours, "hour")
    when = f"{_STYLE.moment(due_at)}, in {left if hours else 'less than an hour'}"
    if view.state is State.PENDING:
        return f"The invitation ends on {when}."
    if all(side.has_code for side in view.sides):
        return f"Time runs out on {when}."
    return f"Whoever has no code by {when}, is dealt a random one."


def _board_blocks(view: View, side: Side) -> Iterator[Block]:
    whose = "Your" if side.name == view.you else f"{match.subject(side.name)}'s"
    yield from text(f"{whose} guesses", look=Look.HEADING)
    moves = enumerate(side.moves, 1)
    rows: list[list[Piece]] = [[str(n), PegRow(move.guess), Markers(move)] for n, move in moves]
    yield Table(rows, "rll", is_board=True)


def _revealed_codes_and_outlook(view: View) -> Iterator[Block]:
    for side in view.sides:
        if side.code and side.name != view.you:
            yield from text(f"{match.subject(side.name)}'s code was ", PegRow(side.code))
    yield from text(match.overlooked_clue(view))
    if all(side.has_code for side in view.sides):
        yield from text(match.outlook(view, _STYLE))


def _what_to_do_next(view: View, id_token: str) -> Iterator[Block]:
    number, yours = view.id, view.yours
    if view.is_held:
        yield from text(match.clock(view, _STYLE))
    elif view.due_at:
        yield from text(f"Match {number} waits for {match.waits_for(view)}.", look=Look.HEADING)
        yield from text(_describe_next_deadline(view, view.due_at))
    if view.next is Step.ACCEPT:
        yield Button("accept", f"accept {number}", True)
        if yours:
            yield Button("decline", f"decline {number}")
    elif view.next is Step.SETCODE:
        yield Button("get a random code", f"setcode {number} random", True)
        example = explaining.example_code(view.settings, id_token)
        yield from text(
            f'Or choose your own: reply with a line like "my code is {example}", with your own '
            f"colors{'' if view.settings.repeats else ', all different'}."
        )
        yield from text("Colors: ", Palette(view.settings.colors))
    elif view.next is Step.GUESS and yours:
        yield from text(
            f"Move {len(yours.moves) + 1} of {MAX_MOVES}: reply with a line like "
            f'"guess {explaining.example_guess(view)}".'
        )
        yield from text("Colors: ", Palette(view.settings.colors))
    else:
        yield from _buttons_while_nothing_is_due(view)


def _buttons_while_nothing_is_due(view: View) -> Iterator[Button]:
    number, rung = view.id, view.next_rung
    if rung:
        purpose = f"try {match.rung_in_words(rung, view.settings)}"
        yield Button(purpose, match.rung_command(rung), True)
    if view.league and view.result:
        yield Button("see the league", f"league show {view.league}", True)
    elif view.allows_rematch:
        yield Button("play again", f"rematch {number}", not rung)
    if view.next is Step.WAIT:
        yield Button("see how it stands", f"status {number}")
    if any(side.closed and side.moves for side in view.sides):
        yield Button("learn from this match", f"review {number}")
    if view.state is State.CANCELLED:
        if view.yours and view.rival and not is_former(view.rival):
            command = f"new {view.rival}{options(view.settings)}"
            yield Button(f"challenge {view.rival}", command, True)
        yield Button("race the computer", "new computer")
