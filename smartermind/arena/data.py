"""The results as JSON, and the log of games."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from smartermind.arena.games import FaultKind, Game
from smartermind.arena.plan import Bot
from smartermind.arena.results import Record, Results
from smartermind.errors import Refusal, Why, printable
from smartermind.game.pegs import spell
from smartermind.render.data import Json


def as_json(results: Results) -> Json:
    return {
        "seed": results.plan.seed,
        **results.plan.settings._asdict(),
        "games": results.plan.games,
        "passed": not results.failures,
        "bots": list(map(_record, results.ranking)),
        "races": [race._asdict() for race in results.races],
    }


@contextmanager
def open_log(path: str) -> Iterator[Callable[[Bot, Game], None]]:
    """Replace the file, and give a function that adds a game to it."""

    def write(bot: Bot, game: Game) -> None:
        line = {
            "bot": bot.name,
            "code": spell(game.code),
            "guesses": list(map(spell, game.guesses)),
            "fault": game.fault.kind if game.fault else None,
        }
        file.write(json.dumps(line) + "\n")

    why = Why.USAGE
    try:
        with open(path, "w", encoding="utf-8") as file:
            why = Why.STORAGE  # the name was good, so from here on the disk is at fault
            yield write
    except OSError as error:
        problem = f'Cannot write the log "{printable(path)}" ({error.strerror})'
        raise Refusal(why, f"{problem}: give --log another file.") from None


def _record(record: Record) -> Json:
    return {
        "name": record.bot.name,
        "total": record.total,
        "mean": record.mean,
        "error": record.error,
        "worst": record.worst,
        "solved": record.solved,
        "unplayed": record.unplayed,
        "seconds": round(record.seconds, 3),
        "faults": {kind: record.faults[kind] for kind in FaultKind},
        "first_fault": _fault(*record.first_fault) if record.first_fault else None,
    }


def _fault(number: int, game: Game) -> Json:
    assert game.fault
    moves = [
        {"guess": spell(move.guess), "black": move.black, "white": move.white}
        for move in game.moves
    ]
    return {"game": number, "code": spell(game.code), "moves": moves, **game.fault._asdict()}
