"""The moment when your board closes: the code, the result, a lesson and the share."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import FAINT, GOOD, WIDE, centered, wrapped
from smartermind.board.pane import Pane
from smartermind.board.screen import KeyedScreen, scrolling_keys
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.play.games import Ending
from smartermind.play.keypad import Key
from smartermind.play.sitting import Sitting
from smartermind.render import review
from smartermind.service import practice


class EndingScreen(KeyedScreen):
    """It hands the key that closes it to the board beneath."""

    def __init__(self, session: BoardSession, sitting: Sitting) -> None:
        super().__init__(session)
        self.sitting, self.lesson = sitting, ""
        self.board = Pane(partial(rows.yours, sitting), id="yours")
        self.card = Pane(self._paint_card, id="card")

    @property
    def ending(self) -> Ending:
        assert self.sitting.position.ending
        return self.sitting.position.ending

    def body(self) -> ComposeResult:
        yield Horizontal(self.board, self.card, id="boards")

    def choose_panes(self) -> None:
        self.board.display = self.size.width >= WIDE
        self.board.label(Text(self.sitting.position.title))
        self.card.set_class(self.ending.is_good, "good")

    async def poll(self) -> None:
        """The opponent may yet decide the match."""
        with suppress(Refusal):  # The board beneath reports it.
            self.sitting.update(await self.session.worker.do(self.sitting.game.look))

    def on_mount(self) -> None:
        def show(lesson: str) -> None:
            self.lesson = f"Lesson: {lesson}"

        settings, moves = self.sitting.position.settings, self.sitting.position.moves
        if moves:
            self.start(lambda: review.lesson(practice.judge_board(settings, moves)), show)

    def keys(self) -> Iterator[Key]:
        if self.ending.again:  # Not on Enter, which has just played the last move.
            label, again = self.ending.again, partial(self.dismiss, "a")
            yield Key("a", label, partial(self.keypad.confirm_in_a_word, f"{label}?", again))
        yield Key("r", "Review", partial(self.dismiss, "r"))
        yield Key("c", "Copy", self._copy_share)
        yield Key("escape", "Board", self.dismiss)
        yield Key("tab", "Next match", partial(self.dismiss, "tab"), in_footer=False)
        yield from scrolling_keys(self.card)
        yield self.help_key(self.sitting.game.rules)
        yield from super().keys()

    def _paint_card(self, size: Size) -> list[Text]:
        ending, code = self.ending, self.sitting.position.sides[0].code
        headline = Text.styled(ending.headline, "bold")
        if ending.is_good:
            headline = Text.styled(f"★ {ending.headline} ★", GOOD)
        parts = [
            headline,
            drawing.pegs(code or ()),
            Text(ending.result),
            Text.styled(self.lesson, "color(222)"),
            self._share(),
        ]
        lines = centered(wrapped(Text("\n\n").join(filter(None, parts)), size.width), size.width)
        return [Text()] * min((size.height - len(lines)) // 2, 1) + lines

    def _share(self) -> Text:
        """As it will be pasted, but with drawn markers: terminals differ on an emoji's width."""
        heading = Text.styled(self.ending.share.splitlines()[0], FAINT)
        return Text("\n").join([heading, *map(drawing.markers, self.sitting.position.moves)])

    def _copy_share(self) -> None:
        self.app.copy_to_clipboard(self.ending.share)
        self.keypad.say("Copied, if your terminal allows that. It is also printed when you leave.")
