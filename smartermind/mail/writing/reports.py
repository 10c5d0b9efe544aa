"""Lists, reviews, ratings and records, for a mail."""

from collections.abc import Iterator

from smartermind.game.names import read_person
from smartermind.game.notation import read_days
from smartermind.game.pegs import spell
from smartermind.game.views import Listing
from smartermind.mail.letters import Letter, Topic
from smartermind.mail.writing import league
from smartermind.mail.writing.blocks import (
    Block,
    Button,
    Look,
    Markers,
    PegRow,
    Piece,
    Table,
    table,
    text,
)
from smartermind.mail.writing.explaining import LEGEND
from smartermind.render import match
from smartermind.render.coach import review
from smartermind.render.coach.lessons import lesson
from smartermind.render.layout import and_more, count, short
from smartermind.render.puzzles import ranking
from smartermind.render.records import lists, stats
from smartermind.service import puzzles
from smartermind.service.coach import practice
from smartermind.service.leagues import leagues
from smartermind.service.player import Player
from smartermind.service.records import records
from smartermind.service.records.lists import inbox

MOST_RATED = 50  # rows of a ranking. The ratings add the reader's own row.
LONGEST_BAR = 12


def report_blocks(player: Player, letter: Letter) -> Iterator[Block]:
    match letter.topic:
        case Topic.LIST:
            return _match_list_blocks(player, letter.listing)
        case Topic.REVIEW:
            return _review_blocks(player, letter.match)
        case Topic.STANDINGS if letter.listing.daily:
            return _daily_ranking(player, letter.listing)
        case Topic.STANDINGS:
            return _standings_blocks(player, letter.listing)
        case Topic.STATS:
            name = read_person(letter.words[0]) if letter.words else player.name
            return _stats_blocks(player, name)
    view = leagues.show(player, letter.words[0])
    return league.league_blocks(view, player.name, letter.is_notice)


def _match_list_blocks(player: Player, wanted: Listing) -> Iterator[Block]:
    views, has_more, _ = inbox(player, wanted)
    waiting = [view for view in views if view.waits_for_you]
    verb = "wait" if len(waiting) > 1 else "waits"
    what = count(len(waiting), "match", "es") if waiting else "Nothing"
    yield from text(f"{what} {verb} for you.")
    for view in waiting:
        yield Button(f"open match {view.id} against {lists.rival(view)}", f"status {view.id}", True)
    if not views:
        yield Button("race the computer", "new computer")
        return
    rows = [[str(view.id), match.players(view), lists.standing(view)] for view in views]
    yield Table(rows, "rll", ["match", "players", "now"])
    yield from text("There are more than these." if has_more else "")


def _review_blocks(player: Player, number: int | None) -> Iterator[Block]:
    view = practice.to_review(player, number)
    verdicts = practice.review(player, view)
    played = [side for side in view.yours_first if verdicts.get(side.name)]
    if not played:
        yield from text(f"Match {view.id} has no closed board to learn from.")
        return
    yours = view.yours if view.yours in played else None
    advice = lesson(verdicts[yours.name], yours.is_hinted).words if yours else ""
    yield from text(advice or f"This is the review of match {view.id}.")
    for side in played:
        yield from text(review.title(view, side), look=Look.HEADING)
        rows: list[list[Piece]] = [
            [str(at), PegRow(v.move.guess), Markers(v.move), f"{v.after:,}", spell(v.better or ())]
            for at, v in enumerate(verdicts[side.name], 1)
        ]
        yield Table(rows, "rllrl", ["", "", "", "left", "better"])
    yield from LEGEND
    key = (
        "Left counts the codes still possible. A better guess is shown where there clearly was one."
    )
    yield from text(key, look=Look.SMALL)
    if view.yours and view.result and not view.league:
        yield Button("play again", f"rematch {view.id}", True)


def _standings_blocks(player: Player, wanted: Listing) -> Iterator[Block]:
    rated = records.standings(player.store, read_days(wanted.since, wanted.until))
    yield from text("These are the ratings." if rated else "There are no results to rate.")
    grid = lists.ratings(rated)
    shown = [
        row
        for place, (name, row) in enumerate(zip(rated, grid.rows, strict=True), 1)
        if place <= MOST_RATED or name == player.name
    ]
    yield from table(grid._replace(rows=shown))
    yield from text(and_more(len(rated) - len(shown)))
    yield from text(lists.what_is_provisional(rated), look=Look.SMALL)


def _daily_ranking(player: Player, wanted: Listing) -> Iterator[Block]:
    found = puzzles.ranking(player.store, wanted.since, wanted.until)
    best = found._replace(players=found.players[:MOST_RATED])
    yield from text(ranking.title(found))
    yield from table(ranking.grid(best, short))
    yield from text(and_more(len(found.players) - len(best.players)))


def _stats_blocks(player: Player, name: str) -> Iterator[Block]:
    found, is_you = records.stats_of(player.store, name), name == player.name
    if stats.is_empty(found):
        yield from text(f"{'You have' if is_you else f'{name} has'} finished no game here.")
        yield Button("see the ratings", "standings")
        return
    yield from text(f"{'You are' if is_you else f'{name} is'} {stats.rating(found)}")
    yield from table(stats.opponents(found))
    yield from text(stats.more_opponents(found))
    yield from text(stats.ladder(found))
    for title, solves, remark in stats.sections(found):
        yield from text(title, look=Look.HEADING)
        if solves:
            yield from table(stats.spread(solves, LONGEST_BAR, "■"))
        yield from text(remark)
