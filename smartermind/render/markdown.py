"""Tables to paste in a chat or a wiki."""

from collections.abc import Sequence

from smartermind.game.records.standings import Record


def name(text: str) -> str:
    """A name as code, which is never read as emphasis or a link. No name has a backtick."""
    return f"`{text}`"


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    from tabulate import tabulate

    return tabulate(rows, head, tablefmt="github", disable_numparse=True)


def standings(records: dict[str, Record]) -> str:
    rows = [
        [place, name(player), f"{r.rating:.0f}{'?' * r.is_provisional}", r.wins, r.draws, r.losses]
        for place, (player, r) in enumerate(records.items(), 1)
    ]
    return table(["place", "player", "rating", "wins", "draws", "losses"], rows)
