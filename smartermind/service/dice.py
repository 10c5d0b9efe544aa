"""Chance that nobody can foresee."""

from random import SystemRandom

from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


def random_code(settings: Settings) -> Pegs:
    dice, colors = SystemRandom(), range(settings.colors)
    draw = dice.choices if settings.repeats else dice.sample
    return tuple(draw(colors, k=settings.pegs))
