"""A league as JSON, or as text: who leads, and whom the round waits for."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from smartermind.errors import pasteable
from smartermind.game.leagues.entry import may_come_back
from smartermind.game.leagues.facts import League, LeagueKind, LeagueState
from smartermind.game.leagues.standings import TieBreak, tie_break
from smartermind.game.leagues.view import LeagueView
from smartermind.game.match import BoardState
from smartermind.render import board, data, markdown
from smartermind.render.layout import (
    columns,
    count,
    in_a_list,
    lines,
    paragraphs,
    short,
    short_name,
)
from smartermind.render.leagues import charts
from smartermind.render.style import Style

KINDS = {LeagueKind.ROUND_ROBIN: "round robin", LeagueKind.KNOCKOUT: "knockout"}
_TIE_BREAKS = {
    TieBreak.EACH_OTHER: "the results against each other",
    TieBreak.WINS: "the number of wins",
    TieBreak.SEED: "the higher seed",
}


def outline(view: LeagueView) -> data.Json:
    """Return a league as JSON, without its standings and pairings."""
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
        "paused_until": data.timestamp(league.paused_until),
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
    title = f"{league.name}: a {KINDS[league.kind]} by {league.organizer}."
    left = your_part(view, you)
    if you in view.rounds.left_in and may_come_back(league, you):
        left += " " + style.offer("To come back", f"league join {pasteable(league.name)}")
    heading = lines(
        style.wrap(title), style.wrap(terms(league)), style.bold(style.wrap(_progress(view))), left
    )
    if not league.round:
        joined = f"Joined: {', '.join(league.players) or 'nobody yet'}."
        return paragraphs(heading, style.wrap(joined), _how_to_join_or_start(view, you, style))
    chart = (charts.bracket if view.rounds.is_knockout else charts.crosstable)(view, style)
    yours = next((match for match in view.undecided if match.waits_for_you), None)
    play = style.offer("Your match", f"status {yours.id}") if yours else ""
    return paragraphs(
        heading,
        chart,
        _titled_rows("Yet to play:", yet_to_play(view, style), style),
        _titled_rows(f"Round {league.round + 1}:", next_round(view), style),
        play,
    )


def _titled_rows(title: str, rows: list[list[str]], style: Style) -> str:
    return lines(style.bold(title), columns(rows, "l" * len(rows[0]))) if rows else ""


def your_part(view: LeagueView, you: str) -> str:
    """Tell a player that they have left the league, or have just come back, if so."""
    league = view.league
    if you in view.rounds.left_in:
        return "You have left this league."
    if any(name == you and round == league.round for name, _, round in league.breaks):
        is_last = league.round == view.rounds.total
        return f"You are back, {'but no round is left' if is_last else 'from the next round on'}."
    return ""


def as_markdown(view: LeagueView) -> str:
    league, rounds, name = view.league, view.rounds, markdown.name
    standings = []
    for row in view.standings:
        player = name(row.name) + (" (left)" if row.left else "")
        standings.append([row.place, player, f"{row.points:g}", row.wins, row.draws, row.losses])
    pairings = []
    for pairing in rounds.pairings(league.round) if league.round else []:
        first, second = pairing.players
        points = f"{charts.score(view, pairing, first)} : {charts.score(view, pairing, second)}"
        pairings.append([name(first), points, name(second)])
    round_head = [f"round {league.round}", "points", "against"]
    return paragraphs(
        f"{name(league.name)}, a {KINDS[league.kind]}: {terms(league)} {_progress(view, name)}",
        markdown.table(["place", "player", "points", "wins", "draws", "losses"], standings),
        markdown.table(round_head, pairings) if pairings else "",
    )


def listing(views: Iterable[LeagueView], style: Style) -> str:
    rows = []
    for view in views:
        now = pause(view.league) or short(_progress(view), 30)
        rows.append([view.league.name, KINDS[view.league.kind], len(view.league.players), now])
    if not rows:
        return f"No leagues. Open one: {style.command('league new NAME')}"
    head = ["league", "kind", "players", "now"]
    see = f"See one: {style.command(f'league show {pasteable(rows[0][0])}')}"
    return paragraphs(style.table(head, rows, "llrl"), see)


def terms(league: League) -> str:
    """State a league's size of game, matches per opponent, days per round, and any dealt codes."""
    return (
        f"{board.size(league.settings)}. "
        f"{count(league.games, 'match', 'es')} against each opponent, "
        f"{league.days} days a round{', with dealt codes' if league.deal else ''}."
    )


def _progress(view: LeagueView, spell: Callable[[str], str] = str) -> str:
    match view.league.state:
        case LeagueState.OPEN:
            return "Open to join."
        case LeagueState.RUNNING:
            return f"Round {view.league.round} of {view.rounds.total}. {pause(view.league)}".strip()
        case LeagueState.FINISHED:
            winners = in_a_list(map(spell, view.winners)) if view.winners else "Nobody"
            won = "win it together" if len(view.winners) > 1 else "wins it"
            return f"{winners} {won}. {tie_break_note(view)}".strip()
    return "Cancelled."


def pause(league: League) -> str:
    return f"Paused until {Style().moment(league.paused_until)}." if league.paused_until else ""


def tie_break_note(view: LeagueView) -> str:
    reason = tie_break(view.rounds, view.standings)
    return f"The points were level, so {_TIE_BREAKS[reason]} decided." if reason else ""


def _how_to_join_or_start(view: LeagueView, you: str, style: Style) -> str:
    name = pasteable(view.league.name)
    if view.league.has_ended:
        return ""
    join = style.offer("To play in it", f"league join {name}")
    start = style.offer("When all have joined", f"league start {name}")
    if you != view.league.organizer:
        start = f"{view.league.organizer} starts it when all have joined."
    return lines("" if you in view.league.players else join, start)


def yet_to_play(view: LeagueView, style: Style) -> list[list[str]]:
    """Make a row for each player with an open, undecided board: name, match, task and deadline."""
    open_boards = defaultdict(list)
    for match in view.undecided:
        for side, rival in (match.sides, match.sides[::-1]):
            if side.board is BoardState.PLAYING:
                task = "guess" if rival.has_code else "await a code"
                open_boards[side.name].append((match, task if side.has_code else "set a code"))
    return [
        [
            short_name(name, 16),
            f"match {match.id}" + (f" and {len(others)} more" if others else ""),
            "waits" if match.is_held else f"to {task}",
            "for the mailbox" if match.is_held else f"by {style.moment(match.due_at or 0)}",
        ]
        for name, ((match, task), *others) in open_boards.items()
    ]


def next_round(view: LeagueView) -> list[list[str]]:
    """Make a row for each pairing or bye of the next round. An undecided side reads "a or b"."""
    rounds, league = view.rounds, view.league
    coming = league.round + 1
    if league.has_ended or coming > rounds.total:
        return []

    def label(name: str) -> str:
        return short_name(name, 30) + (" (left)" if name in rounds.left_in else "")

    if rounds.is_knockout:
        now = rounds.bracket(league.round)
        sides = []
        for at, winner in enumerate(rounds.bracket(coming)):
            contenders = [n for n in now[2 * at : 2 * at + 2] if n and n not in rounds.left_in]
            names = [winner] if winner else contenders
            sides.append(" or ".join(short_name(name, 16) for name in names) or "(bye)")
        pairs = list(zip(sides[::2], sides[1::2], strict=True))
    else:
        meetings = [pairing.players for pairing in rounds.pairings(coming)]
        pairs = [(label(first), label(second)) for first, second in meetings]
        pairs += ((label(name), "(free)") for name in set(league.players).difference(*meetings))
    return [[first, "v", second] for first, second in pairs]
