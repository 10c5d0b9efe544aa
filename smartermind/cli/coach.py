"""The commands that teach: a hint, a review and the rules."""

from functools import partial

from smartermind.cli.options import Number
from smartermind.cli.prompts import show_progress
from smartermind.cli.session import Context
from smartermind.game.notation import read_which
from smartermind.render.coach import review as reviews
from smartermind.render.coach.hints import hint_json, hint_text
from smartermind.render.coach.primer import primer
from smartermind.render.style import Style
from smartermind.service.coach import hints, practice


def hint(ctx: Context, match: Number = None) -> None:
    """Ask what is certain so far, why, and what to play next.

    \b
    smartermind hint                 against the computer only; the result will mention it
    """
    advice = hints.in_match(ctx.obj.player, read_which(match))
    ctx.obj.answer(hint_json(advice), partial(hint_text, advice))


def review(ctx: Context, match: Number = None) -> None:
    """Go through a closed board, move by move.

    \b
    smartermind review               your newest match with a closed board
    smartermind review 7             codes left, clues missed and a lesson
    """
    view = practice.to_review(ctx.obj.player, read_which(match))
    verdicts = practice.review(ctx.obj.player, view, show_progress, with_hard_computer=ctx.obj.json)
    ctx.obj.answer(reviews.as_json(view, verdicts), partial(reviews.as_text, view, verdicts))


def rules(ctx: Context) -> None:
    """Explain the game in one screen.

    \b
    smartermind rules
    """
    ctx.obj.answer({"rules": primer(Style())}, primer)
