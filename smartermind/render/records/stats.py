"""A player's record as JSON, or as text with a histogram."""

from collections import Counter, defaultdict
from typing import NamedTuple

from smartermind.game.puzzles.puzzle import DailyStats
from smartermind.game.records.stats import SizeStats, Stats
from smartermind.game.settings import HARD, STRENGTHS, Level, level_of
from smartermind.render import data
from smartermind.render.layout import (
    Grid,
    and_more,
    columns,
    count,
    histogram,
    lines,
    paragraphs,
    short,
)
from smartermind.render.style import Style
from smartermind.solver.means import HARD_MEANS

MOST_OPPONENTS = 20  # the most opponents that text lists
RECENT_SOLVES = 10  # The trend compares this many solves with as many before them.


class Section(NamedTuple):
    title: str
    solves: Counter[int]
    """The number of boards that were solved in each number of moves."""
    remark: str


def as_json(stats: Stats) -> data.Json:
    return data.record(stats.name, stats.record) | {
        "streak": stats.record.streak,
        "ladder": stats.ladder,
        "daily": {
            "played": stats.daily.played,
            "solved": stats.daily.solves.total(),
            "streak": stats.daily.streak,
            "best_streak": stats.daily.best_streak,
            "moves": _counts_as_json(stats.daily.solves),
        },
        "opponents": _opponents_by_level(stats),
        "games": list(map(_size_as_json, stats.sizes)),
        "solo": list(map(_size_as_json, stats.solo)),
    }


def _size_as_json(size: SizeStats) -> data.Json:
    settings, boards, solves = size
    return {
        **settings._asdict(),
        "boards": boards,
        "solved": len(solves),
        "mean_moves": _mean(solves) if solves else None,
        "moves": _counts_as_json(Counter(solves)),
    }


def _opponents_by_level(stats: Stats) -> list[data.Json]:
    """Tally results by opponent, most played first. The computer gets a row for each level."""
    tallies: dict[tuple[str, Level | None], Counter[str]] = defaultdict(Counter)
    for rival, strength, wins, draws, losses in stats.opponents:
        level = level_of(strength) if strength else None
        tallies[rival, level].update(wins=wins, draws=draws, losses=losses)
    most_played = sorted(tallies.items(), key=lambda entry: -entry[1].total())
    return [{"name": rival, "level": level, **tally} for (rival, level), tally in most_played]


def as_text(stats: Stats, style: Style) -> str:
    if is_empty(stats):
        others = f"Who has: {style.command('standings')}"
        return f"{stats.name} has finished no match or puzzle here. {others}"
    table = style.table(*opponents(stats)) if stats.opponents else ""
    return paragraphs(
        style.wrap(f"{stats.name}: {rating(stats)}"),
        style.wrap(ladder(stats)),
        lines(table, more_opponents(stats)),
        *(
            lines(style.bold(title), _chart(solves), style.wrap(remark))
            for title, solves, remark in sections(stats)
        ),
    )


def is_empty(stats: Stats) -> bool:
    return not (stats.opponents or stats.sizes or stats.daily.played or stats.solo)


def rating(stats: Stats) -> str:
    """State a player's rating and results against people, in words that follow their name."""
    record = stats.record
    totals = [
        count(record.wins, "win"),
        count(record.draws, "draw"),
        count(record.losses, "loss", "es"),
    ]
    streak = f" {record.streak:,} wins in a row." if record.streak > 1 else ""
    return f"rated {record.rating:.0f}, with {', '.join(totals)} against people.{streak}"


def ladder(stats: Stats) -> str:
    if not stats.ladder:
        return "Ladder: no win against the computer yet."
    return f"Ladder: has beaten the computer at strength {stats.ladder} of {STRENGTHS[-1]}."


def opponents(stats: Stats) -> Grid:
    most_played = sorted(stats.opponents, key=lambda row: -(row.wins + row.draws + row.losses))
    rows = [
        [f"{rival} (strength {strength})" if strength else short(rival, 36), *results]
        for rival, strength, *results in most_played[:MOST_OPPONENTS]
    ]
    return Grid(["against", "wins", "draws", "losses"], rows, "lrrr")


def more_opponents(stats: Stats) -> str:
    return and_more(len(stats.opponents[MOST_OPPONENTS:]))


def sections(stats: Stats) -> list[Section]:
    """Make a section for each thing played: the daily code, each match size, each solo size."""
    daily = [_daily_section(stats.daily)] if stats.daily.played else []
    solo = [_size_section(size, "Solo, ") for size in stats.solo]
    return [*daily, *map(_size_section, stats.sizes), *solo]


def spread(solves: Counter[int], width: int, bar: str) -> Grid:
    """Make a histogram of how many boards were solved in each number of moves."""
    return Grid(["moves", "boards", ""], histogram(solves, width, bar), "rrl")


def _chart(solves: Counter[int]) -> str:
    head, rows, align = spread(solves, 20, "#")
    return columns([head, *rows], align) if solves else ""


def _daily_section(daily: DailyStats) -> Section:
    played, streak, best_streak, solves = daily
    title = f"The daily code: {solves.total():,} of {played:,} solved."
    remark = f"The streak is {count(streak, 'day')}, and the best was {best_streak:,}."
    return Section(title, solves, remark)


def _size_section(size: SizeStats, kind: str = "") -> Section:
    settings, boards, solves = size
    last, before = solves[-RECENT_SOLVES:], solves[-2 * RECENT_SOLVES : -RECENT_SOLVES]
    remark = f"Strength {HARD} averages {HARD_MEANS[settings]:.1f}." if solves else ""
    if len(last) > 1:
        trend = f"The last {len(last)} solves took {_mean(last):.1f} moves on average"
        trend += f", and the {len(before)} before {_mean(before):.1f}." if before else "."
        remark = f"{trend} {remark}"
    title = f"{kind}{settings.label}: {len(solves):,} of {count(boards, 'board')} solved."
    return Section(title, Counter(solves), remark)


def _counts_as_json(solves: Counter[int]) -> dict[str, int]:
    return {str(moves): times for moves, times in sorted(solves.items())}


def _mean(values: list[int]) -> float:
    return sum(values) / len(values)
