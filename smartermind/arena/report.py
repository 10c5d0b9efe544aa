"""An arena's results as text and as JSON."""

from collections import Counter

from smartermind.arena.program import FAULTS_IN_A_ROW
from smartermind.arena.results import BotGame, BotResult, FaultKind, Race, Results
from smartermind.errors import printable
from smartermind.game.match import UNSOLVED
from smartermind.game.pegs import spell
from smartermind.render.data import Json
from smartermind.render.layout import columns, count, histogram, lines, paragraphs, short
from smartermind.render.style import Style

NOISE = 2  # standard errors: chance exceeds this about one time in twenty
ENOUGH_GAMES = 30  # with fewer, the error itself is too uncertain for that rule
STDERR_LINES = 8


def as_text(results: Results, style: Style) -> str:
    contest, ranking = results.contest, results.ranking
    codes = count(contest.games, "game") if contest.sample else f"all {contest.games:,} codes"
    return paragraphs(
        style.wrap(f"{contest.settings.label}, {codes}, --seed {contest.seed}"),
        _ranking_table(ranking, style),
        *(_bot_details(result, style) for result in ranking),
        *(_race_text(race, results, style) for race in results.races),
        _pass_or_fail_text(results, style),
    )


def _ranking_table(bots: list[BotResult], style: Style) -> str:
    head = ["bot", "mean", "total", "worst", "solved", "faults", "seconds"]
    rows = [
        [
            short(result.bot.name),
            _with_error(result.mean, result.error),
            f"{result.total:,}",
            result.worst,
            f"{result.solved:,}",
            f"{result.faults.total():,}",
            f"{result.seconds:.1f}",
        ]
        for result in bots
    ]
    return style.table(head, rows, "lrrrrrr")


def _bot_details(result: BotResult, style: Style) -> str:
    bars = [
        ["unsolved" if moves == UNSOLVED else moves, games, bar]
        for moves, games, bar in histogram(Counter(result.lengths))
        if bar or result.worst < UNSOLVED  # no run of empty rows on the way to "unsolved"
    ]
    return lines(
        style.bold(result.bot.name),
        columns([["moves", "games", ""], *bars], "rrl"),
        _game_text("Worst game", *result.worst_game, style) if result.worst_game else "",
        _faults_text(result, style),
    )


def _game_text(title: str, number: int, game: BotGame, style: Style) -> str:
    return lines(
        f"{title}: number {number:,}, code {style.pegs(game.code, tight=True)}",
        *(
            f"{place:4}  {style.pegs(move.guess, tight=True)}  "
            f"{move.black} black, {move.white} white"
            for place, move in enumerate(game.moves, 1)
        ),
    )


def _faults_text(result: BotResult, style: Style) -> str:
    if not result.first_fault:
        return ""
    number, game = result.first_fault
    assert game.fault
    kind, cause, line, stderr = game.fault
    tally = ", ".join(f"{times:,} {name}" for name, times in result.faults.items())
    unplayed = f" After {FAULTS_IN_A_ROW} in a row, it forfeited {count(result.unplayed, 'game')}."
    last_words = stderr.rstrip().splitlines()[-STDERR_LINES:]
    return lines(
        style.wrap(f"Faults: {tally}.{unplayed if result.unplayed else ''}"),
        _game_text("First fault", number, game, style),
        f"{len(game.guesses) + 1:4}  {style.bold(kind)}",
        "" if line is None else f'It said: "{printable(line, 100)}"',
        style.wrap(cause),
        "Its standard error ended with:" if last_words else "",
        *(f"  | {printable(words.expandtabs(4), 200)}" for words in last_words),
    )


def _race_text(race: Race, results: Results, style: Style) -> str:
    tally = [count(race.wins, "win"), count(race.draws, "draw"), count(race.losses, "loss", "es")]
    title = style.bold(" against ".join(race.bots))
    return lines(f"{title}: {', '.join(tally)}.", style.wrap(_gap_in_words(race, results)))


def _gap_in_words(race: Race, results: Results) -> str:
    if not race.gap:
        return "Their means are equal."
    leader = race.bots[1] if race.gap > 0 else race.bots[0]
    lead = f"{leader} needs {_with_error(abs(race.gap), race.gap_error)} fewer moves a game"
    if results.contest.games < ENOUGH_GAMES:
        return f"{lead}, but these are too few games to tell that from noise."
    if abs(race.gap) > NOISE * (race.gap_error or 0):
        return f"{lead}: that is more than noise."
    if results.contest.sample:
        return f"{lead}: that could be noise. Try more --games."
    return f"{lead} over every code: that could be noise only if a bot guesses by chance."


def _pass_or_fail_text(results: Results, style: Style) -> str:
    limit = results.contest.max_mean
    if limit is None:
        return ""
    if not any(bot.command for bot in results.contest.bots):
        return style.wrap("No program was judged: --max-mean leaves out the built-in bots.")
    failures = [
        f"Failed: {result.bot.name} had {count(result.faults.total(), 'fault')}."
        if result.faults
        else f"Failed: {result.bot.name} has a mean of {result.mean:g}, above {limit:g}."
        for result in results.failures
    ]
    unjudged = [
        f"Not judged: {bot.name} did not finish." for bot in results.unfinished if bot.command
    ]
    passed = f"Passed: no program had a fault, or a mean above {limit:g}."
    return lines(*map(style.wrap, failures + unjudged or [passed]))


def _with_error(value: float, error: float | None) -> str:
    return f"{value:.3f}" if error is None else f"{value:.3f} +- {error:.3f}"


def as_json(results: Results) -> Json:
    return {
        "seed": results.contest.seed,
        **results.contest.settings._asdict(),
        "games": results.contest.games,
        "passed": results.passed,
        "bots": list(map(_bot_json, results.ranking)),
        "races": [race._asdict() for race in results.races],
        "unfinished": [bot.name for bot in results.unfinished],
    }


def _bot_json(result: BotResult) -> Json:
    return {
        "name": result.bot.name,
        "total": result.total,
        "mean": result.mean,
        "error": result.error,
        "worst": result.worst,
        "solved": result.solved,
        "unplayed": result.unplayed,
        "seconds": round(result.seconds, 3),
        "faults": {kind: result.faults[kind] for kind in FaultKind},
        "first_fault": _fault_json(*result.first_fault) if result.first_fault else None,
    }


def _fault_json(number: int, game: BotGame) -> Json:
    assert game.fault
    moves = [
        {"guess": spell(move.guess), "black": move.black, "white": move.white}
        for move in game.moves
    ]
    return {"game": number, "code": spell(game.code), "moves": moves, **game.fault._asdict()}
