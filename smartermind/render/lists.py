"""Matches, events and standings as text, a line each."""

from smartermind.game.agenda import Step
from smartermind.game.match import Kind, State
from smartermind.game.standings import Record
from smartermind.game.views import Event, View
from smartermind.render.data import timestamp
from smartermind.render.layout import lines, paragraphs, short
from smartermind.render.style import Style
from smartermind.render.times import span

_TO_DO = {Step.ACCEPT: "accept?", Step.SETCODE: "set your code", Step.GUESS: "your guess"}


def matches(views: list[View], more: bool, style: Style) -> str:
    if not views:
        return f"No matches. Start one: {style.command('new OPPONENT')}"
    head = map(style.bold, ["match", "against", "game", "moves", "left", "now"])
    return paragraphs(
        style.columns([list(head), *map(_row, views)], "rlllll"),
        lines(
            f"There are more: {style.command(f'list --limit {len(views) * 2}')}" if more else "",
            f"See one: {style.command(f'status {views[0].id}')}",
        ),
    )


def _row(view: View) -> list[object]:
    rival = next((side.name for side in view.sides if side.name != view.you), "anyone")
    moves = ":".join(str(len(side.moves)) for side in view.yours_first)
    ends_at = view.due_at and (view.deadline or view.due_at)
    return [
        view.id,
        short(rival, 20),
        view.settings.label,
        moves if view.accepted_at is not None else "",
        span(ends_at - view.now) if ends_at else "",
        _standing(view),
    ]


def _standing(view: View) -> str:
    if view.result:
        winner = view.result.winner
        outcome = "won" if winner == view.you else "lost" if winner else "draw"
        return f"{outcome}, play on" if view.next is Step.GUESS else outcome
    if view.state is State.CANCELLED:
        return "cancelled"
    if not view.yours:
        return "open to all"
    return _TO_DO.get(view.next or Step.WAIT, "waiting")


def event(event: Event, style: Style) -> str:
    detail = event.board or ""
    if move := event.move:
        detail = f"{style.pegs(move.guess)}  {move.black} black {move.white} white"
    player = event.player or ""
    if event.kind is Kind.DECIDED:
        player = f"for {player}" if player else "as a draw"
    words = [event.id, timestamp(event.at), f"match {event.match}", event.kind, player, detail]
    return "  ".join(str(word) for word in words if word)


def standings(records: dict[str, Record], style: Style, most: int | None, you: str = "") -> str:
    """With `most`, only so many of the best, and your own row."""
    if not records:
        return f"No match between people is decided yet. Start one: {style.command('new OPPONENT')}"
    head = map(style.bold, ["", "player", "rating", "wins", "draws", "losses"])
    rows = [
        [place, short(name, 36), round(record.rating), record.wins, record.draws, record.losses]
        for place, (name, record) in enumerate(records.items(), 1)
        if most is None or place <= most or name == you
    ]
    rest = f"And {len(records) - len(rows):,} more." if len(rows) < len(records) else ""
    return lines(style.columns([list(head), *rows], "rlrrrr"), rest)
