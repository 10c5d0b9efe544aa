"""What the arena adds to trading lines with a bot, and whether its memory grows with the games.

python -m benchmarks.arena
"""

import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import PROGRAM, Cost, medians, run, show, verdict

GAMES = 5000
ROUNDS = 7

# It answers at once, and seldom solves: nearly every game takes all 15 moves.
BOT = """
import itertools, sys
guesses = itertools.cycle(map("".join, itertools.permutations("RGBYOP", 4)))
for line in sys.stdin:
    print(next(guesses), flush=True)
"""
BARE_LOOP = """
import subprocess, sys
bot = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
for line in open(sys.argv[1], "rb"):
    bot.stdin.write(line)
    bot.stdin.flush()
    bot.stdout.readline()
bot.communicate()
"""
COMMAND = [sys.executable, "-ISc", BOT]
INSTANT = f"instant={shlex.join(COMMAND)}"


def arena(bot: str, games: int) -> Cost:
    return run(PROGRAM, "arena", bot, "--games", games, "--seed", 1, "--max-mean", 16)


def speed(lines: Path) -> None:
    recorder = f"tee {shlex.quote(str(lines))} | {shlex.join(COMMAND)}"
    arena(f"recorder=sh -c {shlex.quote(recorder)}", GAMES)
    cases = {
        "bare": lambda _: run(sys.executable, "-c", BARE_LOOP, lines, *COMMAND),
        "arena": lambda _: arena(INSTANT, GAMES),
    }
    bare, ours = (cost.seconds for cost in medians(cases, ROUNDS).values())
    traded = len(lines.read_bytes().splitlines())
    row = [f"{GAMES:,}", f"{traded:,}", f"{bare:.2f} s", f"{ours:.2f} s", verdict(ours / bare, 3)]
    show([row], "Games", "Lines", "Bare loop", "Arena", "Ratio")


def memory() -> None:
    rows = []
    for name, bot in [("A program", INSTANT), ("hard", "hard")]:
        few, many = (arena(bot, games).megabytes for games in (1000, 100_000))
        rows.append([name, f"{few:.1f} MB", f"{many:.1f} MB", verdict(many / few, 1.1)])
    show(rows, "Bot", "1,000 games", "100,000 games", "Growth")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        speed(Path(folder) / "lines")
    memory()
