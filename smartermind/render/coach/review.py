"""A review as JSON, or as text with a chart."""

from collections.abc import Sequence
from math import log2
from typing import TYPE_CHECKING

from smartermind.game.views import Side, View
from smartermind.render import data
from smartermind.render.coach.lessons import lesson
from smartermind.render.layout import columns, lines, paragraphs
from smartermind.render.match import ending, subject
from smartermind.render.style import Style

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict

Review = dict[str, list["Verdict"]]

BAR = 8  # the length of the bar that stands for all the codes of a game


def as_json(view: View, review: Review) -> data.Json:
    players = {name: {"moves": list(map(_move_json, moves))} for name, moves in review.items()}
    return {"match": view.id, "players": players}


def _move_json(verdict: "Verdict") -> data.Json:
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
    """Chart each board in `review`. Yours, if it is there, comes first and gets a lesson."""
    if not review:
        return style.wrap(
            f"Review of match {view.id}. Only the hard computer's board is closed, and it has "
            "nothing to teach. Ask again when the other board is closed."
        )
    parts = [f"Review of match {view.id}."]
    for side in view.yours_first:
        if (verdicts := review.get(side.name)) is not None:
            heading = style.bold(style.wrap(title(view, side)))
            parts.append(lines(heading, board_text(verdicts, style)))
            if side is view.yours:
                parts.append(style.wrap(lesson(verdicts, side.is_hinted).words))
    return paragraphs(*parts, style.legend() if any(review.values()) else "")


def title(view: View, side: Side) -> str:
    return f"{'You' if side.name == view.you else subject(side.name)} {ending(side)}."


def board_text(verdicts: Sequence["Verdict"], style: Style) -> str:
    """Chart one board's moves, with the codes that each left and the clues that it missed."""
    if not verdicts:
        return ""
    codes = verdicts[0].before
    head = ["", "guess", *style.marker_heads, "codes left", "", "clues missed", "better"]
    start = ["", "", *("" for _ in style.marker_heads), f"{codes:,}", "#" * BAR, "", ""]
    rows = [
        [
            number,
            style.pegs(verdict.move.guess, tight=True),
            *style.markers(verdict.move),
            f"{verdict.after:,}",
            "#" * _bar_length(verdict.after, codes),
            _clues_missed(verdict),
            style.pegs(verdict.better, tight=True) if verdict.better else "",
        ]
        for number, verdict in enumerate(verdicts, 1)
    ]
    marker_alignment = "l" if style.draws_markers else "cc"
    return columns([head, start, *rows], f"rl{marker_alignment}rlll")


def _bar_length(left: int, codes: int) -> int:
    """Return a bar's length for `left` of the game's `codes`, from 1 to BAR on a log scale."""
    return 1 + round((BAR - 1) * log2(left) / log2(codes))


def _clues_missed(verdict: "Verdict") -> str:
    """List the moves whose clues a guess ignored, or count them if there are more than three."""
    if not verdict.ignored:
        return ""
    if len(verdict.ignored) > 3:
        return f"{len(verdict.ignored)} moves"
    return f"move{'s' if len(verdict.ignored) > 1 else ''} {','.join(map(str, verdict.ignored))}"
