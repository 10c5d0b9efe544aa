"""A position in whole sentences, for a screen reader: no table, no initials and no bare digits."""

from collections.abc import Iterable, Iterator

from smartermind.game.pegs import NAMES
from smartermind.play.games import Position, ShownBoard
from smartermind.render.board import markers_in_words
from smartermind.render.layout import in_a_list
from smartermind.render.match import subject


def everything(position: Position) -> Iterator[str]:
    pegs, colors, _ = position.settings
    yield f"{position.title}, {', '.join(position.terms)}."
    yield f"A row has {pegs} pegs. The colors are {in_a_list(NAMES[:colors])}."
    for side in position.sides:
        yield from _moves(side, 0)
        yield from _code(side)
    if ruled_out := position.notes.ruled_out:
        yield f"You have ruled out {in_a_list(NAMES[color] for color in sorted(ruled_out))}."
    if position.notes.text:
        yield f"Note: {position.notes.text}"
    yield position.standing


def news(before: Position, after: Position) -> Iterator[str]:
    """Yield sentences on each new move, each newly uncovered code, and a change of `standing`."""
    known = {side.name: side for side in before.sides}
    for side in after.sides:
        earlier = known.get(side.name)
        yield from _moves(side, len(earlier.moves) if earlier else 0)
        if not (earlier and earlier.code):
            yield from _code(side)
    if after.standing != before.standing:
        yield after.standing


def _moves(side: ShownBoard, already_told: int) -> Iterator[str]:
    whose = "Your" if side.name == "You" else f"{subject(side.name)}'s"
    for number, move in enumerate(side.moves[already_told:], already_told + 1):
        yield f"{whose} move {number}, {_names(move.guess)}: {markers_in_words(move)}"


def _code(side: ShownBoard) -> Iterator[str]:
    if side.code:
        yield f"{'Your code is' if side.attacks_your_code else 'The code was'} {_names(side.code)}."


def _names(pegs: Iterable[int]) -> str:
    return " ".join(NAMES[peg] for peg in pegs)
