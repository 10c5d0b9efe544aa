import os
import signal
import sys
import time

import pytest

from smartermind.arena import program
from tests.arena.bots import STUBBORN, arena, logged, sh
from tests.support import call, checked, finish, start

ALL_AT_ONCE = "yes RRRR | head -n 15"  # a whole game in one write, so no later move can be late


def wait_for(file, process):
    """Until a bot has written to the file."""
    while process.poll() is None and not (file.exists() and file.read_text()):
        time.sleep(0.01)


def is_running(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "kind", "cause", "line"),
    [
        ("sleep 600", "timeout", "does not flush", None),
        ("yes >&2", "timeout", "no first answer", None),
        ("echo RRRR; sleep 600", "timeout", "longer --timeout", None),
        (r"printf 'RRRR\nRRRR'; sleep 600", "timeout", "newline", "RRRR"),
        ("exit 3", "crash", "status 3", None),
        ("echo RRRR", "crash", "until the input ends", None),
        ("kill -9 $$", "crash", "signal 9", None),
        ("sleep 600 & exit 3", "crash", "status 3", None),
        ("exec >&-; sleep 600", "crash", "closed its standard output", None),
        ("yes thinking", "bad_guess", "standard error", "thinking"),
        ("echo RGBS", "bad_guess", "not a color", "RGBS"),
        ("echo", "bad_guess", "No guess", ""),
        (r"printf '\377\n'", "bad_guess", "not a color", "\ufffd"),
        ("cat /dev/zero", "bad_guess", "far too long", "\0" * 2004),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_fault_has_its_kind_and_cause(script, kind, cause, line, monkeypatch):
    """Only the limit that the bot will never meet is short."""
    never_answers = cause in ("does not flush", "no first answer")
    monkeypatch.setattr(program, "TIME_TO_START", 0.5 if never_answers else 60)
    if cause != "closed its standard output":
        monkeypatch.setattr(program, "TIME_TO_EXIT", 60)
    [bot] = arena(sh(script), "--games", 1, "--timeout", 0.5 if kind == "timeout" else 60)["bots"]
    fault = bot["first_fault"]
    assert (bot["total"], bot["faults"][kind], fault["kind"], fault["line"]) == (16, 1, kind, line)
    assert cause in fault["cause"]
    assert len(fault["stderr"]) <= 2000


@pytest.mark.slow
def test_a_bot_that_never_reads_cannot_block_the_arena():
    [bot] = arena(sh("yes RRRR"), "--games", 1500)["bots"]
    assert "does not read" in bot["first_fault"]["cause"]


def test_a_flood_of_standard_error_is_no_fault():
    assert arena(sh(f"head -c 5000000 /dev/zero >&2; {STUBBORN}"), "--games", 2, "--max-mean", 16)


@pytest.mark.slow
def test_a_first_move_has_more_time():
    assert arena(sh(f"sleep 1.5; {ALL_AT_ONCE}"), "--games", 1, "--timeout", 1, "--max-mean", 16)


def test_five_faults_in_a_row_forfeit_the_rest(tmp_path):
    log = tmp_path / "log"
    [bot] = arena(sh("exit"), "--games", 8, "--log", log)["bots"]
    assert (bot["total"], bot["faults"]["crash"], bot["unplayed"]) == (128, 5, 3)
    assert [game["fault"] for game in logged(log, "mine")] == ["crash"] * 5 + [None] * 3


def test_a_bot_is_restarted_and_a_clean_game_resets_the_count():
    one_game = sh("for move in $(seq 15); do read line; echo RRRR; done")
    [bot] = arena(one_game, "--games", 14)["bots"]
    assert (bot["faults"]["crash"], bot["unplayed"], bot["first_fault"]["game"]) == (7, 0, 2)


def test_a_bot_that_cannot_be_restarted_has_crashed(tmp_path):
    script = tmp_path / "bot"
    script.write_text('#!/bin/sh\nrm "$0"\n')
    script.chmod(0o755)
    assert arena(f"mine={script}", "--games", 3)["bots"][0]["faults"]["crash"] == 3


def test_a_bots_words_reach_the_terminal_as_text():
    script = r"echo RRRR; printf 'oops\033[2J\n' >&2; printf '\033]0;hi\007\n'"
    text = call("arena", sh(script), "--games", 1).out
    assert "\x1b" not in text
    for words in ("1  RRRR", "2  bad_guess", r'said: "\x1b]0;hi\x07"', r"| oops\x1b[2J"):
        assert words in text


def family(pids):
    """A script that starts a child, and on Linux a daemon, and then writes down the ids."""
    leave = "setsid" if sys.platform == "linux" else ""
    return (
        f"trap '' INT TERM HUP; sleep 600 & daemon=$({leave} sleep 600 >&- 2>&- & echo $!); "
        f"echo $$ $! $daemon >>{pids}"
    )


@pytest.mark.slow
@pytest.mark.parametrize("rest", [STUBBORN, f"{STUBBORN}; sleep 600", "exit"])
def test_nothing_outlives_a_run(rest, tmp_path):
    pids = tmp_path / "pids"
    arena(sh(f"{family(pids)}; {rest}"), "--games", 2)
    assert not any(map(is_running, pids.read_text().split()))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_nothing_outlives_a_signal(name, tmp_path):
    pids, number = tmp_path / "pids", signal.Signals[name]
    process = start("arena", sh(f"{family(pids)}; sleep 600"), "--timeout", 60)
    wait_for(pids, process)
    process.send_signal(number)
    answer = finish(process)
    assert answer.status == (130 if name == "SIGINT" else -number)
    assert "Traceback" not in answer.err
    assert not any(map(is_running, pids.read_text().split()))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTSTP", "SIGSTOP"])
def test_time_suspended_does_not_count_against_a_bot(name, tmp_path):
    asked, go = tmp_path / "asked", tmp_path / "go"
    thinking = f"read line; echo $$ >{asked}; until [ -e {go} ]; do sleep 0.01; done"
    bot = sh(f"read line; echo RRRR; {thinking}; {ALL_AT_ONCE}")
    process = start("arena", bot, "--games", 1, "--timeout", 5, "--max-mean", 16, process_group=0)
    wait_for(asked, process)
    process.send_signal(signal.Signals[name])
    time.sleep(5.5)
    process.send_signal(signal.SIGCONT)
    time.sleep(0.1)
    go.touch()
    assert finish(process).status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")
@pytest.mark.parametrize("answer", ["echo RRRR", ":"], ids=["at each move", "within one move"])
def test_orphans_that_exit_are_reaped_during_the_run(answer, tmp_path):
    """The bot plays on only when its orphans are gone, and `kill -0` still finds a zombie."""
    pids = tmp_path / "pids"
    orphans = f"for n in 1 2 3; do (true & echo $! >>{pids}); {answer}; done"
    wait = f"for pid in $(cat {pids}); do while kill -0 $pid; do sleep 0.01; done; done"
    [bot] = arena(sh(f"{orphans}; {wait}; {STUBBORN}"), "--games", 1)["bots"]
    assert (bot["first_fault"], len(pids.read_text().split())) == (None, 3)


def interrupt(tmp_path, finished, *options):
    """Press Ctrl-C while the bot after `finished` is thinking."""
    started = tmp_path / "started"
    slow = sh(f"echo yes >{started}; sleep 600", "slow")
    process = start("arena", *finished, slow, "easy", "--games", 3, "--timeout", 60, *options)
    wait_for(started, process)
    process.send_signal(signal.SIGINT)
    answer = finish(process)
    assert (answer.status, "Interrupted: --seed" in answer.err) == (130, True)
    return answer._replace(status=0, err="")


def test_ctrl_c_keeps_the_results_of_finished_bots(tmp_path):
    log = tmp_path / "log"
    answer = interrupt(tmp_path, [sh(STUBBORN), "hard"], "--json", "--max-mean", 16, "--log", log)
    report = checked(["arena"], answer)
    assert [bot["name"] for bot in report["bots"]] == ["hard", "mine"]
    assert [race["losses"] for race in report["races"]] == [3]
    assert (report["unfinished"], report["passed"]) == (["slow", "easy"], False)
    assert len(logged(log, "hard")) == 3


def test_an_interrupted_run_does_not_say_that_it_passed(tmp_path):
    text = interrupt(tmp_path, [sh(STUBBORN)], "--max-mean", 16).out
    assert "16.000" in text
    assert "Not judged: slow" in text
    assert "Passed" not in text


def test_ctrl_c_before_any_bot_has_finished_prints_no_report(tmp_path):
    assert interrupt(tmp_path, []).out == ""
