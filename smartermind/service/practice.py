"""Hints and reviews. Both think with the solver, which is slow to load."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from smartermind.errors import Refusal, Why
from smartermind.game import agenda, checks
from smartermind.game.agenda import Step
from smartermind.game.match import Kind, Match, State
from smartermind.game.pegs import Pegs
from smartermind.game.views import View
from smartermind.service.player import Player

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict


def hint(player: Player, number: int | None) -> tuple[Pegs, int]:
    """What the hard computer would play in the player's place, and how many codes are possible."""

    def is_open_practice(match: Match) -> bool:
        return bool(match.level) and agenda.next_step(match, player.name) is Step.GUESS

    match = player.choose(number, "hint", is_open_practice)
    checks.check_player(match, player.name)
    if not match.level:
        raise Refusal(
            Why.NOT_ALLOWED, 'Hints are for practice: race the computer with "new computer".'
        )
    checks.check_can_guess(match, player.name)
    from smartermind.solver import computer

    return computer.hint(match.settings, match.moves(player.name))


def match_to_review(player: Player, number: int | None) -> View:
    """A match with at least one closed board."""

    def has_closed_board(match: Match) -> bool:
        return match.find(Kind.BOARD_CLOSED) is not None

    match = player.choose(number, "review", has_closed_board, (State.ACTIVE, State.FINISHED))
    if not has_closed_board(match):
        raise Refusal(
            Why.WRONG_STATE,
            f"No board of match {match.id} is closed, so there is nothing to review yet: "
            f'see "status {match.id}".',
        )
    return player.view(match)


def review(view: View, progress: Callable[[int, int], object]) -> dict[str, list["Verdict"]]:
    """A verdict on each move of the closed boards. An open board is not even looked at."""
    from smartermind.solver.review import judge

    sides = [side for side in view.sides if side.closed]
    verdicts: dict[str, list[Verdict]] = {side.name: [] for side in sides}
    total = sum(len(side.moves) for side in sides)
    for side in sides:
        for verdict in judge(view.settings, side.moves):
            verdicts[side.name].append(verdict)
            progress(sum(map(len, verdicts.values())), total)
    return verdicts
