"""A mail about one match: what happened, your board, what to do next, and then the rest."""

from collections.abc import Iterator

from smartermind.game.agenda import Step
from smartermind.game.match import MAX_MOVES, State
from smartermind.game.views import Side, View
from smartermind.mail.writing import explaining
from smartermind.mail.writing.blocks import Block, Button, Look, Markers, Palette, Row, Table, text
from smartermind.render import board, match
from smartermind.render.coach import markers_in_words
from smartermind.render.layout import in_a_list
from smartermind.render.style import Style

_STYLE = Style()
_YOUR_TASKS = {Step.ACCEPT: "your answer", Step.SETCODE: "your code", Step.GUESS: "your guess"}


def what_happened(view: View) -> str:
    """The latest thing that the reader did, or that ended the match."""
    yours = view.yours
    if view.state is State.CANCELLED:
        return match.clock(view, _STYLE)
    if not yours:
        return match.result(view) or f"{match.who_plays(view)}."
    if yours.closed:
        return match.result(view)
    if yours.moves:
        return markers_in_words(yours.moves[-1])
    if view.next is Step.ACCEPT:
        return f"{view.rival} challenges you to match {view.id}."
    if view.state is State.PENDING:
        return f"You have challenged {view.rival or 'anyone'}."
    if view.next is Step.WAIT:
        return "You were dealt a code." if yours.was_dealt else "Your code is set."
    if view.next is Step.GUESS:
        return f"Both codes are set, so you can start to guess {view.rival}'s."
    return f"Your match against {view.rival} has begun."


def about(view: View, token: str, opening: str) -> Iterator[Block]:
    """All that follows the mail's `opening`, which is not said again."""
    yours, played = view.yours, [side for side in view.yours_first if side.moves]
    if (result := match.result(view)) not in opening:
        yield from text(result)
    first = played[:1] if yours in played or not yours else []
    for side in first:
        yield from _board(view, side)
        yield from explaining.LEGEND
    if yours and yours.moves and not yours.closed and what_happened(view) != opening:
        yield from text(f"Your last guess: {what_happened(view)}")
    yield from _remarks(view)
    yield from _next(view, token)
    for side in played[len(first) :]:
        yield from _board(view, side)
        yield from () if first else explaining.LEGEND
    if yours and yours.code:
        dealt = ", dealt to you at random" if yours.was_dealt else ""
        yield from text(f"Your secret code{dealt}: ", Row(yours.code))
    is_first_of_league = view.round == 1 and view.waits_for_you and yours not in played
    if view.next is Step.ACCEPT or is_first_of_league:
        yield from explaining.rules(view)
    yield from text(match.title(view), " ", match.clock(view, _STYLE), look=Look.SMALL)


def waits_for(view: View) -> str:
    if view.is_held:
        return f"Match {view.id} waits for the mailbox."
    if view.next in _YOUR_TASKS:
        return f"Match {view.id} waits for {_YOUR_TASKS[view.next]}."
    if view.state is State.PENDING:
        return f"Match {view.id} waits for {view.opponent or 'someone'} to accept."
    if view.state is not State.ACTIVE:
        return f"Match {view.id} is over."
    if late := [side.name for side in view.sides if not side.has_code]:
        return f"Match {view.id} waits for {in_a_list(late)} to set a code."
    playing = in_a_list(side.name for side in view.sides if not side.closed)
    return f"Match {view.id} waits for {playing} to finish guessing."


def _board(view: View, side: Side) -> Iterator[Block]:
    whose = "Your" if side.name == view.you else f"{side.name}'s"
    yield from text(f"{whose} guesses", look=Look.HEADING)
    moves = enumerate(side.moves, 1)
    yield Table([[str(number), Row(move.guess), Markers(move)] for number, move in moves], "rll")


def _remarks(view: View) -> Iterator[Block]:
    for side in view.sides:
        if side.code and side.name != view.you:
            yield from text(f"{side.name}'s code was ", Row(side.code))
    yield from text(match.overlooked_clue(view))
    if all(side.has_code for side in view.sides):
        yield from text(match.outlook(view, _STYLE))


def _next(view: View, token: str) -> Iterator[Block]:
    number, yours = view.id, view.yours
    yield from text(waits_for(view), look=Look.HEADING)
    if view.next is Step.ACCEPT:
        yield Button("accept", f"accept {number}", True)
        yield from [Button("decline", f"decline {number}")] if yours else []
    elif view.next is Step.SETCODE:
        yield Button("get a random code", f"setcode {number} random", True)
        example = explaining.example_code(view.settings, token)
        yield from text(
            f'Or choose your own: reply with a line like "my code is {example}", with your own '
            f"colors{'' if view.settings.repeats else ', all different'}."
        )
        yield from text("Colors: ", Palette(view.settings.colors))
        if view.state is State.ACTIVE:
            yield from text(match.outlook(view, _STYLE), look=Look.SMALL)
    elif view.next is Step.GUESS and yours:
        yield from text(
            f"Move {len(yours.moves) + 1} of {MAX_MOVES}: reply with a line like "
            f'"guess {explaining.example_guess(view)}".'
        )
        yield from text("Colors: ", Palette(view.settings.colors))
    else:
        yield from _while_nothing_waits(view)


def _while_nothing_waits(view: View) -> Iterator[Button]:
    number, strength = view.id, match.next_strength(view)
    if strength:
        command = f"new computer --level {strength}{board.options(view.settings)}"
        yield Button(f"try strength {strength}", command, True)
    if view.league and view.result:
        yield Button("see the league", f"league show {view.league}", True)
    elif view.yours and view.result:
        yield Button("play again", f"rematch {number}", not strength)
    if view.next is Step.WAIT:
        yield Button("see how it stands", f"status {number}")
    if any(side.closed and side.moves for side in view.sides):
        yield Button("learn from this match", f"review {number}")
    if view.state is State.CANCELLED:
        yield Button("race the computer", "new computer")
