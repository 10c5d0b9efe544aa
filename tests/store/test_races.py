"""Real processes on one file."""

import json
import multiprocessing
import os
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.support import Seat, at_once, begin, fix_codes

pytestmark = pytest.mark.real_files


def statuses(answers):
    return Counter(answer.status for answer in answers)


@pytest.mark.slow
def test_64_processes_create_the_same_file(db, alice):
    answers = at_once(Seat(db, f"p{n}").words("new", "--json") for n in range(64))
    assert statuses(answers) == {0: 64}
    assert sorted(json.loads(answer.out)["id"] for answer in answers) == list(range(1, 65))


@pytest.mark.slow
def test_64_guesses_on_one_match_record_15_each(alice, bob, match):
    answers = at_once(seat.words("guess", 1, "RRGG", "--json") for seat in [alice, bob] * 32)
    assert statuses(answers) == {0: 30, 4: 34}
    assert len(alice.moves()) == len(bob.moves()) == 15


@pytest.mark.slow
def test_64_guesses_on_many_matches_while_backups_are_taken(alice, bob, tmp_path):
    matches = [begin(alice, bob) for _ in range(16)]
    answers = []
    commands = [alice.words("guess", match, "RRGG", "--json") for match in matches * 4]
    players = threading.Thread(target=lambda: answers.extend(at_once(commands)))
    players.start()
    copies = []
    while players.is_alive():
        copies.append(Seat(tmp_path / f"copy{len(copies)}", "bob"))
        alice("admin", "backup", copies[-1].db)
        players.join(0.3)
    assert statuses(answers) == {0: 64}
    assert [len(alice.moves(match)) for match in matches] == [4] * 16
    for copy in copies:
        assert copy("admin", "check")["matches"] == 16
        assert copy("guess", 1, "PRBG")["players"]["bob"]["board"] == "solved"


def test_the_same_numbered_move_8_times_is_one_move(alice, match):
    assert statuses(at_once([alice.words("guess", 1, "RGBY", "--move", 1)] * 8)) == {0: 8}
    assert len(alice.moves()) == 1


@pytest.mark.slow
def test_one_of_many_gets_an_open_challenge(db, alice):
    alice("new")
    assert statuses(at_once(Seat(db, f"p{n}").words("accept", 1) for n in range(8))) == {0: 1, 4: 7}


@pytest.mark.slow
def test_the_computer_moves_once_a_move_however_many_processes_think(alice):
    alice("new", "computer", "--level", "easy", "--pegs", 6, "--colors", 10, "--code", "SMVCPO")
    assert statuses(at_once([alice.words("guess", 1, "RRRRRR")] * 4)) == {0: 4}
    assert len(alice("status")["players"]["computer"]["moves"]) == 4


def write_until_killed(db, match, acknowledge):
    player = Player(Store(db), "alice")
    for move in range(1, 15):
        player.guess(match, "RRGG", move)
        os.write(acknowledge, b".")
    time.sleep(60)


@pytest.mark.parametrize("kills", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_killed_writers_lose_no_acknowledged_move(db, alice, bob, kills):
    dice, crashes = Random(1), 0
    for _ in range(kills):
        match = begin(alice, bob)
        reader, writer = os.pipe()
        process = multiprocessing.get_context("fork").Process(
            target=write_until_killed, args=(db, match, writer)
        )
        process.start()
        os.close(writer)
        with open(reader, "rb") as pipe:
            pipe.peek(1)
            time.sleep(dice.uniform(0, 0.005))
            process.kill()
            process.join()
            acknowledged = len(pipe.read())
        crashes += db.with_name(f"{db.name}-journal").exists()

        assert len(alice.moves(match)) in (acknowledged, acknowledged + 1)
        settled = alice("guess", match, "RRGG", "--move", acknowledged + 1)
        assert len(settled["players"]["alice"]["moves"]) == acknowledged + 1
    assert crashes or kills < 200  # A few kills may all miss the commits.
    assert alice("admin", "check")["matches"] == kills


SUSPEND = """
import os, signal, sys
from smartermind.__main__ import launch
from smartermind.store import matches

def save(*args, save=matches.save):
    if "numpy" in sys.modules:
        os.kill(os.getpid(), getattr(signal, sys.argv[1]))
    return save(*args)

matches.save = save
launch(sys.argv[2:])
"""


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGTSTP", "SIGTTIN", "SIGTTOU"])
def test_a_terminal_stops_us_only_once_the_lock_is_free(alice, db, stop):
    alice("new", "computer", "--code", "PRBG")
    command = [sys.executable, "-c", SUSPEND, stop, *alice.words("giveup")]
    with subprocess.Popen(command, process_group=0, stdin=subprocess.DEVNULL) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            with closing(sqlite3.connect(db, timeout=0)) as other:
                other.execute("BEGIN EXCLUSIVE")
        finally:
            process.kill()


DIE_AFTER_SAVING = """
import os, sys
from smartermind.__main__ import launch
from smartermind.store import puzzles

def save(*args, save=puzzles.save):
    save(*args)
    os.kill(os.getpid(), 9)

puzzles.save = save
launch(sys.argv[1:])
"""


@pytest.mark.parametrize("command", ["daily", "solo"])
def test_a_killed_puzzle_move_loses_no_earlier_one(alice, command):
    fix_codes(alice)
    alice(command, "RRRR")
    killed = subprocess.run([sys.executable, "-c", DIE_AFTER_SAVING, *alice.words(command, "GGGG")])
    assert (killed.returncode, len(alice(command)["moves"])) == (-9, 1)
