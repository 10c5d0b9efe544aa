"""A league's own news: invitations, warnings, rounds, pauses and its end."""

from collections import defaultdict
from collections.abc import Callable

from smartermind.errors import pasteable
from smartermind.game.leagues.entry import may_come_back
from smartermind.game.leagues.facts import LeagueState, NewsKind
from smartermind.game.leagues.view import Announcement, LeagueView
from smartermind.game.match import DAY
from smartermind.game.views import ONLOOKER
from smartermind.render.layout import Story, in_a_list
from smartermind.render.leagues.league import KINDS, terms, tie_break_note
from smartermind.render.style import Style


def announcement(news: Announcement, spell: Callable[[str], str] = str) -> Story:
    """Put a league's news into words. For public news, pass a `spell` to format the names in it."""
    league = news.league.league
    name = f'league "{spell(league.name)}"'
    match news.kind:
        case NewsKind.OPENED:
            return Story(f"{spell(league.organizer)} has opened the {name}")
        case NewsKind.INVITED:
            return Story(f"{league.organizer} invites you to the {name}")
        case NewsKind.WARNED:
            return Story(
                f"You made no move in your last round of the {name}",
                "If you miss the next one too, you get no more matches.",
            )
        case NewsKind.ROUND:
            is_public = news.player == ONLOOKER
            detail = _round_pairings(news, spell) if is_public else _why_no_match(news)
            return Story(f"Round {news.round} of the {name} has begun", detail)
        case NewsKind.PAUSED if league.paused_until:
            until = Style().moment(league.paused_until)
            detail = f"Until then its clocks stand still. {_new_deadlines(news)}".strip()
            return Story(f"The {name} is paused until {until}", detail)
        case NewsKind.PAUSED:
            return Story(f"The {name} was paused for a while")
        case NewsKind.RESUMED:
            return Story(f"The {name} goes on", _new_deadlines(news))
    if league.state is LeagueState.CANCELLED and (deadlines := _new_deadlines(news)):
        detail = f"Its running matches play on. {deadlines}"
        return Story(final_headline(news.league, news.player, spell), detail)
    return Story(final_headline(news.league, news.player, spell), tie_break_note(news.league))


def final_headline(view: LeagueView, you: str, spell: Callable[[str], str] = str) -> str:
    """Write the headline for a league that has ended: who won, or that it is cancelled."""
    name, winners = spell(view.league.name), view.winners
    if view.league.state is LeagueState.CANCELLED:
        return f'The league "{name}" is cancelled'
    others = [spell(winner) for winner in winners if winner != you]
    names = ["You", *others] if you in winners else others
    verb = "win" if you in winners or len(winners) > 1 else "wins"
    together = " together" if len(winners) > 1 else ""
    return f'{in_a_list(names or ["Nobody"])} {verb} the league "{name}"{together}'


def _new_deadlines(news: Announcement) -> str:
    """State the deadlines of the player's undecided matches or, to onlookers, the round's end."""
    numbers: dict[int, list[str]] = defaultdict(list)
    for match in news.league.undecided:
        if match.deadline and news.player in (ONLOOKER, match.challenger, match.opponent):
            numbers[match.deadline].append(str(match.id))
    if numbers and news.player == ONLOOKER:
        return f"The round now ends on {Style().moment(max(numbers))}."
    return " ".join(
        f"Your deadline in {'matches' if len(matches) > 1 else 'match'} {in_a_list(matches)} "
        f"is now {Style().moment(deadline)}."
        for deadline, matches in numbers.items()
    )


def _round_pairings(news: Announcement, spell: Callable[[str], str]) -> str:
    played = (p.players for p in news.league.rounds.pairings(news.round or 0) if p.fixtures)
    pairs = ", ".join(f"{spell(first)} v {spell(second)}" for first, second in played)
    deadline = Style().moment(news.at + news.league.league.days * DAY)
    return f"To play by {deadline}: {pairs}."


def for_a_shell(news: Announcement) -> str:
    """Return what a shell adds to league news: the terms, how to join or come back, or ""."""
    league, you = news.league.league, news.player
    join = f'say "league join {pasteable(league.name)}".'
    if news.kind in (NewsKind.OPENED, NewsKind.INVITED):
        may_join = news.kind is NewsKind.INVITED and league.state is LeagueState.OPEN
        about = f"It is a {KINDS[league.kind]}: {terms(league)}"
        return f"{about} To play, {join}" if may_join else about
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
