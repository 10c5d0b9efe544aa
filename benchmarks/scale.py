"""A huge table against a tiny one, a backlog of expiries, waiting, and moves a second."""

import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from freezegun import freeze_time

from benchmarks.launch import with_dailies
from benchmarks.timing import (
    PROGRAM,
    ROUNDS,
    Cost,
    longest_wait,
    medians,
    run,
    show,
    start_matches,
    verdict,
)
from smartermind.service.player import Player
from smartermind.store import search
from smartermind.store.file import Store

Words = Callable[[Path, int], list[object]]


def history(db: Path, matches: int) -> Path:
    """Copies of one finished match, between a thousand names. alice is in every tenth."""
    store = Store(db)
    with freeze_time("2020-01-01"):
        start_matches(store, 1)
        Player(store, "alice").guess(1, "OYPB")
        Player(store, "bob").guess(1, "RGBY")
        Player(store, "bob").give_up(1)
    store.rows("PRAGMA cache_size = -500000")
    with store.write():
        store.rows(
            "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO matches (id, pegs, colors, repeats, challenger, invited,"
            " challenger_spare, opponent_spare, opponent, state, due_at, tick_at, last_event)"
            " SELECT i, pegs, colors, repeats,"
            " iif(i % 10, 'p' || (i % 499), 'alice'), 'q' || (i % 503), challenger_spare,"
            " opponent_spare, 'q' || (i % 503), state, due_at, tick_at, last_event * i"
            " FROM n, matches WHERE id = 1",
            matches,
        )
        store.rows(
            "INSERT INTO events SELECT NULL, m.id, kind, at + m.id,"
            " CASE player WHEN 'alice' THEN challenger WHEN 'bob' THEN opponent END,"
            " guess, black, white, board, code, is_random FROM matches m CROSS JOIN events"
            " WHERE m.id > 1 AND match_id = 1"
        )
    store.close()
    return db


def command(db: Path, *words: object) -> Cost:
    return run(PROGRAM, "--db", db, "--as", "alice", *words)


def compare(small: Path, large: Path, words: Words, rounds: int = ROUNDS) -> tuple[float, float]:
    cases = {str(db): lambda n, db=db: command(db, *words(db, n)) for db in (small, large)}
    before, after = medians(cases, rounds).values()
    return after.seconds / before.seconds, after.megabytes / before.megabytes


def size(scratch: Path) -> None:
    small, large = history(scratch / "10.db", 10), history(scratch / "1000000.db", 1_000_000)
    medium = history(scratch / "100000.db", 100_000)
    standings = compare(small, medium, lambda *_: ["standings"], 11)[0]
    costs = medians(
        {verb: lambda _, verb=verb: command(medium, verb) for verb in ("standings", "stats")}, 11
    )
    stream = compare(small, medium, lambda *_: ["events", "--json"], 1)[1]

    exports = []
    for what in ("matches", "moves"):
        tenth, whole = (command(db, "export", what) for db in (medium, large))
        per_row, memory = whole.seconds / tenth.seconds / 10, whole.megabytes / tenth.megabytes
        name = f"export {what} ({whole.seconds:.0f} s), a row against one of 100,000 matches"
        exports.append([name, verdict(per_row, 1.2), verdict(memory, 1.2)])
    running = {db: start_matches(db, ROUNDS + 1) for db in (small, large)}
    cases: dict[str, Words] = {
        "guess": lambda db, n: ["guess", running[db][n - 1], "RGBY"],
        "status": lambda *_: ["status"],
        "list": lambda *_: ["list"],
        "list --all": lambda *_: ["list", "--all"],
        "list --everyone": lambda *_: ["list", "--everyone"],
        "news": lambda *_: ["news"],
        "share": lambda *_: ["share"],
        "rematch": lambda *_: ["rematch"],
        "tick": lambda *_: ["tick"],
        "events --after": lambda db, _: ["events", "--after", search.last_event(Store(db)) - 5],
    }
    rows = [
        [name, *(verdict(ratio, 1.2) for ratio in compare(small, large, words))]
        for name, words in cases.items()
    ]
    rows.append(["standings, 100,000 results", verdict(standings, 5), ""])
    stats = costs["stats"].seconds / costs["standings"].seconds
    rows.append(["stats with 10,000 of those, against standings", verdict(stats, 2), ""])
    rows.append(["events, all 1,000,000 of those", "", verdict(stream, 1.2)])
    show(
        rows + exports,
        f"1,000,000 matches ({large.stat().st_size / 1e6:.0f} MB) against 10",
        "Time",
        "Memory",
    )


def expiries(db: Path) -> str:
    """The longest that another writer waits while `tick` settles 10,000 matches."""
    with freeze_time("2020-01-01"):
        start_matches(db, 10_000)
    longest = longest_wait(db, "tick")
    assert Store(db).value("SELECT count(*) FROM matches WHERE state = 'finished'") == 10_000
    return verdict(longest, 1, " s")


def waiting(db: Path) -> tuple[str, str]:
    """The slowest of ten answers to an event, and the share of a core that waiting takes."""
    start_matches(db, 1)
    store, delays = Store(db), []
    for number in range(10):
        words = [
            PROGRAM,
            "--db",
            db,
            "events",
            "--after",
            str(search.last_event(store)),
            "--wait",
            "60",
        ]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL):
            time.sleep(1 + number / 50)
            Player(store, "alice").guess(1, "RRRR")
            start = time.perf_counter()
        delays.append(time.perf_counter() - start)
    wait = partial(command, db, "events", "--after", search.last_event(store), "--wait")
    idle = (wait(20).cpu_seconds - wait(0).cpu_seconds) / 20
    return verdict(max(delays), 1, " s"), f"{idle:.1%} of a core"


def fill_board(db: Path, match: int) -> None:
    player = Player(Store(db), "alice")
    for _ in range(15):
        player.guess(match, "RRRR")


def throughput(db: Path) -> str:
    matches = start_matches(db, 400)
    start = time.perf_counter()
    with ProcessPoolExecutor(4) as pool:
        list(pool.map(partial(fill_board, db), matches))
    return f"{15 * len(matches) / (time.perf_counter() - start):.0f} a second"


def weeks_ranking(scratch: Path) -> str:
    """In a file with ten years of 100 daily players, against one with a week of them."""
    week, years = (with_dailies(scratch / f"{days}.db", days) for days in (7, 3650))
    costs = medians(
        {
            "week": lambda _: command(week, "standings", "--daily"),
            "years": lambda _: command(years, "standings", "--daily"),
        }
    )
    return verdict(costs["years"].seconds / costs["week"].seconds, 1.2)


def main() -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        size(scratch)
        delay, idle = waiting(scratch / "waiting.db")
        rows = [
            ["Longest wait for the lock during 10,000 expiries", expiries(scratch / "due.db")],
            ["standings --daily, ten years against one week", weeks_ranking(scratch)],
            ["events --wait, slowest answer", delay],
            ["events --wait, while idle", idle],
            ["Moves through the service, 4 processes", throughput(scratch / "busy.db")],
        ]
        show(rows, "Measure", "Result")


if __name__ == "__main__":
    main()
