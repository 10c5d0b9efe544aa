"""A league's own news: invitations, warnings, rounds and its end."""

from smartermind.errors import pasteable
from smartermind.game.league.entry import may_come_back
from smartermind.game.league.facts import LeagueState, NewsKind
from smartermind.game.league.view import Announcement, LeagueView
from smartermind.game.views import ONLOOKER
from smartermind.render.layout import Story, in_a_list
from smartermind.render.league import KINDS, terms


def announcement(news: Announcement) -> Story:
    league = news.league.league
    what = f'the league "{league.name}"'
    match news.kind:
        case NewsKind.OPENED:
            return Story(f"{league.organizer} has opened {what}")
        case NewsKind.INVITED:
            return Story(f"{league.organizer} invites you to {what}")
        case NewsKind.WARNED:
            return Story(
                f"You made no move in your last round of {what}",
                "If you miss the next one too, you get no more matches.",
            )
        case NewsKind.ROUND:
            why = "" if news.player == ONLOOKER else _why_no_match(news)
            return Story(f"Round {news.round} of {what} has begun", why)
    return Story(the_end(news.league, news.player))


def the_end(view: LeagueView, you: str) -> str:
    """The headline for a league that has ended."""
    name, winners = view.league.name, view.winners
    if view.league.state is LeagueState.CANCELLED:
        return f'The league "{name}" is cancelled'
    names = ["You"] * (you in winners) + [winner for winner in winners if winner != you]
    verb = "win" if you in winners or len(winners) > 1 else "wins"
    together = " together" if len(winners) > 1 else ""
    return f'{in_a_list(names or ["Nobody"])} {verb} the league "{name}"{together}'


def for_a_shell(news: Announcement) -> str:
    """What follows an announcement in a shell. A mail shows the league itself, with a button."""
    league, you = news.league.league, news.player
    join = f'say "league join {pasteable(league.name)}".'
    if news.kind in (NewsKind.OPENED, NewsKind.INVITED):
        may_join = news.kind is NewsKind.INVITED and league.state is LeagueState.OPEN
        return f"It is a {KINDS[league.kind]}: {terms(league)}" + f" To play, {join}" * may_join
    is_away = news.kind is NewsKind.ROUND and you in news.league.rounds.left_in
    return f"To come back, {join}" if is_away and may_come_back(league, you) else ""


def _why_no_match(news: Announcement) -> str:
    rounds, you, round = news.league.rounds, news.player, news.round or 0
    if not rounds.is_in(you, round):
        if you in rounds.league.removed:
            return f"{rounds.league.organizer} has taken you out of the league."
        if you not in rounds.left_in or you in dict(rounds.league.leavers):
            return "You had left."
        missed = "made no move" if rounds.is_knockout else "missed two rounds"
        return f"You {missed}, so you get no more matches."
    if rounds.is_knockout and you not in rounds.bracket(round):
        return "You are out."
    if any(you in pairing.players for pairing in rounds.pairings(round)):
        return "Your opponent has left, so you win it by a walkover."
    return "It is your free round."
