"""What should make a player look up from another window."""

from smartermind.game.match import BoardState, Kind
from smartermind.play import keyboard
from smartermind.render.records.news import Item, items
from smartermind.service.player import Player
from smartermind.service.records.news import news_after

_TURNING_POINTS = (Kind.CHALLENGED, Kind.CODE_SET, Kind.DECIDED)


class Alerts:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._last_event: int | None = None

    def new(self) -> list[Item]:
        """List challenges, starts, cracked codes and results since the last call.

        The first call lists nothing. Matches played at one keyboard are left out.
        """
        news = news_after(self._player, self._last_event)
        self._last_event = news.last
        return [
            item
            for view, history in news.matches
            if not keyboard.other_player(self._player, view)
            for item in items(view, history)
            if news.includes(item.event) and _needs_a_look(item)
        ]


def _needs_a_look(item: Item) -> bool:
    is_cracked = item.event.board is BoardState.SOLVED
    return is_cracked or (item.is_turning_point and item.event.kind in _TURNING_POINTS)
