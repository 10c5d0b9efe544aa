"""Joining, leaving, starting and cancelling a league. Repeating any of them changes nothing."""

from collections.abc import Mapping

from smartermind.errors import Refusal, Why, pasteable
from smartermind.game.leagues.facts import MOST_PLAYERS, Break, League, LeagueKind, LeagueState
from smartermind.game.leagues.rounds import Rounds
from smartermind.game.records.standings import START


def join(league: League, name: str) -> League:
    """Add a player to an open league, or let a round robin's leaver back in from the next round."""
    left_in = Rounds(league).left_in
    if name in league.players and name not in left_in:
        return league
    leavers = tuple(leaver for leaver in league.leavers if leaver[0] != name)
    if name in league.players and may_come_back(league, name):
        breaks = (*league.breaks, Break(name, left_in[name], league.round))
        return league._replace(leavers=leavers, breaks=breaks)
    if name in league.removed and not league.has_ended:
        raise _see_leagues(Why.WRONG_STATE, f"{league.organizer} took you out of {league.name}.")
    if league.state is not LeagueState.OPEN:
        raise wrong_state(league, "so nobody can join")
    if len(league.players) == MOST_PLAYERS:
        raise _see_leagues(Why.LIMIT, f"{league.name} is full, at {MOST_PLAYERS}.")
    return league._replace(players=(*league.players, name), leavers=leavers)


def may_come_back(league: League, name: str) -> bool:
    is_running = league.state is LeagueState.RUNNING and league.kind is LeagueKind.ROUND_ROBIN
    return is_running and name not in league.removed


def check_may_invite(league: League, caller: str) -> None:
    check_organizer(league, caller, "invite players to")
    if league.state is not LeagueState.OPEN:
        raise wrong_state(league, "so nobody can be invited")


def leave(league: League, caller: str, name: str) -> League:
    left_in = Rounds(league).left_in
    if name != caller:
        check_organizer(league, caller, "take another player out of")
        if league.round and caller in league.players and caller not in left_in:
            raise Refusal(
                Why.NOT_YOURS, f"You play in {league.name}, so ask {name} to leave by themselves."
            )
        if name in league.players and league.state is LeagueState.RUNNING:
            league = league._replace(removed=league.removed | {name})
    if name in left_in:
        return league
    if name not in league.players:
        raise Refusal(
            Why.NOT_YOURS,
            f"{name} has not joined {league.name}.",
            "See who has",
            f"league show {pasteable(league.name)}",
        )
    if league.has_ended:
        raise wrong_state(league, "so there is nothing to leave")
    players = tuple(player for player in league.players if league.round or player != name)
    return league._replace(players=players, leavers=(*league.leavers, (name, league.round)))


def start(league: League, caller: str, ratings: Mapping[str, float]) -> League:
    check_organizer(league, caller, "start")
    if league.round:
        return league
    if league.has_ended:
        raise wrong_state(league, "so it cannot start")
    if len(league.players) < 2:
        raise Refusal(
            Why.WRONG_STATE,
            f'A league needs two players: each says "league join {pasteable(league.name)}".',
        )
    if league.kind is LeagueKind.KNOCKOUT:
        seeded = sorted(league.players, key=lambda name: -ratings.get(name, START))
        league = league._replace(players=tuple(seeded))
    return league._replace(state=LeagueState.RUNNING)


def cancel(league: League, caller: str) -> League:
    check_organizer(league, caller, "cancel")
    if league.state is LeagueState.FINISHED:
        raise wrong_state(league, "so there is nothing to cancel")
    return league._replace(state=LeagueState.CANCELLED, paused_until=None)


def check_organizer(league: League, caller: str, deed: str) -> None:
    if caller != league.organizer:
        raise Refusal(Why.NOT_YOURS, f"Only {league.organizer} can {deed} {league.name}: ask them.")


def wrong_state(league: League, consequence: str) -> Refusal:
    state = "has not started" if league.state is LeagueState.OPEN else f"is {league.state}"
    return _see_leagues(Why.WRONG_STATE, f"{league.name} {state}, {consequence}.")


def _see_leagues(why: Why, problem: str) -> Refusal:
    return Refusal(why, problem, "See all leagues", "league list")
