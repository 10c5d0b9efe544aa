"""What needs no root. tests/system has the rest."""

import grp
import os
import shlex
import sqlite3
import stat
from contextlib import closing

import pytest

from smartermind.cli import session
from smartermind.host import handover, keys, paths, plan
from tests.support import Seat, call

GROUP = grp.getgrgid(os.getgid()).gr_name


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def db(tmp_path):
    (tmp_path / "table").mkdir()
    return tmp_path / "table" / "game.db"


@pytest.mark.parametrize(
    ("options", "modes"), [(["--everyone"], (0o2777, 0o666)), (["--group", GROUP], (0o2770, 0o660))]
)
def test_sharing_keeps_the_matches_and_can_be_done_twice(alice, db, match, options, modes):
    planned = alice("admin", "init", "--shared", "--dry-run", *options)["steps"]
    assert mode(db) == 0o600
    assert alice("admin", "init", "--shared", *options)["steps"] == planned
    assert (mode(db.parent), mode(db)) == modes
    assert alice("admin", "init", "--shared", *options)["steps"] == []
    assert alice("status")["id"] == match


def test_sharing_makes_the_folder_but_a_dry_run_makes_nothing(tmp_path):
    seat = Seat(tmp_path / "new" / "game.db", "alice")
    assert seat("admin", "init", "--shared", "--everyone", "--dry-run")["steps"]
    assert not seat.db.parent.exists()
    seat("admin", "init", "--shared", "--everyone")
    assert seat("list")["matches"] == []


def test_sharing_leaves_a_folder_with_other_files_alone(alice, db):
    db.with_name("diary").touch()
    before = mode(db.parent)
    assert alice.refused("admin", "init", "--shared", "--everyone") == (4, "not_allowed")
    assert (mode(db.parent), db.exists()) == (before, False)


def test_sharing_opens_up_no_file_that_is_not_ours(alice, db, tmp_path):
    db.write_text("private")
    before = mode(db), mode(db.parent)
    assert alice.refused("admin", "init", "--shared", "--everyone") == (5, "storage")
    assert (mode(db), mode(db.parent)) == before
    db.unlink()
    db.symlink_to(tmp_path / "elsewhere")
    assert alice.refused("admin", "init", "--shared", "--everyone") == (5, "storage")


def test_an_unknown_group(alice):
    assert alice.refused("admin", "init", "--shared", "--group", "no such") == (2, "usage")


def test_without_unix_the_referee_says_what_is_missing(monkeypatch):

    monkeypatch.setattr(session, "UNIX", False)
    status, _, err = call("admin", "init", "--referee")
    assert (status, "needs sudo" in err) == (4, True)


def test_a_backup_is_private_and_never_overwrites(alice, match, tmp_path):
    copy = tmp_path / "copy.db"
    alice("admin", "backup", copy)
    assert mode(copy) == 0o600
    alice("guess", "RGBY")
    assert alice.refused("admin", "backup", copy) == (5, "storage")
    assert Seat(copy, "alice").moves() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        "UPDATE events SET black = 3 WHERE kind = 'guessed'",
        "UPDATE matches SET due_at = NULL",
        "DELETE FROM matches",
        "DROP TABLE mail_outbox",
        "CREATE TRIGGER leak AFTER INSERT ON events BEGIN UPDATE events SET player = code; END",
    ],
)
def test_check_finds_what_sqlite_would_not(alice, db, match, change):
    alice("guess", "RGBY")
    assert alice("admin", "check")["matches"] == 1
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(change)
    assert alice.refused("admin", "check") == (5, "storage")


@pytest.mark.parametrize(
    ("folder", "file", "advice"),
    [
        (0o755, 0o644, "chmod 600"),
        (0o2770, 0o640, "admin init --shared"),
        (0o770, 0o660, "admin init --shared"),
        (0o3770, 0o660, "admin init --shared"),
    ],
)
def test_check_says_how_to_mend_permissions(alice, db, match, folder, file, advice):
    db.parent.chmod(folder)
    db.chmod(file)
    status, _, err = alice.run("admin", "check")
    assert (status, advice in err) == (5, True)


def test_a_first_open_table_must_be_told_who_may_play(alice, db, match):
    assert alice.refused("admin", "init", "--shared") == (2, "usage")
    assert alice.refused("admin", "init", "--shared", "--everyone", "--group", GROUP)[0] == 2
    err = alice.run("admin", "init", "--shared").err
    assert ("--shared --group NAME\n" in err, "--shared --everyone\n" in err) == (True, True)
    assert mode(db) == 0o600


@pytest.mark.parametrize(("who", "file"), [(["--everyone"], 0o666), (["--group", GROUP], 0o660)])
def test_a_later_set_up_keeps_who_may_play(alice, db, who, file):
    alice("admin", "init", "--shared", *who)
    assert alice("admin", "init", "--shared")["steps"] == []
    db.chmod(file & 0o444)
    alice("admin", "init", "--shared")
    assert mode(db) == file


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mount", "is_safe"),
    [
        ("ann@host:/games {} fuse.sshfs rw", False),
        ("drive: {} fuse.rclone rw", False),
        ("https://dav.example.org/ {} fuse rw", False),
        ("host:/games {} nfs rw,vers=3,nolock", False),
        ("//host/games {} cifs rw,nobrl", False),
        ("host:/games {} nfs4 rw,local_lock=none", True),
        ("//host/games {} cifs rw", True),
        ("ann@host: {0} fuse.sshfs rw 0 0\n/dev/sdb {0} ext4 rw", True),
        ("ann@host: {}2 fuse.sshfs rw", True),
    ],
)
def test_no_table_is_made_where_locks_do_not_reach(tmp_path, monkeypatch, mount, is_safe):
    folder = tmp_path / "our games"
    folder.mkdir()
    old, new = Seat(folder / "old.db", "ann"), Seat(folder / "sub" / "new.db", "ann")
    old("new")
    listed = tmp_path / "mounts"
    place = str(folder).replace(" ", r"\040")
    listed.write_text(f"/dev/sda / ext4 rw 0 0\n{mount.format(place)} 0 0\n")
    monkeypatch.setattr("smartermind.store.mounts.MOUNTS", listed)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    status = 0 if is_safe else 5
    assert Seat(folder / "other.db", "ann").run("new").status == status
    assert new.run("admin", "init", "--shared", "--everyone").status == status
    assert (new.db.exists(), (folder / "other.db").exists()) == (is_safe, is_safe)
    assert ("locks do not reach" in old.run("admin", "check").err) != is_safe
    assert old("new")["id"] == 2
    assert call("new").status == call("admin", "check").status == 0


def test_the_first_list_at_a_machines_table_says_where_your_own_games_are(monkeypatch, capsys):
    call("new")
    monkeypatch.setattr(paths, "FOLDER", "/")
    for args in (["list", "--json"], ["list", "--waiting"], ["list"], ["list"]):
        handover.mention_personal_file(args)
    [line] = capsys.readouterr().err.splitlines()
    assert "anyone" in call(*shlex.split(line.partition(": smartermind ")[2])).out


def test_sshd_may_print_its_settings_in_mixed_case(monkeypatch):
    monkeypatch.setattr(plan, "run_tool", lambda *_: "RequiredRSASize 3072\n")
    with pytest.raises(OSError, match="under 3072 bits"):
        keys._check_usable("ssh-rsa", 2048)
