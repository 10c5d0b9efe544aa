import errno
import signal
from pathlib import Path

import pytest

from smartermind.host import paths
from tests.support import begin
from tests.system.machine import INSTALLED, sh

# Dies in the middle of a write that is large enough to have reached the file.
CRASH = """
import os, sys, pathlib
from smartermind.store.file import Store
store = Store(pathlib.Path(sys.argv[1]))
store.rows("PRAGMA cache_size = 1")
with store.write():
    store.rows("UPDATE events SET player = hex(zeroblob(100000))")
    os.kill(os.getpid(), 9)
"""


@pytest.mark.parametrize("options", [["--everyone"], ["--group", "players"]])
def test_accounts_share_the_machines_table_through_a_crash(root, alice, bob, eve, options):
    root("admin", "init", "--shared", *options)
    begin(alice, bob)
    assert alice("guess", "RGBY", LOGNAME="bob")["you"] == "alice"
    crash = alice.shell(INSTALLED / "bin" / "python", "-c", CRASH, paths.TABLE)
    assert crash.status == -signal.SIGKILL
    assert Path(f"{paths.TABLE}-journal").owner() == "alice"
    assert bob("guess", "PRBG")["result"] == {"winner": "bob"}
    assert bob("admin", "check")["matches"] == 1
    assert eve.run("status", 1).status == (5 if "--group" in options else 0)


def test_a_player_shares_a_table_without_root(alice, bob, commons):
    db = commons / "ours" / "game.db"
    assert alice.refused("admin", "init", "--shared") == (4, "not_allowed")
    assert alice("admin", "init", "--shared", "--group", "players", "--db", db)["warnings"] == []
    invitation = alice.run("new", "bob", "--db", db).out
    assert f"bob, who is new here, accepts with: smartermind --db {db} accept 1\n" in invitation
    assert "your own account" not in invitation
    assert bob("accept", 1, "--db", db)["state"] == "active"


@pytest.mark.parametrize("what", [paths.TABLE, paths.FOLDER])
def test_a_read_only_file_or_folder(root, alice, bob, what):
    root("admin", "init", "--shared", "--everyone")
    begin(alice, bob)
    before = Path(paths.TABLE).read_bytes()
    sh("chmod", "a-w", what)
    status, _, err = alice.run("guess", "RGBY")
    assert (status, "read-only" in err, Path(paths.TABLE).read_bytes()) == (5, True, before)
    assert alice.refused("admin", "check") == (5, "storage")
    root("admin", "init", "--shared")
    assert len(alice("guess", "RGBY")["players"]["alice"]["moves"]) == 1


def test_a_full_disk(root, alice, bob):
    folder = Path(paths.FOLDER)
    folder.mkdir(parents=True)
    sh("mount", "-t", "tmpfs", "-o", "size=512k", "tmpfs", folder)
    try:
        root("admin", "init", "--shared", "--everyone")
        begin(alice, bob)
        with pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):
            (folder / "filler").write_bytes(bytes(10**6))
        status, _, err = alice.run("guess", "RGBY")
        assert (status, "disk is full" in err) == (5, True)
        assert bob("status")["players"]["alice"]["moves"] == []
        (folder / "filler").unlink()
        assert len(alice("guess", "RGBY")["players"]["alice"]["moves"]) == 1
        assert root("admin", "check")["matches"] == 1
    finally:
        sh("umount", folder)


@pytest.mark.parametrize("kind", ["--shared", "--referee"])
def test_a_player_is_told_where_their_own_games_are(root, alice, eve, kind):
    for account in (alice, eve):
        sh("rm", "-rf", account.home / ".local")
    alice("new", "computer")
    root("admin", "init", kind, "--group", "players")
    told = [alice.run("list").err for _ in range(2)]
    assert told[1] == ""
    assert "computer" in alice.shell("sh", "-c", told[0].rpartition(": ")[2]).out
    alone = eve.run("list").err.rpartition(": ")[2]
    assert "against the computer" in eve.shell("sh", "-c", alone).out


@pytest.mark.parametrize("loss", ["none", "file", "journal"])
@pytest.mark.parametrize("kind", ["--shared", "--referee"])
def test_a_restore_keeps_who_may_play(root, alice, bob, eve, commons, kind, loss):
    root("admin", "init", kind, "--group", "players")
    begin(alice, bob)
    root("admin", "backup", commons / "copy.db")
    alice("guess", "RGBY")
    table = Path(paths.TABLE)
    before = table.stat()
    if loss == "file":
        table.unlink()
    elif loss == "journal":
        root.shell(INSTALLED / "bin" / "python", "-c", CRASH, table)
    kept = root("admin", "restore", commons / "copy.db", "--yes")["kept"]
    assert (table.stat().st_mode, *table.stat()[4:6]) == (before.st_mode, *before[4:6])
    assert len(alice("guess", "RRRR")["players"]["alice"]["moves"]) == 1
    assert eve.shell("cat", kept or table).status != 0
    assert root("admin", "check")["matches"] == 1
    assert root("admin", "init", kind)["steps"] == []
