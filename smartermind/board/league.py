"""A league's standings, opened from the lobby, with a key to join."""

from collections.abc import Iterator
from functools import partial

from smartermind.board.screen import Page
from smartermind.board.session import BoardSession
from smartermind.game.leagues.entry import may_come_back
from smartermind.game.leagues.facts import LeagueState
from smartermind.game.leagues.view import LeagueView
from smartermind.play.keypad import Key
from smartermind.render.leagues.league import as_text
from smartermind.render.style import Style
from smartermind.service.leagues import leagues


class LeaguePage(Page):
    def __init__(self, session: BoardSession, view: LeagueView) -> None:
        super().__init__(session, "League", self._write)
        self.view = view

    def keys(self) -> Iterator[Key]:
        league, player = self.view.league, self.session.player
        if league.state is LeagueState.OPEN:
            can_join = player.name not in league.players
        else:
            has_left = player.name in self.view.rounds.left_in
            can_join = has_left and may_come_back(league, player.name)
        if can_join:
            join = partial(leagues.join, player, league.name)
            yield Key("j", "Join", partial(self.start, join, self._joined, is_change=True))
        yield from super().keys()

    def _joined(self, view: LeagueView) -> None:
        self.view = view
        self.keypad.say("You have joined. Its matches will show in the lobby.")

    def _write(self, style: Style) -> str:
        return as_text(self.view, self.session.player.name, style)
