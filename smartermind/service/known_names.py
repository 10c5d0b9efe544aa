"""Recognizing the names that have played here, and suggesting one for a mistyped name."""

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
    """Find the other player whom `name` may be a typo for, ignoring a shared mail domain."""

    def without_domain(other: str) -> str:
        return other.removesuffix(f"@{name.partition('@')[2]}")[:LONGEST_COMPARED]

    others = {without_domain(other): other for other in {*players.names(store), COMPUTER} - {you}}
    close = get_close_matches(without_domain(name), others, n=10, cutoff=LEAST_ALIKE)
    return next((others[part] for part in close if not is_newcomer(store, others[part])), None)


def unknown_name_message(store: Store, name: str, you: str) -> str:
    """Return the message for an unknown name. It omits the name, which may be a misplaced code."""
    meant = similar(store, name, you)
    return f"{NOBODY} Did you mean {meant}?" if meant else NOBODY
