"""A program written against a release keeps working.

data/release-1.jsonl is what the first release answered to a run of commands, less all that is no
promise: messages, paths, and the guesses that the computer suggests. It must never be made again.
"""

import json
import shlex

from tests.support import ROOT, Seat


def without_added_fields(answer, released):
    if isinstance(answer, dict) and isinstance(released, dict):
        return {
            field: without_added_fields(value, released[field])
            for field, value in answer.items()
            if field in released
        }
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(without_added_fields, answer, released))
    return answer


def test_the_first_release_gets_the_same_answers(clock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in (ROOT / "tests" / "data" / "release-1.jsonl").read_text().splitlines():
        step = json.loads(line)
        clock.tick(step["hours_later"] * 3600)
        seat = Seat("game.db", step["as"])
        status, out, _ = seat.run("--json", *shlex.split(step["command"]), stdin=step["input"])
        output = without_added_fields(list(map(json.loads, out.splitlines())), step["output"])
        assert (status, output) == (step["exit"], step["output"]), step["command"]
