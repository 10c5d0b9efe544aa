"""The moment when your board closes: the result, your record and a lesson."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import ACCENT, GOOD, WIDE, centered, wrapped
from smartermind.board.pane import Pane
from smartermind.board.screen import KeyedScreen, scrolling_keys
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.play.games import Aftermath, Ending
from smartermind.play.keypad import Key, Message
from smartermind.play.sitting import Sitting


class EndingScreen(KeyedScreen):
    """It hands the key that closes it to the board beneath."""

    def __init__(self, session: BoardSession, sitting: Sitting) -> None:
        super().__init__(session)
        self.sitting, self.aftermath = sitting, Aftermath()
        self._headline = ""
        """The one for which the aftermath was worked out."""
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
        self._follow_the_headline()

    def on_mount(self) -> None:
        self._follow_the_headline()

    def _follow_the_headline(self) -> None:
        def keep(aftermath: Aftermath) -> None:
            self.aftermath = aftermath

        if self._headline != self.ending.headline:
            self._headline = self.ending.headline
            self.start(self.sitting.game.aftermath, keep)

    def advice(self) -> Message:
        return Message(self.aftermath.lesson)

    def keys(self) -> Iterator[Key]:
        if self.ending.again:  # Not on Enter, which has just played the last move.
            label, again = self.ending.again, partial(self.dismiss, "a")
            yield Key("a", label, partial(self.keypad.confirm_in_a_word, f"{label}?", again))
        is_shared = bool(self.sitting.position.hands_over_to)
        tab = "Hand over" if is_shared else "Next match"
        yield Key("r", "Review", partial(self.dismiss, "r"))
        yield Key("c", "Copy share", self._copy_share)
        yield Key("escape", "Board", self.dismiss)
        yield Key("tab", tab, partial(self.dismiss, "tab"), in_footer=is_shared)
        yield from scrolling_keys(self.card)
        yield self.help_key(self.sitting.game.rules)
        yield from super().keys()

    def _paint_card(self, size: Size) -> list[Text]:
        ending, position, (_, record, solves) = self.ending, self.sitting.position, self.aftermath
        headline = Text.styled(ending.headline, "bold")
        if ending.is_good:
            headline = Text.styled(f"★ {ending.headline} ★", GOOD)
        code = Text() if self.board.display else drawing.pegs(position.sides[0].code or ())
        parts = [
            headline,
            code,
            Text(ending.result),
            Text(record),
            Text.styled(ending.offer, ACCENT),
        ]
        gap = Text("\n\n" if self.board.display else "\n")
        lines = centered(wrapped(gap.join(filter(None, parts)), size.width), size.width)
        spread = drawing.chart("Your solves, by moves", solves) if solves else Text()
        for table in filter(None, (spread, Text(position.scores))):
            lines += [Text(), *wrapped(table, size.width)]
        return [Text()] * ((size.height - len(lines)) // 3) + lines

    def _copy_share(self) -> None:
        self.app.copy_to_clipboard(self.ending.share)
        self.keypad.say("Copied, if your terminal allows that. It is also printed when you leave.")
