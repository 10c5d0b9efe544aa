"""The results of decided matches."""

from smartermind.store.file import Store


def between_people(store: Store) -> list[tuple[str, str, str | None]]:
    """Challenger, opponent and winner of each decided match between people, oldest first."""
    return store.rows(
        "SELECT challenger, opponent, player FROM events JOIN matches ON matches.id = match_id"
        " WHERE kind = 'decided' AND level IS NULL ORDER BY at, events.id"
    )
