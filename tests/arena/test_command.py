import json
import os
import subprocess
import sys

import pytest

from smartermind.cli.app import run
from smartermind.host import handover
from tests.arena.bots import STUBBORN, arena, sh
from tests.support import call, checked, finish, start


@pytest.mark.parametrize(
    "args",
    [
        [],
        ["expert"],
        ["hard", "HARD"],
        ["a=cat", "A=cat"],
        ["=cat"],
        ["python bot.py --depth=3"],
        ["a="],
        ["a=''"],
        ["a=cat 'x"],
        ["a=no-such-program"],
        ["a=/"],
        ["hard", "--all", "--games", 200],
        *(["hard", "--games", bad] for bad in (0, -1, "nan", 10**30)),
        *(["hard", "--timeout", bad] for bad in (0, -1, "nan", "inf", 1e30)),
        *(["hard", "--max-mean", bad] for bad in (0, "nan", "inf")),
        *(["hard", "--seed", bad] for bad in ("x", -1, 10**30)),
        *(["hard", "--log", bad] for bad in ("", "/", "/no/such/folder")),
    ],
    ids=str,
)
def test_bad_input_is_refused_and_spares_the_log(args, tmp_path):
    log = tmp_path / "log"
    log.write_text("old")
    answer = call("arena", "--json", "--log", log, *args)
    assert (answer.status, checked(["arena"], answer)["error"]["code"]) == (2, "usage")
    assert log.read_text() == "old"


def test_a_script_with_no_interpreter_cannot_start(tmp_path):
    (tmp_path / "bot").write_text("print(1234)")
    (tmp_path / "bot").chmod(0o755)
    answer = call("arena", f"mine={tmp_path}/bot")
    assert (answer.status, "#!" in answer.err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_log_on_a_full_disk():
    assert call("arena", "hard", "--log", "/dev/full").status == 5


def test_a_failure_counts_when_nobody_reads_the_report():
    reader, writer = os.pipe()
    os.close(reader)
    assert finish(start("arena", sh("exit"), "--max-mean", 5, stdout=writer)).status == 1
    os.close(writer)


def test_a_tilde_is_the_home_folder_unless_it_is_quoted(tmp_path, monkeypatch):
    home = tmp_path / "my home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    (home / "bot").write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >~/words; {STUBBORN}')
    (home / "bot").chmod(0o755)
    arena(r"""mine=~/bot  ~ ~/"a b" '~/c' \~ d~ '' #e ~""", "--games", 1, "--log=~/log")
    words = [str(home), f"{home}/a b", "~/c", "~", "d~", "", "#e", str(home)]
    assert (home / "words").read_text().splitlines() == words
    assert json.loads((home / "log").read_text())["fault"] is None


def test_it_opens_no_table(tmp_path):
    arena("easy", "--games", 1, "--db", tmp_path / "no.db", "--as", "?")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("more", [[], ["--help"], ["--games", "x"], ["--nonsense"]])
def test_the_referee_refuses_it_before_reading_any_option(more, tmp_path, capsys):
    assert run(["arena", "hard", "--json", "--log", f"{tmp_path}/log", *more], "alice") == 4
    assert json.loads(capsys.readouterr().out)["error"]["code"] == "not_allowed"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "handed_over"),
    [
        ("arena hard", False),
        ("--json --as ann arena hard", False),
        ("--as=ann arena hard", False),
        ("--as arena status", True),
        ("new arena", True),
    ],
)
def test_only_the_arena_stays_with_the_caller(command, handed_over, monkeypatch):
    calls = []
    monkeypatch.setattr(handover, "behind_referee", lambda: True)
    monkeypatch.setattr(handover, "in_players_group", lambda: True)
    monkeypatch.setattr(os, "execvp", lambda *args: calls.append(args))
    handover.try_referee(command.split())
    assert bool(calls) == handed_over


@pytest.mark.slow
@pytest.mark.parametrize("command", ["list", "tick", "admin check", "mail send"])
def test_other_commands_do_not_load_it(command):
    script = f"import sys, smartermind.cli.app as a; a.run({command.split()}); print(*sys.modules)"
    assert "arena" not in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize("text", ["print('RGBY')\n", '{"bot": "mine"}\n'])
def test_a_log_replaces_only_an_empty_file_or_an_earlier_log(tmp_path, text):
    log = tmp_path / "log"
    log.write_text(text)
    assert (call("arena", "easy", "--games", 1, "--log", log).status, log.read_text()) == (2, text)
    log.write_text("")
    for games in (3, 2):
        assert call("arena", "easy", "--games", games, "--log", log).status == 0
    assert len(log.read_text().splitlines()) == 2
