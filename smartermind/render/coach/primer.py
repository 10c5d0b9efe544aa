"""The rules of the game, in one screen."""

from smartermind.game.match import Move
from smartermind.game.pegs import unspell
from smartermind.game.settings import Settings
from smartermind.render.layout import columns, lines, paragraphs
from smartermind.render.style import Style

_TYPING = "Type pegs as RGBY, 1234 or red green blue yellow."


def primer(style: Style) -> str:
    return paragraphs(
        style.wrap(
            "Two players each set a secret code and race to crack the other's. "
            "Nobody takes turns: you both guess at your own pace."
        ),
        lines(
            style.wrap(
                "A code has 4 to 6 pegs, in the first 6 to 10 of these colors. It may repeat a "
                "color only if the challenge says so. A guess always may."
            ),
            style.palette(Settings(colors=10)),
            style.wrap(_TYPING),
        ),
        _explain_markers(style),
        style.wrap(
            "Solve within 15 moves, and in fewer than your opponent, to win. It is a draw if you "
            "both need the same number, or if neither of you solves."
        ),
        style.wrap(
            "The clock runs for 72 hours from acceptance. Then whoever still plays has given up. "
            "If you set no code within 24 hours, you are dealt one. A challenge that nobody "
            "accepts lapses after 7 days."
        ),
    )


def for_a_puzzle(settings: Settings, is_daily: bool, style: Style) -> str:
    repeats = "It may repeat a color" if settings.repeats else "It repeats no color"
    terms = "There is no clock, and you may ask for hints."
    if is_daily:
        terms = (
            "There is one code a day, and no hints. Once begun, a board stays open until the end "
            "of the next day. Solve each day's code to keep your streak."
        )
    return paragraphs(
        lines(
            style.wrap(
                f"Crack a hidden code of {settings.pegs} pegs, in these colors. {repeats}. "
                "A guess always may."
            ),
            style.palette(settings),
            style.wrap(_TYPING),
        ),
        _explain_markers(style),
        style.wrap(
            f"You have 15 moves. Par is what the hard computer needs for this code. {terms}"
        ),
    )


def _explain_markers(style: Style) -> str:
    earned = "1 black, 2 white"
    if style.draws_markers:
        earned = f"{style.markers(Move(unspell('RGBY'), 1, 2))[0]}  {earned}"
    example = [
        ["If the code is", style.pegs(unspell("PRBG")), ""],
        ["this guess earns", style.pegs(unspell("RGBY")), earned],
        ["and so does this", style.pegs(unspell("PGRO")), earned],
    ]
    is_narrow = style.width < 64
    return lines(
        style.wrap(
            "Each guess earns a black marker for every peg in the right place, and a white one "
            "for every other peg of a right color. A peg counts only once."
        ),
        lines(*(cell for row in example for cell in row)) if is_narrow else columns(example, "lll"),
        style.wrap(
            "In each guess, one peg is in its place and two more are in the code. "
            "The markers do not say which."
        ),
    )
