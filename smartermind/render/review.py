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

BAR = 8  # characters for all the codes of a game
WORTH_A_WORD = 0.1  # of a move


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
        "Best is what the hard computer would have played. A guess ignores the moves whose "
        "markers had ruled it out, though it may still be a good probe."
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
    codes, bar = verdicts[0].before, 0 if style.flowing else BAR  # a phone has no room for bars
    head = ["", "guess", "black", "white", "left", "", "skill", "luck", "best", "ignores"]
    rows = [
        [
            number,
            style.pegs(verdict.move.guess, tight=True),
            verdict.move.black,
            verdict.move.white,
            f"{verdict.after:,}",
            "#" * min(bar, 1 + round((bar - 1) * log2(verdict.after) / log2(codes))),
            f"{verdict.expected_bits:.1f}",
            f"{verdict.luck:+z.1f}",
            style.pegs(verdict.best, tight=True),
            _ruled_out_by(verdict),
        ]
        for number, verdict in enumerate(verdicts, 1)
    ]
    start = ["", "", "", "", f"{codes:,}", "#" * bar, "", "", "", ""]
    skill = sum(verdict.expected_bits for verdict in verdicts)
    luck = sum(verdict.luck for verdict in verdicts)
    return lines(
        style.bold(style.wrap(f"{title}: {skill:.1f} bits by skill, {luck:+z.1f} by luck.")),
        style.columns([head, start, *rows], "rlccrlrrll"),
    )


def _ruled_out_by(verdict: "Verdict") -> str:
    """The numbers of the moves, or their count if they would not fit the column."""
    numbers = ",".join(map(str, verdict.ignored))
    return numbers if len(numbers) <= len("ignores") + 2 else f"{len(verdict.ignored)} moves"


def _lesson(side: Side, verdicts: list["Verdict"]) -> str:
    """It names the costliest mistake. Whole moves wasted in the same way count as one."""
    wasted = [n for n, verdict in enumerate(verdicts, 1) if verdict.before == 1 and verdict.cost]
    idle = [n for n, verdict in enumerate(verdicts, 1) if verdict.before > 1 and verdict.cost == 1]
    if len(idle) > max(len(wasted), 1):
        return (
            f"moves {', '.join(map(str, idle))} could tell you nothing new, so before you play a "
            "guess, check that it could earn more than one kind of answer"
        )
    if wasted:  # each is a whole move, which no other mistake exceeds
        return (
            f"only {spell(verdicts[-1].best)} was still possible after move {wasted[0] - 1}, "
            f"so {count(len(wasted), 'move')} went to waste: check each guess against all the "
            "markers before playing it"
        )
    number, worst = max(enumerate(verdicts, 1), key=lambda entry: entry[1].cost)
    played, best = spell(worst.move.guess), spell(worst.best)
    if worst.cost < WORTH_A_WORD:
        if side.board is BoardState.SOLVED:
            return (
                "no guess told much less than the computer's would have, so keep playing this way"
            )
        left = count(verdicts[-1].after, "code")
        return f"these guesses were sound and left {left}, so next time play on"
    if worst.ignored:
        return (
            f"the markers of move {worst.ignored[0]} had ruled out {played} at move {number}, "
            f"so test a guess against earlier markers first: {best} would have done more"
        )
    return (
        f"at move {number}, {best} would have split the {worst.before:,} codes more evenly than "
        f"{played}, so prefer a guess whose markers are hard to predict"
    )
