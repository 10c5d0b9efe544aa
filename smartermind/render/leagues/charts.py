"""A league's results as a crosstable, a bracket, or plain standings."""

from itertools import chain, repeat
from string import ascii_uppercase

from smartermind.game.leagues.rounds import Pairing
from smartermind.game.leagues.standings import Standing
from smartermind.game.leagues.view import LeagueView
from smartermind.render.layout import Grid, columns, lines, short_name
from smartermind.render.style import Style

MOST_COLUMNS = 16  # A larger league's crosstable shows only the results against its best players.
MOST_ROUNDS = 4  # A longer knockout's bracket shows only this many, from the current round on.
FITS_80_COLUMNS = 8  # The chart of a league with more players than this takes up to 100 columns.


def plain_standings(view: LeagueView) -> Grid:
    head = ["", "player", "points", "wins", "draws", "losses"]
    rows = [
        [row.place, _player_label(row, 30), f"{row.points:g}", row.wins, row.draws, row.losses]
        for row in view.standings
    ]
    return Grid(head, rows, "rlrrrr")


def crosstable(view: LeagueView, style: Style) -> str:
    """Draw a round robin as a table of everyone's points against the top MOST_COLUMNS players."""
    names = [row.name for row in view.standings]
    cells = {(name, name): "x" for name in names}
    for pairing in view.rounds.so_far():
        for name, rival in (pairing.players, pairing.players[::-1]):
            cells[name, rival] = score(view, pairing, name)
    rivals, is_small = names[:MOST_COLUMNS], len(names) <= FITS_80_COLUMNS
    labels = [name[:4] for name in rivals]
    is_lettered = len(set(labels)) < len(labels) or not is_small
    labels = list(ascii_uppercase[: len(rivals)]) if is_lettered else labels

    def results(row: list[str]) -> list[str]:
        """Return a row's cells. A large league gets one tight cell, without unfinished scores."""
        tight = (("*" if cell.endswith("*") else cell).center(3) for cell in row)
        return row if is_small else [" ".join(tight)]

    head = ["", "player", *results(labels), "points"]
    rows = [
        [
            row.place,
            f"{label:1} {_player_label(row, 20)}" if is_lettered else _player_label(row, 19),
            *results([cells.get((row.name, rival), ".") for rival in rivals]),
            f"{row.points:g}",
        ]
        for label, row in zip(chain(labels, repeat("")), view.standings, strict=False)
    ]
    chart = style.table(head, rows, f"rl{'c' * (len(head) - 3)}r")
    only_best = f"The columns are the best {MOST_COLUMNS}." if rivals != names else ""
    return lines(chart, _legend("".join(cells.values())), only_best)


def bracket(view: LeagueView, style: Style) -> str:
    """Draw up to MOST_ROUNDS of a knockout as a tree, with a column of names for each round."""
    rounds, league = view.rounds, view.league
    scores = {(p.round, name): score(view, p, name) for p in rounds.so_far() for name in p.players}
    skipped = max(min(rounds.total - MOST_ROUNDS, league.round - 1), 0)
    drawn = min(rounds.total, MOST_ROUNDS)
    grid = [[""] * (2 * drawn + 1) for _ in range(2 ** (rounds.total - skipped + 1) - 1)]
    width = 80 if len(league.players) <= FITS_80_COLUMNS else 100
    room = (width - 11 * drawn) // (drawn + 1)  # for a name, beside scores and lines
    for step, done in enumerate(range(skipped, skipped + drawn + 1)):
        column, spacing = 2 * step, 2 ** (step + 1)
        is_known = done <= league.round
        names = rounds.bracket(done + 1) if is_known else [None] * 2 ** (rounds.total - done)
        for index, name in enumerate(names):
            row = spacing // 2 - 1 + index * spacing
            name = name if done < rounds.total or name in view.winners else None
            label = short_name(name, room) if name else "..." if done else "(bye)"
            grid[row][column] = f"{label} {scores.get((done + 1, name or ''), '')}".rstrip()
            if step < drawn:
                grid[row][column + 1] = "-+"
            if step < drawn and index % 2 == 0:
                for between in range(row + 1, row + spacing):
                    grid[between][column + 1] = " +-" if between == row + spacing // 2 else " |"
    part = f"Rounds {skipped + 1} to {skipped + drawn}:" if drawn < rounds.total else ""
    left = ", ".join(row.name for row in view.standings if row.left)
    chart = columns(grid, "l" * len(grid[0]))
    legend = _legend("".join(scores.values()))
    return lines(part, chart, legend, style.wrap(f"Left: {left}." if left else ""))


def score(view: LeagueView, pairing: Pairing, name: str) -> str:
    """Write a player's points in a pairing, with * if it is undecided or w for a walkover."""
    points = view.rounds.points(pairing, name)
    if not pairing.is_decided:
        return f"{sum(points):g}*" if points else "*"
    return f"{sum(points):g}" + ("" if pairing.fixtures else "w")


def _legend(cells: str) -> str:
    marks = {"*": "* is being played.", "w": "w is a walkover."}
    return " ".join(meaning for mark, meaning in marks.items() if mark in cells)


def _player_label(row: Standing, limit: int) -> str:
    return f"{short_name(row.name, limit - 7)} (left)" if row.left else short_name(row.name, limit)
