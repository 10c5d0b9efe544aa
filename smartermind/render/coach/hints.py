"""The coach's words: a hint, and a clue that a guess overlooked."""

from collections.abc import Sequence

from smartermind.game.coach.clues import Deduction, Hint, Says, ruled_out_by
from smartermind.game.match import Move
from smartermind.game.pegs import NAMES, Pegs, spell
from smartermind.game.rules import score
from smartermind.render import data
from smartermind.render.layout import count, in_a_list, lines
from smartermind.render.style import Style

_PLACES = {
    Says.AT: "in hole {}",
    Says.PRESENT: "in the code",
    Says.ABSENT: "not in the code",
    Says.NOT_AT: "not in hole {}",
}


def hint_json(hint: Hint) -> data.Json:
    facts = [fact._asdict() | {"color": NAMES[fact.color]} for fact in hint.facts]
    return {"guess": data.colors(hint.guess), "possible": hint.possible, "facts": facts}


def hint_text(hint: Hint, style: Style) -> str:
    guess, *why = suggestion(hint, style)
    return lines(*map(style.wrap, facts(hint)), guess, *map(style.wrap, why))


def facts(hint: Hint) -> list[str]:
    """State a hint's most useful facts, each with its reason, and then how many codes are left."""
    left = f"There {_is_or_are(hint.possible)} {count(hint.possible, 'code')} still possible"
    listed = f": {in_a_list(map(spell, hint.codes))}" if hint.codes else ""
    return [*map(_fact_with_reason, hint.leading), f"{left}{listed}."]


def suggestion(hint: Hint, style: Style) -> list[str]:
    """Suggest the hint's guess and, if it cannot be the code, say why it is worth playing."""
    gain = (
        "its markers will tell you which one is"
        if hint.leaves_at_most == 1
        else f"whatever it earns, at most {hint.leaves_at_most:,} codes will be left"
    )
    why = [] if hint.could_be_code else [f"It cannot be the code, but {gain}."]
    return [f"Try {style.pegs(hint.guess)}.", *why]


def _fact_with_reason(alike: Sequence[Deduction]) -> str:
    _, says, hole, because = alike[0]
    colors = in_a_list(NAMES[fact.color] for fact in alike).capitalize()
    return (
        f"{colors} {_is_or_are(len(alike))} {_PLACES[says].format(hole)}: "
        f"{numbered_moves(because)} {'shows' if len(because) == 1 else 'show'} it."
    )


def broken_clue(guess: Pegs, earlier_moves: Sequence[Move]) -> str:
    """Name the first earlier move that rules a guess out. Return "" if the guess fits them all.

    >>> broken_clue((0, 0, 1, 2), [Move((0, 0, 0, 0), 0, 0)])
    'This cannot be the code: move 1 would have earned 2 black, but it earned none.'
    """
    numbers = ruled_out_by(guess, earlier_moves)
    if not numbers:
        return ""
    clue = earlier_moves[numbers[0] - 1]
    black, white = score(guess, clue.guess)
    marker, would, did = (
        ("black", black, clue.black) if black != clue.black else ("white", white, clue.white)
    )
    return (
        f"This cannot be the code: move {numbers[0]} would have earned "
        f"{would or 'no'} {marker}, but it earned {did or 'none'}."
    )


def numbered_moves(numbers: Sequence[int]) -> str:
    """Name moves by their numbers: "move 2", or "moves 1, 3 and 4"."""
    return f"{'move' if len(numbers) == 1 else 'moves'} {in_a_list(map(str, numbers))}"


def _is_or_are(number: int) -> str:
    return "is" if number == 1 else "are"
