"""League news that waits to be read with `news`, and to be mailed."""

from collections.abc import Iterable
from typing import Literal

from smartermind.store.file import Row, Store

_SELECT = "SELECT id, player, league, round, at FROM league_news"


def add(store: Store, league: str, players: Iterable[str], round: int | None, at: int) -> None:
    for player in players:
        store.rows(
            "INSERT INTO league_news (player, league, round, at, unread, unmailed)"
            " VALUES (?1, ?2, ?3, ?4, 1, ?1 LIKE '%@%' AND EXISTS (SELECT 1 FROM mail_office))",
            *(player, league, round, at),
        )


def unread(store: Store, player: str) -> list[Row]:
    return store.rows(f"{_SELECT} WHERE unread AND player = ? ORDER BY id", player)


def unmailed(store: Store, most: int) -> list[Row]:
    return store.rows(f"{_SELECT} WHERE unmailed ORDER BY id LIMIT ?", most)


def clear(store: Store, mark: Literal["unread", "unmailed"], numbers: Iterable[int]) -> None:
    for number in numbers:
        store.rows(f"UPDATE league_news SET {mark} = 0 WHERE id = ?", number)
