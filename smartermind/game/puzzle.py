"""A puzzle: one board against a code that the table drew. It is the daily code, or solo."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from smartermind.errors import Refusal, Why
from smartermind.game import rules
from smartermind.game.checks import WHY_CLOSED
from smartermind.game.clues import fit_all_clues
from smartermind.game.match import BoardState, Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings

DAILY = Settings(4, 6, repeats=True)
ONE_DAY = timedelta(days=1)


class Puzzle(NamedTuple):
    """A puzzle with its secrets. Only a `PuzzleView` of it may leave the service."""

    id: int
    """0 until it is saved."""
    player: str
    day: date | None
    """None for solo."""
    settings: Settings
    code: Pegs
    seed: str
    """With which the hard computer plays this code, to set the par."""
    deadline: int | None = None
    board: BoardState = BoardState.PLAYING
    moves: tuple[Move, ...] = ()
    is_hinted: bool = False

    @property
    def is_open(self) -> bool:
        return self.board is BoardState.PLAYING


class Score(NamedTuple):
    """All that others may know of a daily board."""

    name: str
    board: BoardState
    moves: int


class PuzzleView(NamedTuple):
    """What its player may know of a puzzle. The code and the par are None while it is open."""

    id: int
    """0 for a daily board that has not begun."""
    you: str
    day: date | None
    settings: Settings
    board: BoardState = BoardState.PLAYING
    moves: tuple[Move, ...] = ()
    is_hinted: bool = False
    code: Pegs | None = None
    par: int | None = None
    streak: int | None = None
    scores: Sequence[Score] = ()
    next_code_in: int = 0
    """Seconds until the next daily code, or 0 if it is already there."""

    @property
    def is_open(self) -> bool:
        return self.board is BoardState.PLAYING

    @property
    def is_clean(self) -> bool:
        """A daily solve whose every guess fitted all earlier clues."""
        return bool(self.day) and self.board is BoardState.SOLVED and fit_all_clues(self.moves)


class DailyStats(NamedTuple):
    played: int
    streak: int
    best_streak: int
    solves: Counter[int]
    """How many boards were solved in each number of moves."""


def guess(puzzle: Puzzle, now: int, pegs: Pegs, number: int | None) -> Puzzle:
    command = "solo" if puzzle.day is None else "daily"
    if not puzzle.is_open:
        raise Refusal(Why.BOARD_CLOSED, f'{WHY_CLOSED[puzzle.board]} this code: see "{command}".')
    if number not in (None, expected := len(puzzle.moves) + 1):
        raise Refusal(Why.WRONG_MOVE, f'Your next move is number {expected}: see "{command}".')
    moves = (*puzzle.moves, Move(pegs, *rules.score(puzzle.code, pegs), now))
    return puzzle._replace(moves=moves, board=rules.state_after(moves))


def give_up(puzzle: Puzzle | None) -> Puzzle:
    if not (puzzle and puzzle.is_open and puzzle.moves):
        raise Refusal(
            Why.WRONG_STATE, "You have no open board with a move to give up: make a guess first."
        )
    return puzzle._replace(board=BoardState.GAVE_UP)


def settle(puzzle: Puzzle, now: int) -> Puzzle:
    is_late = puzzle.is_open and puzzle.deadline is not None and puzzle.deadline <= now
    return puzzle._replace(board=BoardState.TIMED_OUT) if is_late else puzzle


def ranked(scores: Sequence[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: (score.board is not BoardState.SOLVED, score.moves))


def streak(latest: Sequence[Puzzle], solved_days: Container[str], today: date) -> int:
    """The run of solved dates up to today. A date that can still be solved does not end it."""
    begun = {board.day for board in latest if board.day}
    still_open = {board.day for board in latest if board.is_open}
    day = max([today, *begun])  # A player in another zone may be a date ahead.
    if day not in begun:
        day -= ONE_DAY
    while day in still_open:
        day -= ONE_DAY
    run = 0
    while day.isoformat() in solved_days:
        run, day = run + 1, day - ONE_DAY
    return run


def daily_stats(boards: Mapping[date, Score], current_streak: int) -> DailyStats:
    solved = {day: score.moves for day, score in boards.items() if score.board is BoardState.SOLVED}
    run_ending: dict[date, int] = {}
    for day in sorted(solved):
        run_ending[day] = run_ending.get(day - ONE_DAY, 0) + 1
    best = max(run_ending.values(), default=0)
    return DailyStats(len(boards), current_streak, best, Counter(solved.values()))
