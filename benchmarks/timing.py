"""Timing whole processes in interleaved rounds, so that a slow spell hits every case alike."""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tabulate import tabulate

from smartermind.game.settings import Settings
from smartermind.service import challenges
from smartermind.service.player import Player
from smartermind.store.file import Store

ROUNDS = 31
PROGRAM = Path(sys.executable).with_name("smartermind")

# A child's peak memory starts at its parent's, so a bare interpreter does the starting.
_STOPWATCH = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float


def run(*command: object, python: object = sys.executable, **options: Any) -> Cost:
    words = [str(word) for word in (python, "-ISc", _STOPWATCH, *command)]
    done = subprocess.run(words, check=True, stdout=subprocess.PIPE, **options)
    return Cost(*map(float, done.stdout.split()))


def medians(cases: Mapping[str, Callable[[int], Cost]], rounds: int = ROUNDS) -> dict[str, Cost]:
    """Each case is given the round's number, from 1. The first round only warms the caches."""
    costs = defaultdict(list)
    for number in range(1, rounds + 2):
        for name, case in cases.items():
            costs[name].append(case(number))
    return {name: Cost(*map(median, zip(*runs[1:], strict=True))) for name, runs in costs.items()}


def start_matches(
    db: Path | Store, count: int, first: str = "alice", second: str = "bob"
) -> list[int]:
    store, numbers = db if isinstance(db, Store) else Store(db), []
    store.create()
    with store.write():
        for _ in range(count):
            numbers.append(challenges.new(Player(store, first), second, Settings(), code="PRBG").id)
            Player(store, second).accept(numbers[-1], "OYPB")
    return numbers


def longest_wait(db: Path, *words: str) -> float:
    """The longest that another writer waits for the lock while this command runs."""
    store, longest = Store(db), 0.0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([PROGRAM, "--db", db, *words], **quiet) as job:
        while job.poll() is None:
            start = time.perf_counter()
            with store.write():
                longest = max(longest, time.perf_counter() - start)
            time.sleep(0.01)
    return longest


def verdict(value: float, limit: float, unit: str = "x") -> str:
    return f"{value:.2f}{unit} ({'within' if value <= limit else 'MISSES'} {limit}{unit})"


def show(rows: Sequence[Sequence[object]], *headers: str) -> None:
    print(tabulate(rows, headers, tablefmt="github", disable_numparse=True), end="\n\n", flush=True)
