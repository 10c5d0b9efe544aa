"""What a reviewed board has to teach. A lesson is true and can be acted on, or is left out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from smartermind.game.pegs import spell
from smartermind.render.coach import numbered_moves
from smartermind.render.layout import count

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict


def lesson(verdicts: Sequence["Verdict"], is_hinted: bool) -> str:
    """The costliest mistake. Without one it is a word on luck, or praise if that is earned."""
    if mistake := _costliest_mistake(verdicts):
        return f"Lesson: {mistake}"
    if not verdicts or is_hinted:
        return ""
    last = verdicts[-1]
    if last.after == 1 and not last.move.solves:
        return f"Lesson: Only {spell(last.codes[0])} was left, so one more move would have done it."
    if lucky := [number for number, verdict in enumerate(verdicts, 1) if verdict.was_lucky]:
        return luck(lucky[0], verdicts[lucky[0] - 1])
    if last.move.solves and all(verdict.is_sound and not verdict.ignored for verdict in verdicts):
        return "Well played: no move had a clearly better one."
    return ""


def luck(number: int, verdict: "Verdict") -> str:
    if verdict.move.solves:
        return f"Move {number} was lucky: it hit the code among {verdict.before:,}."
    return f"Move {number} was lucky: it left one code."


def missed_clues(verdict: "Verdict") -> str:
    """Why a guess could not be the code."""
    if verdict.ignored:
        return f"{numbered_moves(verdict.ignored)} had ruled it out"
    return "" if verdict.consistent else "it repeats a color"


def why_better(verdict: "Verdict") -> str:
    """Words that follow the better guess."""
    if verdict.before == 1:
        return "was the only code left"
    leaves = verdict.better_leaves
    mean = f"leaves {leaves:,.{1 if leaves < 10 else 0}f} on average"
    if leaves == 1:
        mean = "always leaves just one"
    return mean if verdict.consistent else f"could be the code, and {mean}"


def _costliest_mistake(verdicts: Sequence["Verdict"]) -> str:
    """Whole moves that were wasted in the same way count as one mistake."""
    blamed = {number: v for number, v in enumerate(verdicts, 1) if v.better}
    wasted = [number for number, verdict in blamed.items() if verdict.before == 1]
    idle = [n for n, v in blamed.items() if v.before > 1 and not v.expected_bits]
    if len(idle) > max(len(wasted), 1):
        return (
            f"{numbered_moves(idle).capitalize()} could tell you nothing new. Before you play a "
            "guess, check that you cannot already tell what it will earn."
        )
    if wasted:  # Each is a whole move, which no other mistake exceeds.
        return (
            f"Only {spell(verdicts[-1].codes[0])} was still possible after move {wasted[0] - 1}, "
            f"so {count(len(wasted), 'move')} went to waste. Check each guess against all the "
            "markers before you play it."
        )
    if not blamed:
        return ""
    number, worst = max(blamed.items(), key=lambda entry: entry[1].loss)
    left = f"Move {number} left {count(worst.after, 'code')}"
    why_not = f", and could not be the code: {missed_clues(worst)}" * (not worst.consistent)
    return f"{left}{why_not}. {spell(worst.better or ())} {why_better(worst)}."
