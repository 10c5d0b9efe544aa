"""The commands of a regular, who has several matches going."""

from typing import Annotated

import typer

from smartermind.cli.framework import App, Context
from smartermind.cli.options import Number, SecretCode, given
from smartermind.game.notation import LARGEST
from smartermind.game.views import Listing
from smartermind.verbs.request import Request

app = App()


@app.add("list")
def list_matches(
    ctx: Context,
    ended: Annotated[bool, typer.Option("--all", help="Add your ended matches.")] = False,
    waiting: Annotated[
        bool, typer.Option("--waiting", help="Only yours in which you can act.")
    ] = False,
    everyone: Annotated[bool, typer.Option("--everyone", help="Every player's matches.")] = False,
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most to show.")
    ] = Listing().limit,
) -> None:
    """List your matches, the most urgent first.

    \b
    smartermind list                 with recent results and open challenges
    smartermind list --waiting       prints nothing if nothing waits for you
    """
    ctx.obj.run(Request("list", listing=Listing(ended, waiting, min(limit, LARGEST), everyone)))


@app.add("news")
def news(ctx: Context) -> None:
    """Say what has happened in your matches since you last asked.

    \b
    smartermind news                 prints nothing if there is none
    """
    ctx.obj.run(Request("news"))


@app.add("decline")
def decline(ctx: Context, match: Number = None) -> None:
    """Decline a challenge, or withdraw your own.

    \b
    smartermind decline 7
    """
    ctx.obj.run(Request("decline", given(match)))


@app.add("rematch")
def rematch(ctx: Context, match: Number = None, code: SecretCode = None) -> None:
    """Play the same opponent again, with the same settings.

    \b
    smartermind rematch --code -     your newest decided match
    smartermind rematch 7

    If your opponent has already asked for it, this accepts.
    """
    ctx.obj.run(Request("rematch", given(match), code=code))


@app.add("stats")
def stats(
    ctx: Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="You, if left out.")] = None,
) -> None:
    """Show a player's record, and how many moves they need.

    \b
    smartermind stats
    smartermind stats bob
    """
    ctx.obj.run(Request("stats", given(name)))


@app.add("standings")
def standings(
    ctx: Context,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day, in UTC.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day, in UTC.")] = None,
) -> None:
    """Show everyone's Elo rating, wins, draws and losses.

    \b
    smartermind standings            matches against the computer do not count
    smartermind standings --since 2027-01-01 --until 2027-03-31
    """
    from smartermind.verbs import records

    request = Request("standings", listing=Listing(since=since, until=until))
    ctx.obj.show(records.standings(ctx.obj.store, request))


@app.add("share")
def share(ctx: Context, match: Number = None) -> None:
    """Print your closed board as markers alone, to paste in a chat.

    \b
    smartermind share                your newest closed board
    """
    ctx.obj.run(Request("share", given(match)))
