from itertools import product
from statistics import mean, stdev

import pytest

from smartermind.arena import builtin
from smartermind.game.match import Move
from smartermind.game.pegs import unspell
from smartermind.game.rules import score
from smartermind.game.settings import STRENGTH_NAMES, Level, Settings
from smartermind.solver.computer import choose
from tests.arena.bots import PERL, PYTHON, STUBBORN, arena, logged, sh
from tests.support import call
from tests.terminal import Terminal


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


def lengths(games):
    return [len(g["guesses"]) if g["code"] in g["guesses"] else 16 for g in games]


def test_the_figures_follow_from_the_log(log):
    report = arena("easy", PYTHON, "hard", PERL, "--games", 20, "--seed", 1, "--log", log)
    games = {name: logged(log, name) for name in ("easy", "python", "hard", "perl")}
    assert len({tuple(game["code"] for game in played) for played in games.values()}) == 1
    assert [bot["total"] for bot in report["bots"]] == sorted(
        sum(lengths(played)) for played in games.values()
    )
    for bot in report["bots"]:
        moves = lengths(games[bot["name"]])
        assert (bot["solved"], bot["worst"], bot["first_fault"]) == (20, max(moves), None)
        assert (bot["mean"], bot["error"]) == pytest.approx((mean(moves), stdev(moves) / 20**0.5))
    assert [race["bots"][0] for race in report["races"]] == [*["easy"] * 3, *["python"] * 2, "hard"]
    for race in report["races"]:
        first, second = (lengths(games[name]) for name in race["bots"])
        gaps = [a - b for a, b in zip(first, second, strict=True)]
        tally = sum(gap < 0 for gap in gaps), gaps.count(0), sum(gap > 0 for gap in gaps)
        assert (race["wins"], race["draws"], race["losses"]) == tally
        assert race["gap"] == pytest.approx(mean(gaps))
        assert race["gap_error"] == pytest.approx(stdev(gaps) / 20**0.5)


def test_what_a_bot_is_told(tmp_path, log):
    heard = tmp_path / "heard"
    bot = sh(f'while read l; do echo "$l"; echo "red, red, 2 B pink" >&3; done 3>&1 >{heard}')
    options = ["--pegs", 5, "--colors", 7, "--repeats", "--seed", 1, "--log", log]
    assert arena(bot, "--games", 2, *options)["bots"][0]["total"] == 32
    told = []
    for game in logged(log, "mine"):
        assert game["guesses"] == ["RRGBP"] * 15
        told += ["new 5 7 1", *["{} {}".format(*score(game["code"], "RRGBP"))] * 14]
    assert heard.read_text().splitlines() == told


def test_the_examples_play_with_repeats():
    report = arena(PYTHON, PERL, "--repeats", "--games", 3, "--max-mean", 9)
    assert [bot["solved"] for bot in report["bots"]] == [3, 3]


def test_a_seed_repeats_a_run(log):
    def games(*options):
        return arena(*Level, "--games", 20, "--log", log, *options)["seed"], log.read_text()

    seed, first = games()
    assert games("--seed", seed)[1] == first != games("--seed", seed + 1)[1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_all_gives_the_exact_total_and_works_out_each_position_once(seed, log, monkeypatch):
    positions, guess = [], builtin.next_guess

    def counted(strength, space, moves, *rest):
        positions.append(tuple(moves))
        return guess(strength, space, moves, *rest)

    monkeypatch.setattr(builtin, "next_guess", counted)
    report = arena("hard", "--all", "--repeats", "--seed", seed, "--log", log)
    assert (report["games"], report["bots"][0]["total"]) == (1296, 5625)
    assert len(positions) == len(set(positions))
    codes = [unspell(game["code"]) for game in logged(log, "hard")]
    assert codes != sorted(codes) == list(product(range(6), repeat=4))


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("codes", [["--all"], ["--games", 30]], ids=str)
def test_a_level_plays_the_same_guesses_as_in_a_match(level, codes, log):
    arena(level, *codes, "--seed", 1, "--log", log)
    for game in logged(log, level):
        code, moves = unspell(game["code"]), []
        for guess in map(unspell, game["guesses"]):
            assert guess == choose(STRENGTH_NAMES[level], Settings(), moves, f"{level}/1")
            moves.append(Move(guess, *score(code, guess)))
        assert moves[-1].guess == code


def test_a_strength_is_a_bot_and_plays_like_its_name():
    report = arena(*"123456", *Level, "--games", 50, "--seed", 1)
    totals = {bot["name"]: bot["total"] for bot in report["bots"]}
    assert [totals[level] for level in Level] == [totals[strength] for strength in "256"]
    assert totals["1"] > totals["3"] > totals["6"]


def test_two_unsolved_boards_are_a_draw_and_one_game_has_no_error():
    report = arena(sh(STUBBORN), sh("exit", "other"), "--games", 1)
    [race] = report["races"]
    assert (race["draws"], race["gap_error"], report["bots"][0]["error"]) == (1, None, None)


@pytest.mark.parametrize(
    ("bot", "limit", "status"),
    [(sh(STUBBORN), 16, 0), (sh(STUBBORN), 15.9, 1), (sh("exit"), 16, 1), ("easy", 1, 0)],
)
def test_max_mean_judges_only_programs(bot, limit, status):
    options = [bot, "--games", 3, "--max-mean", limit]
    assert arena(*options, status=status)["passed"] == (not status)
    answer = call("arena", *options)
    assert (answer.status, "Failed: mine" in answer.out) == (status, bool(status))


def test_max_mean_says_when_it_judged_no_program():
    text = call("arena", "hard", "--games", 1, "--max-mean", 1).out
    assert "No program was judged" in text
    assert "Passed" not in text


@pytest.mark.parametrize(
    ("games", "words"), [(200, "is more than noise"), (5, "too few games to tell")]
)
def test_the_text_says_whether_a_gap_is_noise(games, words):
    text = " ".join(call("arena", "easy", "hard", "--games", games, "--seed", 1).out.split())
    for part in (words, "hard needs", "--seed 1", "###", "Worst game", "4 black, 0 white"):
        assert part in text


def test_progress_shows_on_a_terminal_and_is_wiped():
    terminal = Terminal("arena", sh(STUBBORN), "--games", 1, size=(40, 80))
    assert terminal.exit_status() == 0
    assert b"Playing mine" in terminal.raw
    assert "Playing" not in terminal.text
