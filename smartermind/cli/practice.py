"""The commands for practice and study."""

from smartermind.cli.framework import App, Context
from smartermind.cli.options import (
    ColorCount,
    LevelName,
    Number,
    PegCount,
    Repeats,
    SecretCode,
    given,
)
from smartermind.game.names import COMPUTER
from smartermind.game.notation import read_number
from smartermind.game.settings import read_level, read_settings
from smartermind.render.primer import primer
from smartermind.render.style import Style
from smartermind.service.lists import by_urgency, only_running
from smartermind.verbs.request import Request, show_match

app = App()


@app.add("play")
def play(
    ctx: Context,
    match: Number = None,
    pegs: PegCount = None,
    colors: ColorCount = None,
    repeats: Repeats = False,
    level: LevelName = None,
    code: SecretCode = None,
) -> None:
    """Play on a live board. Ctrl-D leaves, and keeps the match.

    \b
    smartermind play                 your most urgent match, or race the computer
    smartermind play --level hard --pegs 5 --colors 8
    smartermind play 7

    The options set up the match that it starts if you have none running.
    """
    session, player = ctx.obj, ctx.obj.player
    new = Request("new", [COMPUTER], None, pegs, colors, repeats, level, code)
    read_settings(pegs, colors, repeats)  # a bad option is refused even if it goes unused
    read_level(level)
    if match is None:
        session.store.create()
        view = only_running(player) if session.json else next(iter(by_urgency(player)), None)
    else:
        view = player.status(read_number(match))
    note = ""
    if not view:
        view = session.ask(new).view
        assert view
    elif pegs or colors or repeats or level or code:
        note = 'This match is under way, so your options were not used. "new computer" takes them.'
    if session.json:
        session.show(show_match(view))
        return
    from smartermind.cli.live.run import run

    run(session, view, note)


@app.add("hint")
def hint(ctx: Context, match: Number = None) -> None:
    """Ask what the hard computer would play in your place.

    \b
    smartermind hint                 against the computer only; costs no move
    """
    ctx.obj.run(Request("hint", given(match)))


@app.add("review")
def review(ctx: Context, match: Number = None) -> None:
    """Go through a closed board, move by move.

    \b
    smartermind review               your newest match with a closed board
    smartermind review 7             codes left, clues missed, skill and luck
    """
    ctx.obj.run(Request("review", given(match)))


@app.add("rules")
def rules(ctx: Context) -> None:
    """Explain the game in one screen.

    \b
    smartermind rules
    """
    ctx.obj.answer({"rules": primer(Style())}, primer)
