"""What a player's earlier matches add to a result."""

from smartermind.game.coach import ladder
from smartermind.game.views import View
from smartermind.store.file import Store
from smartermind.store.records import results


def with_history(store: Store, view: View) -> View:
    """Add the head-to-head score to a rated result, or the next game after beating the computer."""
    if not (view.result and view.yours and view.rival):
        return view
    if view.strength and view.result.winner == view.you:
        rung = ladder.next_rung(results.beaten(store, view.you), view.settings)
        return view if rung == (view.settings, view.strength) else view._replace(next_rung=rung)
    if view.strength or view.void or view.forfeits:
        return view
    return view._replace(score=results.running_score(store, view.you, view.rival, view.id))
