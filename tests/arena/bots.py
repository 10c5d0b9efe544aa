"""Bots for the tests, each a real process."""

import json
import shlex
import sys

from tests.support import ROOT, call, checked

EXAMPLES = ROOT / "examples"
PYTHON = "python=" + shlex.join([sys.executable, str(EXAMPLES / "arena_bot.py")])
PERL = "perl=" + shlex.join(["perl", str(EXAMPLES / "arena_bot.pl")])
STUBBORN = "while read line; do echo RRRR; done"  # never right, unless repeats are allowed


def sh(script, name="mine"):
    return f"{name}={shlex.join(['sh', '-c', script])}"


def arena(*args, status=0):
    answer = call("arena", *args, "--json")
    assert answer.status == status, answer
    return checked(["arena"], answer._replace(status=0))


def logged(file, bot):
    games = map(json.loads, file.read_text().splitlines())
    return [game for game in games if game["bot"] == bot]
