"""The operator's corrections: renaming a player and voiding a match, each in one commit."""

from smartermind.errors import Refusal, Why
from smartermind.game.match import State
from smartermind.service.clock import clock
from smartermind.service.loading import current, running_matches
from smartermind.service.mail.settings import is_address, load_mail_settings
from smartermind.store import matches, players, puzzles, search
from smartermind.store.admin import forgetting
from smartermind.store.file import Store
from smartermind.store.mail import office


def losses(store: Store, old: str, new: str) -> list[str]:
    """List what a renaming would do that cannot be undone, as words that follow "This would"."""
    _check_may_rename(store, old, new)
    running = running_matches(store, old) if forgetting.has_name(store, new) else []
    numbers = ", ".join(str(match.id) for match in running)
    found = [f"give {new} the running matches of {old} ({numbers})"] if running else []
    if all(any(search.of_player(store, name, [State.FINISHED])) for name in (old, new)):
        found.append(f"merge the finished matches of {old} with those of {new}")
    if boards := puzzles.lost_by_renaming(store, old, new):
        found.append(f"delete {boards} of {old}'s puzzle boards, where {new} has one too")
    return found


def rename(store: Store, old: str, new: str) -> tuple[int, int, int]:
    """Give `old`'s games to `new`, delete `old`'s mail, and count matches, leagues and puzzles."""
    with store.write():
        _check_may_rename(store, old, new)
        if (settings := load_mail_settings(store)) and "@" in old and old in settings.allowed:
            allowed = [new if entry == old else entry for entry in settings.allowed]
            kept = [entry for entry in dict.fromkeys(allowed) if entry != new or is_address(new)]
            office.save_settings(store, settings.address, kept, clock())
        forgetting.erase_mail(store, old, new)
        return *players.rename(store, old, new), puzzles.rename(store, old, new)


def _check_may_rename(store: Store, old: str, new: str) -> None:
    if old == new:
        raise Refusal(Why.NOT_ALLOWED, f"Both names are {old}: give the new one second.")
    if players.have_met(store, old, new):
        raise Refusal(
            Why.NOT_ALLOWED,
            f"{old} and {new} have shared a match or a league, so they cannot become one: "
            "choose another name.",
        )


def set_void(store: Store, number: int, void: bool) -> bool:
    """Void a match, or let it count again. Return whether that changed anything."""
    with store.write():
        match = current(store, number)
        if not match.result:
            raise Refusal(
                Why.WRONG_STATE,
                f'Match {number} has no result, so it counts nowhere: see "status {number}".',
            )
        matches.set_void(store, number, void)
    return match.void != void
