"""Loading and saving leagues, and the news of them."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from smartermind.errors import Refusal, Why
from smartermind.game.leagues.facts import (
    GAMES,
    Break,
    Fixture,
    League,
    LeagueKind,
    LeagueState,
    NewsKind,
    PlayerResult,
)
from smartermind.game.leagues.rounds import Rounds
from smartermind.game.match import DAYS_TO_PLAY
from smartermind.game.names import is_name
from smartermind.store.file import Row, Store
from smartermind.store.rows import SETTINGS, is_time, require

_COLUMNS = (
    "name, kind, organizer, pegs, colors, repeats, games, state, round, days, deal, paused_until"
)
_SELECT_NEWS = "SELECT id, player, league, kind, round, at FROM league_news"


def load(store: Store, name: str) -> League:
    with store.snapshot():
        rows = store.rows(f"SELECT {_COLUMNS} FROM leagues WHERE name = ?", name)
        sql = "SELECT player, seat, left_in, removed, away FROM league_players WHERE league = ?"
        entrants = store.rows(f"{sql} ORDER BY seat", name)
        sql = "SELECT id, round, challenger, opponent, outcome FROM matches WHERE league = ?"
        matches = store.rows(f"{sql} ORDER BY round, id", name)
    if not rows:
        raise Refusal(
            Why.NO_LEAGUE, f"There is no league called {name}.", "See all leagues", "league list"
        )
    with store.decoding(f"the league {name}"):
        return _read(rows[0], entrants, matches)


def names(store: Store) -> list[str]:
    """List the names of all leagues, newest first."""
    return store.column("SELECT name FROM leagues ORDER BY id DESC")


def exists(store: Store, name: str) -> bool:
    return store.has_row("SELECT 1 FROM leagues WHERE name = ?", name)


def is_open_knockout(store: Store, name: str) -> bool:
    sql = "SELECT 1 FROM leagues WHERE name = ? AND kind = 'knockout' AND state = 'open'"
    return store.has_row(sql, name)


def count_unfinished(store: Store, organizer: str) -> int:
    sql = "SELECT count(*) FROM leagues WHERE organizer = ? AND state IN ('open', 'running')"
    return int(store.value(sql, organizer))


def save(store: Store, league: League) -> None:
    """Save a new league or an old one's state, round and pause. Save its players, not matches."""
    row = {
        "name": league.name,
        "kind": league.kind,
        "organizer": league.organizer,
        **league.settings._asdict(),
        "games": league.games,
        "state": league.state,
        "round": league.round,
        "days": league.days,
        "deal": league.deal,
        "paused_until": league.paused_until,
    }
    update = (
        "ON CONFLICT (name) DO UPDATE"
        " SET state = excluded.state, round = excluded.round, paused_until = excluded.paused_until"
    )
    store.insert("leagues", row, update)
    store.rows("DELETE FROM league_players WHERE league = ?", league.name)
    seats, left_in = {name: seat for seat, name in enumerate(league.players)}, dict(league.leavers)
    for player in seats | left_in:
        away = [rounds for name, *rounds in league.breaks if name == player]
        store.rows(
            "INSERT INTO league_players VALUES (?, ?, ?, ?, ?, ?)",
            *(league.name, player, seats.get(player), left_in.get(player)),
            *(player in league.removed, json.dumps(away) if away else None),
        )


def add_news(store: Store, league: League, players: Iterable[str], kind: NewsKind, at: int) -> None:
    """Add a league's news for these players. If mail is set up, addresses get it by mail too."""
    round = league.round if kind in (NewsKind.ROUND, NewsKind.WARNED) else None
    for player in players:
        store.rows(
            "INSERT INTO league_news (player, league, kind, round, at, unread, unmailed)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?1 != '',"
            " ?1 LIKE '%@%' AND EXISTS (SELECT 1 FROM mail_office))",
            *(player, league.name, kind, round, at),
        )


def replace_news_of_pause(store: Store, league: League, players: Iterable[str], at: int) -> None:
    """Tell the players that the league is paused or resumed, and delete earlier news of that."""
    last = store.value("SELECT max(id) FROM league_news")
    add_news(
        store, league, players, NewsKind.PAUSED if league.paused_until else NewsKind.RESUMED, at
    )
    store.rows(
        "DELETE FROM league_news WHERE league = ? AND kind IN (?, ?) AND id <= ?",
        *(league.name, NewsKind.PAUSED, NewsKind.RESUMED, last),
    )


def invited(store: Store, league: str) -> set[str]:
    sql = "SELECT player FROM league_news WHERE league = ? AND kind = 'invited'"
    return set(store.column(sql, league))


def unread_news(store: Store, player: str) -> list[Row]:
    return store.rows(f"{_SELECT_NEWS} WHERE unread AND player = ? ORDER BY id", player)


def news_for_all(store: Store, after: int) -> list[Row]:
    return store.rows(f"{_SELECT_NEWS} WHERE player = '' AND id > ? ORDER BY id", after)


def unmailed_news(store: Store, now: int, most: int) -> list[Row]:
    """List up to `most` rows of league news that are due to be mailed, oldest first."""
    # `unmailed` is the earliest time at which a row may be mailed, and 0 once it has been.
    sql = f"{_SELECT_NEWS} WHERE unmailed AND unmailed <= ? ORDER BY id LIMIT ?"
    return store.rows(sql, now, most)


def mail_later(store: Store, number: int, at: int) -> None:
    store.rows("UPDATE league_news SET unmailed = ? WHERE id = ?", at, number)


def clear_news(store: Store, mark: Literal["unread", "unmailed"], numbers: Iterable[int]) -> None:
    for number in numbers:
        store.rows(f"UPDATE league_news SET {mark} = 0 WHERE id = ?", number)


def _read(row: Row, entrants: list[Row], matches: list[Row]) -> League:
    name, kind, organizer, *size, games, state, round, days, deal, paused_until = row
    require(paused_until is None or is_time(paused_until))
    players = tuple(player for player, seat, *_ in entrants if seat is not None)
    fixtures = tuple(
        Fixture(number, int(round), (first, second), _read_results(outcome))
        for number, round, first, second, outcome in matches
    )
    require(all(map(is_name, (name, organizer, *players))) and tuple(size) in SETTINGS)
    require({player for fixture in fixtures for player in fixture.players} <= set(players))
    league = League(
        *(name, LeagueKind(kind), organizer, SETTINGS[tuple(size)], games, LeagueState(state)),
        round=round,
        players=players,
        leavers=tuple((player, int(left)) for player, _, left, *_ in entrants if left is not None),
        days=days,
        deal=bool(deal),
        paused_until=paused_until,
        removed=frozenset(player for player, *_, removed, _ in entrants if removed),
        breaks=tuple(
            Break(player, int(left_in), min(int(back_in), round))
            for player, *_, away in entrants
            for left_in, back_in in json.loads(away or "[]")
        ),
    )
    require(games in GAMES and days in DAYS_TO_PLAY and round in range(Rounds(league).total + 1))
    return league._replace(fixtures=fixtures)


@lru_cache
def _read_results(outcome: str | None) -> tuple[PlayerResult, ...]:
    if outcome is None:
        return ()
    first, second = (PlayerResult(float(points), *flags) for points, *flags in json.loads(outcome))
    return first, second
