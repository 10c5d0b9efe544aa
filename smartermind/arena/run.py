"""Carrying out a plan. The bots take turns, so that none slows another down."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial

from smartermind.arena import program
from smartermind.arena.games import Game
from smartermind.arena.plan import Bot, Plan
from smartermind.arena.results import Record, Results
from smartermind.game.settings import Level


def run(
    plan: Plan,
    log: Callable[[Bot, Game], None] | None = None,
    progress: Callable[[Bot, float], None] = lambda bot, share: None,
) -> Results:
    records = list(map(Record, plan.bots))
    for record in records:
        start = time.perf_counter()
        with closing(_games(record.bot, plan, partial(progress, record.bot))) as games:
            for game in games:
                record.add(game)
                if log:
                    log(record.bot, game)
        record.seconds = time.perf_counter() - start
    return Results(plan, records)


def _games(bot: Bot, plan: Plan, progress: Callable[[float], None]) -> Generator[Game, None, None]:
    if bot.command:
        return program.play(bot, plan, progress)
    from smartermind.arena import builtin  # which loads NumPy

    return builtin.play(Level(bot.name), plan, progress)
