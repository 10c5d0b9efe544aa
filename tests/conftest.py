import os
import random
import signal
import time

import freezegun
import pytest
import trustme
from hypothesis import settings

from smartermind.host import paths
from tests.support import ROOT, Seat, begin

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# pytest must time the tests by the real clock.
freezegun.configure(extend_ignore_list=["_pytest.timing", "_pytest.runner"])

# cryptography keeps the datetime class that it meets first, which must not be freezegun's.
trustme.CA()

# A shell starts a background job with Ctrl-C ignored, and our child processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    """No test may touch the games of whoever runs it."""
    for name in list(os.environ):
        if name.startswith("SMARTERMIND_") or name in ("NO_COLOR", "COLUMNS", "LINES"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(paths, "FOLDER", str(tmp_path / "no-machine-table"))
    monkeypatch.setattr("smartermind.host.handover.behind_referee", lambda: False)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "game.db"


@pytest.fixture
def alice(db):
    return Seat(db, "alice")


@pytest.fixture
def bob(db):
    return Seat(db, "bob")


@pytest.fixture
def carol(db):
    return Seat(db, "carol")


@pytest.fixture
def boss(db):
    return Seat(db, "boss")


@pytest.fixture
def clock():
    with freezegun.freeze_time("2027-01-04 09:00:00") as frozen:
        yield frozen


@pytest.fixture
def seeded_deals(monkeypatch):
    """For a test that would fail if a random code happened to be one that it types."""
    rng = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: rng)


@pytest.fixture
def match(alice, bob):
    return begin(alice, bob)


@pytest.fixture
def snapshot():
    """Compare text with a file in tests/snapshots. With UPDATE_SNAPSHOTS=1, write it first."""

    def check(name, text):
        file = ROOT / "tests" / "snapshots" / name
        if os.environ.get("UPDATE_SNAPSHOTS"):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
        assert text == file.read_text("utf-8"), name

    return check


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    return move_to
