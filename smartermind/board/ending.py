"""The screen that a game ends on: the result, the boards, and what each of your moves was worth."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import log2
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import ACCENT, BAD, BOLD, GOOD, SELECTED, SOFT, centered, wrapped
from smartermind.board.pane import Pane
from smartermind.board.screen import KeyedScreen
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.play.games import Aftermath, Ending, Game, Position
from smartermind.play.keypad import Click, Key, Message
from smartermind.play.match_game import MatchGame, next_match
from smartermind.render.coach import lessons

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict

GRADE, WIDEST_ASIDE = len(" wasted ✗2"), 36  # columns
_INKS = {"best": GOOD, "fair": SOFT, "wasted": BAD}
_BANNER = (  # Each letter is a peg's color.
    "Y Y OOO R R   P   P V C   C G",
    "Y Y O O R R   P   P V CC  C G",
    "YYY O O R R   P P P V C C C G",
    " Y  O O R R   P P P V C  CC  ",
    " Y  OOO RRR   PPPPP V C   C G",
)
_HOW_TO_READ_IT = (
    "Beside each move are the codes that it left. The bar shrinks by the same step each time that "
    "they halve. A move is best if none was clearly better, and wasted if it cost you half a move "
    "or more. ✗2 marks a guess that the markers of move 2 had already ruled out."
)


class EndingScreen(KeyedScreen):
    def __init__(self, session: BoardSession, game: Game, position: Position) -> None:
        super().__init__(session)
        self.game, self.position, self.aftermath = game, position, Aftermath()
        self.number = len(position.moves)
        """The number of the move that is selected."""
        self.is_swapped = False
        """Whether a narrow window shows the second pane in place of the first."""
        self.shows_code = False
        self._headline = ""
        """The headline that the ending had when its aftermath was last worked out."""
        self.header = Pane(self._paint_header, id="result")
        self.reviewed = Pane(self._paint_reviewed, id="reviewed")
        self.beside = Pane(self._paint_beside, id="beside")

    @property
    def ending(self) -> Ending:
        assert self.position.ending
        return self.position.ending

    @property
    def _least_aside(self) -> int:
        """The fewest columns that a move's grade and its count of remaining codes need."""
        return GRADE + self.position.settings.pegs + 2

    @property
    def _fits_two(self) -> bool:
        board = rows.Layout(self.position.settings.pegs).width
        return self.app.size.width >= 2 * board + self._least_aside

    @property
    def _board_width(self) -> int:
        """The columns that each board may take, without the grades."""
        width = self.app.size.width
        return min((width - self._least_aside) // 2, 60) if self._fits_two else width - WIDEST_ASIDE

    @property
    def indent(self) -> int:
        return 4 if self.app.size.width >= 80 else 1

    def body(self) -> ComposeResult:
        yield self.header
        yield Horizontal(self.reviewed, self.beside, id="boards")

    def choose_panes(self) -> None:
        """Show one pane or both, and set the heights of the result and of the message."""
        self.reviewed.display = self._fits_two or not self.is_swapped
        self.beside.display = self._fits_two or self.is_swapped
        self.beside.styles.width = self._board_width if self._fits_two else "1fr"
        header = self.header.styles.height = len(self._paint_header(self.app.size))
        spare = self.app.size.height - header - rows.HEAD - self._most_moves - 3
        self.message_pane.styles.height = 3 if spare > 1 and self.app.size.width < 100 else 2

    def on_mount(self) -> None:
        self._follow_the_headline()

    async def poll(self) -> None:
        """Reload the game, since the opponent may yet decide the match."""
        with suppress(Refusal):  # The next key meets the same fault, and reports it.
            self.position = await self.session.worker.do(self.game.look)
        self._follow_the_headline()

    def _follow_the_headline(self) -> None:
        def keep(aftermath: Aftermath) -> None:
            if not self.aftermath.verdicts:
                self.number = aftermath.lesson.move
            self.aftermath = aftermath

        if self._headline != self.ending.headline:
            self._headline = self.ending.headline
            self.start(self.game.aftermath, keep)

    def advice(self) -> Message:
        lesson, verdicts = self.aftermath.lesson, self.aftermath.verdicts
        if not verdicts or (lesson.move == self.number and lesson.words):
            return Message(lesson.words)
        return Message(lessons.about_a_move(verdicts, self.number, self.position.is_hinted))

    def keys(self) -> Iterator[Key]:
        game, player = self.game, self.session.player
        if label := self.ending.again:  # Not on Enter, which has just played the last move.
            again = partial(self.open_game, game.again)
            yield Key("a", label, partial(self.keypad.confirm_in_a_word, "a", again))
        yield Key("down", "Step", partial(self._step, 1))
        yield from (Key(key, "", partial(self._step, 1)) for key in ("right", "pagedown"))
        yield from (Key(key, "", partial(self._step, -1)) for key in ("up", "left", "pageup"))
        if not self._fits_two:
            yield Key("z", "Swap", self._swap)
        if isinstance(game, MatchGame) and game.is_for_two:
            yield Key("tab", "Other's moves", partial(self.open_game, game.hand_over))
        else:
            open_next = partial(self.open_game, partial(next_match, player, game))
            yield Key("tab", "Next match", open_next, in_footer=False)
        if self.position.your_hidden_code:
            yield Key("f4", "Code", self._show_or_cover_code)
        yield Key("c", "Copy share", self._copy_share)
        yield from (self.lobby_key("escape"), self.lobby_key("f2")._replace(label=""))
        yield self.help_key(lambda style: style.wrap(_HOW_TO_READ_IT))
        yield from super().keys()

    def other_key(self, key: str | Click) -> None:
        if isinstance(key, Click) and key.choice:
            self.number = key.choice

    def _step(self, moves: int) -> None:
        self.number = min(max(self.number + moves, 1), len(self.position.moves))
        self.beside.scroll_by(moves)

    def _swap(self) -> None:
        self.is_swapped = not self.is_swapped

    def _show_or_cover_code(self) -> None:
        self.shows_code = self.is_swapped = not self.shows_code

    def _copy_share(self) -> None:
        self.app.copy_to_clipboard(self.ending.share)
        self.keypad.say("Copied, if your terminal allows that. It is also printed when you leave.")

    def _paint_header(self, size: Size) -> list[Text]:
        """Draw the result: under a "YOU WIN" banner for a win if it fits, else highlighted."""
        ending, (width, height) = self.ending, self.app.size
        ink = {True: GOOD, False: BAD, None: ACCENT}[ending.is_win]
        result = Text.assemble((ending.headline, ink + BOLD), f" {ending.result}")
        extras = Text.styled(f"{self.aftermath.record} {ending.offer}".strip(), SOFT)
        if extras and result.cell_len + extras.cell_len + 4 <= width:
            result, extras = Text.assemble(result, "  ", extras), Text()
        told, more = (centered(wrapped(text, width - 1), width) for text in (result, extras))
        spare = height - len(told + more) - rows.HEAD - self._most_moves - 4
        if ending.is_win and spare > len(_BANNER) + 3:
            banner = centered(drawing.banner(_BANNER, 2 if width >= 60 else 1), width)
            return [Text(), *banner, Text(), *told, *more, Text()]
        for line in told:
            line.pad_right(width - line.cell_len)
            line.stylize(SELECTED)
        return [*told, *more, Text()] if spare > 1 else told + more

    def _layout(self, size: Size) -> rows.Layout:
        room = Size(self._board_width, size.height)
        return rows.layout_for(self.position.settings, room, self._most_moves)

    def _paint_reviewed(self, size: Size) -> list[Text]:
        side, verdicts, layout = self.position.sides[0], self.aftermath.verdicts, self._layout(size)
        is_tall, drawn = layout.pitch > 2, rows.played(side.moves)
        aside = min(size.width - layout.width - 1, GRADE + 3 if is_tall else WIDEST_ASIDE)
        for at, verdict in enumerate(verdicts):
            worth = _worth(verdict, verdicts[0].after, aside - 1 if is_tall else aside - 1 - GRADE)
            drawn[at] = drawn[at]._replace(aside=worth, click=Click(choice=at + 1))
        if drawn and self.number:
            drawn[self.number - 1] = drawn[self.number - 1]._replace(is_current=True)
        remark, ink = "codes left" if aside > GRADE else "", GOOD if self.ending.is_win else None
        return rows.board(side, drawn, layout, size, remark, ink, len(drawn) - self.number, aside)

    def _paint_beside(self, size: Size) -> list[Text]:
        """Draw the other player's board, or for a puzzle its scores and a chart of your solves."""
        position, solves, width = self.position, self.aftermath.solves, min(size.width - 3, 40)
        if len(position.sides) == 2:
            side, layout = position.theirs(self.shows_code), self._layout(size)
            back = len(position.moves) - self.number
            return rows.board(side, rows.played(side.moves), layout, size, "", None, back)
        lines = wrapped(Text.assemble((position.title, BOLD), f"\n{position.scores}"), width)
        if solves:
            lines += [Text(), *drawing.chart("Your solves, by moves", solves, width)]
        return drawing.indented(lines, 2)

    @property
    def _most_moves(self) -> int:
        return max(len(side.moves) for side in self.position.sides)


def _worth(verdict: "Verdict", most: int, longest: int) -> tuple[Text, Text]:
    """Draw a move's grade and, unless it solved the code, a log-scale bar of the codes left."""
    missed = f" ✗{verdict.ignored[0]}" if verdict.ignored and not verdict.is_sound else ""
    grade = Text.assemble(" ", (verdict.grade, _INKS[verdict.grade]), (missed, BAD))
    grade.pad_right(GRADE - len(grade))
    if verdict.move.solves:
        return grade, Text.styled(" solved" if longest > 5 else "", BOLD)
    share = (1 + log2(verdict.after)) / (1 + log2(most))
    gap = 3 if longest > 20 else 1
    return grade, Text(" " * gap) + drawing.bar(share, longest + 1 - gap, f"{verdict.after:,}")
