import json
import re
import shlex
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from smartermind.host import paths
from tests.system import manual
from tests.system.machine import eventually, sh
from tests.terminal import Terminal

PORT = 2222
NAME = "zo\xeb.o'brien"


def listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


@pytest.fixture
def key(tmp_path):
    sh("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key")
    return tmp_path / "key.pub"


@pytest.fixture
def client(referee, root, key):
    """The options of an ssh client that reaches the system's sshd with a registered key."""
    assert root("admin", "add-key", NAME, key) == {"name": NAME, "keys": 1}
    Path("/run/sshd").mkdir(exist_ok=True)
    sh("ssh-keygen", "-A")
    with subprocess.Popen(
        ["/usr/sbin/sshd", "-D", "-o", f"ListenAddress=127.0.0.1:{PORT}"]
    ) as sshd:
        eventually(listening)
        options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "BatchMode=yes"]
        words = ["-F", "none", "-q", "-p", str(PORT), "-i", str(key.with_suffix(""))]
        yield [*words, *(f"-o{option}" for option in options), f"{paths.ACCOUNT}@127.0.0.1"]
        sshd.terminate()


def is_refereeing():
    return subprocess.run(["pgrep", "-u", paths.ACCOUNT, "-f", "referee ssh"]).returncode == 0


def ssh(client, *words, stdin=""):
    return subprocess.run(["ssh", *client, *words], input=stdin, capture_output=True, text=True)


def test_a_remote_player_plays_a_local_one(client, alice):
    alice("new", NAME, "--code", "-", stdin="PRBG")
    assert json.loads(ssh(client, "accept --code - --json", stdin="OYPB\n").stdout)["you"] == NAME
    assert ssh(client, "guess 1 'red green blue yelow'").returncode == 2
    assert ssh(client, "smartermind guess 1 RGBY").returncode == 0
    board = Terminal("-t", *client, "play", program="/usr/bin/ssh").shows("14 moves left")
    # There is no shell to go back to, so Ctrl-Z must come straight back to the board.
    board.type("\x1a").until(lambda: board.raw.count(b"\x1b[?2004h") == 2)
    board.type("prbg\r").shows("You solved it")
    assert board.type("q").exit_status() == 0
    assert alice("giveup")["result"] == {"winner": NAME}


def test_a_terminal_and_no_command_opens_the_lobby(client, root):
    dumb = Terminal(*client, program="/usr/bin/ssh", TERM="dumb").shows("smartermind help")
    assert dumb.exit_status() == 0
    lobby = Terminal(*client, program="/usr/bin/ssh").shows("Race the computer")
    assert lobby.type("q").exit_status() == 0
    assert root("admin", "check")["matches"] == 0


def test_the_manual_moves_a_table_with_its_keys(client, root, alice, commons):
    alice("new", NAME, "--code", "-", stdin="PRBG")
    pack, unpack = manual.blocks("hosting.md", "Move a table")
    manual.run(pack, commons)
    manual.run(manual.blocks("hosting.md", "Remove it")[0], commons)
    assert ssh(client, "list").returncode == 255
    manual.run(unpack, commons)
    assert ssh(client, "accept --code OYPB").returncode == 0
    assert alice("guess", "OYPB")["players"]["alice"]["moves"][0]["black"] == 4


def test_a_key_from_putty_is_named_and_the_advice_converts_it(referee, root, key):
    saved = key.with_name("from putty")
    saved.write_text(sh("ssh-keygen", "-e", "-f", key), newline="\r\n")
    status, _, err = root.run("admin", "add-key", "carol", saved)
    assert (status, "PuTTY" in err) == (2, True)
    key.write_text(sh("sh", "-c", re.search('"(ssh-keygen -i .*)"', err)[1]))
    assert root("admin", "add-key", "carol", key)["keys"] == 1
    saved.write_text("PuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\n")
    assert "private key" in root.run("admin", "add-key", "carol", saved).err


def test_the_board_ends_when_the_client_has_gone(client):
    board = Terminal("-t", *client, "solo", program="/usr/bin/ssh").shows("15 moves left")
    assert is_refereeing()
    board.child.kill(signal.SIGKILL)
    eventually(lambda: not is_refereeing())


def test_a_key_gives_the_game_and_nothing_else(client):
    for command, status in [
        (f"cat {paths.TABLE}", 2),
        ("list; id", 2),
        ("status $(id)", 2),
        ("list 'unpaired", 2),
        ("smartermind --install-completion", 2),
        ("list --as alice", 4),
        (f"list --db {paths.TABLE}", 4),
        ("admin check", 4),
    ]:
        done = ssh(client, command)
        assert (done.returncode, done.stdout) == (status, ""), command
    assert "smartermind help" in ssh(client, stdin="id\n").stdout
    assert ssh(["-W", f"127.0.0.1:{PORT}", *client]).returncode == 255


def test_removing_a_key(client, root, key):
    assert root("admin", "add-key", NAME, key)["keys"] == 1
    assert root.refused("admin", "add-key", "other", key) == (4, "not_allowed")
    assert root("admin", "check")
    assert root("admin", "remove-key", NAME)["removed"] == 1
    assert ssh(client, "list").returncode == 255


def test_a_forgotten_player_loses_their_key(client, root):
    assert ssh(client, "new").returncode == 0
    assert root("admin", "forget", NAME, "--yes") == {"name": "former-1"}
    assert ssh(client, "list").returncode == 255


def test_only_one_bare_public_key_is_taken(referee, root, key):
    public = key.read_text()
    for text in [
        f'command="sh" {public}',
        public * 2,
        "ssh-ed25519 AAAA",
        key.with_suffix("").read_text(),
    ]:
        key.write_text(text)
        assert root.refused("admin", "add-key", "carol", key) == (2, "usage")
    key.write_text(public.replace("\n", "\r\n"), "utf-8-sig")
    assert root("admin", "add-key", "carol", key)["keys"] == 1

    with open(paths.KEYS, "a") as keys:
        keys.write(public)
    assert "may open a shell" in root.run("admin", "check").err


def test_keys_that_sshd_would_refuse(referee, root, key, tmp_path):
    Path("/run/sshd").mkdir(exist_ok=True)
    sh("ssh-keygen", "-A")
    sh("ssh-keygen", "-q", "-s", key.with_suffix(""), "-I", "carol", key)
    for name, options in [("dsa", ["dsa"]), ("short", ["rsa", "-b", "1024"]), ("ec", ["ecdsa"])]:
        sh("ssh-keygen", "-q", "-N", "", "-f", tmp_path / name, "-t", *options)
    strict = Path("/etc/ssh/sshd_config.d/strict.conf")
    strict.write_text("RequiredRSASize 2048\nPubkeyAcceptedAlgorithms -ecdsa*\n")
    try:
        for name, cause in [
            ("key-cert", "certificate"),
            ("dsa", "DSA"),
            ("short", "2048 bits"),
            ("ec", "refuses ecdsa"),
        ]:
            status, _, err = root.run("admin", "add-key", "carol", tmp_path / f"{name}.pub")
            assert (status, cause in err) == (2, True)
    finally:
        strict.unlink()


@pytest.mark.parametrize("command", ["events --wait 1000", "status --wait"])
def test_waiting_ends_when_the_client_has_gone(client, command):
    with subprocess.Popen(["ssh", "-n", *client, command]) as waiting:
        eventually(is_refereeing)
        waiting.kill()
    eventually(lambda: not is_refereeing())


def test_a_whole_league_through_the_referee(client, root, alice, bob):
    def over_ssh(*words, stdin=""):
        return json.loads(ssh(client, shlex.join([*map(str, words), "--json"]), stdin=stdin).stdout)

    seats = {"alice": alice, "bob": bob, NAME: over_ssh}
    alice("league", "new", "spring")
    for seat in seats.values():
        seat("league", "join", "spring")
    assert bob.refused("league", "start", "spring") == (4, "not_yours")
    alice("league", "start", "spring")
    for match in (1, 2, 3):
        loser, winner = (seats[name] for name in sorted(root("status", match)["players"]))
        for seat in (loser, winner):
            seat("setcode", match, stdin="RGBY")
        winner("guess", match, "RGBY")
        loser("giveup", match)
    assert over_ssh("league", "show", "spring")["winners"] == [NAME]
    assert bob.refused("admin", "void", 1) == (4, "not_allowed")
    assert "ssh key still plays" in root.run("admin", "rename", NAME, "zoe").out
    assert bob("league", "show", "spring")["winners"] == ["zoe"]
    assert root("admin", "check")["matches"] == 3


def test_a_code_over_ssh_is_in_no_argument_list(client, alice):
    alice("new", NAME)
    alice("new", NAME)
    assert alice.refused("setcode", 1, "PRBG") == (2, "usage")
    with closing(sqlite3.connect(paths.TABLE)) as holder:
        holder.execute("BEGIN IMMEDIATE")  # so that the command lasts until we have looked
        command = ["ssh", *client, "accept 1 --code OYPB"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as remote:
            eventually(is_refereeing)
            assert "OYPB" not in sh("ps", "-ww", "-u", paths.ACCOUNT, "-o", "args")
            holder.rollback()
    assert (remote.returncode, alice("status", 1)["players"][NAME]["has_code"]) == (0, True)
    piped = ssh(client, "accept 2 --code -", stdin="OYPB\n")
    assert (piped.returncode, "Waiting for your secret code" in piped.stderr) == (0, True)
