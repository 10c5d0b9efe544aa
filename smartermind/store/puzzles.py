"""Loading and saving puzzles, and each date's code."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from smartermind.errors import Damaged, Refusal, Why
from smartermind.game import rules
from smartermind.game.match import MAX_MOVES, BoardState, Move
from smartermind.game.names import is_name
from smartermind.game.pegs import spell, unspell
from smartermind.game.puzzles.puzzle import DAILY, Puzzle, Score
from smartermind.game.records.standings import Played
from smartermind.store import faults
from smartermind.store.file import Row, Store
from smartermind.store.rows import SETTINGS, is_time, require

_SET_UP = "id, player, date, pegs, colors, repeats, code, par_secret, seed, deadline"
_COLUMNS = f"{_SET_UP}, board, moves, times, hinted"

_IS_OPEN_SOLO = "date IS NULL AND board = 'playing'"

# A board that has run out of time counts as such, even before its player has looked again.
# The moves are counted from the length of their text, which has a space between each two.
_SCORE = (
    "player, CASE WHEN board = 'playing' AND deadline <= ?2 THEN 'timed_out' ELSE board END,"
    " (length(moves) + 1) / (pegs + 1)"
)


def load(store: Store, player: str, number: int) -> Puzzle:
    if found := _select(store, "id = ? AND player = ?", number, player):
        return found[0]
    raise Refusal(Why.WRONG_STATE, "Another board has replaced this one.", "Start afresh", "play")


def newest_solo(store: Store, player: str) -> Puzzle | None:
    return _last_solo(store, player)


def last_closed_solo(store: Store, player: str) -> Puzzle | None:
    return _last_solo(store, player, "AND board != 'playing'")


def last_solo_with_a_move(store: Store, player: str) -> Puzzle | None:
    return _last_solo(store, player, "AND moves != ''")


def _last_solo(store: Store, player: str, condition: str = "") -> Puzzle | None:
    """Load the newest solo that passes `condition` ("AND ..."), or None if absent or damaged."""
    where = f"player = ? AND date IS NULL {condition} ORDER BY id DESC LIMIT 1"
    with suppress(Damaged):  # A damaged solo must not keep the player from their next.
        return next(iter(_select(store, where, player)), None)
    return None


def is_replay(store: Store, puzzle: Puzzle) -> bool:
    """Tell whether the puzzle's player has had its seed before, in the same size of game."""
    sql = (
        "SELECT 1 FROM puzzles WHERE player = ? AND seed = ? AND id < ?"
        " AND (pegs, colors, repeats) = (?, ?, ?)"
    )
    return store.has_row(sql, puzzle.player, puzzle.seed, puzzle.id, *puzzle.settings)


def latest_dailies(store: Store, player: str, now: int) -> list[Puzzle]:
    """Load the player's last four daily boards: all that time zones can bring into play.

    A date that has not begun in any zone came of a wrong clock, and is left out until it does.
    """
    where = "player = ? AND date <= date(?, 'unixepoch', '14 hours') ORDER BY date DESC LIMIT 4"
    return _select(store, where, player, now)


def on_day(store: Store, player: str, day: date) -> Puzzle | None:
    return next(iter(_select(store, "player = ? AND date = ?", player, day.isoformat())), None)


def save(store: Store, puzzle: Puzzle) -> Puzzle:
    row = {
        "id": puzzle.id or None,
        "player": puzzle.player,
        "date": puzzle.day and puzzle.day.isoformat(),
        **puzzle.settings._asdict(),
        "code": spell(puzzle.code),
        "par_secret": puzzle.par_secret,
        "seed": puzzle.seed,
        "deadline": puzzle.deadline,
        "board": puzzle.board,
        "moves": " ".join(spell(move.guess) for move in puzzle.moves),
        "times": json.dumps([move.at for move in puzzle.moves]),
    }
    update = (
        "ON CONFLICT (id) DO UPDATE"
        " SET board = excluded.board, moves = excluded.moves, times = excluded.times"
    )
    new_id = store.insert("puzzles", row, update)
    return puzzle._replace(id=puzzle.id or new_id)


def remove_open_solo(store: Store, player: str) -> None:
    store.rows(f"DELETE FROM puzzles WHERE player = ? AND {_IS_OPEN_SOLO}", player)


def with_days_code(store: Store, board: Puzzle) -> Puzzle:
    """Return a new daily board with its date's code. If the date has none, save the board's own."""
    day = str(board.day)
    row = {"date": day, "code": spell(board.code), "par_secret": board.par_secret}
    store.insert("daily_codes", row | {"seed": board.seed}, "ON CONFLICT (date) DO NOTHING")
    sql = "SELECT code, par_secret, seed FROM daily_codes WHERE date = ?"
    [(letters, par_secret, seed)] = store.rows(sql, day)
    with store.decoding(f"the daily code of {day}"):
        require(DAILY.allows_code(unspell(letters)) and (seed is None or is_name(seed)))
        return board._replace(code=unspell(letters), par_secret=str(par_secret), seed=seed)


def scores_on(store: Store, day: date, now: int) -> list[Score]:
    """List the scores of all who have begun that date's code, in the order in which they began."""
    sql = f"SELECT id, date, {_SCORE} FROM puzzles WHERE date = ?1 ORDER BY id"
    return [score for _, score in _scores(store, store.rows(sql, day.isoformat(), now))]


def scores_between(store: Store, since: date, until: date, now: int) -> Iterator[Score]:
    sql = f"SELECT id, date, {_SCORE} FROM puzzles WHERE date BETWEEN ?1 AND ?3"
    return (score for _, score in _scores(store, store.rows(sql, str(since), now, str(until))))


def scores_of(store: Store, player: str, now: int) -> dict[date, Score]:
    sql = f"SELECT id, date, {_SCORE} FROM puzzles WHERE player = ?1 AND date IS NOT NULL"
    return dict(_scores(store, store.rows(sql, player, now)))


def closed_solos(store: Store, player: str) -> list[Played]:
    """List the player's closed solos, oldest first, leaving out each replay of a seed."""
    rows = store.rows(
        "SELECT pegs, colors, repeats, board, (length(moves) + 1) / (pegs + 1) FROM puzzles"
        " WHERE board != 'playing' AND id IN (SELECT min(id) FROM puzzles WHERE player = ?"
        " AND date IS NULL GROUP BY coalesce(seed, id), pegs, colors, repeats) ORDER BY id",
        player,
    )
    sound = (row for row in rows if row[:3] in SETTINGS and row[4] in range(MAX_MOVES + 1))
    return [Played(SETTINGS[row[:3]], "", None, None, *row[3:]) for row in sound]


def solved_days(store: Store, player: str) -> set[str]:
    """Return the dates of the player's solved dailies, as ISO text, which is quick to load."""
    sql = "SELECT group_concat(date) FROM puzzles WHERE player = ? AND board = 'solved'"
    return set(str(store.value(sql, player) or "").split(",")) - {""}


def set_hinted(store: Store, number: int) -> None:
    store.rows("UPDATE puzzles SET hinted = 1 WHERE id = ?", number)


def damaged(store: Store) -> Iterator[str]:
    """Name the puzzles that do not load, or whose code is not their date's."""
    sql = "SELECT id, code IS (SELECT code FROM daily_codes d WHERE d.date = p.date) FROM puzzles p"
    for number, has_days_code in store.rows(sql):
        try:
            is_sound = _select(store, "id = ?", number)[0].day is None or has_days_code
        except Damaged:
            is_sound = False
        if not is_sound:
            yield f"puzzle {number}"


def lost_by_renaming(store: Store, old: str, new: str) -> int:
    """Count the boards with a move that `rename` would delete."""
    both = (
        "SELECT count(*) FROM (SELECT 1 FROM puzzles WHERE player IN (?, ?) AND moves != ''"
        f" AND (date NOT NULL OR {_IS_OPEN_SOLO}) GROUP BY date HAVING count(*) > 1)"
    )
    return int(store.value(both, old, new))


def rename(store: Store, old: str, new: str) -> int:
    """Give one name's puzzles to another, and return how many the old name had.

    Where both names played a date, or have begun a solo board, the new name's board stays.
    """
    count: int = store.value("SELECT count(*) FROM puzzles WHERE player = ?", old)
    store.rows(
        f"DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles WHERE player IN (?1, ?2)"
        f" AND {_IS_OPEN_SOLO} ORDER BY moves = '', player = ?1 LIMIT 1 OFFSET 1)",
        *(old, new),
    )
    for table in ("puzzles", "daily_notes"):
        store.rows(f"UPDATE OR IGNORE {table} SET player = ?2 WHERE player = ?1", old, new)
        store.rows(f"DELETE FROM {table} WHERE player = ?", old)
    # An open solo board must be its player's newest, so it may need a fresh id.
    store.rows("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'puzzles'")
    store.rows(
        "UPDATE puzzles SET id = (SELECT seq FROM sqlite_sequence WHERE name = 'puzzles')"
        f" WHERE player = ?1 AND {_IS_OPEN_SOLO}"
        " AND id < (SELECT max(id) FROM puzzles WHERE player = ?1 AND date IS NULL)",
        new,
    )
    return count


def _select(store: Store, where: str, *values: object) -> list[Puzzle]:
    found = []
    for row in store.rows(f"SELECT {_COLUMNS} FROM puzzles WHERE {where}", *values):
        with store.decoding(f"puzzle {row[0]}"):
            found.append(_read(row))
    return found


def _read_unplayed(row: Row) -> Puzzle:
    number, player, day, *size, letters, par_secret, seed, deadline = row
    require(tuple(size) in SETTINGS and is_name(player))
    require(seed is None or is_name(seed))
    require(is_time(deadline) if day else deadline is None)
    settings, code = SETTINGS[tuple(size)], unspell(letters)
    require(settings.allows_code(code))
    day = date.fromisoformat(day) if day else None
    return Puzzle(number, player, day, settings, code, str(par_secret), seed, deadline)


def _read(row: Row) -> Puzzle:
    *set_up, state, guesses, times, hinted = row
    puzzle, board = _read_unplayed(tuple(set_up)), BoardState(state)
    moves = tuple(
        Move(guess, *rules.score(puzzle.code, guess), at)
        for guess, at in zip(map(unspell, str(guesses).split()), json.loads(times), strict=True)
    )
    require(all(puzzle.settings.allows_guess(move.guess) for move in moves))
    closed_early = board in (BoardState.GAVE_UP, BoardState.TIMED_OUT)
    require(rules.state_after(moves) is (BoardState.PLAYING if closed_early else board))
    require(len(moves) <= MAX_MOVES and all(is_time(move.at) for move in moves))
    return puzzle._replace(board=board, moves=moves, is_hinted=bool(hinted))


def _scores(store: Store, rows: list[Row]) -> Iterator[tuple[date, Score]]:
    """Yield each row's date and score, and pass over a damaged row."""
    # There can be thousands of rows, so this avoids `store.decoding` and calls to the enum.
    states = {str(state): state for state in BoardState}
    for number, day, name, board, moves in rows:
        try:
            yield date.fromisoformat(day), Score(str(name), states[board], int(moves))
        except (ValueError, TypeError, KeyError):
            store.skipped.add(str(faults.damage(store.path, f"puzzle {number}")))
