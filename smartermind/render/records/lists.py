"""Matches, events and standings as text, a line each."""

from smartermind.errors import pasteable
from smartermind.game.agenda import Step
from smartermind.game.match import BoardState, Kind, State
from smartermind.game.records.standings import SETTLED_AFTER, Record
from smartermind.game.views import Event, Listed, Listing, OpenLeague, View
from smartermind.render.layout import Grid, lines, paragraphs, short, span
from smartermind.render.style import Style

_TO_DO = {Step.ACCEPT: "accept or decline", Step.SETCODE: "set your code"}


def matches(listed: Listed, wanted: Listing, style: Style) -> str:
    views, more, hides_ended = listed
    if not views and wanted.waiting:
        return ""
    if hides_ended:
        everything = style.command("list --all --everyone" if wanted.everyone else "list --all")
        return f"No match is running. See those that have ended: {everything}"
    if not views:
        return f"No matches. Start one: {style.command('new OPPONENT')}"
    head = ["match", "players" if wanted.everyone else "against", "game", "moves", "left", "now"]
    flags = {"--all": wanted.ended, "--waiting": wanted.waiting, "--everyone": wanted.everyone}
    longer = " ".join(["list", *filter(flags.get, flags), f"--limit {len(views) * 2}"])
    rows = [_match_row(view, wanted.everyone) for view in views]
    return paragraphs(
        style.table(head, rows, "rlllll"),
        lines(
            f"There are more: {style.command(longer)}" if more else "",
            f"See one: {style.command(f'status {views[0].id}')}",
        ),
    )


def _match_row(view: View, name_both: bool) -> list[object]:
    first, second, *_ = [*(side.name for side in view.yours_first), "anyone"]
    moves = ":".join(str(len(side.moves)) for side in view.yours_first)
    both = f"{short(first, 7)}, {short(second, 7)}"
    size = view.settings.label.replace(" repeats", " rep")
    return [
        view.id,
        both if name_both else short(rival(view), 15),
        f"{short(view.league, 9)} r{view.round}" if view.league else size,
        moves if view.accepted_at is not None else "",
        span(view.due_at - view.now, is_short=True) if view.due_at and not view.is_held else "",
        standing(view),
    ]


def rival(view: View) -> str:
    """Name the player whom you play, or would play if you took this challenge, or "anyone"."""
    return view.rival or "anyone"


def standing(view: View) -> str:
    """Say in a few words how a match stands: "your guess", "bob won"."""
    if view.is_held and not view.result:
        return "waits for the mailbox"
    return _your_standing(view) if view.yours else _standing_for_onlookers(view)


def _your_standing(view: View) -> str:
    if view.forfeits:
        return "forfeited" if view.you in view.forfeits else "won by forfeit"
    if view.result:
        winner = view.result.winner
        outcome = "won" if winner == view.you else "lost" if winner else "draw"
        outcome += " (void)" if view.void else ""
        return f"{outcome}, play on" if view.next is Step.GUESS else outcome
    if view.next in _TO_DO:
        return _TO_DO[view.next]
    if view.next is None or view.rival is None:
        return _standing_for_onlookers(view)
    yours, theirs = view.yours_first
    name, lead = short(theirs.name, 8), len(theirs.moves) - len(yours.moves)
    if view.state is State.PENDING:
        return f"{name} has not accepted"
    if not theirs.has_code:
        return f"{name} has no code yet"
    if yours.closed:
        return f"{name} is still guessing"
    if theirs.board is BoardState.SOLVED:
        return f"solve in {lead - 1} more to win" if lead > 1 else "solve now to draw"
    return "solve it to win" if theirs.closed else "your guess"


def _standing_for_onlookers(view: View) -> str:
    if view.forfeits:
        return f"{'both' if len(view.forfeits) > 1 else short(view.forfeits[0])} forfeited"
    if view.result:
        return f"{short(view.result.winner)} won" if view.result.winner else "draw"
    if view.state is State.PENDING:
        return "open to all" if view.was_open else "not accepted yet"
    return "cancelled" if view.state is State.CANCELLED else "racing"


def event(event: Event, style: Style) -> str:
    detail = event.board or ""
    if move := event.move:
        detail = f"{style.pegs(move.guess)}  {move.black} black {move.white} white"
    player = event.player or ""
    if event.kind is Kind.DECIDED:
        player = f"for {player}" if player else "as a draw"
    when = style.moment(event.at, "%Y-%m-%d %H:%M:%S")
    words = [event.id, when, f"match {event.match}", event.kind, player, detail]
    return "  ".join(str(word) for word in words if word)


def standings(records: dict[str, Record], style: Style) -> str:
    if not records:
        return f"There are no results to rate. Start a match: {style.command('new OPPONENT')}"
    return lines(style.table(*ratings(records)), what_is_provisional(records))


def ratings(records: dict[str, Record]) -> Grid:
    rows = []
    for place, (name, record) in enumerate(records.items(), 1):
        rating = f"{record.rating:.0f}{'?' if record.is_provisional else ' '}"
        rows.append([place, short(name, 36), rating, record.wins, record.draws, record.losses])
    return Grid(["", "player", "rating", "wins", "draws", "losses"], rows, "rlrrrr")


def what_is_provisional(records: dict[str, Record]) -> str:
    is_needed = any(record.is_provisional for record in records.values())
    return f"? is provisional: under {SETTLED_AFTER} results." if is_needed else ""


def streak_reminder(streak: int, style: Style) -> str:
    if not streak:
        return ""
    return f"Today's code waits, with your {streak}-day streak at stake: {style.command('daily')}"


def leagues_to_join(leagues: list[OpenLeague], style: Style) -> str:
    return "\n".join(
        f"{offer_of(league)}: {style.command(f'league join {pasteable(league.name)}')}"
        for league in leagues
    )


def offer_of(league: OpenLeague) -> str:
    """Say whether you are invited to a league or it is open to all, and how long a round lasts."""
    offer = "You are invited" if league.is_invited else "Open to join"
    return f"{offer}, {league.days} days a round"
