"""A player's record as JSON, or as text with a histogram."""

from collections import Counter
from collections.abc import Mapping

from smartermind.game.settings import Settings
from smartermind.game.stats import Game, Stats
from smartermind.render import data
from smartermind.render.layout import count, histogram, lines, paragraphs, short
from smartermind.render.style import Style

MOST_OPPONENTS = 20  # in text
SPELL = 10  # solves that are compared with as many before them


def as_json(stats: Stats) -> data.Json:
    return data.record(stats.name, stats.record) | {
        "streak": stats.record.streak,
        "opponents": [row._asdict() for row in stats.opponents],
        "games": [
            {
                **settings._asdict(),
                "boards": boards,
                "solved": len(solves),
                "mean_moves": _mean(solves) if solves else None,
                "moves": {str(moves): times for moves, times in sorted(Counter(solves).items())},
            }
            for settings, boards, solves in stats.games
        ],
    }


def as_text(stats: Stats, hard_means: Mapping[Settings, float], style: Style) -> str:
    name, record, opponents, games = stats
    if not (opponents or games):
        return f"{name} has finished no game here. Who has: {style.command('standings')}"
    totals = [
        count(record.wins, "win"),
        count(record.draws, "draw"),
        count(record.losses, "loss", "es"),
    ]
    streak = f" {record.streak:,} wins in a row." if record.streak > 1 else ""
    head = list(map(style.bold, ["against", "wins", "draws", "losses"]))
    rows = [
        [f"{rival} ({level})" if level else short(rival, 36), *results]
        for rival, level, *results in opponents[:MOST_OPPONENTS]
    ]
    more = f"And {len(opponents) - len(rows):,} more." if len(rows) < len(opponents) else ""
    return paragraphs(
        style.wrap(
            f"{name}: rated {record.rating:.0f}, with {', '.join(totals)} against people.{streak}"
        ),
        lines(style.columns([head, *rows], "lrrr"), more) if rows else "",
        *(_game(game, hard_means[game.settings], style) for game in games),
    )


def _game(game: Game, hard_mean: float, style: Style) -> str:
    settings, boards, solves = game
    title = style.bold(f"{settings.label}: {len(solves):,} of {count(boards, 'board')} solved.")
    if not solves:
        return title
    last, before = solves[-SPELL:], solves[-2 * SPELL : -SPELL]
    trend = f"The last {len(last)} solves took {_mean(last):.1f} moves on average"
    trend += f", and the {len(before)} before {_mean(before):.1f}." if before else "."
    trend = trend if last[1:] else ""
    return lines(
        title,
        style.columns([["moves", "boards", ""], *histogram(Counter(solves), 20)], "rrl"),
        style.wrap(f"{trend} The hard computer averages {hard_mean:.1f}.".strip()),
    )


def _mean(values: list[int]) -> float:
    return sum(values) / len(values)
