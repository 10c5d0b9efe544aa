"""The command that prints a closed board to paste in a chat."""

from functools import partial
from typing import Annotated

import typer

from smartermind.cli.options import Number
from smartermind.cli.session import Context, Session
from smartermind.errors import Refusal, Unusable, Why
from smartermind.game.notation import Which, read_which
from smartermind.render.board import printable_share
from smartermind.render.layout import paragraphs
from smartermind.render.match import to_share
from smartermind.render.puzzles import puzzle
from smartermind.service import puzzles
from smartermind.service.player import Player


def share(
    ctx: Context,
    match: Number = None,
    daily: Annotated[bool, typer.Option("--daily", help="Your last daily code.")] = False,
    solo: Annotated[bool, typer.Option("--solo", help="Your last solo, with its seed.")] = False,
) -> None:
    """Print your closed board as markers alone, to paste in a chat.

    \b
    smartermind share                your newest closed board in a match
    smartermind share --solo         with the line that lets a friend play it
    """
    if [daily, solo, match is not None].count(True) > 1:
        raise Refusal(Why.USAGE, "Share one board: give a match, --daily or --solo.")
    if daily or solo:
        _share_puzzle(ctx.obj, "daily" if daily else "solo")
    else:
        _share_match(ctx.obj, read_which(match))


def _share_puzzle(session: Session, kind: str) -> None:
    if not (view := puzzles.last_closed(session.player, is_daily=kind == "daily")):
        raise Refusal(Why.WRONG_STATE, f"You have no closed {kind} board.", "Play one", kind)
    text = puzzle.share(view)
    session.answer({"text": text}, partial(printable_share, text))


def _share_match(session: Session, which: Which) -> None:
    try:
        view = session.player.closed_board(which)
    except Refusal as refusal:
        if which is not None or isinstance(refusal, Unusable):
            raise
        if puzzle_to_share := _newer_puzzle(session.player, 0):
            raise Refusal(refusal.why, f"{refusal.problem} {puzzle_to_share}") from None
        raise
    played_at = max([view.created_at, *(move.at for move in view.yours_first[0].moves)])
    text, newer = to_share(view), _newer_puzzle(session.player, played_at) if which is None else ""
    session.answer({"text": text}, lambda style: paragraphs(printable_share(text, style), newer))


def _newer_puzzle(player: Player, since: int) -> str:
    """Return how to share the last closed puzzle, or "" if none was played from `since` on."""
    played = [
        (view.moves[-1].at, kind)
        for kind in ("daily", "solo")
        if (view := puzzles.last_closed(player, kind == "daily", with_par=False)) and view.moves
    ]
    at, kind = max(played, default=(-1, ""))
    return f'For your last {kind} board, use "share --{kind}".' if at >= since else ""
