"""Ways to run the command: in this process, where the clock can be frozen, or as a real one."""

import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from jsonschema import Draft202012Validator

from smartermind.cli.app import run

ROOT = Path(__file__).parent.parent
SCHEMAS = ROOT / "smartermind" / "schemas"
BIN = Path(sys.executable).parent
PROGRAM = str(BIN / "smartermind")
RGBY = ["red", "green", "blue", "yellow"]


class Answer(NamedTuple):
    status: int
    out: str
    err: str


def call(*args, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    data = stdin.encode() if isinstance(stdin, str) else stdin
    source = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)))
    with redirect_stdout(out), redirect_stderr(err), patch.object(sys, "stdin", source):
        status = run(list(map(str, args)))
    return Answer(status, out.getvalue(), err.getvalue())


def environment(**more):
    return {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}", **more}


def start(*args, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([PROGRAM, *map(str, args)], text=True, **pipes | options)


def finish(process):
    out, err = process.communicate(timeout=120)
    return Answer(process.returncode, out, err)


def at_once(commands):
    return [finish(process) for process in [start(*command) for command in commands]]


def _closed(schema):
    """The shipped schemas let later releases add fields. Ours must list every one."""
    if "required" in schema and "properties" in schema:
        schema["additionalProperties"] = False
    return schema


@cache
def validator(name):
    schema = json.loads((SCHEMAS / f"{name}.json").read_text(), object_hook=_closed)
    return Draft202012Validator(schema)


def checked(args, answer):
    """The objects that a --json command printed, each checked against its schema."""
    names = ["-".join(map(str, args[:2])), args[0].lstrip("-"), "match"]
    if args[0] in ("daily", "solo"):
        names = ["hint" if "--hint" in args else "puzzle"]
    if args[0] == "standings" and "--daily" in args:
        names = ["standings-daily"]
    name = next(name for name in names if f"{name}.json" in os.listdir(SCHEMAS))
    name = "error" if answer.status else name
    objects = [json.loads(line) for line in answer.out.splitlines()]
    for data in objects:
        validator(name).validate(data)
    assert not answer.err
    if name == "events" or name.startswith("export-"):
        return objects
    [data] = objects
    return data


class Seat:
    """One player at one file. Calling it runs a command that must succeed, and gives its JSON."""

    def __init__(self, db, name):
        self.db, self.name = db, name

    def words(self, *args):
        return ["--db", str(self.db), "--as", self.name, *map(str, args)]

    def run(self, *args, stdin=b""):
        return call(*self.words(*args), stdin=stdin)

    def __call__(self, *args, stdin=b""):
        answer = self.run("--json", *args, stdin=stdin)
        assert answer.status == 0, answer
        return checked(args, answer)

    def text(self, *args, stdin=b""):
        answer = self.run(*args, stdin=stdin)
        assert answer.status == 0, answer
        return answer.out

    def refused(self, *args, stdin=b""):
        """The exit status and the error code."""
        answer = self.run("--json", *args, stdin=stdin)
        assert answer.status != 0, answer
        return answer.status, checked(args, answer)["error"]["code"]

    def moves(self, match=1):
        return self("status", match)["players"][self.name]["moves"]


def begin(alice, bob, *options, codes=("PRBG", "OYPB")):
    """An active match, in which alice looks for OYPB and bob for PRBG."""
    match = alice("new", bob.name, "--code", "-", *options, stdin=codes[0])["id"]
    bob("accept", match, "--code", "-", stdin=codes[1])
    return match


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def beat(seat, strength, *options, code="POYB"):
    """Win on the first move, and return the answer as text."""
    match = seat("new", "computer", "--level", strength, *options, "--code", code)["id"]
    with closing(sqlite3.connect(seat.db)) as db:
        [(secret,)] = db.execute("SELECT opponent_spare FROM matches WHERE id = ?", [match])
    return seat.text("guess", match, secret)


def code_of(seat):
    """Of the seat's newest puzzle, read from the file."""
    with closing(sqlite3.connect(seat.db)) as file:
        query = "SELECT code FROM puzzles WHERE player = ? ORDER BY id DESC"
        return file.execute(query, [seat.name]).fetchone()[0]


def fix_codes(seat, code="OYPP"):
    """Give every date of January to March 2027 this code."""
    seat("daily")
    sql(
        seat.db,
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 90)"
        " REPLACE INTO daily_codes (date, code, par_secret)"
        f" SELECT date('2027-01-01', i || ' days'), '{code}', 's' FROM n",
    )
