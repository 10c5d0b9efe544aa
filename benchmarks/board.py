"""The live board in a pseudo-terminal: its first screen, a key, and what it costs while idle."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice, permutations
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pexpect

from benchmarks.launch import FLOOR
from benchmarks.timing import PROGRAM, ROUNDS, Cost, medians, run, show, start_matches, verdict

IDLE = 20  # seconds: long enough for a screen to look at the file unasked
SCREENS = {"board": ("alice", "moves left"), "lobby": ("carol", "Race the computer")}
"""Who gets each screen from `play`, and words that show once it is drawn."""


@contextmanager
def opened(db: Path, screen: str) -> Iterator["pexpect.spawn[bytes]"]:
    player, words = SCREENS[screen]
    child = pexpect.spawn(str(PROGRAM), ["--db", str(db), "--as", player, "play"])
    child.delaybeforesend = None
    child.expect_exact(words)
    yield child
    child.send("q")
    child.expect(pexpect.EOF)


def first_screen(db: Path, screen: str) -> Cost:
    start = time.perf_counter()
    with opened(db, screen):
        return Cost(time.perf_counter() - start, 0, 0)


def keys(db: Path, rounds: int) -> list[float]:
    """The seconds from each key to its peg, which is drawn in brackets in the last hole."""
    seconds = []
    with opened(db, "board") as child:
        child.send("rgb")
        for initial in "YO" * rounds:
            child.expect(pexpect.TIMEOUT, timeout=0.1)
            start = time.perf_counter()
            child.send(f"{initial}\x1b[F")  # End goes back to that hole.
            child.expect_exact(f"[{initial}]")
            seconds.append(time.perf_counter() - start)
    return seconds


def bytes_per_peg(db: Path) -> int:
    """The most that one peg sends. The last of a row also flags a clue that it breaks."""
    solo = ["--db", str(db), "--as", "dave", "solo"]
    for guess in islice(permutations("RGBYOP"), 14):
        run(PROGRAM, *solo, "--pegs", "6", "--colors", "10", "--repeats", "".join(guess))
    child = pexpect.spawn(str(PROGRAM), solo)
    child.expect_exact("Quit")
    sent = []
    for key in " rrrrrr":
        child.send(key)
        sent.append(0)
        with suppress(pexpect.TIMEOUT):
            while True:
                sent[-1] += len(child.read_nonblocking(65536, timeout=0.5))
    child.close(force=True)
    return max(sent[1:])


def usage(pid: int) -> tuple[float, float]:
    """A process's CPU seconds so far, and the megabytes that it holds."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    ticks, pages = int(fields[13]) + int(fields[14]), int(fields[23])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def at_rest(db: Path, screen: str) -> list[str]:
    with opened(db, screen) as child:
        child.expect(pexpect.TIMEOUT, timeout=1)
        before, _ = usage(child.pid)
        child.expect(pexpect.TIMEOUT, timeout=IDLE)
        after, megabytes = usage(child.pid)
    return [verdict(100 * (after - before) / IDLE, 2, "%"), verdict(megabytes, 80, " MB")]


def main(rounds: int = ROUNDS) -> None:
    with TemporaryDirectory() as scratch:
        db = Path(scratch, "game.db")
        start_matches(db, 1)
        costs = medians(
            {
                "floor": lambda _: run(sys.executable, "-P", FLOOR, db.with_name("floor.db")),
                "board": lambda _: first_screen(db, "board"),
                "lobby": lambda _: first_screen(db, "lobby"),
            },
            rounds,
        )
        floor = costs.pop("floor").seconds
        rows = [
            [screen, verdict(cost.seconds / floor, 6), *at_rest(db, screen)]
            for screen, cost in costs.items()
        ]
        show(rows, "Screen", f"Floor ({floor * 1000:.0f} ms)", "Of a core, idle", "Memory")
        seconds = keys(db, rounds)
        times = [verdict(pick(seconds) * 1000, 50, " ms") for pick in (median, max)]
        sent = verdict(bytes_per_peg(db) / 1000, 1, " kB")
        show([[len(seconds), *times, sent]], "Keys", "Median", "Slowest", "Sent for a peg")


if __name__ == "__main__":
    main()
