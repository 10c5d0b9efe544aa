"""What stands beside the lobby's menu: the next game's options, today's scores and your solves."""

from collections.abc import Iterator

from rich.text import Text

from smartermind.board import drawing
from smartermind.board.drawing import ACCENT, FAINT, clickable
from smartermind.play.keypad import Click
from smartermind.play.next_game import OPTIONS, NextGame
from smartermind.play.starting import Overview
from smartermind.render.puzzles import puzzle
from smartermind.render.style import Style

KEYS = {"pegs": "p", "colors": "o", "repeats": "r", "strength": "l"}


def text(next_game: NextGame, overview: Overview) -> Text:
    parts = [Text("\n").join([Text("Your next game", "bold"), *_options(next_game)])]
    if scores := puzzle.scores(overview.today, Style()):
        parts.append(Text(scores))
    if overview.recent_solves:
        parts.append(drawing.chart("Your recent solves, by moves", overview.recent_solves))
    else:
        parts.append(drawing.how_markers_work())
    return Text("\n\n").join(parts)


def _options(next_game: NextGame) -> Iterator[Text]:
    for option, values in OPTIONS.items():
        line = Text.assemble((KEYS[option], ACCENT), f" {option.title():9}")
        clickable(line, Click(KEYS[option]))
        for value in values:
            word = ("no", "yes")[value] if option == "repeats" else value
            is_picked = value == next_game.value_of(option)
            drawn = (
                Text.styled(f"[{word}]", ACCENT) if is_picked else Text.styled(f" {word} ", FAINT)
            )
            line += clickable(drawn, Click(option=(option, value)))
        yield line
