"""Whole commands against the floor and `python -c pass`, in a fresh virtual environment."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.timing import ROUNDS, Cost, medians, run, show, start_matches, verdict
from smartermind.game.pegs import spell
from smartermind.game.settings import HARD, Settings
from smartermind.service.challenges import new
from smartermind.service.player import Player
from smartermind.store.file import Store

FLOOR = Path(__file__).with_name("floor.py")
LIMITS = {"list": 1.8, "daily": 1.8, "solo": 1.35}  # The text of the first two loads tabulate.

Command = Callable[..., Cost]


def with_dailies(db: Path, days: int = 3650) -> Path:
    """100 players have solved every daily code of these days, up to yesterday's."""
    store = Store(db)
    store.create()
    store.rows(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        " INSERT INTO daily_codes (date, code, par_secret)"
        " SELECT date('now', 'localtime', -i || ' days'), 'OYPB', 's' FROM n",
        days,
    )
    store.rows(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)"
        " INSERT INTO puzzles"
        " (player, date, pegs, colors, repeats, code, par_secret, deadline, board, moves, times)"
        " SELECT 'p' || i, date, 4, 6, 1, code, par_secret,"
        " CAST(strftime('%s', date, '2 days', 'utc') AS INTEGER), 'solved', 'RGBY OYPB', '[0, 0]'"
        " FROM daily_codes CROSS JOIN n WHERE date < date('now', 'localtime') ORDER BY date"
    )
    return db


def plain(python: Path, command: Command, db: Path, title: str) -> None:
    first, second = (start_matches(db, ROUNDS + 1) for _ in range(2))
    veterans = with_dailies(db.with_name(f"{first[0]}.db"))

    def puzzle(n: int, player: int, *words: str) -> Cost:
        return command(*words, "RRRG", "--db", veterans, "--as", f"p{player + n}")

    costs = medians(
        {
            "python": lambda _: run(python, "-c", "pass"),
            "floor": lambda _: run(python, "-P", FLOOR, db.with_name("floor.db")),
            "guess --json": lambda n: command("guess", first[n - 1], "RGBY", "--json"),
            "status --json": lambda _: command("status", "--json"),
            "list --json": lambda _: command("list", "--json"),
            "daily --json": lambda n: puzzle(n, 0, "daily", "--json"),
            "solo --json": lambda n: puzzle(n, 0, "solo", "--json"),
            "daily": lambda n: puzzle(n, 50, "daily"),
            "solo": lambda n: puzzle(n, 50, "solo"),
            "guess": lambda n: command("guess", second[n - 1], "RGBY"),
            "status": lambda _: command("status"),
            "list": lambda _: command("list"),
        }
    )
    bare, floor = costs.pop("python").seconds, costs.pop("floor").seconds
    rows = [
        [
            name,
            verdict(seconds / floor, LIMITS.get(name.split()[0], 1.25)),
            verdict(seconds / bare, 8 if "json" in name else 10),
            verdict(megabytes, 40, " MB"),
        ]
        for name, (seconds, megabytes, _) in costs.items()
    ]
    show(rows, title, f"Floor ({floor * 1000:.0f} ms)", f"Python ({bare * 1000:.0f} ms)", "Memory")


def hard(
    baseline: Command, command: Command, db: Path, settings: Settings, limit: int
) -> list[str]:
    """Every move of ten seeded games, each as the median of three plays of it."""
    player, rng = Player(Store(db), "alice"), Random(1)
    ratios, memory = [], []
    for _ in range(10):
        code = spell(tuple(rng.choices(range(settings.colors), k=settings.pegs)))
        twins = [new(player, "computer", settings, HARD, code).id for _ in range(4)]
        player.store.rows("UPDATE matches SET dice = ? WHERE id >= ?", code, twins[0])

        def guess(n: int, twins: list[int] = twins) -> Cost:
            return command("guess", twins[n - 1], "R" * (settings.pegs - 1) + "G")

        while not any(side.closed for twin in twins for side in player.status(twin).sides):
            costs = medians({"python": lambda _: baseline(), "guess": guess}, rounds=3)
            ratios.append(costs["guess"].seconds / costs["python"].seconds)
            memory.append(costs["guess"].megabytes)
    game = f"{settings.label}, {len(ratios)} moves"
    return [game, verdict(max(ratios), limit), verdict(max(memory), 150, " MB")]


def hints(baseline: Command, command: Command, db: Path) -> list[str]:
    """A hint before every move of three boards at 6x10: with guesses of any colors, with guesses
    of two colors, and with one guess over and over, which leaves the most codes to go through.
    """
    player, rng, settings = Player(Store(db), "alice"), Random(1), Settings(6, 10, True)
    ratios, memory = [], []
    for colors in (10, 2, 1):
        number = new(player, "computer", settings, code="RGBYOP").id

        def hint(_: int, number: int = number) -> Cost:
            return command("hint", number)

        while player.status(number).still_playing:
            costs = medians({"python": lambda _: baseline(), "hint": hint}, rounds=3)
            ratios.append(costs["hint"].seconds / costs["python"].seconds)
            memory.append(costs["hint"].megabytes)
            player.guess(number, spell(tuple(rng.choices(range(colors), k=settings.pegs))))
    game = f"{settings.label}, {len(ratios)} hints"
    return [game, verdict(max(ratios), 50), verdict(max(memory), 150, " MB")]


def main() -> None:
    with TemporaryDirectory() as scratch:
        db, python = Path(scratch, "game.db"), Path(scratch, "venv", "bin", "python")
        install = [str(python), "-m", "pip", "install", "-qq"]
        subprocess.run([sys.executable, "-m", "venv", python.parent.parent], check=True)
        subprocess.run([*install, Path(__file__).parent.parent], check=True)
        baseline = partial(run, python, "-c", "pass")
        command = partial(run, python.with_name("smartermind"), "--db", db, "--as", "alice")

        plain(python, command, db, "Command")
        games = [(Settings(4, 6, True), 25), (Settings(6, 10, True), 50)]
        rows = [hard(baseline, command, db, *game) for game in games]
        show(rows, "guess against hard", "Slowest move", "Memory")
        show([hints(baseline, command, db)], "hint", "Slowest hint", "Memory")
        subprocess.run([*install, "pandas"], check=True)
        plain(python, command, db, "With pandas installed")


if __name__ == "__main__":
    main()
