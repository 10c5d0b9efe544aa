"""The commands for practice and study."""

from functools import partial

from smartermind.cli.options import (
    ColorCount,
    LevelName,
    NoMouse,
    Number,
    PegCount,
    Plain,
    Repeats,
    SecretCode,
)
from smartermind.cli.prompts import show_progress
from smartermind.cli.session import Context
from smartermind.game.agenda import Step
from smartermind.game.names import COMPUTER
from smartermind.game.notation import read_which
from smartermind.game.pegs import RANDOM
from smartermind.game.settings import read_settings, read_strength
from smartermind.render import data
from smartermind.render import review as reviews
from smartermind.render.coach import hint_json, hint_text
from smartermind.render.primer import primer
from smartermind.render.style import Style
from smartermind.service import challenges, hints, naming, practice
from smartermind.service.lists import by_urgency, only_running


def play(
    ctx: Context,
    match: Number = None,
    pegs: PegCount = None,
    colors: ColorCount = None,
    repeats: Repeats = False,
    level: LevelName = None,
    code: SecretCode = None,
    plain: Plain = False,
    no_mouse: NoMouse = False,
) -> None:
    """Open the live board: a match that waits for you, or else the lobby.

    \b
    smartermind play
    smartermind play --level 3 --pegs 5 --colors 8     race the computer
    smartermind play 7

    With --json, on a pipe or on a dumb terminal there is no lobby: it opens a running match, and
    starts one against the computer only if you have none.
    """
    session, player = ctx.obj, ctx.obj.player
    settings, strength = read_settings(pegs, colors, repeats), read_strength(level)
    names_a_game, has_lobby = any([pegs, colors, repeats, level]), session.has_screen and not plain
    view, note, which = None, "", read_which(match)
    typed = session.read_code(code or None, f"play {naming.safe_to_repeat(which)} --code -")
    if match is not None:
        view = player.status(which)
    else:
        session.store.create()
        if session.json:
            view = only_running(player)
        elif not (names_a_game and session.has_screen):
            running = by_urgency(player)
            view = next((view for view in running if view.waits_for_you or not has_lobby), None)
    if view and names_a_game:
        note = 'This match is under way, so your options were not used. "new computer" takes them.'
    if view and typed is not None:
        if view.next is Step.SETCODE:
            view = player.set_code(view.id, typed)
        else:
            note = f"{note} This match does not wait for your code, so it was not set.".lstrip()
    if not view and (names_a_game or code or not has_lobby):
        dealt = RANDOM if has_lobby else None  # On the live board, people start by guessing.
        view = challenges.new(player, COMPUTER, settings, strength, typed or dealt)

    if has_lobby or not view:
        session.open_board(view, no_mouse, note)
    elif session.json:
        session.print_json(data.match(view))
    else:
        from smartermind.cli.plain import play_match

        play_match(session, view, note)


def hint(ctx: Context, match: Number = None) -> None:
    """Ask what is certain so far, why, and what to play next.

    \b
    smartermind hint                 against the computer only; the board will say so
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
