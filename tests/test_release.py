"""A program written against a release keeps working.

Each data/release-N.jsonl is what that release answered to a run of commands, less all that is no
promise: text, paths, seconds, random codes, par and the computer's guesses. A step holds either the
JSON `output` or the exact `csv`. If it has a `daily_code` or a `solo_code`, that is put in the file
first, in place of the random one. These files must never be made again.
"""

import json
import shlex
import shutil
from collections import Counter

import pytest

from tests.support import ROOT, Seat, fix_codes, sql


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


def fix_puzzle_codes(seat, step):
    if code := step.get("daily_code"):
        fix_codes(seat, code)
    if code := step.get("solo_code"):
        sql(seat.db, f"UPDATE puzzles SET code = '{code}' WHERE id = (SELECT max(id) FROM puzzles)")


@pytest.mark.parametrize("release", [1, 2, 3])
def test_a_release_gets_the_same_answers(release, clock, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The changelog's one break that these runs meet: they set a code twice in a league's pairing.
    monkeypatch.setattr("smartermind.store.leagues.queries.in_same_pairing", lambda *_: [])
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for line in (ROOT / "tests" / "data" / f"release-{release}.jsonl").read_text().splitlines():
        step = json.loads(line)
        clock.tick(step["hours_later"] * 3600)
        seat, words = Seat("game.db", step["as"]), shlex.split(step["command"])
        fix_puzzle_codes(seat, step)
        if "csv" in step:
            assert seat.run(*words) == (step["exit"], step["csv"], ""), step["command"]
            continue
        status, out, _ = seat.run("--json", *words, stdin=step["input"])
        if (
            words[0] == "news" and not step["exit"]
        ):  # It has since learnt to leave out what is over.
            told = [
                [item["match"] for item in o["news"]] for o in (json.loads(out), *step["output"])
            ]
            assert status == 0 and not Counter(told[0]) - Counter(told[1])
            continue
        output = without_added_fields(list(map(json.loads, out.splitlines())), step["output"])
        assert (status, output) == (step["exit"], step["output"]), step["command"]


def test_the_leagues_of_the_second_release_keep_their_tables(clock, db):
    """That release wrote the file, and showed the JSON, on 2026-12-29 at 10:00."""
    shutil.copy(ROOT / "tests" / "data" / "format-2-leagues.db", db)
    db.chmod(0o600)
    released = json.loads((ROOT / "tests" / "data" / "format-2-leagues.json").read_text())
    clock.move_to("2026-12-29 10:00")
    boss, standings = Seat(db, "boss"), released.pop("standings")
    for name, league in released.items():
        assert without_added_fields(boss("league", "show", name), league) == league
    assert boss("standings") == standings
    assert boss("admin", "check")
    for absent_or_removed in ("fay", "dan"):
        Seat(db, absent_or_removed)("league", "join", "season")

    # The top seed never comes. His match from before the upgrade is a draw, and its decider is not.
    for forfeits, round in [([], 1), (["gus"], 2)]:
        number = boss("league", "show", "cup")["pairings"][0]["matches"][-1]
        if forfeits:
            Seat(db, "jon")("setcode", number, "RGBY")
        clock.tick(3 * 86400)
        assert boss("status", number)["forfeits"] == forfeits
        assert boss("league", "show", "cup")["round"] == round
    assert boss("league", "show", "cup")["pairings"][-1]["players"] == ["ivy", "jon"]
