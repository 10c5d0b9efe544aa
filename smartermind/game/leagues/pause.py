"""Pausing a running league, as for a holiday. No match begins, and the clocks stand still."""

from datetime import UTC, datetime

from smartermind.errors import Refusal, Why
from smartermind.game.leagues.entry import check_organizer, wrong_state
from smartermind.game.leagues.facts import League, LeagueState
from smartermind.game.match import DAY

LONGEST_DAYS = 90


def pause(league: League, caller: str, until: int, now: int) -> League:
    _check_may_pause_or_resume(league, caller, "pause")
    if not now < until <= now + LONGEST_DAYS * DAY:
        first, last = (datetime.fromtimestamp(now + n * DAY, UTC).date() for n in (1, LONGEST_DAYS))
        raise Refusal(Why.BAD_SETTINGS, f"Choose --until from {first} to {last}.")
    return league._replace(paused_until=until)


def resume(league: League, caller: str) -> League:
    _check_may_pause_or_resume(league, caller, "resume")
    return league._replace(paused_until=None)


def _check_may_pause_or_resume(league: League, caller: str, deed: str) -> None:
    check_organizer(league, caller, deed)
    if league.state is not LeagueState.RUNNING:
        raise wrong_state(league, f"so there is nothing to {deed}")
