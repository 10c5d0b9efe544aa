"""A review as JSON, or as text with a chart and one lesson."""

from collections.abc import Sequence
from math import log2
from typing import TYPE_CHECKING

from smartermind.game.pegs import spell
from smartermind.game.views import Side, View
from smartermind.render import data
from smartermind.render.coach import numbered_moves
from smartermind.render.layout import columns, count, lines, paragraphs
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
    if not review:
        return style.wrap(
            f"Review of match {view.id}. Only the hard computer's board is closed, and it has "
            "nothing to teach. Ask again when the other board is closed."
        )
    key = (
        f"Review of match {view.id}. Best is what the hard computer would have played. "
        "Clues missed are the earlier moves that showed a guess could not be the code, "
        "though such a guess may still tell you a lot."
    )
    sides = [side for side in reversed(view.yours_first) if side.name in review]
    boards = [
        lines(style.bold(style.wrap(title(view, side))), board_text(review[side.name], style))
        for side in sides
    ]
    played = [side for side in sides if side.moves]
    advice = f"Lesson: {lesson(review[played[-1].name])}" if played else ""
    return paragraphs(
        style.wrap(key), *boards, style.legend() if played else "", style.wrap(advice)
    )


def title(view: View, side: Side) -> str:
    name = who(view, side.name)
    return f"{'You' if name == 'you' else name} {ending(side)}."


def board_text(verdicts: Sequence["Verdict"], style: Style) -> str:
    """One board's moves, with the codes that each left and the clues that it missed."""
    if not verdicts:
        return ""
    codes = verdicts[0].before
    head = ["", "guess", *style.marker_heads, "codes left", "", "best", "clues missed"]
    start = ["", "", *("" for _ in style.marker_heads), f"{codes:,}", "#" * BAR, "", ""]
    rows = [
        [
            number,
            style.pegs(verdict.move.guess, tight=True),
            *style.markers(verdict.move),
            f"{verdict.after:,}",
            "#" * min(BAR, 1 + round((BAR - 1) * log2(verdict.after) / log2(codes))),
            style.pegs(verdict.best, tight=True),
            _clues_missed(verdict),
        ]
        for number, verdict in enumerate(verdicts, 1)
    ]
    return columns([head, start, *rows], f"rl{style.marker_alignment}rlll")


def _clues_missed(verdict: "Verdict") -> str:
    """The numbers of the moves, or their count if they would not fit the column."""
    if not verdict.ignored:
        return ""
    if len(verdict.ignored) > 3:
        return f"{len(verdict.ignored)} moves"
    return f"move{'s' if len(verdict.ignored) > 1 else ''} {','.join(map(str, verdict.ignored))}"


def lesson(verdicts: Sequence["Verdict"]) -> str:
    """It names the costliest mistake. Whole moves wasted in the same way count as one."""
    if not verdicts:
        return ""
    wasted = [n for n, verdict in enumerate(verdicts, 1) if verdict.before == 1 and verdict.cost]
    idle = [n for n, verdict in enumerate(verdicts, 1) if verdict.before > 1 and verdict.cost == 1]
    if len(idle) > max(len(wasted), 1):
        return (
            f"{numbered_moves(idle).capitalize()} could tell you nothing new. Before you play a "
            "guess, check that you cannot already tell what it will earn."
        )
    if wasted:  # each is a whole move, which no other mistake exceeds
        return (
            f"Only {spell(verdicts[-1].best)} was still possible after move {wasted[0] - 1}, "
            f"so {count(len(wasted), 'move')} went to waste. Check each guess against all the "
            "markers before you play it."
        )
    number, worst = max(enumerate(verdicts, 1), key=lambda entry: entry[1].cost)
    if worst.cost >= WORTH_A_WORD:
        return _weak_move(number, worst)
    last = verdicts[-1]
    if last.move.black == len(last.move.guess):
        return "Each guess was about as good as the hard computer's. Keep playing this way."
    return f"These guesses were sound, and left {count(last.after, 'code')}. Next time, play on."


def _weak_move(number: int, verdict: "Verdict") -> str:
    played, best = spell(verdict.move.guess), spell(verdict.best)
    if verdict.ignored:
        return (
            f"Move {verdict.ignored[0]} had already ruled out {played}, which was move {number}. "
            f"Check each guess against the earlier markers: {best} was the better one."
        )
    left = f"Move {number} left {count(verdict.after, 'code')}"
    if verdict.best_leaves_at_most < verdict.after:
        return f"{left}. {best} would have left at most {verdict.best_leaves_at_most:,}."
    return (
        f"{left}, but {best} usually leaves fewer than {played} does. "
        "Prefer a guess whose markers you cannot predict."
    )
