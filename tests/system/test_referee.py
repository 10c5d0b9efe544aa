import os
import re
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from smartermind.host import paths
from tests.mail.postbox import ANN, Postbox, prose
from tests.support import ROOT, begin
from tests.system.machine import INSTALLED, PATH, Account, eventually, sh
from tests.terminal import MOUSE, Terminal

LAUNCH = ["sudo", "-n", "-u", paths.ACCOUNT, paths.SUDO_LAUNCHER]


def terminal(account, *args, program="smartermind", **env):
    become = [f"--reuid={account.name}", f"--regid={account.name}", "--init-groups"]
    return Terminal(*become, program, *args, program="/usr/bin/setpriv", PATH=PATH, **env)


def test_set_up_twice_after_a_dry_run(root, alice):
    assert alice.refused("admin", "init", "--referee") == (4, "not_allowed")
    planned = root("admin", "init", "--referee", "--dry-run")["steps"]
    assert not Path(paths.FOLDER).exists()
    assert root("admin", "init", "--referee")["steps"] == planned
    alice("new", "computer")
    assert root("admin", "init", "--referee")["steps"] == []
    assert root("admin", "check")["matches"] == 1
    assert root.refused("admin", "init", "--shared") == (4, "not_allowed")


@pytest.mark.parametrize(
    ("before", "after"),
    [("--referee", "--referee"), ("--shared", "--shared"), ("--shared", "--referee")],
)
def test_set_up_opens_a_groups_table_to_all_only_when_asked(root, alice, eve, before, after):
    root("admin", "init", before, "--group", "players")
    root("admin", "init", after)
    assert (eve.run("list").status != 0, alice("new")["you"]) == (True, "alice")
    root("admin", "init", after, "--everyone")
    assert root("admin", "init", after)["steps"] == []
    assert eve("new")["you"] == "eve"


def test_refereeing_an_open_table_replaces_its_reply_addresses(root, alice, commons):
    root("admin", "init", "--shared", "--group", "players")
    root("mail", "setup", "game@example.org", "--allow", "example.org")
    post = Postbox(root, commons / "out")
    alice("new", ANN)
    [invitation] = post.send()
    root("admin", "backup", commons / "copy.db")
    root("admin", "init", "--referee")
    root("admin", "restore", commons / "copy.db", "--yes")
    [notice] = post.send()
    assert "gone back" in prose(notice)
    answer = post.reply(invitation, "accept")
    assert ("new address" in prose(answer), alice("status")["state"]) == (True, "pending")
    post.reply(answer, "accept")
    assert alice("status")["state"] == "active"


def test_waiting_works_through_the_referee(referee, alice, bob):
    waiting = terminal(alice, "status", "--wait").shows("Waiting")
    bob("new", "alice")
    assert (waiting.shows("accept").exit_status(), b"\a" in waiting.raw) == (0, True)
    alice("decline")
    assert terminal(alice, "status", "--wait").shows("Waiting").type("\x03").exit_status() == 130


def test_the_example_bot_plays_under_its_own_login_only(referee, alice, bob, commons):
    sh("install", "-m", "644", ROOT / "examples" / "bot.py", commons)
    alice("new", "bob", "--code", "-", stdin="GBRY")
    status, _, err = bob.shell("python3", commons / "bot.py", "bert", "--once")
    assert (status, "account's login as NAME" in err, bob("status")["next"]) == (1, True, "accept")
    assert bob.shell("python3", commons / "bot.py", "bob", "--once") == (0, "", "")
    assert alice("status")["players"]["bob"]["moves"][-1]["black"] == 4


def test_a_match_with_the_same_output_and_exit_codes(referee, root, alice, bob, eve):
    assert (
        "bob, who is new here, accepts with: smartermind accept 1\n"
        in alice.run("new", "bob", "--code", "-", stdin="PRBG").out
    )
    bob("accept", "--code", "-", stdin="OYPB\n")
    alice("guess", "OYPB")
    assert bob("giveup")["result"] == {"winner": "alice"}
    for command in (
        ["status"],
        ["review"],
        ["guess", "?"],
        ["status", 9],
        ["giveup"],
        ["nonsense"],
    ):
        direct = root.run(*command, SMARTERMIND_PLAYER="alice")
        assert alice.run(*command) == direct
    assert eve.refused("status", 1) == (4, "not_allowed")
    assert eve.shell(*LAUNCH, "status", 1).status == 1


def test_nobody_reads_the_file_or_plays_as_another(referee, alice, bob):
    begin(alice, bob)
    assert bob.shell("cat", paths.TABLE).status == 1
    assert bob.refused("status", "--db", paths.TABLE) == (5, "storage")
    assert bob.refused("status", SMARTERMIND_DB=paths.TABLE) == (5, "storage")
    for command in ("status --as alice", "admin backup /var/tmp/x", "admin check", "mail send"):
        assert bob.refused(*command.split()) == (4, "not_allowed")
    assert bob.refused("status", "--as", "--help") == (4, "not_allowed")
    posing = {"SUDO_UID": str(alice.entry.pw_uid), "SUDO_USER": "alice", "USER": "alice"}
    assert bob("status", SMARTERMIND_PLAYER="alice", **posing)["you"] == "bob"

    sudo, uid = LAUNCH[:-1], f"SUDO_UID={alice.entry.pw_uid}"
    for command, status in [
        ([*LAUNCH, "status", "--db", paths.TABLE], 4),
        ([*LAUNCH, "--as=alice", "status"], 4),
        ([*LAUNCH, "ssh", "alice"], 2),
        ([*LAUNCH, "--install-completion"], 2),
        ([*sudo, uid, paths.SUDO_LAUNCHER, "status"], 1),
        ([*sudo, "-E", paths.SUDO_LAUNCHER, "status"], 1),
        ([*sudo, paths.SSH_LAUNCHER, "alice"], 1),
        ([*sudo, "cat", paths.TABLE], 1),
        ([paths.SSH_LAUNCHER, "alice"], 5),
        ([paths.SUDO_LAUNCHER, "status"], 5),
    ]:
        assert bob.shell(*command, SSH_ORIGINAL_COMMAND="status", **posing).status == status, (
            command
        )


def test_a_players_own_modules_do_not_run_in_the_referee(referee, bob, commons):
    for name in ("typer", "sitecustomize", "smartermind"):
        (commons / f"{name}.py").write_text("raise SystemExit(99)")
    script = f"cd {commons} && PYTHONPATH={commons} {' '.join(LAUNCH)} list"
    assert bob.shell("sh", "-c", script).status == 0


def test_a_login_that_differs_only_in_case_is_not_its_twin(referee, alice):
    assert Account("Alice", "players").refused("list") == (2, "bad_name")
    assert Account("Dave", "players")("new")["you"] == "dave"


def test_the_referee_takes_a_time_zone_by_name_only(referee, alice, bob):
    begin(alice, bob)
    for zone, shown in [("Asia/Tokyo", "JST"), ("/usr/share/zoneinfo/Asia/Tokyo", None)]:
        answer = alice.run("status", TZ=zone, SMARTERMIND_COMMAND="!mm").out
        assert ("JST" in answer, "!mm" in answer) == (bool(shown), False)


def test_db_runs_with_the_players_own_permissions(referee, alice):
    alice("new", "--db", "own.db")
    assert (alice.home / "own.db").owner() == "alice"
    assert alice("list")["matches"] == []


def test_the_arena_runs_as_the_player_and_never_in_the_referee(referee, alice, commons):
    assert alice.run("arena", "me=touch ran", "--games", 1, "--log", "log").status == 0
    assert (alice.home / "ran").owner() == (alice.home / "log").owner() == "alice"
    assert alice.shell(*LAUNCH, "arena", "hard", "--log", commons / "log").status == 4
    assert not (commons / "log").exists()
    assert alice("new", "arena")["opponent"] == "arena"


def test_a_prompted_or_piped_code_stays_out_of_ps_and_the_logs(referee, alice, bob, commons):
    logging = Path("/etc/sudoers.d/logging")
    logging.write_text(
        f"Defaults logfile={commons}/log, iolog_dir={commons}/io, log_input, !compress_io\n"
    )
    try:
        alice("new", "bob")
        prompt = terminal(alice, "setcode").shows("not shown").type("PRBG")
        assert "PRBG" not in sh("ps", "axeww")
        assert prompt.type("\n").exit_status() == 0
        assert b"PRBG" not in prompt.raw
        bob("accept", "--code", "-", stdin="OYPB")
    finally:
        logging.unlink()
    logs = "".join(file.read_text() for file in commons.rglob("*") if file.is_file())
    assert "setcode" in logs
    assert "PRBG" not in logs
    assert "OYPB" not in logs


def test_colors_and_the_live_board(referee, alice, bob):
    begin(alice, bob)
    board = terminal(alice, "play").shows("15 moves left")
    bob("guess", "PRBG")
    board.shows("bob solved it").type("rgby\r").shows("14 moves left")
    assert b"48;5;160" in board.raw
    assert board.type("\x04").exit_status() == 0
    for env, colored in [({}, True), ({"NO_COLOR": "1"}, False)]:
        status = terminal(alice, "status", **env)
        assert (status.exit_status(), b"\x1b[" in status.raw) == (0, colored)


@pytest.mark.parametrize("command", ["daily", "solo"])
def test_a_puzzle_on_the_live_board(referee, alice, command):
    board = terminal(alice, command).shows("15 moves left")
    board.type("rgby\r").until(lambda: "14 moves left" in board.text or "Copy" in board.text)
    board.type("fyes\r").shows("Copy")  # It gives up, unless that guess was the code.
    assert board.type("q").exit_status() == 0
    assert board.printed_after.startswith("SmarterMind")


def test_a_click_on_a_note_full_of_markup_writes_no_file(referee, alice, bob, commons):
    begin(alice, bob)
    note = f"[@click=app.screenshot('x','{commons}')]HERE[/]"
    board = terminal(alice, "play", size=(24, 200)).shows("15 moves left")
    board.type(f"j{note}").shows(note).click("HERE").type("\r").shows("x Mark")
    board.click("@click").type("\x10rgby\r").shows("Move 1:")  # Ctrl-P would be a menu.
    assert board.type("q").exit_status() == 0
    assert not list(commons.iterdir())


@pytest.mark.parametrize("pty", ["use_pty", "!use_pty"])
@pytest.mark.parametrize("ending", ["signal", "closed"])
def test_the_board_ends_on_a_stalled_link(referee, alice, bob, pty, ending):
    begin(alice, bob)
    setting = Path("/etc/sudoers.d/zz-pty")
    setting.write_text(f"Defaults {pty}\n")
    try:
        board = terminal(alice, "play").shows("15 moves left")
    finally:
        setting.unlink()
    board.stall()
    if ending == "signal":
        os.kill(board.child.pid, signal.SIGTERM)
    else:
        board.child.ptyproc.fileobj.close()
    eventually(lambda: "smartermind.referee" not in sh("ps", "axww", "-o", "args"))


def board_in_a_shell(account):
    shell = terminal(account, "--norc", "-i", program="bash", PS1="shell$ ").shows("shell$")
    return shell.type("smartermind play\r").shows("15 moves left")


def back_on_the_board(shell):
    shell.screen.reset()
    return shell.type("fg\r").shows("x Mark").until(lambda: MOUSE in shell.modes)


@pytest.mark.parametrize("pty", ["use_pty", "!use_pty"])
def test_ctrl_z_under_sudo(referee, alice, bob, pty):
    begin(alice, bob)
    setting = Path("/etc/sudoers.d/zz-pty")
    setting.write_text(f"Defaults {pty}\n")
    try:
        shell = board_in_a_shell(alice).type("\x1a").shows("Stopped")
    finally:
        setting.unlink()
    assert MOUSE not in shell.modes
    back_on_the_board(shell).type("rgby\r").shows("14 moves left").type("q").shows("Come back")
    shell.child.close(force=True)


def test_a_board_is_never_stopped_while_it_holds_the_lock(referee, alice, bob):
    begin(alice, bob)
    shell = board_in_a_shell(alice)
    board = int(sh("pgrep", "-n", "-u", paths.ACCOUNT))

    def holds_the_lock():
        return re.search(rf"WRITE {board} ", Path("/proc/locks").read_text())

    with closing(sqlite3.connect(paths.TABLE)) as reader:
        # While someone reads, the move takes the lock again and again, and cannot commit.
        reader.executescript("BEGIN; SELECT * FROM matches")
        shell.type("rgby\r").shows("Waiting for another")
        for stop in (signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU):
            eventually(holds_the_lock)
            os.kill(board, stop)
            shell.shows("Stopped")
            assert not holds_the_lock()
            assert MOUSE not in shell.modes
            back_on_the_board(shell)
    shell.shows("14 moves left").type("q").shows("Come back").child.close(force=True)


def test_an_open_table_becomes_refereed_and_shuts_out_whoever_had_it_open(root, alice, bob):
    root("admin", "init", "--shared", "--everyone")
    begin(alice, bob)
    with open(paths.TABLE, "rb") as kept_open:
        root("admin", "init", "--referee")
        # The first match has no cyan, so its random spare codes cannot be this one.
        alice("new", "bob", "--colors", 7, "--code", "-", stdin="YOGC")
        assert b"YOGC" not in kept_open.read()
    assert len(bob("list")["matches"]) == root("admin", "check")["matches"] == 2


@pytest.mark.parametrize(
    ("spoil", "mend", "target", "reason"),
    [
        ("o+w", "o-w", "lib/python3*/site-packages/typer/core.py", "could change"),
        ("g+w", "g-w", "lib", "could change"),
        ("o+w", "o-w", "pyvenv.cfg", "could change"),
        ("o-x", "o+x", "..", "cannot run"),
    ],
)
def test_set_up_refuses_an_unsafe_installation(root, spoil, mend, target, reason):
    [path] = INSTALLED.glob(target)
    sh("chmod", spoil, path)
    status, _, err = root.run("admin", "init", "--referee")
    sh("chmod", mend, path)
    assert (status, reason in err, "python3 -m venv" in err) == (4, True, True)
    assert not Path(paths.FOLDER).exists()


def test_an_open_table_with_a_planted_trigger_gets_no_referee(root):
    root("admin", "init", "--shared", "--everyone")
    with closing(sqlite3.connect(paths.TABLE)) as table:
        table.execute("CREATE TRIGGER t AFTER INSERT ON events BEGIN SELECT new.code; END")
    assert root.refused("admin", "init", "--referee") == (5, "storage")
    assert not Path(paths.SUDOERS).exists()


def test_set_up_says_when_sudo_is_missing(root):
    os.rename("/usr/bin/sudo", "/usr/bin/away")
    status, _, err = root.run("admin", "init", "--referee")
    os.rename("/usr/bin/away", "/usr/bin/sudo")
    assert (status, "needs sudo" in err) == (4, True)


@pytest.mark.parametrize(
    "spoil",
    [
        f"chmod 755 {paths.FOLDER}",
        f"chown alice {paths.TABLE}",
        f"rm {paths.SUDOERS}",
        f"rm {paths.SUDO_LAUNCHER}",
        f"echo id >>{paths.SSH_LAUNCHER}",
    ],
)
def test_check_finds_a_fault_and_its_advice_mends_it(referee, root, alice, spoil):
    alice("new")
    subprocess.run(spoil, shell=True, check=True)
    status, _, err = root.run("admin", "check")
    assert (status, "admin init --referee" in err) == (5, True)
    root("admin", "init", "--referee")
    assert Path(paths.SUDO_LAUNCHER).group() == "players"
    assert root("admin", "check")["matches"] == len(alice("list")["matches"]) == 1


def test_restoring_a_backup(referee, root, alice, commons):
    alice("new")
    root("admin", "backup", commons / "backup.db")
    alice("new")
    sh(
        "install",
        "-m",
        "600",
        "-o",
        paths.ACCOUNT,
        "-g",
        "root",
        commons / "backup.db",
        paths.TABLE,
    )
    assert root("admin", "check")["matches"] == 1
    assert alice("new")["id"] == 2


def test_no_seed_gives_a_refereed_tables_code_away(referee, alice):
    if alice("daily", "RRRR")["board"] == "playing":
        alice("daily", "--giveup")
    assert alice("daily")["seed"] is None
    assert "the table's code" in alice("share", "--daily")["text"]
