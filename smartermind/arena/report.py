"""The results as text: the ranking, each bot in detail, the races and the verdict."""

from collections import Counter

from smartermind.arena.games import Game
from smartermind.arena.program import FAULTS_IN_A_ROW
from smartermind.arena.results import Race, Record, Results
from smartermind.errors import printable
from smartermind.game.match import UNSOLVED
from smartermind.render.layout import count, histogram, lines, paragraphs, short
from smartermind.render.style import Style

NOISE = 2  # standard errors: chance exceeds this about one time in twenty
ENOUGH_GAMES = 30  # with fewer, the error itself is too uncertain for that rule
STDERR_LINES = 8


def as_text(results: Results, style: Style) -> str:
    plan, ranking = results.plan, results.ranking
    codes = count(plan.games, "game") if plan.sample else f"all {plan.games:,} codes"
    return paragraphs(
        style.wrap(f"{plan.settings.label}, {codes}, --seed {plan.seed}"),
        _ranking(ranking, style),
        *(_details(record, style) for record in ranking),
        *(_race(race, results, style) for race in results.races),
        _verdict(results, style),
    )


def _ranking(records: list[Record], style: Style) -> str:
    head = ["bot", "mean", "total", "worst", "solved", "faults", "seconds"]
    rows = [
        [
            short(record.bot.name),
            _estimate(record.mean, record.error),
            f"{record.total:,}",
            record.worst,
            f"{record.solved:,}",
            f"{record.faults.total():,}",
            f"{record.seconds:.1f}",
        ]
        for record in records
    ]
    return style.columns([list(map(style.bold, head)), *rows], "lrrrrrr")


def _details(record: Record, style: Style) -> str:
    bars = [
        ["unsolved" if moves == UNSOLVED else moves, games, bar]
        for moves, games, bar in histogram(Counter(record.lengths))
        if bar or record.worst < UNSOLVED  # no run of empty rows on the way to "unsolved"
    ]
    return lines(
        style.bold(record.bot.name),
        style.columns([["moves", "games", ""], *bars], "rrl"),
        _game("Worst game", *record.worst_game, style) if record.worst_game else "",
        _faults(record, style),
    )


def _game(title: str, number: int, game: Game, style: Style) -> str:
    return lines(
        f"{title}: number {number:,}, code {style.pegs(game.code, tight=True)}",
        *(
            f"{place:4}  {style.pegs(move.guess, tight=True)}  "
            f"{move.black} black, {move.white} white"
            for place, move in enumerate(game.moves, 1)
        ),
    )


def _faults(record: Record, style: Style) -> str:
    if not record.first_fault:
        return ""
    number, game = record.first_fault
    assert game.fault
    kind, cause, line, stderr = game.fault
    tally = ", ".join(f"{times:,} {name}" for name, times in record.faults.items())
    unplayed = f" After {FAULTS_IN_A_ROW} in a row, it forfeited {count(record.unplayed, 'game')}."
    last_words = stderr.rstrip().splitlines()[-STDERR_LINES:]
    return lines(
        style.wrap(f"Faults: {tally}.{unplayed if record.unplayed else ''}"),
        _game("First fault", number, game, style),
        f"{len(game.guesses) + 1:4}  {style.bold(kind)}",
        "" if line is None else f'It said: "{printable(line, 100)}"',
        style.wrap(cause),
        "Its standard error ended with:" if last_words else "",
        *(f"  | {printable(words.expandtabs(4), 200)}" for words in last_words),
    )


def _race(race: Race, results: Results, style: Style) -> str:
    tally = [count(race.wins, "win"), count(race.draws, "draw"), count(race.losses, "loss", "es")]
    title = style.bold(" against ".join(race.bots))
    return lines(f"{title}: {', '.join(tally)}.", style.wrap(_gap(race, results)))


def _gap(race: Race, results: Results) -> str:
    if not race.gap:
        return "Their means are equal."
    leader = race.bots[race.gap > 0]
    lead = f"{leader} needs {_estimate(abs(race.gap), race.gap_error)} fewer moves a game"
    if results.plan.games < ENOUGH_GAMES:
        return f"{lead}, but these are too few games to tell that from noise."
    if abs(race.gap) > NOISE * (race.gap_error or 0):
        return f"{lead}: that is more than noise."
    if results.plan.sample:
        return f"{lead}: that could be noise. Try more --games."
    return f"{lead} over every code: that could be noise only if a bot guesses by chance."


def _verdict(results: Results, style: Style) -> str:
    limit = results.plan.max_mean
    if limit is None:
        return ""
    if not any(bot.command for bot in results.plan.bots):
        return style.wrap("Passed: --max-mean does not judge the built-in bots.")
    failures = [
        f"Failed: {record.bot.name} had {count(record.faults.total(), 'fault')}."
        if record.faults
        else f"Failed: {record.bot.name} has a mean of {record.mean:g}, above {limit:g}."
        for record in results.failures
    ]
    passed = f"Passed: no program had a fault, or a mean above {limit:g}."
    return lines(*map(style.wrap, failures or [passed]))


def _estimate(value: float, error: float | None) -> str:
    return f"{value:.3f}" if error is None else f"{value:.3f} +- {error:.3f}"
