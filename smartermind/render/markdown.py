"""Markdown tables to paste in a chat or a wiki."""

from collections.abc import Sequence

from smartermind.game.records.standings import Record


def name(text: str) -> str:
    """Format a name as code, so that it is never read as emphasis or a link."""
    return f"`{text}`"  # No name has a backtick.


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    from tabulate import tabulate

    return tabulate(rows, head, tablefmt="github", disable_numparse=True)


def standings(records: dict[str, Record]) -> str:
    rows = []
    for place, (player, record) in enumerate(records.items(), 1):
        rating = f"{record.rating:.0f}{'?' if record.is_provisional else ''}"
        rows.append([place, name(player), rating, record.wins, record.draws, record.losses])
    return table(["place", "player", "rating", "wins", "draws", "losses"], rows)
