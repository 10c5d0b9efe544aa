"""The results of decided matches."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from smartermind.game.match import MAX_MOVES, Result
from smartermind.game.records.standings import Played
from smartermind.game.settings import STRENGTHS, Settings
from smartermind.game.views import Score
from smartermind.store import faults
from smartermind.store.file import Row, Store
from smartermind.store.rows import SETTINGS

PAGE = 20_000  # results that are read under one lock
_COUNTS = "void IS NOT 1 AND NOT ifnull(forfeits, 0)"  # the test that a match counts in records
_LATEST_MATCHES = " UNION ALL ".join(  # of the player ?1
    f"SELECT * FROM (SELECT id FROM matches WHERE {role} = ?1 AND {_COUNTS}"
    " ORDER BY last_event DESC LIMIT 100)"
    for role in ("challenger", "opponent")
)


def _rated_results(store: Store, times: range) -> Iterator[Row]:
    after = times.start, 0
    while page := store.rows(
        "SELECT at, events.id, match_id, challenger, opponent, player"
        " FROM events JOIN matches ON matches.id = match_id WHERE kind = 'decided'"
        f" AND (at, events.id) > (?, ?) AND at < ? AND strength IS NULL AND {_COUNTS}"
        f" ORDER BY at, events.id LIMIT {PAGE}",
        *(*after, times.stop),
    ):
        yield from page
        after = page[-1][:2]


def _in_order(store: Store, results: Iterator[Row]) -> Iterator[Row]:
    """Yield the results as given, but sort those of one second by match if any is a timeout.

    Timeouts are recorded as people happen to look, so the order of their events means nothing.
    """
    for at, group in groupby(results, itemgetter(0)):
        tied = list(group)
        if len(tied) > 1 and tied != (by_number := sorted(tied, key=itemgetter(2))):
            sql = "SELECT 1 FROM events WHERE match_id = ? AND board = 'timed_out' AND at = ?"
            if any(store.value(sql, row[2], at) for row in tied):
                tied = by_number
        yield from tied


def between_people(
    store: Store, times: range, last_match: int | None = None
) -> Iterator[tuple[str, str, str | None]]:
    """Yield the challenger, opponent and winner of each rated match decided in `times`, in order.

    A draw's winner is None. Stop after the match numbered `last_match`.
    """
    for _, _, number, first, second, winner in _in_order(store, _rated_results(store, times)):
        if isinstance(first, str) and isinstance(second, str) and winner in (first, second, None):
            yield first, second, winner
        else:
            store.skipped.add(str(faults.damage(store.path, number)))
        if number == last_match:
            return


def running_score(store: Store, name: str, rival: str, last_match: int) -> Score:
    """Count a player's rated wins, draws and losses against a rival, through match `last_match`."""
    rows = store.rows(
        "SELECT player, count(*) FROM events WHERE kind = 'decided' AND match_id IN"
        f" (SELECT id FROM matches WHERE challenger IN (?1, ?2) AND +opponent IN (?1, ?2)"
        f"  AND {_COUNTS}) AND (+at, id) <="
        " (SELECT at, id FROM events WHERE match_id = ?3 AND +kind = 'decided') GROUP BY player",
        *(name, rival, last_match),
    )
    won: dict[str | None, int] = dict(rows)
    return Score(wins=won.get(name, 0), draws=won.get(None, 0), losses=won.get(rival, 0))


def beaten(store: Store, name: str) -> dict[Settings, int]:
    """Return the top computer strength that the player beat in a non-void match, by game size."""
    rows = store.rows(
        "SELECT pegs, colors, repeats, max(beaten) FROM matches"
        " WHERE challenger = ? AND beaten BETWEEN ? AND ? AND void IS NOT 1"
        " GROUP BY pegs, colors, repeats",
        *(name, STRENGTHS[0], STRENGTHS[-1]),
    )
    return {SETTINGS[row[:3]]: row[3] for row in rows if row[:3] in SETTINGS}


def last_played(store: Store, name: str) -> tuple[int, Settings] | None:
    """Return when the player last made a challenge or a move, and the size of that match.

    Void and forfeited matches do not count, nor do the challenges that a league makes.
    """
    rows = store.rows(
        "SELECT at, pegs, colors, repeats FROM events JOIN matches ON matches.id = match_id"
        f" WHERE match_id IN ({_LATEST_MATCHES}) AND player = ?1"
        " AND (kind = 'guessed' OR kind = 'challenged' AND league IS NULL)"
        " ORDER BY events.id DESC LIMIT 1",
        name,
    )
    return next(((row[0], SETTINGS[row[1:]]) for row in rows if row[1:] in SETTINGS), None)


def has_closed_a_board(store: Store, name: str) -> bool:
    return store.has_row(
        "SELECT 1 FROM puzzles WHERE player = ?1 AND board != 'playing' UNION ALL"
        f" SELECT 1 FROM events WHERE match_id IN ({_LATEST_MATCHES}) AND player = ?1"
        " AND kind = 'board_closed' LIMIT 1",
        name,
    )


def of_player(store: Store, name: str) -> list[Played]:
    """List the player's matches unless void or forfeited: unclosed boards, then as they closed."""
    rows = store.rows(
        "SELECT m.id, pegs, colors, repeats, strength,"
        " CASE challenger WHEN ?1 THEN opponent ELSE challenger END,"
        " max(kind = 'decided'), max(CASE kind WHEN 'decided' THEN player END),"
        " max(CASE player WHEN ?1 THEN board END), total(kind = 'guessed' AND player = ?1)"
        " FROM matches m JOIN events ON match_id = m.id"
        f" WHERE {_COUNTS} AND m.id IN (SELECT id FROM matches WHERE challenger = ?1"
        "  UNION ALL SELECT id FROM matches WHERE opponent = ?1)"
        " GROUP BY m.id"
        " ORDER BY max(CASE WHEN player = ?1 AND board IS NOT NULL THEN at END), m.id",
        name,
    )
    played = []
    for number, pegs, colors, repeats, strength, rival, is_decided, winner, board, moves in rows:
        settings = SETTINGS.get((pegs, colors, repeats))
        if (
            settings
            and strength in (None, *STRENGTHS)
            and (isinstance(rival, str) or not is_decided)
        ):
            result = Result(winner) if is_decided else None
            played.append(Played(settings, rival, strength, result, board, int(moves)))
        else:
            store.skipped.add(str(faults.damage(store.path, number)))
    return played


def recent_solves(store: Store, name: str) -> list[int]:
    """List the move counts of solves in the player's latest matches, and of up to 100 puzzles."""
    counts = store.column(
        f"SELECT sum(kind = 'guessed') FROM events WHERE match_id IN ({_LATEST_MATCHES})"
        " AND player = ?1 GROUP BY match_id HAVING max(board) = 'solved'"
        " UNION ALL SELECT * FROM (SELECT (length(moves) + 1) / (pegs + 1) FROM puzzles"
        " WHERE player = ?1 AND board = 'solved' ORDER BY id DESC LIMIT 100)",
        name,
    )
    return [moves for moves in counts if moves in range(1, MAX_MOVES + 1)]
