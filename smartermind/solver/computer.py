"""The computer's three levels. Each knows only the settings, its markers and its dice."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs, spell, unspell
from smartermind.game.settings import Level, Settings
from smartermind.solver.relabel import Relabelling
from smartermind.solver.search import best_guess
from smartermind.solver.space import Codes, Space, space_for

BOOK = Path(__file__).with_name("book.json")
CARELESS = 7  # for this many moves, the easy computer heeds only its last markers


def choose(level: Level, settings: Settings, moves: Sequence[Move], dice: str) -> Pegs:
    """The next guess. The same markers and dice always bring the same one."""
    if level is Level.HARD:
        return hint(settings, moves, dice)[0]
    space = space_for(settings)
    careless = level is Level.EASY and len(moves) < CARELESS
    codes = space.possible(moves[-1:] if careless else moves)
    for move in moves:
        codes = codes[codes != space.number(move.guess)]
    return space.pegs(codes[Random(f"{dice}/{len(moves)}").randrange(len(codes))])


def hint(settings: Settings, moves: Sequence[Move], dice: str = "") -> tuple[Pegs, int]:
    """What the hard computer would play after these moves, and how many codes are possible."""
    space, relabelling = space_for(settings), Relabelling(settings, dice)
    moves = list(map(relabelling.from_board, moves))
    codes = space.possible(moves)
    return relabelling.to_board(hard_guess(space, moves, codes)), len(codes)


def hard_guess(space: Space, moves: Sequence[Move], codes: Codes) -> Pegs:
    """`codes` are those that the moves leave possible."""
    if booked := _book()[space.settings.label].get(position(moves)):
        return unspell(booked)
    return space.pegs(best_guess(space, codes, len(moves)))


def position(moves: Sequence[Move]) -> str:
    """
    >>> position([]), position([Move((0, 0, 1, 2), 1, 0)])
    ('start', 'RRGB 1 0')
    """
    return ", ".join(f"{spell(move.guess)} {move.black} {move.white}" for move in moves) or "start"


@cache
def _book() -> dict[str, dict[str, str]]:
    book: dict[str, dict[str, str]] = json.loads(BOOK.read_text())
    return book
