"""An ordinary mailbox: real Dovecot and Postfix, and nothing but `mail fetch`."""

import imaplib
import os
import shutil
import socket
import ssl
import subprocess
import time

import pytest
import trustme

from tests.mail.postbox import reply_to, write
from tests.system.machine import INSTALLED, Account, eventually, sh
from tests.system.post import Correspondent

GAME, VIA = "game@example.org", "smtp://localhost:25"
URL = "imaps://game@localhost"
SET_UP = ["mail", "setup", GAME, "--allow", "example.org"]
DOVECOT_CONF = """
listen = 127.0.0.1
protocols = imap
log_path = {folder}/log
mail_location = maildir:~/Maildir
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
passdb {{
  driver = static
  args = password=sesame
}}
userdb {{
  driver = passwd
}}
"""
DIE_AFTER_A_MOVE = """
import os, sys
from smartermind.__main__ import launch
from smartermind.store.mail import office

office.set_bookmark = lambda *args: os.kill(os.getpid(), 9)
launch(sys.argv[1:])
"""
HOURS_AGO = """
import sys, time
from smartermind.__main__ import launch

now = time.time
time.time = lambda: now() - 3600 * int(sys.argv[1])
launch(sys.argv[2:])
"""


def listening():
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", 993)) == 0


class Mailbox:
    """The game's own, as a person with a mail client sees it."""

    def __init__(self, folder):
        self.maildir = Account("game").home / "Maildir"
        self.env = {
            "SSL_CERT_FILE": str(folder / "ca.pem"),
            "SMARTERMIND_SMTP_PASSWORD_FILE": str(folder / "password"),
        }

    def files(self):
        return [*self.maildir.glob("new/*"), *self.maildir.glob("cur/*")]

    def take(self, sender, raw):
        before = len(self.files())
        sender.post(raw)
        eventually(lambda: len(self.files()) > before)

    def read_all(self):
        tls = ssl.create_default_context(cafile=self.env["SSL_CERT_FILE"])
        with imaplib.IMAP4_SSL("localhost", ssl_context=tls) as imap:
            imap.login("game", "sesame")
            imap.select()
            imap.store("1:*", "+FLAGS", r"\Seen")


@pytest.fixture
def mailbox(postfix, commons):
    sh("sh", "-ec", "postconf -e recipient_delimiter=+; postfix reload")
    authority, mailbox = trustme.CA(), Mailbox(commons)
    authority.cert_pem.write_to_path(commons / "ca.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        commons / "server.pem"
    )
    (commons / "password").write_text("sesame\n\n")
    (commons / "dovecot.conf").write_text(DOVECOT_CONF.format(folder=commons))
    shutil.rmtree(mailbox.maildir, ignore_errors=True)
    with subprocess.Popen(["dovecot", "-F", "-c", commons / "dovecot.conf"]) as server:
        eventually(listening)
        yield mailbox
        server.terminate()
    eventually(lambda: not listening())


def test_a_whole_match_from_one_cron_line(referee, mailbox, root, alice):
    lines = root(*SET_UP, "--mailbox", URL, "--via", VIA, **mailbox.env)
    ann, service = Correspondent("ann"), Account("smartermind")

    def cron():
        command = lines["cron"][0].split(maxsplit=5)[5]
        assert service.shell("sh", "-c", command) == (0, "", "")
        return ann.read()

    alice("new", ann.address, "--code", "-", stdin="OYPB")
    assert "alice invites you" in cron()
    for words, answer in [("I accept", "waits for your code"), ("My code is PRBG", "Move 1")]:
        mailbox.take(ann, reply_to(ann.last, words))
        mailbox.read_all()
        assert answer in cron()

    mailbox.take(ann, reply_to(ann.last, "RGBY"))
    fetch = [INSTALLED / "bin" / "python", "-c", DIE_AFTER_A_MOVE, "mail", "fetch", URL]
    assert service.shell(*fetch, **mailbox.env).status == -9
    assert "Move 2" in cron()

    mailbox.take(ann, reply_to(ann.last, "orange, yellow, pink and blue"))
    assert "solved it in 2 moves" in cron()
    alice("giveup")
    assert "You win" in cron()
    assert len(mailbox.files()) == 4
    assert root("admin", "check")["matches"] == 1


def test_which_messages_are_new(mailbox, root):
    root("admin", "init", "--shared", "--everyone")
    root(*SET_UP)
    ann = Correspondent("ann")

    def fetch(url=URL):
        report = root("mail", "fetch", url, "--via", "maildir:/var/tmp/sent", **mailbox.env)
        return [report[outcome] for outcome in ("handled", "duplicate", "ignored")]

    mailbox.take(ann, write(ann.address, GAME, "read before the first fetch"))
    mailbox.read_all()
    mailbox.take(ann, write(ann.address, GAME, "unread"))
    mailbox.take(ann, write(ann.address, GAME, "away", Auto_Submitted="auto-replied"))
    assert [fetch(), fetch("imap://game@localhost/INBOX")] == [[1, 0, 1], [0, 0, 0]]
    assert sum(file.name.endswith("S") for file in mailbox.files()) == 1

    time.sleep(1.1)  # the server dates its messages in whole seconds
    mailbox.take(ann, write(ann.address, GAME, "read, and then the server forgets its UIDs"))
    mailbox.read_all()
    for file in mailbox.maildir.glob("dovecot*"):
        file.unlink()
    assert [fetch(), fetch()] == [[1, 0, 0], [0, 0, 0]]


def test_a_solving_guess_that_arrived_at_hour_1_is_fetched_at_hour_73(mailbox, root):
    root("admin", "init", "--shared", "--everyone")
    root(*SET_UP)
    ann = Correspondent("ann")

    def at_hour_0(*words):
        python = INSTALLED / "bin" / "python"
        assert root.shell(python, "-c", HOURS_AGO, "73", *words, **mailbox.env).status == 0

    at_hour_0("new", ann.address, "--code", "OYPB")
    at_hour_0("mail", "send", "--via", VIA)
    ann.read()
    mailbox.take(ann, reply_to(ann.last, "accept --code PRBG"))
    at_hour_0("mail", "fetch", URL, "--via", VIA)
    ann.read()

    earlier = {file.name.partition(":")[0] for file in mailbox.files()}
    mailbox.take(ann, reply_to(ann.last, "guess OYPB"))
    [file] = [file for file in mailbox.files() if file.name.partition(":")[0] not in earlier]
    os.utime(file, (time.time() - 72 * 3600,) * 2)  # Dovecot dates a message by its file
    root("mail", "fetch", URL, "--via", "maildir:/var/tmp/sent", **mailbox.env)
    match = root("status", 1)
    assert match["players"][ann.address]["board"] == "solved"
    assert match["result"] == {"winner": ann.address}


def test_the_check_that_set_up_suggests(mailbox, root):
    root("admin", "init", "--shared", "--everyone")
    [line] = root(*SET_UP, "--mailbox", URL, "--via", VIA, **mailbox.env)["check"]
    ann = Correspondent("ann")
    mailbox.take(ann, write(ann.address, GAME, "unread"))
    status, out, err = root.shell("sh", "-c", line)
    assert (status, err, "answer 1 unread mail." in " ".join(out.split())) == (0, "", True)
    report = root("mail", "fetch", URL, "--via", "maildir:/var/tmp/sent", **mailbox.env)
    assert (report["handled"], report["ignored"]) == (1, 1)

    sh("sh", "-ec", "postconf -e home_mailbox=Maildir/.Junk/; postfix reload")
    status, _, err = root.run("mail", "check", URL, "--via", VIA, "--wait", 5, **mailbox.env)
    assert status == 75
    assert 'landed in the folder "Junk"' in err, err


def test_a_server_that_cannot_be_used(mailbox, root):
    root("admin", "init", "--shared", "--everyone")
    root(*SET_UP)
    for url, env, cause in [
        (URL, {"SSL_CERT_FILE": "/dev/null"}, "certificate"),
        (f"{URL}/Nowhere", {}, "Nowhere"),
        (URL, {"SMARTERMIND_IMAP_PASSWORD": "open barley"}, "app password"),
    ]:
        status, _, err = root.run("mail", "fetch", url, **mailbox.env | env)
        assert (status, cause in err, "barley" in err) == (75, True, False)
