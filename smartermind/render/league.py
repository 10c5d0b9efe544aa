"""A league as JSON, or as text: who leads, and who holds up the round."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from smartermind.errors import pasteable
from smartermind.game.league.entry import may_come_back
from smartermind.game.league.facts import League, LeagueKind, LeagueState, NewsKind
from smartermind.game.league.view import Announcement, LeagueView
from smartermind.game.match import BoardState
from smartermind.game.views import ONLOOKER
from smartermind.render import board, charts, data, markdown
from smartermind.render.layout import count, in_a_list, lines, paragraphs, short, short_name
from smartermind.render.style import NARROW, Style

_KINDS = {LeagueKind.ROUND_ROBIN: "round robin", LeagueKind.KNOCKOUT: "knockout"}


def outline(view: LeagueView) -> data.Json:
    league = view.league
    return {
        "name": league.name,
        "kind": league.kind,
        "state": league.state,
        "organizer": league.organizer,
        **league.settings._asdict(),
        "games": league.games,
        "days": league.days,
        "deal": league.deal,
        "round": league.round,
        "rounds": view.rounds.total,
        "winners": view.winners,
    }


def as_json(view: LeagueView) -> data.Json:
    return outline(view) | {
        "table": [
            row._asdict() | {"points": row.points if row.points % 1 else int(row.points)}
            for row in view.standings
        ],
        "pairings": [
            {"round": round, "players": players, "matches": [f.number for f in fixtures]}
            for round, players, fixtures in view.rounds.so_far()
        ],
    }


def as_text(view: LeagueView, you: str, style: Style) -> str:
    league = view.league
    title = f"{league.name}: a {_KINDS[league.kind]} by {league.organizer}."
    left = ""
    if you in view.rounds.left_in:
        left = "You have left this league."
        if may_come_back(league, you):
            left += f" To come back: {style.command(f'league join {pasteable(league.name)}')}"
    elif any(name == you and round == league.round for name, _, round in league.breaks):
        is_last = league.round == view.rounds.total
        left = f"You are back, {'but no round is left' if is_last else 'from the next round on'}."
    heading = lines(
        style.wrap(title), style.wrap(terms(league)), style.bold(style.wrap(_progress(view))), left
    )
    if not league.round:
        joined = f"Joined: {', '.join(league.players) or 'nobody yet'}."
        return paragraphs(heading, style.wrap(joined), _before_the_start(view, you, style))
    if style.width <= NARROW:  # A phone has no room for more.
        chart = charts.plain_standings(view, style)
    else:
        chart = (charts.bracket if view.rounds.is_knockout else charts.crosstable)(view, style)
    yours = next((match for match in view.undecided if match.waits_for_you), None)
    play = f"Your match: {style.command(f'status {yours.id}')}" if yours else ""
    return paragraphs(heading, chart, _yet_to_play(view, style), _next_round(view, style), play)


def as_markdown(view: LeagueView) -> str:
    league, rounds, name = view.league, view.rounds, markdown.name
    standings = [
        [row.place, name(row.name) + " (left)" * row.left, f"{row.points:g}", *row[3:6]]
        for row in view.standings
    ]
    pairings = [
        [
            name(first),
            f"{charts.score(view, p, first)} : {charts.score(view, p, second)}",
            name(second),
        ]
        for p in (rounds.pairings(league.round) if league.round else [])
        for first, second in [p.players]
    ]
    head = ["place", "player", "points", "wins", "draws", "losses"]
    return paragraphs(
        f"{name(league.name)}, a {_KINDS[league.kind]}: {terms(league)} {_progress(view, name)}",
        markdown.table(head, standings),
        markdown.table([f"round {league.round}", "points", "against"], pairings)
        if pairings
        else "",
    )


def listing(views: Iterable[LeagueView], style: Style) -> str:
    rows = [
        [v.league.name, _KINDS[v.league.kind], len(v.league.players), short(_progress(v), 30)]
        for v in views
    ]
    if not rows:
        return f"No leagues. Open one: {style.command('league new NAME')}"
    head = ["league", "kind", "players", "now"]
    see = f"See one: {style.command(f'league show {pasteable(rows[0][0])}')}"
    return paragraphs(style.table(head, rows, "llrl"), see)


def terms(league: League) -> str:
    """What a player should know before joining."""
    return (
        f"{board.size(league.settings)}. "
        f"{count(league.games, 'match', 'es')} against each opponent, "
        f"{league.days} days a round{', with dealt codes' if league.deal else ''}."
    )


def announcement(news: Announcement) -> str:
    """A colon parts what happened from what follows from it."""
    league = news.league.league
    name, what = league.name, f"the {_KINDS[league.kind]} {league.name}"
    match news.kind:
        case NewsKind.OPENED:
            return f"{league.organizer} has opened {what}: {terms(league)}"
        case NewsKind.INVITED:
            return f"{league.organizer} invites you to {what}: {terms(league)}"
        case NewsKind.WARNED:
            return (
                f"You made no move in your last round of {name}: "
                "another such round will count as leaving."
            )
        case NewsKind.ROUND if news.player == ONLOOKER:
            return f"Round {news.round} of {name} has begun."
        case NewsKind.ROUND:
            return f"Round {news.round} of {name} has begun: {_why_no_match(news)}."
    if league.state is LeagueState.CANCELLED:
        return f"The league {name} is cancelled."
    return f"{_who_won(news.league, f'the league {name}')}."


def how_to_join(news: Announcement) -> str:
    """What to add to an announcement in a shell. A mail has a button for it."""
    league, you = news.league.league, news.player
    join = f'say "league join {pasteable(league.name)}".'
    if news.kind is NewsKind.INVITED and league.state is LeagueState.OPEN:
        return f" To play, {join}"
    is_away = news.kind is NewsKind.ROUND and you in news.league.rounds.left_in
    return f" To come back, {join}" if is_away and may_come_back(league, you) else ""


def _why_no_match(news: Announcement) -> str:
    rounds, you, round = news.league.rounds, news.player, news.round or 0
    if not rounds.is_in(you, round):
        if you in rounds.league.removed:
            return f"{rounds.league.organizer} has taken you out of the league"
        was_absent = you in rounds.left_in and you not in dict(rounds.league.leavers)
        return "you made no move, so you have left the league" if was_absent else "you had left"
    if rounds.is_knockout and you not in rounds.bracket(round):
        return "you are out"
    if any(you in pairing.players for pairing in rounds.pairings(round)):
        return "your opponent has left, so you win it by a walkover"
    return "it is your free round"


def _progress(view: LeagueView, spell: Callable[[str], str] = str) -> str:
    match view.league.state:
        case LeagueState.OPEN:
            return "Open to join."
        case LeagueState.RUNNING:
            return f"Round {view.league.round} of {view.rounds.total}."
        case LeagueState.FINISHED:
            return f"{_who_won(view, 'it', spell)}."
    return "Cancelled."


def _who_won(view: LeagueView, what: str, spell: Callable[[str], str] = str) -> str:
    winners = in_a_list(map(spell, view.winners)) if view.winners else "Nobody"
    return f"{winners} win {what} together" if view.winners[1:] else f"{winners} wins {what}"


def _before_the_start(view: LeagueView, you: str, style: Style) -> str:
    name = pasteable(view.league.name)
    if view.league.has_ended:
        return ""
    join = f"To play in it: {style.command(f'league join {name}')}"
    start = f"When all have joined: {style.command(f'league start {name}')}"
    if you != view.league.organizer:
        start = f"{view.league.organizer} starts it when all have joined."
    return lines("" if you in view.league.players else join, start)


def _yet_to_play(view: LeagueView, style: Style) -> str:
    """Everyone with an open board in the round, and what they are to do."""
    open_boards = defaultdict(list)
    for match in view.undecided:
        for side, rival in (match.sides, match.sides[::-1]):
            if side.board is BoardState.PLAYING:
                task = "guess" if rival.has_code else "await a code"
                open_boards[side.name].append((match, task if side.has_code else "set a code"))
    if not open_boards:
        return ""
    rows = [
        [
            short_name(name, 16),
            f"match {match.id}" + (f" and {len(others)} more" if others else ""),
            "waits for" if match.is_held else f"to {task}",
            "the mailbox" if match.is_held else f"by {style.moment(match.deadline or 0)}",
        ]
        for name, ((match, task), *others) in open_boards.items()
    ]
    return lines(style.bold("Yet to play:"), style.columns(rows, "llll"))


def _next_round(view: LeagueView, style: Style) -> str:
    """Who meets whom, as far as that is known."""
    rounds, league = view.rounds, view.league
    coming = league.round + 1
    if league.has_ended or coming > rounds.total:
        return ""

    def label(name: str) -> str:
        return short_name(name, 30) + " (left)" * (name in rounds.left_in)

    if rounds.is_knockout:
        now = rounds.bracket(league.round)
        slots = [
            [name]
            if name
            else [n for n in now[2 * at : 2 * at + 2] if n and n not in rounds.left_in]
            for at, name in enumerate(rounds.bracket(coming))
        ]
        sides = [" or ".join(short_name(name, 16) for name in slot) or "(bye)" for slot in slots]
        pairs = list(zip(sides[::2], sides[1::2], strict=True))
    else:
        meetings = [pairing.players for pairing in rounds.pairings(coming)]
        pairs = [(label(first), label(second)) for first, second in meetings]
        pairs += ((label(name), "(free)") for name in set(league.players).difference(*meetings))
    return lines(
        style.bold(f"Round {coming}:"), style.columns([[a, "v", b] for a, b in pairs], "lll")
    )
