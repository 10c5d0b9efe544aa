"""A puzzle: one board against a code that the table drew. It is the daily code, or solo."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from smartermind.errors import Refusal, Why
from smartermind.game import rules
from smartermind.game.checks import WHY_CLOSED
from smartermind.game.coach.clues import fit_all_clues
from smartermind.game.match import BoardState, Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings

DAILY = Settings(4, 6, repeats=True)
ONE_DAY = timedelta(days=1)


class Puzzle(NamedTuple):
    """A puzzle with its secrets. Only a `PuzzleView` of it may leave the service."""

    id: int
    """The puzzle's number in the file, or 0 until it is saved."""
    player: str
    day: date | None
    """The date of a daily code, or None for solo."""
    settings: Settings
    code: Pegs
    par_secret: str
    """The seed with which the hard computer plays this code to set the par. It is never shown."""
    seed: str | None
    """The word that the code was made from, or None for a table's own daily code."""
    deadline: int | None = None
    board: BoardState = BoardState.PLAYING
    moves: tuple[Move, ...] = ()
    is_hinted: bool = False

    @property
    def is_open(self) -> bool:
        return self.board is BoardState.PLAYING


class SoloWish(NamedTuple):
    """The size and seed that a command asks of a solo board. None accepts any."""

    settings: Settings | None = None
    seed: str | None = None

    def fits(self, board: Puzzle) -> bool:
        return self.settings in (None, board.settings) and self.seed in (None, board.seed)


class Loss(NamedTuple):
    """The streak and the timed-out board that a player has lost since their last daily code."""

    ended_streak: int = 0
    timed_out_on: date | None = None
    timed_out_code: Pegs = ()


class Score(NamedTuple):
    """All that others may know of a daily board."""

    name: str
    board: BoardState
    moves: int


class PuzzleView(NamedTuple):
    """A puzzle as its player may see it. Its code, seed and par are None while it is open."""

    id: int
    """The puzzle's number in the file, or 0 for a daily board that has not begun."""
    you: str
    day: date | None
    settings: Settings
    board: BoardState = BoardState.PLAYING
    moves: tuple[Move, ...] = ()
    is_hinted: bool = False
    code: Pegs | None = None
    seed: str | None = None
    par: int | None = None
    is_replay: bool = False
    """Whether the player had played this seed before."""
    streak: int | None = None
    loss: Loss = Loss()
    scores: Sequence[Score] = ()
    next_code_in: int = 0
    """Seconds until the next daily code, or 0 if it is already there."""

    @property
    def is_open(self) -> bool:
        return self.board is BoardState.PLAYING

    @property
    def is_clean(self) -> bool:
        """Whether this is a solved daily board on which every guess fitted all earlier clues."""
        return bool(self.day) and self.board is BoardState.SOLVED and fit_all_clues(self.moves)


class DailyStats(NamedTuple):
    played: int
    streak: int
    best_streak: int
    solves: Counter[int]
    """The number of boards that were solved in each number of moves."""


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


def streak(latest: Sequence[Puzzle], solved_days: Container[str], now: int) -> int:
    """Count the player's current run of solved days. `latest` has their boards, newest first.

    `solved_days` has ISO dates. The run is 0 once the day after the last closed board's date is
    over in that board's time zone, unless the board for that following day is still open.
    """
    last = next((board for board in latest if not board.is_open), None)
    if not (last and last.day and last.deadline):
        return 0
    is_next_open = any(board.is_open and board.day == last.day + ONE_DAY for board in latest)
    return _streak_up_to(last.day, solved_days) if now < last.deadline or is_next_open else 0


def loss(previous: Puzzle, solved_days: Container[str], day: date) -> Loss:
    """Report a timeout of the `previous` board, or days skipped since it, and the streak lost."""
    if previous.day and previous.board is BoardState.TIMED_OUT:
        return Loss(_streak_up_to(previous.day - ONE_DAY, solved_days), previous.day, previous.code)
    if previous.day and previous.day + ONE_DAY < day:
        return Loss(_streak_up_to(previous.day, solved_days))
    return Loss()


def _streak_up_to(day: date, solved_days: Container[str]) -> int:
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
