"""What stands around the lobby's menu: the logo, your rating, the next game and your solves."""

from collections.abc import Iterator

from rich.text import Text
from textual.geometry import Size

from smartermind.board import drawing
from smartermind.board.drawing import ACCENT, BOLD, LARGE, SMALL, SOFT, clickable, heading
from smartermind.play.keypad import Click
from smartermind.play.next_game import OPTIONS, NextGame
from smartermind.play.starting import Overview
from smartermind.render.puzzles import puzzle
from smartermind.render.style import Style

KEYS = {"pegs": "p", "colors": "o", "repeats": "r", "strength": "l"}
_LOGO = (
    *(drawing.cover(letter)._replace(ink=255) for letter in "SMARTER"),
    *(drawing.peg(color)._replace(letter=letter) for color, letter in enumerate("MIND")),
)


def logo(size: Size) -> list[Text]:
    for lines in ([Text(), *drawing.row(_LOGO, LARGE, 3)], drawing.row(_LOGO, SMALL)):
        if len(lines) <= size.height and lines[-1].cell_len <= size.width:
            return drawing.centered(lines, size.width)
    return drawing.centered([Text("SmarterMind", BOLD)], size.width)


def lines(name: str, rating: str, next_game: NextGame, found: Overview, width: int) -> list[Text]:
    scores = drawing.wrapped(Text(puzzle.scores(found.today, Style()), SOFT), width)
    last = drawing.how_markers_work(width)
    if found.recent_solves:
        last = drawing.chart("Your solves, by moves", found.recent_solves, width)
    options = [heading("Your next game", width), *_options(next_game)]
    if found.is_personal:  # Stay level with the menu, which then has one more new game.
        options.append(Text())
    return [heading(name, width, rating), *scores, Text(), *options, Text(), *last]


def _options(next_game: NextGame) -> Iterator[Text]:
    for option, values in OPTIONS.items():
        line = Text.assemble((KEYS[option], ACCENT), f" {option.title():9}")
        clickable(line, Click(KEYS[option]))
        for value in values:
            word = ("yes" if value else "no") if option == "repeats" else value
            is_picked = value == next_game.value_of(option)
            drawn = Text.styled(f" [{word}]", BOLD) if is_picked else Text.styled(f" {word}", SOFT)
            line += clickable(drawn, Click(option=(option, value)))
        yield line
