"""A small club plays matches, leagues and mail, while time passes and its host meddles.

Each feature has tests of its own. This one checks a few promises where they meet.
"""

import copy
import shutil
import tempfile
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from freezegun import freeze_time
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.mail.postbox import Postbox, reply_to
from tests.support import Seat, begin

HOUR = timedelta(hours=1)
MEMBERS = ["alice", "benno", "carol", "ann@example.org"]
SOMEONE = st.integers(0, len(MEMBERS) - 1)
ROW = st.sampled_from(["RGBY", "OYPB", "PRBG"])


@dataclass
class Past:
    """What the club remembers, and so what a restore takes back."""

    names: list[str]
    matches: dict[int, dict] = field(default_factory=dict)
    hours_left: dict[int, int] = field(default_factory=dict)
    stopped_until: dict[int, datetime] = field(default_factory=dict)  # by a restore
    paused_until: dict[str, datetime] = field(default_factory=dict)  # by a league
    forgotten: dict[int, str] = field(default_factory=dict)  # the last name of each such member


class Club(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.freezer = Path(tempfile.mkdtemp()), freeze_time("2027-01-04")
        self.clock, self.serial = self.freezer.start(), count(1)
        self.host = Seat(self.folder / "table.db", "host")
        self.post = Postbox(self.host, self.folder / "out")
        self.past, self.backups, self.mails = Past(list(MEMBERS)), [], []
        self.last_match = self.last_event = 0
        self.organizers = {}

    def teardown(self):
        self.freezer.stop()
        shutil.rmtree(self.folder)

    @property
    def now(self):
        return datetime.now(UTC)

    def do(self, who, *words):
        """Run a member's command. The rules may refuse it, but nothing else may go wrong."""
        if who in self.past.forgotten:
            return False
        answer = Seat(self.host.db, self.past.names[who]).run(*words)
        assert answer.status in (0, 2, 3, 4), answer
        return answer.status == 0

    def pick(self, index):
        running = [n for n, match in self.past.matches.items() if match["due_at"]]
        return running[index % len(running)] if running else 1

    @initialize(days=st.sampled_from([24, 0]))
    def open_the_club(self, days):
        self.host("mail", "setup", "game@example.org", "--allow", "example.org")
        alice, benno, _, ann = (Seat(self.host.db, name) for name in MEMBERS)
        begin(alice, ann)
        begin(benno, alice)
        self.start_a_league(2, knockout=True)
        self.look()
        self.back_up()
        self.pause_or_resume(0, days)

    # The members

    @rule(who=SOMEONE, whom=SOMEONE, code=ROW, accepted=st.booleans())
    def challenge(self, who, whom, code, accepted):
        if whom not in self.past.forgotten:
            made = self.do(who, "new", self.past.names[whom], "--code", code)
            if made and accepted:
                self.do(whom, "accept", self.last_match + 1, "--code", code)

    @rule(
        index=st.integers(0, 9),
        side=st.sampled_from(["challenger", "opponent"]),
        row=ROW,
        step=st.sampled_from(["accept", "setcode", "guess", "guess", "giveup"]),
    )
    def play(self, index, side, row, step):
        number = self.pick(index)
        if (name := self.past.matches[number][side]) in self.past.names:
            self.do(
                self.past.names.index(name), step, number, *[row] * (step in ("setcode", "guess"))
            )

    @rule(who=SOMEONE)
    def read_the_news(self, who):
        self.do(who, "news")

    @rule(
        index=st.integers(1, 4), words=st.sampled_from(["accept", "guess RGBY", "OYPB", "status"])
    )
    def write_and_read_mail(self, index, words):
        mails = self.post.send()
        if self.mails[-index:] and self.mails[-index:][0]["To"] in self.members():
            mails += self.post.receive(reply_to(self.mails[-index:][0], words))
        assert not {mail["To"] for mail in mails} & set(self.past.forgotten.values())
        self.mails += mails

    @rule(who=SOMEONE, knockout=st.booleans())
    def start_a_league(self, who, knockout):
        league = f"cup{next(self.serial)}"
        if self.do(who, "league", "new", league, "--deal", *["--knockout"] * knockout):
            self.organizers[league] = who
            for member in range(len(MEMBERS)):
                self.do(member, "league", "join", league)
            self.do(who, "league", "start", league)

    @rule(index=st.integers(0, 9), days=st.sampled_from([0, 1, 24]))
    def pause_or_resume(self, index, days):
        league = list(self.organizers)[index % len(self.organizers)]
        until = (self.now + timedelta(days)).replace(hour=0) if days else self.now
        words = ["pause", league, "--until", until.date()] if days else ["resume", league]
        if self.do(self.organizers[league], "league", *words):
            self.past.paused_until[league] = until

    @rule(hours=st.sampled_from([1, 23, 50, 96]))
    def let_time_pass(self, hours):
        for _ in range(hours):
            for number in self.past.hours_left:
                self.past.hours_left[number] -= not self.is_stopped(number, self.now)
            self.clock.tick(HOUR)

    # The host

    @rule()
    def back_up(self):
        file = self.folder / f"backup{next(self.serial)}.db"
        self.host("admin", "backup", file)
        self.backups.append((file, copy.deepcopy(self.past)))

    @rule(index=st.integers(1, 3), is_lost=st.sampled_from([False, False, False, True]))
    def restore(self, index, is_lost):
        (file, then), before = self.backups[-index:][0], self.past
        if is_lost:
            self.host.db.unlink()
        self.host("admin", "restore", file, "--yes")
        past = self.past = copy.deepcopy(then)
        for number, match in past.matches.items():
            if match["due_at"]:
                past.stopped_until[number] = self.now + 24 * HOUR
        if is_lost:  # Nothing is known of it, not even which numbers it had used.
            self.last_match, self.last_event = max(past.matches), 0
            return
        past.paused_until |= {
            name: until
            for name, until in before.paused_until.items()
            if until > self.now and any(m["league"] == name for m in past.matches.values())
        }
        for number in past.matches.keys() & before.matches.keys():
            old, new = past.matches[number], before.matches[number]
            for side in ("challenger", "opponent"):
                is_same = (old["created_at"], old["league"]) == (new["created_at"], new["league"])
                if is_same and new[side].startswith("former-") and old[side] in past.names:
                    past.forgotten[past.names.index(old[side])] = old[side]

    @rule(who=SOMEONE)
    def rename(self, who):
        if who not in self.past.forgotten:
            old = self.past.names[who]
            new = self.past.names[who] = f"n{next(self.serial)}.{old[1:]}"
            self.host("admin", "rename", old, new)

    @precondition(lambda self: len(self.past.forgotten) < 2)
    @rule(who=st.sampled_from([2, 3, 0, 1]), then_restore=st.booleans())
    def forget(self, who, then_restore):
        if who not in self.past.forgotten:
            self.host("admin", "forget", self.past.names[who], "--yes")
            self.past.forgotten[who] = self.past.names[who]
        if then_restore:
            self.look()
            self.restore(1, is_lost=False)

    # The promises

    def members(self):
        return [name for who, name in enumerate(self.past.names) if who not in self.past.forgotten]

    def is_stopped(self, number, moment):
        league = self.past.matches[number]["league"]
        ends = self.past.stopped_until.get(number), self.past.paused_until.get(league)
        return any(moment < end for end in ends if end)

    @invariant()
    def look(self):
        self.host("tick")
        listed = self.host("list", "--everyone", "--all", "--limit", 999)["matches"]
        matches = {match["id"]: match for match in reversed(listed)}
        self.no_saved_move_is_lost(matches)
        self.no_number_is_used_twice(matches)
        self.past.matches = matches
        for match in listed:
            self.nobody_has_lost_time(match)
            self.no_code_is_shown(match, "host")
        for name in self.members():
            for match in Seat(self.host.db, name)("list")["matches"]:
                self.no_code_is_shown(match, name)
        data = self.host.db.read_bytes()
        assert not [name for name in self.past.forgotten.values() if name.encode() in data]
        assert self.host("admin", "check")["matches"] == len(matches)

    def no_saved_move_is_lost(self, matches):
        for number, old in self.past.matches.items():
            for then, now in zip(
                old["players"].values(), matches[number]["players"].values(), strict=True
            ):
                assert now["moves"][: len(then["moves"])] == then["moves"]

    def no_number_is_used_twice(self, matches):
        assert all(number > self.last_match for number in matches.keys() - self.past.matches.keys())
        self.last_match = max(self.last_match, *matches)
        # It warns if it is asked for events after an id that it could still give out.
        new = self.host("events", "--after", self.last_event)
        self.last_event = max([self.last_event, *(event["id"] for event in new)])

    def nobody_has_lost_time(self, match):
        number, has_timed_out = (
            match["id"],
            "timed_out" in [p["board"] for p in match["players"].values()],
        )
        if not match["accepted_at"] or (match["result"] and number not in self.past.hours_left):
            return
        left, moment = self.past.hours_left.setdefault(number, 72), self.now
        if match["result"]:
            assert not has_timed_out or left <= 0
            del self.past.hours_left[number]
            return
        while left > 0:
            left, moment = left - (not self.is_stopped(number, moment)), moment + HOUR
        assert datetime.fromisoformat(match["deadline"]) == moment

    def no_code_is_shown(self, match, viewer):
        first, second = match["players"].items()
        for (name, setter), (_, attacker) in [(first, second), (second, first)]:
            assert not (
                setter["code"] and name != viewer and attacker["board"] in (None, "playing")
            )


def run_the_club(examples, steps):
    """A failing run is printed whole, since shrinking it would take many minutes."""
    limits = {"max_examples": examples, "stateful_step_count": steps}
    run_state_machine_as_test(
        Club,
        settings=settings(
            **limits, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        ),
    )


def test_a_short_season(zone):
    zone("UTC")
    run_the_club(examples=5, steps=20)


@pytest.mark.slow
def test_a_long_season(zone):
    zone("UTC")
    run_the_club(examples=24, steps=40)
