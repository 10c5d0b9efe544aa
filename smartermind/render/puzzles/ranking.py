"""The daily code's ranking, as JSON, text or Markdown."""

from collections.abc import Callable

from smartermind.game.puzzles.ranking import Ranking
from smartermind.render import data, markdown
from smartermind.render.layout import Grid, paragraphs, short
from smartermind.render.style import Style

POINTS = "A solve earns 10 less its moves, and at least 1."


def as_json(ranking: Ranking) -> data.Json:
    since, until, players = ranking
    return {"since": str(since), "until": str(until), "players": [p._asdict() for p in players]}


def as_text(ranking: Ranking, style: Style) -> str:
    if not ranking.players:
        return " ".join([style.wrap(title(ranking)), style.offer("Play today's", "daily")])
    table = grid(ranking, lambda name: short(name, min(style.width - 20, 30)), style.width >= 60)
    return paragraphs(style.wrap(title(ranking)), style.table(*table), style.wrap(POINTS))


def as_markdown(ranking: Ranking) -> str:
    head, rows, _ = grid(ranking, markdown.name)
    return paragraphs(title(ranking), markdown.table(["place", *head[1:]], rows) if rows else "")


def title(ranking: Ranking) -> str:
    start = "The daily code" if ranking.players else "Nobody has finished a daily code"
    return f"{start} from {ranking.since} to {ranking.until}."


def grid(ranking: Ranking, spell: Callable[[str], str], is_wide: bool = True) -> Grid:
    """Make the ranking's table. `spell` formats names, and `is_wide` adds "solved" and "mean"."""
    places: dict[int, int] = {}
    rows = []
    for at, (name, points, played, solved, mean) in enumerate(ranking.players, 1):
        place = places.setdefault(points, at)
        rows.append([place, spell(name), points, played, solved, f"{mean:.2f}" if mean else ""])
    head, shown = ["", "player", "points", "played", "solved", "mean"], 6 if is_wide else 4
    return Grid(head[:shown], [row[:shown] for row in rows], "rlrrrr"[:shown])
