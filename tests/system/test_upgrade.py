"""What an earlier release left on a machine works with this one."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support import ROOT
from tests.system.machine import INSTALLED, sh
from tests.system.post import Correspondent

RELEASES = {"1.0.0": "72397d4", "2.0.0": "7a6c1b5", "3.0.0": "042256e", "4.0.0": "b420729"}


@contextmanager
def installed(commit):
    """What it needs here we need too, so swapping the package is all that pip would do."""
    [package] = INSTALLED.glob("lib/python3*/site-packages/smartermind")
    git = ["git", "-c", "safe.directory=*", "-C", ROOT, "archive", commit, "smartermind"]
    release = subprocess.run(git, check=True, stdout=subprocess.PIPE).stdout
    shutil.move(package, "/var/tmp/current")
    try:
        tar = ["tar", "-x", "--no-same-permissions", "-C", package.parent]
        subprocess.run(tar, input=release, check=True)
        sh(INSTALLED / "bin" / "python", "-m", "compileall", "-q", package)
        yield
    finally:
        shutil.rmtree(package, ignore_errors=True)
        shutil.move("/var/tmp/current", package)


@pytest.mark.parametrize("version", RELEASES)
def test_a_refereed_table_with_mail_plays_on(postfix, root, alice, version):
    ann = Correspondent("ann")
    with installed(RELEASES[version]):
        assert root("--version") == {"version": version}
        assert root.run("admin", "init", "--referee", "--group", "players").status == 0
        lines = json.loads(root.run("mail", "setup", "game@example.org", "--json").out)
        sh("sh", "-ec", "\n".join(lines["postfix"]))
        cron = ["sh", "-c", lines["cron"][0].split(maxsplit=5)[5]]
        alice.run("new", ann.address, "--code", "OYPB")
        root.shell(*cron)
        ann.read()
        ann.reply("accept --code PRBG")

    assert alice("status")["next"] == "guess"
    assert "solved it in 1 move" in ann.reply("OYPB")
    alice("giveup")
    assert root.shell(*cron) == (0, "", "")
    assert "You win" in ann.read()
    assert root("admin", "check")["matches"] == 1


def test_a_read_only_file_of_format_1_opens_whole_and_stays_as_it_is(alice, commons):
    original, copy = ROOT / "tests" / "data" / "format-1.db", commons / "old.db"
    shutil.copy(original, copy)
    copy.chmod(0o444)
    assert alice("status", 1, "--db", copy)["result"] == {"winner": "alice"}
    assert len(alice("export", "moves", "--db", copy)) > 0
    status, _, err = alice.run("new", "--db", copy)
    assert (status, "read-only" in err, copy.read_bytes()) == (5, True, original.read_bytes())
