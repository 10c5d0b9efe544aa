"""The rules and the examples. No example repeats a color, so each is right in any match."""

from hashlib import sha256
from itertools import count

from smartermind.game.match import DAYS_TO_PLAY, MAX_MOVES, Move
from smartermind.game.pegs import NAMES, Pegs
from smartermind.game.rules import score
from smartermind.game.settings import Settings
from smartermind.game.views import View
from smartermind.mail.writing.blocks import Block, Look, Markers, Palette, PegRow, Table, text
from smartermind.render.board import markers_in_words

LEGEND = text(
    Markers(Move((0,), 1, 0)),
    " right place, ",
    Markers(Move((0,), 0, 1)),
    " right color in a wrong place",
    look=Look.SMALL,
)


def rules(view: View | None, with_colors: bool = True) -> list[Block]:
    settings = view.settings if view else Settings()
    return rules_of(settings, view.days if view else DAYS_TO_PLAY[0], with_colors)


def rules_of(settings: Settings, days: int, with_colors: bool = True) -> list[Block]:
    pegs, colors, repeats = settings
    code, guess = (1, 0, 2, 3, 4, 5)[:pegs], (1, 2, 4, 5, 0, 3)[:pegs]
    move = Move(guess, *score(code, guess))
    return [
        *text("How to play", look=Look.HEADING),
        *text(
            f"You each choose a secret code of {pegs} pegs in a row, and race to guess the "
            f"other's. {'A color may repeat' if repeats else 'No color may repeat in a code'}."
        ),
        *(text("Colors: ", Palette(colors)) if with_colors else []),
        Table(
            [["If the code is", PegRow(code), ""], ["this guess", PegRow(guess), Markers(move)]],
            "lll",
        ),
        *LEGEND,
        *text(f"{markers_in_words(move)} The markers do not say which."),
        *text(
            f"Whoever needs fewer guesses wins. You have {MAX_MOVES} guesses and "
            f"{days} days. Nobody takes turns, so play when you like."
        ),
    ]


def example_code(settings: Settings, id_token: str) -> str:
    """Return an example code that varies with `id_token`, since some people will copy it."""
    number = int.from_bytes(sha256(id_token.encode()).digest())
    return _color_names(settings._replace(repeats=False).code_from(number))


def example_guess(view: View | None) -> str:
    """Return an example guess that the reader has not played yet."""
    settings, yours = (view.settings, view.yours) if view else (Settings(), None)
    taken = {move.guess for move in yours.moves} if yours else set()
    rows = map(settings._replace(repeats=False).code_from, count(200, 37))
    return _color_names(next(row for row in rows if row not in taken))


def _color_names(pegs: Pegs) -> str:
    return " ".join(NAMES[peg] for peg in pegs)
