"""The lesson of a reviewed board. A lesson is given only if it is true and can be acted on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from smartermind.game.pegs import spell
from smartermind.render.coach.hints import broken_clue, numbered_moves
from smartermind.render.layout import count, in_a_list

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict


class Lesson(NamedTuple):
    move: int = 0
    """The number of the move that the lesson is about."""
    words: str = ""


def lesson(verdicts: Sequence["Verdict"], is_hinted: bool) -> Lesson:
    """Pick a board's lesson: its costliest mistake, or else a near miss, luck, or praise.

    A hinted board gets only the mistake. If there is nothing to say, the words are empty.
    """
    if mistake := _costliest_mistake(verdicts):
        return mistake
    number, last = len(verdicts), verdicts[-1] if verdicts else None
    if not last or is_hinted:
        return Lesson(number)
    if last.after == 1 and not last.move.solves:
        left = f"Only {spell(last.codes[0])} was left"
        return Lesson(number, f"Lesson: {left}, so one more move would have done it.")
    if lucky := [at for at, verdict in enumerate(verdicts, 1) if verdict.was_lucky]:
        return Lesson(lucky[0], _remark_on_luck(lucky[0], verdicts[lucky[0] - 1]))
    if last.move.solves and all(verdict.is_sound and not verdict.ignored for verdict in verdicts):
        return Lesson(number, "Well played: no move had a clearly better one.")
    return Lesson(number)


def about_a_move(verdicts: Sequence["Verdict"], number: int, is_hinted: bool) -> str:
    """Say what move `number` achieved, any clear mistake and, unless `is_hinted`, any luck."""
    verdict, earlier = verdicts[number - 1], [found.move for found in verdicts[: number - 1]]
    is_lucky = verdict.was_lucky and not is_hinted
    if verdict.move.solves:
        return _remark_on_luck(number, verdict) if is_lucky else f"Move {number} was the code."
    listed = f": {in_a_list(map(spell, verdict.codes))}" if verdict.codes else ""
    sentences = (
        f"Move {number} left {verdict.after:,} of {count(verdict.before, 'code')}{listed}.",
        "That was lucky." if is_lucky else "",
        "" if verdict.is_sound else broken_clue(verdict.move.guess, earlier),
        f"{spell(verdict.better)} {_why_better(verdict)}." if verdict.better else "",
    )
    return " ".join(filter(None, sentences))


def _remark_on_luck(number: int, verdict: "Verdict") -> str:
    if verdict.move.solves:
        return f"Move {number} was lucky: it hit the code among {verdict.before:,}."
    return f"Move {number} was lucky: it left one code."


def _why_ruled_out(verdict: "Verdict") -> str:
    if verdict.ignored:
        return f"{numbered_moves(verdict.ignored)} had ruled it out"
    return "it repeats a color"


def _why_better(verdict: "Verdict") -> str:
    """Say why the better guess was better, in words that follow that guess."""
    if verdict.before == 1:
        return "was the only code left"
    leaves = verdict.better_leaves
    mean = f"leaves {leaves:,.{1 if leaves < 10 else 0}f} on average"
    if leaves == 1:
        mean = "always leaves just one"
    return mean if verdict.consistent else f"could be the code, and {mean}"


def _costliest_mistake(verdicts: Sequence["Verdict"]) -> Lesson | None:
    """Write the lesson on the worst mistake, or return None. Moves wasted alike count as one."""
    blamed = {number: v for number, v in enumerate(verdicts, 1) if v.better}
    wasted = [number for number, verdict in blamed.items() if verdict.before == 1]
    idle = [n for n, v in blamed.items() if v.before > 1 and not v.expected_bits]
    if len(idle) > max(len(wasted), 1):
        return Lesson(
            idle[0],
            f"Lesson: {numbered_moves(idle).capitalize()} could tell you nothing new. Before you "
            "play a guess, check that you cannot already tell what it will earn.",
        )
    if wasted:  # Each of these lost a whole move, and no other mistake costs more.
        return Lesson(
            wasted[0],
            f"Lesson: Only {spell(verdicts[-1].codes[0])} was still possible after move "
            f"{wasted[0] - 1}, so {count(len(wasted), 'move')} went to waste. Check each guess "
            "against all the markers before you play it.",
        )
    if not blamed:
        return None
    number, worst = max(blamed.items(), key=lambda entry: entry[1].loss)
    left = f"Move {number} left {count(worst.after, 'code')}"
    why_not = "" if worst.consistent else f", and could not be the code: {_why_ruled_out(worst)}"
    better = f"{spell(worst.better or ())} {_why_better(worst)}"
    return Lesson(number, f"Lesson: {left}{why_not}. {better}.")
