import os
import random
import signal
import sqlite3
import time
from contextlib import closing
from functools import cache

import freezegun
import pytest
import trustme
from hypothesis import settings

from smartermind.cli import app
from smartermind.host import paths
from smartermind.store.file import Store
from tests.support import ROOT, Seat, begin

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# pytest must time the tests by the real clock.
freezegun.configure(extend_ignore_list=["_pytest.timing", "_pytest.runner"])

# cryptography keeps the datetime class that it meets first, which must not be freezegun's.
trustme.CA()

# A background job ignores Ctrl-C and nohup a hang-up, and our child processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

app.build = cache(app.build)  # A real process builds its commands once too.


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch, zone):
    """No test may touch the games of whoever runs it, or see the date change.

    A child process has the real clock, so each test lives in a time zone where it is now noon.
    """
    for name in list(os.environ):
        if name.startswith("SMARTERMIND_") or name in ("NO_COLOR", "COLUMNS", "LINES"):
            monkeypatch.delenv(name)
    zone(f"NOON{time.gmtime().tm_hour - 12:+}")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(paths, "FOLDER", str(tmp_path / "no-machine-table"))
    monkeypatch.setattr(paths, "SUDO_LAUNCHER", str(tmp_path / "no-referee"))


@pytest.fixture(scope="session")
def blank_file(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("blank") / "blank.db")) as store:
        store.create()
        return store.connect().serialize()


@pytest.fixture(autouse=True)
def quick_files(request, blank_file, monkeypatch):
    """In this process, a new file is a copy of a blank one, and no commit waits for the disk.

    Tests that are marked `real_files` take neither short cut, and no child process does.
    """
    if request.node.get_closest_marker("real_files"):
        return
    prepare = Store._prepare

    def prepare_quickly(store, may_be_empty):
        if may_be_empty and not store.value("PRAGMA page_count"):
            with closing(sqlite3.connect(":memory:")) as source:
                source.deserialize(blank_file)
                store.rows("PRAGMA synchronous = OFF")
                source.backup(store.connect())
        prepare(store, may_be_empty)
        store.rows("PRAGMA synchronous = OFF")

    monkeypatch.setattr(Store, "_prepare", prepare_quickly)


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
def clock(zone):
    zone("UTC")
    with freezegun.freeze_time("2027-01-04 09:00:00") as frozen:
        yield frozen


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """In this process, codes, seeds and reply addresses are the same at every run.

    A child process has real dice, so a test that starts one must hold for every deal.
    """
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)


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
