"""The daily code or solo, adapted to the `Game` protocol."""

from smartermind.game.agenda import Step
from smartermind.game.coach.clues import Hint
from smartermind.game.coach.notes import Notes
from smartermind.game.match import BoardState
from smartermind.game.puzzles.puzzle import PuzzleView, SoloWish
from smartermind.play.games import Aftermath, Ending, Game, Position, ShownBoard
from smartermind.render import board
from smartermind.render.coach import primer
from smartermind.render.coach.lessons import lesson
from smartermind.render.layout import count
from smartermind.render.puzzles import puzzle
from smartermind.render.style import Style
from smartermind.service import puzzles
from smartermind.service.coach import hints, notes, practice
from smartermind.service.player import Player
from smartermind.service.records import records


class PuzzleGame:
    def __init__(self, player: Player, view: PuzzleView) -> None:
        self.player, self.view = player, view

    def look(self) -> Position:
        view = self.view = puzzles.reload(self.player, self.view)
        return Position(
            puzzle.name(view),
            [board.repeats(view.settings), *([f"streak {view.streak}"] if view.streak else [])],
            view.settings,
            [ShownBoard("You", view.moves, view.code, "?", "the code", is_open=view.is_open)],
            Step.GUESS if view.is_open else None,
            puzzle.loss(view) if view.is_open else self._result(),
            notes.load_for_puzzle(self.player, view),
            has_help=view.day is None,
            ending=self._ending(),
            is_hinted=view.is_hinted,
            explains_markers=not records.has_finished_a_game(self.player.store, view.you),
            scores=puzzle.scores(view, Style()),
            can_give_up=view.is_open,
        )

    def guess(self, typed: str, move: int) -> None:
        self.view = puzzles.guess(self.player, self.view, typed, move)

    def hint(self) -> Hint:
        return hints.in_puzzle(self.player, self.view)

    def give_up(self) -> None:
        self.view = puzzles.give_up(self.player, self.view)

    def again(self) -> Game:
        if self.view.day and not self.view.next_code_in:
            return PuzzleGame(self.player, puzzles.daily(self.player))
        wish = SoloWish(self.view.settings)
        view = puzzles.open_solo(self.player) or puzzles.solo(self.player, wish)
        return PuzzleGame(self.player, view)

    def aftermath(self) -> Aftermath:
        view, store = self.view, self.player.store
        verdicts = practice.judge_board(view.settings, view.moves)
        taught = lesson(verdicts, view.is_hinted)
        if not view.day:
            return Aftermath(verdicts, taught, "", records.solo_solves(store, view.you))
        _, streak, best, solves = puzzles.daily_stats(store, view.you)
        record = f"Streak: {count(streak, 'day')}. Best: {best:,}."
        return Aftermath(verdicts, taught, record, solves)

    def save_notes(self, before: Notes, after: Notes) -> None:
        notes.save_for_puzzle(self.player, self.view, before, after)

    def rules(self, style: Style) -> str:
        return primer.for_a_puzzle(self.view.settings, bool(self.view.day), style)

    def situation(self, style: Style) -> str:
        return puzzle.situation(self.view, style)

    def parting_words(self, style: Style) -> str:
        if self.view.is_open:
            return f"Come back with: {style.command('daily' if self.view.day else 'solo')}"
        return board.printable_share(puzzle.share(self.view), style)

    def _result(self) -> str:
        view = self.view
        return f"{puzzle.result(view)} {puzzle.next_code(view) if view.day else ''}".strip()

    def _ending(self) -> Ending | None:
        view = self.view
        if view.is_open:
            return None
        is_solved, over_par = view.board is BoardState.SOLVED, len(view.moves) - (view.par or 0)
        praise = "Under par!" if over_par < 0 else "On par!" if over_par == 0 else "Well done!"
        again = "Play again" if not view.day else "Play solo" if view.next_code_in else "Next code"
        headline = "The code got away."
        if is_solved:
            headline = "Cracked." if view.is_hinted else praise
        is_win = None if is_solved and view.is_hinted else is_solved
        offer = f"Send it: {command}" if (command := puzzle.replay_command(view)) else ""
        return Ending(headline, is_win, self._result(), puzzle.share(view), again, offer)
