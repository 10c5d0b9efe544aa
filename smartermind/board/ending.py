"""The screen that a game ends on: the result, the boards, and what each of your moves was worth."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import log2
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import ACCENT, FAINT, GOOD, WARNING, WIDE, centered, wrapped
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

GRADE, WIDEST_ASIDE = len("wasted ✗2"), 30  # columns
_INKS = {"best": GOOD, "fair": FAINT, "wasted": WARNING}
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
        """Of the move that is looked at."""
        self.is_swapped = False
        """A narrow window shows the second pane."""
        self.shows_code = False
        self._headline = ""
        """The one for which the aftermath was worked out."""
        self.header = Pane(self._paint_header, id="result")
        self.reviewed = Pane(self._paint_reviewed, id="reviewed")
        self.beside = Pane(self._paint_beside, id="beside")

    @property
    def ending(self) -> Ending:
        assert self.position.ending
        return self.position.ending

    def body(self) -> ComposeResult:
        yield self.header
        yield Horizontal(self.reviewed, self.beside, id="boards")

    def choose_panes(self) -> None:
        is_wide = self.size.width >= WIDE
        self.reviewed.display = is_wide or not self.is_swapped
        self.beside.display = is_wide or self.is_swapped
        self.reviewed.set_class(self.ending.is_good, "good")
        if self.header.size.height != (height := len(self._paint_header(self.header.size))):
            self.header.styles.height = max(height, 1)

    def on_mount(self) -> None:
        self._follow_the_headline()

    async def poll(self) -> None:
        """The opponent may yet decide the match."""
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
        yield Key("down", "Step", self._step(1))
        yield from (Key(key, "", self._step(1)) for key in ("right", "pagedown"))
        yield from (Key(key, "", self._step(-1)) for key in ("up", "left", "pageup"))
        if self.size.width < WIDE:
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

    def _step(self, moves: int) -> Callable[[], None]:
        def step() -> None:
            self.number = min(max(self.number + moves, 1), len(self.position.moves))
            self.beside.scroll_by(moves)

        return step

    def _swap(self) -> None:
        self.is_swapped = not self.is_swapped

    def _show_or_cover_code(self) -> None:
        self.shows_code = self.is_swapped = not self.shows_code

    def _copy_share(self) -> None:
        self.app.copy_to_clipboard(self.ending.share)
        self.keypad.say("Copied, if your terminal allows that. It is also printed when you leave.")

    def _paint_header(self, size: Size) -> list[Text]:
        ending, width = self.ending, size.width or self.app.size.width
        headline = Text.styled(f"  {ending.headline}  ", "bold color(231) on color(60)")
        if ending.is_good:
            headline = Text.styled(f" ★ {ending.headline} ★ ", "bold color(16) on color(120)")
        told = Text(f"{ending.result} {self.aftermath.record}".strip())
        parts = filter(None, [headline, told, Text.styled(ending.offer, ACCENT)])
        lines = wrapped(Text("\n").join(parts), width)
        return centered(lines + [Text()] * (3 - len(lines)), width)

    def _paint_reviewed(self, size: Size) -> list[Text]:
        side, settings, verdicts = (
            self.position.sides[0],
            self.position.settings,
            self.aftermath.verdicts,
        )
        self.reviewed.label(Text(side.name), Text("codes left"))
        digits = len(f"{verdicts[0].after:,}") if verdicts else 3
        scale = rows.scale_for(settings, Size(size.width - digits - GRADE - 2, size.height))
        aside = min(size.width - scale.width(settings), WIDEST_ASIDE)
        drawn = rows.played(side.moves)
        for at, verdict in enumerate(verdicts):
            worth = _worth(verdict, verdicts[0].after, aside - GRADE - digits - 3, digits)
            drawn[at] = drawn[at]._replace(aside=worth, click=Click(choice=at + 1))
        if drawn and self.number:
            looked_at = drawn[self.number - 1]
            drawn[self.number - 1] = looked_at._replace(flag=Text("▶", ACCENT), is_current=True)
        return rows.board(side, settings, drawn, size, self._most, len(drawn) - self.number, aside)

    def _paint_beside(self, size: Size) -> list[Text]:
        """The other's board, or for a puzzle your record."""
        position, (*_, solves) = self.position, self.aftermath
        if position.sides[1:]:
            side = position.theirs(self.shows_code)
            back = len(position.moves) - self.number
            self.beside.label(Text(side.name))
            drawn = rows.played(side.moves)
            return rows.board(side, position.settings, drawn, size, self._most, back)
        self.beside.label(Text(position.title))
        parts = [drawing.chart("Your solves, by moves", solves)] if solves else []
        parts.append(Text(position.scores))
        return [Text(), *drawing.with_margins(Text("\n\n").join(filter(None, parts)), size.width)]

    @property
    def _most(self) -> int:
        return max(len(side.moves) for side in self.position.sides)


def _worth(verdict: "Verdict", most: int, longest: int, digits: int) -> Text:
    """The codes that a move left, as a bar if there is room and as a number, and its grade."""
    share = (1 + log2(verdict.after)) / (1 + log2(most))
    left = Text() if longest < 1 else drawing.bar(share, longest) + " "
    left += f"{verdict.after:,}"
    left = Text() if verdict.move.solves else left
    left.pad_right(max(longest + 1, 0) + digits - len(left))
    missed = f" ✗{verdict.ignored[0]}" if verdict.ignored and not verdict.is_sound else ""
    return Text.assemble(" ", left, " ", (verdict.grade, _INKS[verdict.grade]), (missed, WARNING))
