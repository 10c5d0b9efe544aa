"""A match as the shell prints it: in full for `status`, and otherwise only what is new.

Where a function takes a `name`, that is what the suggested commands call the match.
"""

from collections.abc import Sequence

from smartermind.errors import pasteable
from smartermind.game.agenda import Step
from smartermind.game.match import MAX_MOVES, State
from smartermind.game.settings import HARD
from smartermind.game.views import Side, View
from smartermind.render import board, match
from smartermind.render.layout import count, in_a_list, lines, paragraphs, short, span
from smartermind.render.style import Style, uncolored

MOST_OTHERS = 3  # the most matches that the last line of a status names


def status(view: View, style: Style, name: str, show_code: bool = False) -> str:
    yours = view.yours
    is_unseen = yours and yours.was_dealt and not match.visible_code(view, yours, show_code)
    dealt = your_code(view, style, name) if is_unseen else ""
    return lines(situation(view, style, show_code), dealt, next_command(view, style, name))


def situation(view: View, style: Style, show_code: bool = False) -> str:
    """Describe the match: its terms, clock, boards, how it stands, and any visible codes."""
    terms = style.wrap(f"{match.terms(view)} {match.clock(view, style)}")
    drawn = _draw_boards(view, style)
    remarks = (_your_last_move(view), _slip(view), _result_and_outlook(view, style))
    codes = (_code_line(view, setter, style, show_code) for setter in reversed(view.yours_first))
    return paragraphs(
        lines(_heading(view, style), terms),
        drawn,
        style.legend() if drawn else "",
        lines(*map(style.wrap, remarks), *codes),
    )


def after_move(view: View, style: Style, name: str) -> str:
    """Answer a guess or giving up in the match `name`: the boards, what changed, what is next."""
    remarks = (_your_last_move(view), _result_and_outlook(view, style) or _slip(view))
    return paragraphs(
        _heading(view, style),
        _draw_boards(view, style),
        lines(
            *map(style.wrap, remarks),
            _code_line(view, view.yours_first[-1], style),
            next_command(view, style, name),
        ),
    )


def after_start(view: View, style: Style, name: str) -> str:
    """Answer a command that begins the match called `name`, or that sets a code in it."""
    return lines(
        _heading(view, style),
        style.wrap(match.terms(view)),
        your_code(view, style, name),
        style.wrap(match.clock(view, style) if view.accepted_at is None else ""),
        style.wrap(_result_and_outlook(view, style)),
        next_command(view, style, name),
    )


def after_decline(view: View, style: Style, name: str) -> str:
    return style.wrap(f"{match.cancellation(view).headline}.")


def your_code(view: View, style: Style, name: str) -> str:
    """Show your code in the match `name`, or say that you have a hidden one, or return ""."""
    yours = view.yours
    if not (yours and yours.has_code):
        return ""
    if shown := _code_line(view, yours, style):
        return shown
    if yours.was_dealt:
        return _offer("You were dealt a code. To see it", style, "status", name, "--show-code")
    return "Your code is set."


def others_waiting(views: Sequence[View], style: Style) -> str:
    """Name the first few of `views` as also waiting for you, with a command to see them."""
    if not views:
        return ""
    if len(views) > 1:
        numbers = [str(view.id) for view in views[:MOST_OTHERS]]
        if len(views) > MOST_OTHERS:
            numbers.append("more")
        return style.offer(f"Matches {in_a_list(numbers)} also wait for you", "list --waiting")
    [view] = views
    left = span((view.due_at or 0) - view.now, is_short=True)
    rival = short(match.called(view.rival), 12)
    return style.offer(
        f"Match {view.id} ({rival}, {left} left) also waits for you", f"status {view.id}"
    )


def waiting(views: Sequence[View]) -> str:
    """Say what `status --wait` waits for, given the matches that it watches."""
    what = f"news of your {len(views)} matches" if views else "a challenge"
    if len(views) == 1:
        [view] = views
        what = f"{match.waits_for(view) if view.yours else 'the result'} in match {view.id}"
    return f"Waiting for {what}. Ctrl-C ends the wait."


def next_command(view: View, style: Style, name: str) -> str:
    match view.next:
        case Step.ACCEPT:
            refuse = _offer("To refuse", style, "decline", name) if view.yours else ""
            return lines(_offer("To start the 72-hour race", style, "accept", name), refuse)
        case Step.SETCODE:
            aside = style.palette(view.settings) if style.is_wrapped else "it asks for your code"
            return _with_aside(_offer("Next", style, "setcode", name), aside, style)
        case Step.GUESS:
            guess = _offer("Next", style, "guess", name, "PEGS")
            return _with_aside(guess, style.palette(view.settings), style)
        case Step.WAIT if not view.result and style.is_wrapped:
            return _offer("Look again later", style, "status", name)
        case Step.WAIT if not view.result:
            # Given the number, the command also returns if the match was decided meanwhile.
            return style.offer("To be told when it moves on", f"status --wait {view.id}")
    has_lesson = any(side.closed and side.moves for side in view.sides)
    review = _offer("Learn from it", style, "review", name) if has_lesson else ""
    return lines(review, _offer_next_match(view, style, name))


def _offer_next_match(view: View, style: Style, name: str) -> str:
    if view.league:
        return _offer("See what comes next", style, "league show", view.league)
    if rung := view.next_rung:
        purpose = f"Try {match.rung_in_words(rung, view.settings)}"
        return _offer(purpose, style, match.rung_command(rung))
    if not (view.result and view.allows_rematch):
        return _offer("Start a match", style, "new OPPONENT")
    is_at_the_top = view.strength == HARD and view.result.winner == view.you
    again = "That is the top of the ladder. Play again" if is_at_the_top else "Play again"
    return _offer(again, style, "rematch", name)


def _offer(purpose: str, style: Style, verb: str, name: str = "", rest: str = "") -> str:
    return style.offer(purpose, " ".join(filter(None, [verb, pasteable(name), rest])))


def _with_aside(command: str, aside: str, style: Style) -> str:
    one_line = f"{command}    ({aside})"
    return one_line if len(uncolored(one_line)) <= style.width else lines(command, f"({aside})")


def _heading(view: View, style: Style) -> str:
    if view.is_held:
        stage = "waiting for the mailbox"
    elif view.state is State.ACTIVE and view.deadline:
        stage = f"{span(view.deadline - view.now)} left"
    else:
        stage = "not accepted yet" if view.state is State.PENDING else view.state
    return style.bold(style.wrap(f"{match.who_plays(view)}, {stage}"))


def _draw_boards(view: View, style: Style) -> str:
    boards = [board.TextBoard(side.name, side.moves) for side in view.yours_first]
    if view.yours:
        boards[0] = board.TextBoard("you", view.yours.moves, style.dimmed)
    return board.draw(boards, style)


def _code_line(view: View, setter: Side, style: Style, is_asked_for: bool = False) -> str:
    """Show the code that `setter` set, with their name, or "" if `visible_code` hides it."""
    if not (code := match.visible_code(view, setter, is_asked_for)):
        return ""
    whose = "Your" if setter is view.yours else f"{short(match.subject(setter.name), 30)}'s"
    dealt = ", dealt at random" if setter.was_dealt else ""
    return f"{whose} code{dealt}: {style._replace(dimmed=frozenset()).pegs(code)}"


def _your_last_move(view: View) -> str:
    if not (view.yours and view.yours.moves and view.still_playing):
        return ""
    moves = view.yours.moves
    return f"{board.last_move(moves)} {count(MAX_MOVES - len(moves), 'move')} left."


def _result_and_outlook(view: View, style: Style) -> str:
    parts = match.result(view), match.outlook(view, style), match.running_score(view)
    return " ".join(filter(None, parts))


def _slip(view: View) -> str:
    """Note a repeated guess or, against the computer, a missed clue, while you can still guess."""
    guesses = [move.guess for move in view.yours.moves] if view.yours else []
    if view.next is Step.GUESS and guesses and guesses[-1] in guesses[:-1]:
        return f"That was the same guess as move {guesses.index(guesses[-1]) + 1}."
    return match.overlooked_clue(view)
