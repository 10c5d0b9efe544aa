"""The results of decided matches."""

from smartermind.game.match import Result
from smartermind.game.settings import Level
from smartermind.game.stats import Played
from smartermind.store import faults
from smartermind.store.file import Store
from smartermind.store.rows import SETTINGS


def between_people(store: Store, times: range) -> list[tuple[str, str, str | None]]:
    """Challenger, opponent and winner of each rated match decided at these times, oldest first."""
    results = []
    for number, first, second, winner in store.rows(
        "SELECT match_id, challenger, opponent, player"
        " FROM events JOIN matches ON matches.id = match_id"
        " WHERE kind = 'decided' AND at >= ? AND at < ? AND level IS NULL AND void IS NOT 1"
        " ORDER BY at, events.id",
        times.start,
        times.stop,
    ):
        if isinstance(first, str) and isinstance(second, str) and winner in (first, second, None):
            results.append((first, second, winner))
        else:
            store.skipped.add(str(faults.damage(store.path, number)))
    return results


def of_player(store: Store, name: str) -> list[Played]:
    """The player's matches that are not void, in the order in which their boards closed."""
    rows = store.rows(
        "SELECT m.id, pegs, colors, repeats, level,"
        " CASE challenger WHEN ?1 THEN opponent ELSE challenger END,"
        " max(kind = 'decided'), max(CASE kind WHEN 'decided' THEN player END),"
        " max(CASE player WHEN ?1 THEN board END), total(kind = 'guessed' AND player = ?1)"
        " FROM matches m JOIN events ON match_id = m.id"
        " WHERE void IS NOT 1 AND m.id IN (SELECT id FROM matches WHERE challenger = ?1"
        "  UNION ALL SELECT id FROM matches WHERE opponent = ?1)"
        " GROUP BY m.id"
        " ORDER BY max(CASE WHEN player = ?1 AND board IS NOT NULL THEN at END), m.id",
        name,
    )
    played = []
    for number, pegs, colors, repeats, level, rival, is_decided, winner, board, moves in rows:
        settings = SETTINGS.get((pegs, colors, repeats))
        if settings and level in (None, *Level) and (isinstance(rival, str) or not is_decided):
            result = Result(winner) if is_decided else None
            played.append(Played(settings, rival, level, result, board, int(moves)))
        else:
            store.skipped.add(str(faults.damage(store.path, number)))
    return played
