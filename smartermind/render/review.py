"""A review as JSON, or as text with a chart and one lesson."""

from math import log2
from typing import TYPE_CHECKING

from smartermind.game.match import BoardState
from smartermind.game.pegs import spell
from smartermind.game.views import Side, View
from smartermind.render import data
from smartermind.render.layout import count, lines, paragraphs
from smartermind.render.match import ending, who
from smartermind.render.style import Style

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict

Review = dict[str, list["Verdict"]]

BAR = 12  # characters for all the codes of a game
WORTH_A_WORD = 0.25  # bits


def as_json(view: View, review: Review) -> data.Json:
    players = {name: {"moves": list(map(_move, verdicts))} for name, verdicts in review.items()}
    return {"match": view.id, "players": players}


def _move(verdict: "Verdict") -> data.Json:
    return data.move(verdict.move) | {
        "before": verdict.before,
        "after": verdict.after,
        "consistent": verdict.consistent,
        "ignored": verdict.ignored,
        "best": data.colors(verdict.best),
        "expected_bits": round(verdict.expected_bits, 3),
        "actual_bits": round(verdict.actual_bits, 3),
        "best_bits": round(verdict.best_bits, 3),
    }


def as_text(view: View, review: Review, style: Style) -> str:
    """Your own board comes last, and the lesson is drawn from it."""
    key = (
        f"Review of match {view.id}. Skill is what a guess could be expected to tell, in bits: "
        "one bit halves the codes left. Luck is how much more or less it told. "
        "Best is what the hard computer would have played."
    )
    sides = [side for side in reversed(view.yours_first) if side.name in review]
    boards = [_board(view, side, review[side.name], style) for side in sides]
    played = [side for side in sides if side.moves]
    lesson = f"Lesson: {_lesson(played[-1], review[played[-1].name])}." if played else ""
    return paragraphs(style.wrap(key), *boards, style.wrap(lesson))


def _board(view: View, side: Side, verdicts: list["Verdict"], style: Style) -> str:
    name = who(view, side.name)
    title = f"{'You' if name == 'you' else name} {ending(side)}"
    if not verdicts:
        return style.wrap(f"{title}.")
    codes = verdicts[0].before
    head = ["", "guess", "black", "white", "left", "", "skill", "luck", "best"]
    rows = [
        [
            number,
            style.pegs(verdict.move.guess, tight=True),
            verdict.move.black,
            verdict.move.white,
            f"{verdict.after:,}",
            "#" * (1 + round((BAR - 1) * log2(verdict.after) / log2(codes))),
            f"{verdict.expected_bits:.1f}",
            f"{verdict.luck:+z.1f}",
            style.pegs(verdict.best, tight=True),
        ]
        for number, verdict in enumerate(verdicts, 1)
    ]
    start = ["", "", "", "", f"{codes:,}", "#" * BAR, "", "", ""]
    skill = sum(verdict.expected_bits for verdict in verdicts)
    luck = sum(verdict.luck for verdict in verdicts)
    return lines(
        style.bold(style.wrap(f"{title}: {skill:.1f} bits by skill, {luck:+z.1f} by luck.")),
        style.columns([head, start, *rows], "rlccrlrrl"),
        *(style.wrap(_ignored(n, verdict)) for n, verdict in enumerate(verdicts, 1)),
    )


def _ignored(number: int, verdict: "Verdict") -> str:
    if not verdict.ignored:
        return ""
    clues = ("moves " if verdict.ignored[1:] else "move ") + ", ".join(map(str, verdict.ignored))
    is_probe = _loss(verdict) < WORTH_A_WORD and verdict.before > 2
    probe = ", but it was a good probe" if is_probe else ""
    return f"Move {number} did not fit the markers of {clues}{probe}."


def _loss(verdict: "Verdict") -> float:
    """How far a guess fell short of the best. Missing a certain code wastes a whole move."""
    if verdict.before == 1 and not verdict.consistent:
        return 2
    return verdict.best_bits - verdict.expected_bits


def _lesson(side: Side, verdicts: list["Verdict"]) -> str:
    number, worst = max(enumerate(verdicts, 1), key=lambda entry: _loss(entry[1]))
    played, best = spell(worst.move.guess), spell(worst.best)
    if _loss(worst) < WORTH_A_WORD:
        if side.board is BoardState.SOLVED:
            return (
                "no guess told much less than the computer's would have, so keep playing this way"
            )
        left = count(verdicts[-1].after, "code")
        return f"these guesses were sound and left {left}, so next time play on"
    if worst.before == 1:
        return (
            f"only {best} was still possible at move {number}, "
            "so check each guess against all the markers before playing it"
        )
    if worst.ignored:
        return (
            f"the markers of move {worst.ignored[0]} had ruled out {played} at move {number}, "
            f"so test a guess against earlier markers first: {best} would have told more"
        )
    return (
        f"at move {number}, {best} would have split the {worst.before:,} codes more evenly than "
        f"{played}, so prefer a guess whose markers are hard to predict"
    )
