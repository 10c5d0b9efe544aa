"""The games that were played, and what they add up to: a result for each bot and each pair."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import combinations
from math import sqrt
from operator import sub
from typing import NamedTuple

from smartermind.arena.contest import Bot, Contest
from smartermind.game.match import UNSOLVED, Move
from smartermind.game.pegs import Pegs
from smartermind.game.rules import score


class FaultKind(StrEnum):
    TIMEOUT = auto()
    CRASH = auto()
    BAD_GUESS = auto()


class Fault(NamedTuple):
    kind: FaultKind
    cause: str
    """What happened and what probably lies behind it, for the bot's author."""
    line: str | None = None
    """The line that the bot wrote in place of a guess."""
    stderr: str = ""
    """The end of the bot's standard error."""


class BotGame(NamedTuple):
    """One bot's attack on one code. A forfeited game has no guesses and no fault."""

    code: Pegs
    guesses: Sequence[Pegs] = ()
    fault: Fault | None = None

    @property
    def length(self) -> int:
        """The number of moves that solved the code, or UNSOLVED."""
        solved = self.guesses and self.guesses[-1] == self.code
        return len(self.guesses) if solved else UNSOLVED

    @property
    def moves(self) -> list[Move]:
        return [Move(guess, *score(self.code, guess)) for guess in self.guesses]


Games = Generator[BotGame, None, None]
ShowProgress = Callable[[float], None]  # takes the share of the games that is done


class BotResult:
    """One bot's games. To save memory it keeps their lengths, and only two whole games."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.lengths = bytearray()
        self.faults: Counter[FaultKind] = Counter()
        self.first_fault: tuple[int, BotGame] | None = None
        """The first game with a fault, and its number, counted from 1."""
        self.worst_game: tuple[int, BotGame] | None = None
        """The longest game played with no fault, and its number. In a tie, the first one."""
        self.unplayed = 0
        self.seconds = 0.0

    def add(self, game: BotGame) -> None:
        self.lengths.append(game.length)
        numbered = len(self.lengths), game
        if game.fault:
            self.faults[game.fault.kind] += 1
            self.first_fault = self.first_fault or numbered
        elif not game.guesses:
            self.unplayed += 1
        elif not self.worst_game or self.lengths[-1] > self.worst_game[1].length:
            self.worst_game = numbered

    @property
    def total(self) -> int:
        return sum(self.lengths)

    @property
    def mean(self) -> float:
        return self.total / len(self.lengths)

    @property
    def error(self) -> float | None:
        return standard_error(Counter(self.lengths))

    @property
    def worst(self) -> int:
        return max(self.lengths)

    @property
    def solved(self) -> int:
        return len(self.lengths) - self.lengths.count(UNSOLVED)


class Race(NamedTuple):
    """Two bots compared code by code, from the first one's side."""

    bots: tuple[str, str]
    wins: int
    draws: int
    losses: int
    gap: float
    """The first bot's mean number of moves, less the second's."""
    gap_error: float | None


class Results(NamedTuple):
    contest: Contest
    bots: list[BotResult]
    """The results of the bots that played all their games, in the contest's order."""
    interrupted: bool

    @property
    def unfinished(self) -> Sequence[Bot]:
        return self.contest.bots[len(self.bots) :]

    @property
    def passed(self) -> bool:
        """Whether every bot program finished and none is in `failures`. True with no --max-mean."""
        all_judged = not any(bot.command for bot in self.unfinished)
        return self.contest.max_mean is None or (all_judged and not self.failures)

    @property
    def ranking(self) -> list[BotResult]:
        return sorted(self.bots, key=lambda result: result.total)

    @property
    def races(self) -> list[Race]:
        return [_race(*pair) for pair in combinations(self.bots, 2)]

    @property
    def failures(self) -> list[BotResult]:
        """The bot programs with a fault or a mean above --max-mean. Empty without that option."""
        limit = self.contest.max_mean
        return [
            result
            for result in self.bots
            if limit is not None and result.bot.command and (result.faults or result.mean > limit)
        ]


def standard_error(counts: Mapping[int, int]) -> float | None:
    """Return the standard error of the mean, from each value's count. One value alone has none.

    >>> standard_error({3: 1, 5: 1}), standard_error({4: 1})
    (1.0, None)
    """
    size = sum(counts.values())
    mean = sum(value * times for value, times in counts.items()) / size
    squares = sum((value - mean) ** 2 * times for value, times in counts.items())
    return sqrt(squares / (size - 1) / size) if size > 1 else None


def _race(first: BotResult, second: BotResult) -> Race:
    """Compare two bots code by code. Fewer moves win, and two unsolved boards are a draw."""
    gaps = Counter(map(sub, first.lengths, second.lengths))
    return Race(
        bots=(first.bot.name, second.bot.name),
        wins=sum(times for gap, times in gaps.items() if gap < 0),
        draws=gaps[0],
        losses=sum(times for gap, times in gaps.items() if gap > 0),
        gap=(first.total - second.total) / gaps.total(),
        gap_error=standard_error(gaps),
    )
