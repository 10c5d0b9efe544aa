"""Looking back at a closed board, one move at a time."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import FAINT, GOOD, WARNING, WIDE, wrapped
from smartermind.board.pane import Pane
from smartermind.board.screen import KeyedScreen
from smartermind.board.session import BoardSession
from smartermind.play.games import Review, ReviewedBoard
from smartermind.play.keypad import Click, Key, Message
from smartermind.render import lessons
from smartermind.render.coach import broken_clue
from smartermind.render.layout import count
from smartermind.render.review import bar_length

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict

ROWS_IN_A_NARROW_WINDOW = 3  # with the code


class ReviewScreen(KeyedScreen):
    def __init__(self, session: BoardSession, review: Review) -> None:
        super().__init__(session)
        self.settings, self.boards = review.settings, list(review.boards)
        self.number = 1
        """Of the move that is looked at, on the first of the boards."""
        self.moves = Pane(self._paint_moves, id="yours")
        self.details = Pane(self._paint_details, id="card")

    @property
    def board(self) -> ReviewedBoard:
        return self.boards[0]

    def body(self) -> ComposeResult:
        yield Horizontal(self.moves, self.details, id="boards")

    def choose_panes(self) -> None:
        self.moves.display = self.size.width >= WIDE
        name, which = self.board.shown.name, f"move {self.number} of {len(self.board.verdicts)}"
        self.moves.label(Text(name))
        self.details.label(Text(which.capitalize() if self.moves.display else f"{name} · {which}"))

    def advice(self) -> Message:
        return Message(self.board.lesson)

    def keys(self) -> Iterator[Key]:
        yield Key("down", "Step", partial(self._go_to, self.number + 1))
        yield from (Key(key, "", partial(self._go_to, self.number + 1)) for key in ("right", " "))
        yield from (Key(key, "", partial(self._go_to, self.number - 1)) for key in ("up", "left"))
        yield Key("escape", "Back", self.dismiss)
        if self.boards[1:]:
            yield Key("z", "Other board", self._swap)
        yield Key("pagedown", "Read on", partial(self.details.scroll_by, 4), in_footer=False)
        yield Key("pageup", "", partial(self.details.scroll_by, -4))
        yield self.help_key(lambda style: style.wrap(_HOW_TO_READ_IT))
        yield from super().keys()

    def other_key(self, key: str | Click) -> None:
        if isinstance(key, Click) and key.choice:
            self._go_to(key.choice)

    def _go_to(self, number: int) -> None:
        self.number, self.details.top = min(max(number, 1), len(self.board.verdicts)), 0

    def _swap(self) -> None:
        self.boards.reverse()
        self._go_to(1)

    def _paint_moves(self, size: Size) -> list[Text]:
        missed = self.board.verdicts[self.number - 1].ignored
        return rows.reviewed(self.board.shown, self.settings, size, self.number, missed)

    def _paint_details(self, size: Size) -> list[Text]:
        is_narrow, parts = not self.moves.display, list(self._about_the_move(size.width))
        lines = wrapped(Text("\n" if is_narrow else "\n\n").join(parts), size.width)
        if is_narrow:
            return self._paint_moves(Size(size.width, ROWS_IN_A_NARROW_WINDOW)) + lines
        return [Text(), *lines]

    def _about_the_move(self, width: int) -> Iterator[Text]:
        verdicts = self.board.verdicts
        verdict, bar = verdicts[self.number - 1], partial(_bar, verdicts[0].before, width - 23)
        after = Text("This was the code.", GOOD)
        if not verdict.move.solves:
            after = bar(verdict.after, "left")
        yield Text("\n").join([bar(verdict.before, "before"), after])
        if verdict.was_lucky and not self.board.is_hinted:
            yield Text(lessons.luck(self.number, verdict), GOOD)
        if not verdict.consistent:
            yield Text(self._why_not_the_code(verdict), WARNING if verdict.better else FAINT)
        if verdict.better:
            why = lessons.why_better(verdict)
            yield Text.assemble("Better: ", drawing.pegs(verdict.better), f"\nIt {why}.")
        if verdict.codes and not verdict.move.solves:
            codes = [drawing.pegs(code, gap="") for code in verdict.codes]
            abreast = max((width + 2) // (len(codes[0]) + 2), 1)
            listed = (
                Text("  ").join(codes[at : at + abreast]) for at in range(0, len(codes), abreast)
            )
            yield Text("\n").join([Text.styled("Still possible", FAINT), *listed])

    def _why_not_the_code(self, verdict: "Verdict") -> str:
        earlier = self.board.shown.moves[: self.number - 1]
        if self.moves.display and verdict.ignored:
            return broken_clue(verdict.move.guess, earlier)
        return f"Not the code: {lessons.missed_clues(verdict)}."


_HOW_TO_READ_IT = (
    "A bar shrinks by the same step each time that the codes halve. A cross marks each earlier "
    "move whose markers had ruled the guess out. Such a guess cannot be the code, but may still "
    "tell you a lot. A better guess is shown only where there clearly was one."
)


def _bar(all_codes: int, longest: int, codes: int, label: str) -> Text:
    bar = "█" * bar_length(codes, all_codes, max(longest, 1))
    return Text.assemble((f"{label:7}", FAINT), (bar, "color(71)"), f" {count(codes, 'code')}")
