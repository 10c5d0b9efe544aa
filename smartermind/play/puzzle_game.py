"""The daily code or solo, as a game to play."""

from collections.abc import Callable

from smartermind.errors import Refusal, Why
from smartermind.game.agenda import Step
from smartermind.game.clues import Hint
from smartermind.game.match import BoardState
from smartermind.game.puzzle import PuzzleView
from smartermind.game.views import Notes
from smartermind.play.games import Ending, Game, Position, ShownBoard
from smartermind.render import board, primer, puzzle, review
from smartermind.render.layout import paragraphs
from smartermind.render.style import Style
from smartermind.service import notes, practice, puzzles
from smartermind.service.player import Player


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
            [board.repeats(view.settings), *([f"streak {view.streak}"] if view.streak else [])],
            view.settings,
            [ShownBoard("You", view.moves, view.code, "?", is_open=view.is_open)],
            Step.GUESS if view.is_open else None,
            "" if view.is_open else self._result(),
            self.early_notes or notes.load_for_puzzle(self.player, view),
            has_help=view.day is None,
            ending=self._ending(),
            scores=puzzle.scores(view, Style()),
            can_give_up=view.is_open,
            can_review=not view.is_open,
        )

    def guess(self, typed: str, move: int) -> None:
        self.view = puzzles.guess(self.player, self.view, typed, move)
        self._save_early_notes()

    def hint(self) -> Hint:
        if self.view.day:
            raise Refusal(Why.NOT_ALLOWED, "No hints on the daily code.")
        return practice.advise(self.view.settings, self.view.moves)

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

    def rules(self, style: Style) -> str:
        return primer.for_a_puzzle(self.view.settings, bool(self.view.day), style)

    def situation(self, style: Style) -> str:
        return puzzle.situation(self.view, style)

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
