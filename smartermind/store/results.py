"""The results of decided matches."""

from smartermind.store import faults
from smartermind.store.file import Store


def between_people(store: Store) -> list[tuple[str, str, str | None]]:
    """Challenger, opponent and winner of each decided match between people, oldest first."""
    results = []
    for number, first, second, winner in store.rows(
        "SELECT match_id, challenger, opponent, player"
        " FROM events JOIN matches ON matches.id = match_id"
        " WHERE kind = 'decided' AND level IS NULL ORDER BY at, events.id"
    ):
        if isinstance(first, str) and isinstance(second, str) and winner in (first, second, None):
            results.append((first, second, winner))
        else:
            store.skipped.add(str(faults.damage(store.path, number)))
    return results
