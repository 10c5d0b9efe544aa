"""A match or a puzzle, as the live board needs it: what to show, and what its keys can do.

All of this reads or writes the file, so it runs on the worker's thread.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from smartermind.game.agenda import Step
from smartermind.game.match import BoardState, Move, State
from smartermind.game.names import COMPUTER
from smartermind.game.pegs import Pegs
from smartermind.game.puzzle import PuzzleView
from smartermind.game.settings import Settings
from smartermind.game.views import Notes, View
from smartermind.render import board, match, puzzle, review
from smartermind.render.layout import paragraphs, span
from smartermind.render.style import UNWRAPPED, Hide, Style
from smartermind.service import challenges, notes, practice, puzzles
from smartermind.service.lists import next_waiting
from smartermind.service.player import Player

_ONE_LINE = Style(width=UNWRAPPED, local_time=True)


class ShownBoard(NamedTuple):
    """One player's board."""

    name: str
    moves: Sequence[Move]
    code: Pegs | None
    """The code under attack, unless it is covered."""
    cover: str
    """What stands in each hole of a covered code."""
    caption: str = ""
    is_open: bool = True


class Ending(NamedTuple):
    headline: str
    is_good: bool
    result: str
    share: str
    again: str
    """What playing again means here, if that is possible."""


class Position(NamedTuple):
    """Everything that the board shows of a game."""

    title: str
    terms: str
    """What follows the title, such as the time that is left."""
    settings: Settings
    sides: Sequence[ShownBoard]
    """Yours comes first."""
    step: Step | None
    standing: str
    notes: Notes
    has_help: bool
    ending: Ending | None
    scores: str = ""
    can_give_up: bool = False
    can_decline: bool = False
    can_review: bool = False

    @property
    def moves(self) -> Sequence[Move]:
        """Yours."""
        return self.sides[0].moves


class Game(Protocol):
    def look(self) -> Position: ...
    def guess(self, typed: str, move: int) -> None: ...
    def give_up(self) -> None: ...
    def again(self) -> "Game": ...
    def review(self) -> Callable[[Style], str]: ...
    def save_notes(self, jotted: Notes) -> None: ...
    def parting_words(self, style: Style) -> str: ...


class MatchGame:
    def __init__(self, player: Player, view: View, hide_code: Hide) -> None:
        self.player, self.view, self.hide_code = player, view, hide_code

    def look(self) -> Position:
        view = self.view = self.player.status(self.view.id)
        offer = challenges.rematch_on_offer(self.player, view)
        remarks = (
            f"{view.rival} challenges you." if view.next is Step.ACCEPT else "",
            match.clock(view, _ONE_LINE) if view.accepted_at is None or view.is_held else "",
            "Accepting starts the clock." if view.next is Step.ACCEPT else "",
            match.result(view),
            match.outlook(view, _ONE_LINE) or self._race(),
            f"{view.rival} offers a rematch." if offer else "",
        )
        is_racing = view.state is State.ACTIVE and not view.is_held
        terms = (
            f"{span((view.deadline or 0) - view.now)} left" if is_racing else "",
            board.repeats(view.settings),
            f"round {view.round} of {view.league}" if view.league else "",
            "void" if view.void else "",
        )
        return Position(
            match.who_plays(view),
            " · ".join(filter(None, terms)),
            view.settings,
            self._sides(),
            view.next,
            " ".join(filter(None, remarks)),
            notes.load(self.player, view.id),
            has_help=bool(view.strength),
            ending=self._ending(),
            can_give_up=view.still_playing and not view.is_held,
            can_decline=bool(view.yours) and view.state is State.PENDING and not view.is_held,
            can_review=any(side.closed for side in view.sides),
        )

    def accept(self) -> None:
        self.player.accept(self.view.id, None)

    def decline(self) -> None:
        self.player.decline(self.view.id)

    def set_code(self, typed: str | None) -> str:
        """With None it is a random one. Returns a warning, if one is due."""
        if typed:
            self.hide_code = Hide.ALWAYS
        view = self.player.set_code(self.view.id, typed or "random")
        return match.reused_code(view, self.player.same_code_in(view))

    def guess(self, typed: str, move: int) -> None:
        self.player.guess(self.view.id, typed, move)

    def give_up(self) -> None:
        self.player.give_up(self.view.id)

    def again(self) -> Game:
        view = self.view
        if view.strength:
            strength = match.next_strength(view) or view.strength
            started = challenges.new(self.player, COMPUTER, view.settings, strength, "random")
        else:
            started = challenges.rematch(self.player, view.id, None)
        return MatchGame(self.player, started, self.hide_code)

    def review(self) -> Callable[[Style], str]:
        view = practice.to_review(self.player, self.view.id)
        return partial(review.as_text, view, practice.review(self.player, view))

    def save_notes(self, jotted: Notes) -> None:
        notes.save(self.player, self.view.id, jotted)

    def parting_words(self, style: Style) -> str:
        ending = self._ending()
        share = board.printable_share(ending.share, style) if ending else ""
        return paragraphs(share, match.come_back(self.view, style))

    def _race(self) -> str:
        """How it stands while both boards are open."""
        if self.view.next is not Step.GUESS:
            return ""
        yours, theirs = (len(side.moves) for side in self.view.yours_first)
        return f"You have played {yours}, {self.view.rival} {theirs}." if yours else ""

    def _sides(self) -> list[ShownBoard]:
        view, sides = self.view, self.view.yours_first
        found = []
        for side in sides:
            target = next((other for other in sides if other is not side), None)
            code = target and match.visible_code(view, target, self.hide_code)
            is_yours = target is not None and target.name == view.you
            cover = "" if not (target and target.has_code) else "*" if is_yours else "?"
            name = "You" if side.name == view.you else side.name
            caption = "your code" if is_yours else ""
            found.append(ShownBoard(name, side.moves, code, cover, caption, not side.closed))
        return found

    def _ending(self) -> Ending | None:
        view, yours = self.view, self.view.yours
        if not (yours and yours.closed):
            return None
        is_good, again = yours.board is BoardState.SOLVED, ""
        headline = "You cracked it!" if is_good else "Your board is closed"
        if view.result:
            winner = view.result.winner
            is_good = winner == view.you or (is_good and not winner)
            headline = (
                "You win!" if winner == view.you else f"{winner} wins" if winner else "A draw"
            )
            strength = match.next_strength(view)
            again = f"Try strength {strength}" if strength else "Play again"
        result = f"{match.result(view)} {match.outlook(view, _ONE_LINE)}".strip()
        return Ending(headline, is_good, result, match.to_share(view), again)


class PuzzleGame:
    def __init__(self, player: Player, view: PuzzleView) -> None:
        self.player, self.view = player, view
        self.early_notes: Notes | None = None
        """Today's board is not in the file until its first move, so its notes wait here."""

    def look(self) -> Position:
        view = self.view = puzzles.reload(self.player, self.view)
        self._save_early_notes()
        return Position(
            puzzle.name(view),
            board.repeats(view.settings) + (f" · streak {view.streak}" if view.streak else ""),
            view.settings,
            [ShownBoard("You", view.moves, view.code, "?", is_open=view.is_open)],
            Step.GUESS if view.is_open else None,
            "" if view.is_open else self._result(),
            notes.load_for_puzzle(self.player, view),
            has_help=view.day is None,
            ending=self._ending(),
            scores=puzzle.scores(view, Style()),
            can_give_up=view.is_open and bool(view.moves),
            can_review=not view.is_open,
        )

    def guess(self, typed: str, move: int) -> None:
        self.view = puzzles.guess(self.player, self.view, typed, move)
        self._save_early_notes()

    def give_up(self) -> None:
        self.view = puzzles.give_up(self.player, self.view)

    def again(self) -> Game:
        if self.view.day and not self.view.next_code_in:
            return PuzzleGame(self.player, puzzles.daily(self.player))
        view = puzzles.open_solo(self.player) or puzzles.solo(self.player, self.view.settings)
        return PuzzleGame(self.player, view)

    def review(self) -> Callable[[Style], str]:
        verdicts = practice.judge_board(self.view.settings, self.view.moves)
        return lambda style: paragraphs(
            review.board_text(verdicts, style), style.wrap(f"Lesson: {review.lesson(verdicts)}")
        )

    def save_notes(self, jotted: Notes) -> None:
        if self.view.id:
            notes.save_for_puzzle(self.player, self.view, jotted)
        self.early_notes = None if self.view.id else jotted

    def parting_words(self, style: Style) -> str:
        if self.view.is_open:
            return f"Come back with: {style.command('daily' if self.view.day else 'solo')}"
        return board.printable_share(puzzle.share(self.view), style)

    def _save_early_notes(self) -> None:
        if self.early_notes:
            self.save_notes(self.early_notes)

    def _result(self) -> str:
        view = self.view
        return f"{puzzle.result(view)} {puzzle.next_code(view) if view.day else ''}".strip()

    def _ending(self) -> Ending | None:
        view = self.view
        if view.is_open:
            return None
        is_solved, over_par = view.board is BoardState.SOLVED, len(view.moves) - (view.par or 0)
        praise = "Under par!" if over_par < 0 else "On par!" if over_par == 0 else "You cracked it!"
        again = "Play again" if not view.day else "Play solo" if view.next_code_in else "Next code"
        headline = praise if is_solved else "The code got away"
        return Ending(headline, is_solved, self._result(), puzzle.share(view), again)


def next_match(player: Player, game: Game, hide_code: Hide) -> Game:
    """The next match that waits for the player."""
    view = next_waiting(player, game.view.id if isinstance(game, MatchGame) else None)
    return MatchGame(player, view, hide_code)
