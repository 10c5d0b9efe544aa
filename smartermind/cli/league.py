"""The commands of a league."""

from typing import Annotated

import typer

from smartermind.cli.framework import App, Context
from smartermind.cli.options import ColorCount, PegCount, Repeats, given
from smartermind.verbs.request import Request

app = App(
    name="league",
    help="""Run a round robin, a knockout or a series.

    \b
    smartermind league new spring
    smartermind league join spring   each player, by themselves
    smartermind league start spring  from here on it runs itself
    """,
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The league's name.")]


@app.add("new")
def new(
    ctx: Context,
    name: Name,
    knockout: Annotated[
        bool, typer.Option("--knockout", help="The loser of a pairing is out.")
    ] = False,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="Matches in a pairing: 1 (the default) to 9.")
    ] = None,
    pegs: PegCount = None,
    colors: ColorCount = None,
    repeats: Repeats = False,
) -> None:
    """Open a league for others to join. To play in it, join it too.

    \b
    smartermind league new spring                      everyone meets everyone
    smartermind league new cup --knockout
    smartermind league new duel --knockout --games 5   with two players, a series
    """
    request = Request("league new", [name], None, pegs, colors, repeats)
    ctx.obj.run(request._replace(knockout=knockout, games=games))


@app.add("join")
def join(ctx: Context, name: Name) -> None:
    """Join a league that has not started.

    \b
    smartermind league join spring
    """
    ctx.obj.run(Request("league join", [name]))


@app.add("leave")
def leave(
    ctx: Context,
    name: Name,
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="For the organizer: who is to leave.")
    ] = None,
) -> None:
    """Leave a league. After the start, that is for good.

    \b
    smartermind league leave spring

    Running matches play out, and later pairings go to the opponent.
    """
    ctx.obj.run(Request("league leave", given(name, player)))


@app.add("start")
def start(ctx: Context, name: Name) -> None:
    """Begin the first round of your league.

    \b
    smartermind league start spring
    """
    ctx.obj.run(Request("league start", [name]))


@app.add("cancel")
def cancel(ctx: Context, name: Name) -> None:
    """End your league with no winner. Running matches play out.

    \b
    smartermind league cancel spring
    """
    ctx.obj.run(Request("league cancel", [name]))


@app.add("show")
def show(ctx: Context, name: Name) -> None:
    """Show the results, and who is yet to play.

    \b
    smartermind league show spring
    """
    ctx.obj.run(Request("league show", [name]))


@app.add("list")
def list_leagues(ctx: Context) -> None:
    """List all leagues, newest first.

    \b
    smartermind league list
    """
    ctx.obj.run(Request("league list"))
