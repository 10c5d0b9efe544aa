"""A move in a league, the start of a huge round, and `tick` among many finished leagues."""

import time
from functools import partial
from itertools import cycle, permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import PROGRAM, ROUNDS, medians, run, show, start_matches, verdict
from smartermind.game.leagues.facts import LeagueKind
from smartermind.game.settings import Settings
from smartermind.service.leagues import leagues
from smartermind.service.player import Player
from smartermind.store.file import Store


def start(store: Store, name: str, players: int, games: int) -> None:
    boss = Player(store, "boss")
    leagues.new(boss, name, LeagueKind.ROUND_ROBIN, Settings(), games)
    for number in range(players):
        leagues.join(Player(store, f"p{number}"), name)
    leagues.start(boss, name)


def nearly_decide_round(store: Store) -> list[tuple[int, str]]:
    """Each match with its opponent, whose next miss will decide it."""
    sql = (
        "SELECT id, challenger, opponent FROM matches WHERE due_at > 0 AND round AND outcome ISNULL"
    )
    undecided = store.rows(sql)
    codes = cycle(map("".join, permutations("RGBY")))  # A pairing may not use one twice.
    for (number, winner, loser), code in zip(undecided, codes, strict=False):
        for name in (winner, loser):
            Player(store, name).set_code(number, code)
        Player(store, winner).guess(number, code)
    return [(number, loser) for number, _, loser in undecided]


def decide(store: Store, matches: list[tuple[int, str]]) -> None:
    for number, loser in matches:
        Player(store, loser).give_up(number)


def huge_league(db: Path) -> list[list[str]]:
    """64 players and 9 games, where the last round has the most history to read."""
    store, command = Store(db), partial(run, PROGRAM, "--db", db)
    plain = start_matches(store, ROUNDS + 1)
    with store.write():
        start(store, "huge", 64, 9)
        for _ in range(61):
            decide(store, nearly_decide_round(store))
        last, *others = nearly_decide_round(store)
    costs = medians(
        {
            "plain": lambda n: command("--as", "alice", "guess", plain[n - 1], "RRRR"),
            "league": lambda n: command("--as", others[n][1], "guess", others[n][0], "RRRR"),
        }
    )
    with store.write():
        decide(store, others)
    began = time.perf_counter()
    decide(store, [last])
    seconds = time.perf_counter() - began
    assert store.value("SELECT round FROM leagues") == 63
    ratio = costs["league"].seconds / costs["plain"].seconds
    return [
        ["A guess that decides a league match, against a plain one", f"{ratio:.2f}x"],
        ["Starting round 63 of 64 players with 9 games", verdict(seconds, 1, " s")],
    ]


def tick(none: Path, many: Path) -> list[str]:
    store = Store(many)
    for db in (none, many):
        start_matches(db, 1)
    with store.write():
        for number in range(1000):
            start(store, f"league{number}", 2, 1)
            decide(store, nearly_decide_round(store))
    cases = {db.name: lambda _, db=db: run(PROGRAM, "--db", db, "tick") for db in (none, many)}
    before, after = medians(cases).values()
    return [
        "tick with 1,000 finished leagues, against none",
        verdict(after.seconds / before.seconds, 1.2),
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        huge, none, many = (Path(folder, f"{name}.db") for name in ("huge", "none", "many"))
        show([*huge_league(huge), tick(none, many)], "Leagues", "Result")
