"""The manual's own lines, read from the manual. test_ssh.py moves a table."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from smartermind.host import paths
from tests.support import ROOT
from tests.system import manual
from tests.system.machine import INSTALLED, sh


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.is_up:
            self.server.posts.append(message["text"])
        self.send_response(200 if self.server.is_up else 503)
        self.end_headers()


@pytest.fixture
def chat():
    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.posts, server.is_up = [], False
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def as_cron(account, line):
    """Debian's cron has this PATH, and ends a command at a percent sign."""
    command = line.split(maxsplit=5)[5].partition("%")[0]
    return account.shell("/bin/sh", "-c", command, PATH="/usr/bin:/bin")


def test_news_waits_while_the_chat_is_down(referee, alice, bob, chat):
    sh("install", ROOT / "examples" / "post_news.py", alice.home)
    [line] = manual.blocks("scripting.md", "News in a chat")
    line = line.replace("https://chat.example.org", f"http://127.0.0.1:{chat.server_port}")
    for _ in range(40):
        alice("new")
    assert as_cron(alice, line).status == 1
    alice("new")
    chat.is_up = True
    for _ in range(2):
        assert as_cron(alice, line) == (0, "", "")
    assert len(chat.posts) == 2
    assert "".join(chat.posts) == bob.run("news", "--everyone", "--markdown").out


def test_the_cron_line_for_your_own_news(referee, alice, bob):
    line = manual.blocks("scripting.md", "Cron")[0]
    assert as_cron(alice, line) == (0, "", "")
    bob("new", "alice")
    assert "bob challenges you" in as_cron(alice, line).out


@pytest.fixture
def offline_pip():
    settings = INSTALLED / "pip.conf"
    settings.write_text("[install]\nno-index = true\nfind-links = /var/tmp/wheels\n")
    yield
    settings.unlink()
    sh("chmod", "-R", "a+rX", INSTALLED)


def test_the_upgrade_line_under_a_strict_umask(referee, offline_pip, root, alice):
    alice("new")
    [lines] = manual.blocks("hosting.md", "Upgrade")
    assert "Successfully installed smartermind" in manual.run(lines, ROOT)
    assert root("admin", "check")["matches"] == len(alice("list")["matches"]) == 1
    assert "Mastermind" in alice.shell("man", "6", "smartermind").out


def test_the_remedy_for_an_upgrade_that_kept_the_strict_umask(referee, offline_pip, root, alice):
    manual.run(f"sudo {INSTALLED}/bin/pip install -q .", ROOT)
    [library] = INSTALLED.glob("lib/python3*/site-packages/typer")
    sh("chmod", "-R", "o=", library)  # as if the new version had needed a newer one
    assert alice.shell("sh", "-c", "smartermind list").status != 0
    status, _, err = root.run("admin", "check")
    assert status == 5
    manual.run(re.search('run "(.*)"', err)[1], ROOT)
    assert alice("new")["id"] == root("admin", "check")["matches"] == 1


@pytest.mark.parametrize(("mode", "choice"), [("600", 0), ("664", 1)])
def test_a_backup_with_no_set_up_is_told_which_to_run(root, alice, commons, mode, choice):
    alice("new", "--db", commons / "old.db")
    sh("install", "-D", "-m", mode, commons / "old.db", paths.TABLE)
    status, _, err = root.run("admin", "check")
    assert status == 5
    manual.run(re.findall('"(sudo smartermind admin init .*?)"', err)[choice], commons)
    assert root("admin", "check")["matches"] == len(alice("list")["matches"]) == 1
    assert Path(paths.SUDOERS).exists() == (choice == 0)


def test_root_acts_for_an_absent_organizer(referee, alice, bob, commons):
    alice("league", "new", "spring")
    for player in (alice, bob):
        player("league", "join", "spring")
    [line] = manual.blocks("hosting.md", "Act for an absent organizer")
    manual.run(line.replace("ann", "alice"), commons)
    assert bob("league", "show", "spring")["round"] == 1
