"""Telling a name that has played here from a slip for one."""

from difflib import get_close_matches

from smartermind.game.names import COMPUTER
from smartermind.store import players
from smartermind.store.file import Store

NOBODY = "Nobody of that name has played here."
LONGEST_COMPARED = 60  # characters
LEAST_ALIKE = 0.65  # "bne" and "ben" score 0.67, and "outsider" and "computer" 0.63


def is_newcomer(store: Store, name: str) -> bool:
    return name != COMPUTER and not players.has_played(store, name)


def similar(store: Store, name: str, you: str) -> str | None:
    """Another player, whom this name may be a slip for. A shared domain makes no two alike."""

    def own_part(other: str) -> str:
        return other.removesuffix(f"@{name.partition('@')[2]}")[:LONGEST_COMPARED]

    others = {own_part(other): other for other in {*players.names(store), COMPUTER} - {you}}
    close = (
        others[part] for part in get_close_matches(own_part(name), others, n=10, cutoff=LEAST_ALIKE)
    )
    return next((other for other in close if not is_newcomer(store, other)), None)


def nobody(store: Store, name: str, you: str) -> str:
    """What to say of an unknown name. It is not repeated, since it may be a misplaced code."""
    meant = similar(store, name, you)
    return f"{NOBODY} Did you mean {meant}?" if meant else NOBODY
