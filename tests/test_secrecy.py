"""Random commands and clock steps against a tiny model, on twin files.

The twins differ only in alice's code, and every guess earns the same markers against both. So
while that code is hidden, any difference in what bob or an onlooker is shown would be a leak.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from freezegun import freeze_time
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.oracle import markers
from tests.support import Seat

HOUR = 3600
TWINS = ("RGOP", "RGPO")
BOBS = "RGBY"
PEOPLE = st.sampled_from(["alice", "bob", "alice", "bob", "carol"])
OTHER = {"alice": "bob", "bob": "alice"}


class Twins(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.freezer = freeze_time("2027-01-04")
        self.clock = self.freezer.start()
        self.now, self.accepted, self.cancelled = 0, None, False
        self.codes = {"alice": TWINS[0], "bob": BOBS}
        self.moves = {"alice": [], "bob": []}
        self.closed = {}

    def teardown(self):
        self.freezer.stop()
        shutil.rmtree(self.folder)

    def both(self, name, *args):
        """Run a command on both twins, and give the first one's answer. HERS is alice's code."""
        answers = [
            Seat(self.folder / twin, name).run(*(twin if arg == "HERS" else arg for arg in args))
            for twin in TWINS
        ]
        if name != "alice" and "bob" not in self.closed:
            first, second = (
                repr(a).replace(f"/{t}", "") for a, t in zip(answers, TWINS, strict=True)
            )
            assert first == second
        return answers[0]

    def expect(self, error, name, *args):
        answer = json.loads(self.both(name, "--json", *args).out)
        assert answer.get("error", {}).get("code") == error

    def why_not_play(self, name):
        if name == "carol":
            return "not_yours"
        if self.accepted is None:
            return "wrong_state"
        return "board_closed" if name in self.closed else None

    @initialize(at_once=st.booleans())
    def challenge(self, at_once):
        for twin in TWINS:
            Seat(self.folder / twin, "alice")("new", "bob", "--code", twin)
        if at_once:
            self.accept("bob")

    @rule(name=PEOPLE)
    def accept(self, name):
        error = "not_yours" if name != "bob" else "wrong_state" if self.cancelled else None
        self.expect(error, name, "accept", 1, "--code", BOBS)
        if not error and self.accepted is None:
            self.accepted = self.now

    @rule(
        name=PEOPLE,
        pegs=st.sampled_from(["RGBY", "RRGG", "GRYB", "RGBB", "OPRG", "RGB"]),
        times=st.sampled_from([1, 1, 1, 8]),
    )
    def guess(self, name, pegs, times):
        for _ in range(times):
            error = "bad_pegs" if len(pegs) < 4 and name != "carol" else self.why_not_play(name)
            if not error:
                self.moves[name].append(markers(self.codes[OTHER[name]], pegs))
                if self.moves[name][-1] == (4, 0):
                    self.closed[name] = "solved"
                elif len(self.moves[name]) == 15:
                    self.closed[name] = "out_of_moves"
            self.expect(error, name, "guess", 1, pegs)

    @precondition(lambda self: self.moves["bob"])
    @rule()
    def bob_solves(self):
        error = self.why_not_play("bob")
        if not error:
            self.moves["bob"].append((4, 0))
            self.closed["bob"] = "solved"
        self.expect(error, "bob", "guess", 1, "HERS")

    @rule(name=PEOPLE)
    def give_up(self, name):
        error = None if self.closed.get(name) == "gave_up" else self.why_not_play(name)
        if not error:
            self.closed[name] = "gave_up"
        self.expect(error, name, "giveup", 1)

    @rule(seconds=st.sampled_from([1, HOUR, 24 * HOUR - 1, 24 * HOUR, 72 * HOUR]))
    def wait(self, seconds):
        self.clock.tick(seconds)
        self.now += seconds
        if self.accepted is None:
            self.cancelled = self.now >= 7 * 24 * HOUR
        elif self.now >= self.accepted + 72 * HOUR:
            self.closed = dict.fromkeys(OTHER, "timed_out") | self.closed

    @rule(
        name=st.sampled_from(["bob", "carol"]),
        command=st.sampled_from(
            [
                "status 1",
                "list --all",
                "events",
                "tick",
                "review 1",
                "hint 1",
                "standings",
                "list --everyone --all",
                "news",
                "stats",
                "stats alice",
                "share 1",
                "status 1 --show-code",
                "new carol --key k --code BYRG",
                "play 1",
                "league list",
                "export matches",
                "export moves",
            ]
        ),
        form=st.sampled_from([[], ["--json"]]),
    )
    def look(self, name, command, form):
        assert self.both(name, *command.split(), *form).status in (0, 3, 4)

    @rule()
    def rematch(self):
        assert self.both("bob", "rematch", 1, "--code", "YBRG").status in (0, 4)

    @invariant()
    def agrees_with_the_model(self):
        seen = json.loads(self.both("carol", "status", 1, "--json").out)
        running = "pending" if self.accepted is None else "active"
        ended = "cancelled" if self.cancelled else "finished" if len(self.closed) == 2 else None
        assert seen["state"] == (ended or running)
        for name, side in seen["players"].items():
            assert [(move["black"], move["white"]) for move in side["moves"]] == self.moves[name]
            assert side["board"] == (
                None if running == "pending" else self.closed.get(name, "playing")
            )
            assert bool(side["code"]) == (OTHER[name] in self.closed)

        result = {"winner": None} if ended == "finished" else None
        for name, other in OTHER.items():
            missed = len(self.moves[other]) - (self.closed.get(other) == "solved")
            has_failed = self.closed.get(other) not in (None, "solved")
            if self.closed.get(name) == "solved" and (
                has_failed or missed >= len(self.moves[name])
            ):
                result = {"winner": name}
        assert seen["result"] == result


@pytest.mark.parametrize("runs", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_twins_that_differ_in_a_hidden_code_look_the_same(runs):
    limits = settings(max_examples=runs, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Twins, settings=limits)
