"""Lists, reviews, ratings and leagues, for a mail."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from smartermind.game.names import read_person
from smartermind.game.notation import read_days
from smartermind.game.pegs import spell
from smartermind.game.views import Listing
from smartermind.mail.letters import Letter, Topic
from smartermind.mail.reading import commands
from smartermind.mail.writing.blocks import Block, Button, Look, Markers, Piece, Row, Table, text
from smartermind.mail.writing.buttons import button_for
from smartermind.mail.writing.explaining import LEGEND
from smartermind.render import league, lists, match, review, stats
from smartermind.render.layout import count
from smartermind.render.style import NARROW, Style
from smartermind.service import leagues, practice, records
from smartermind.service.lists import inbox
from smartermind.service.player import Player

_VERBS = {"": "", " has": " have", " wins": " win", " starts": " start"}


class _Marked(Style):
    """It lays nothing out, but marks tables and commands so that they can become blocks."""

    def wrap(self, text: str) -> str:
        return text

    def columns(self, rows: Sequence[Sequence[object]], align: str) -> str:
        return "\n".join("\t".join(map(str, [align, *row])) for row in rows)

    def command(self, words: str) -> str:
        return "\0" + words.replace("\\'", "'")


def report(player: Player, letter: Letter) -> Iterator[Block]:
    store, wanted, style = player.store, letter.listing, _Marked(width=NARROW)
    match letter.topic:
        case Topic.LIST:
            return _matches(player, wanted)
        case Topic.REVIEW:
            return _review(player, letter.match)
        case Topic.STANDINGS:
            rated = records.standings(store, read_days(wanted.since, wanted.until))
            marked = lists.standings(rated, style, Listing().limit, player.name)
            marked = f"These are the ratings.\n\n{marked}" if rated else marked
        case Topic.STATS:
            name = read_person(letter.words[0]) if letter.words else player.name
            marked = stats.as_text(records.stats_of(store, name), style)
        case _:
            marked = league.as_text(leagues.show(player, letter.words[0]), player.name, style)
    return _blocks(as_you(marked, player.name))


def _matches(player: Player, wanted: Listing) -> Iterator[Block]:
    views, has_more, _ = inbox(player, wanted)
    waiting = [view for view in views if view.waits_for_you]
    verb = "wait" if waiting[1:] else "waits"
    yield from text(
        f"{count(len(waiting), 'match', 'es') if waiting else 'Nothing'} {verb} for you."
    )
    for view in waiting:
        yield Button(f"open match {view.id} against {lists.rival(view)}", f"status {view.id}", True)
    if not views:
        yield Button("race the computer", "new computer")
        return
    rows = [
        [str(view.id), match.who_plays(view).partition(": ")[2], lists.standing(view)]
        for view in views
    ]
    yield Table([["match", "players", "now"], *rows], "rll")
    yield from text("There are more than these." if has_more else "")


def _review(player: Player, number: int | None) -> Iterator[Block]:
    view = practice.to_review(player, number)
    verdicts = practice.review(player, view)
    played = [side for side in view.yours_first if verdicts.get(side.name)]
    if not played:
        yield from text(f"Match {view.id} has no closed board to learn from.")
        return
    yield from text(f"Lesson: {review.lesson(verdicts[played[0].name])}")
    for side in played:
        yield from text(review.title(view, side), look=Look.HEADING)
        rows: list[list[Piece]] = [
            [str(at), Row(v.move.guess), Markers(v.move), f"{v.after:,}", spell(v.best)]
            for at, v in enumerate(verdicts[side.name], 1)
        ]
        yield Table([["", "", "", "left", "best"], *rows], "rllrl")
    yield from LEGEND
    key = "Left counts the codes still possible. Best is what the hard computer would have played."
    yield from text(key, look=Look.SMALL)
    if view.yours and view.result and not view.league:
        yield Button("play again", f"rematch {view.id}", True)


def as_you(marked: str, name: str) -> str:
    """
    >>> as_you("a@b.c has won. Joined: a@b.c, aa@b.c, a@b.c.d", "a@b.c")
    'You have won. Joined: you, aa@b.c, a@b.c.d'
    """
    pattern = rf"(?<!\S){re.escape(name)}(?![\w-]|\.[\w.])( has| wins| starts|)"
    marked = re.sub(pattern, lambda found: "you" + _VERBS[found[1]], marked)
    return re.sub(r"(?m)^you\b(?![@.])", "You", marked)


def _blocks(marked: str) -> Iterator[Block]:
    """A command that mail does not take is left out, with the words that offer it."""
    for is_table, lines in groupby(marked.split("\n"), lambda line: "\t" in line):
        if is_table:
            rows = [line.replace("#", "■").split("\t") for line in lines]
            yield Table([row[1:] for row in rows], rows[0][0])
            continue
        for line in lines:
            words, _, command = line.partition("\0")
            yield from text(re.sub(r" ?[^.]*$", "", words) if command else words)
            if commands.find(command):
                yield button_for(command)
