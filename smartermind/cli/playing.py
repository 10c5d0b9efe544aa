"""The six commands of a match."""

from functools import partial
from typing import Annotated

import typer

from smartermind.cli import prompts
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
from smartermind.verbs.request import Request

app = App()


@app.add("new")
def new(
    ctx: Context,
    opponent: Annotated[
        str | None,
        typer.Argument(metavar="[OPPONENT]", help='A name, an email address or "computer".'),
    ] = None,
    pegs: PegCount = None,
    colors: ColorCount = None,
    repeats: Repeats = False,
    level: LevelName = None,
    code: SecretCode = None,
    key: Annotated[
        str | None,
        typer.Option("--key", metavar="KEY", help="Any text, which makes it safe to send again."),
    ] = None,
) -> None:
    """Challenge someone, anyone, or the computer.

    \b
    smartermind new bob --code -
    smartermind new --pegs 5 --colors 8 --repeats
    smartermind new computer --level hard --code random
    """
    from smartermind.cli.invitation import invitation

    session = ctx.obj
    request = Request("new", given(opponent), None, pegs, colors, repeats, level, code, key)
    answer = session.ask(request)
    session.show(answer._replace(text=partial(invitation, session, answer.view)))


@app.add("accept")
def accept(ctx: Context, match: Number = None, code: SecretCode = None) -> None:
    """Accept a challenge, and start the 72-hour clock.

    \b
    smartermind accept --code -
    smartermind accept 7 --code random

    If you set no code within 24 hours, you are dealt a random one.
    """
    ctx.obj.run(Request("accept", given(match), code=code))


@app.add("setcode")
def setcode(
    ctx: Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MATCH] [CODE]...", help='The code, or "random".'),
    ] = None,
) -> None:
    """Set the secret code that your opponent must crack.

    \b
    smartermind setcode 7            asks for it, unseen
    smartermind setcode 7 random
    smartermind setcode 7 < code.txt

    Other accounts can see a command's arguments, so on a shared machine let it ask.
    """
    ctx.obj.run(Request("setcode", words or []))


@app.add("guess")
def guess(
    ctx: Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MATCH] PEGS...", help="Initials, digits or color names."),
    ] = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="The move's number, which makes it safe to send again."),
    ] = None,
) -> None:
    """Play a move.

    \b
    smartermind guess RGBY
    smartermind guess 7 red green blue yellow
    smartermind guess 7 1234 --move 3
    """
    ctx.obj.run(Request("guess", words or [], move=move))


@app.add("status")
def status(
    ctx: Context,
    match: Number = None,
    show_code: Annotated[
        bool, typer.Option("--show-code", help="Show your own code, which --as hides.")
    ] = False,
) -> None:
    """Show a match. Anyone may look.

    \b
    smartermind status               your newest running match, else your newest
    smartermind status 7
    """
    ctx.obj.shows_code = show_code
    ctx.obj.run(Request("status", given(match)))


@app.add("giveup")
def giveup(
    ctx: Context,
    match: Number = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Give up, and see the code.

    \b
    smartermind giveup 7

    Your opponent must still solve your code to win.
    """
    confirm = prompts.confirm_give_up if ctx.obj.can_ask and not yes else None
    ctx.obj.run(Request("giveup", given(match), confirm=confirm))
