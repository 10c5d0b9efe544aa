"""Whole matches through a real Postfix, wired up by the very lines that `mail setup` prints."""

from pathlib import Path

import pytest

from tests.mail.postbox import write
from tests.system.machine import sh
from tests.system.post import Correspondent


@pytest.mark.parametrize(
    ("table", "way"),
    [
        ("--referee", "postfix"),
        ("--shared", "postfix"),
        ("--referee", "forward"),
        ("--referee", "virtual"),
    ],
)
def test_a_match_by_mail_and_one_against_a_shell(postfix, root, alice, table, way):
    root("admin", "init", table, "--group", "players")
    game = {"forward": "smartermind@example.org", "virtual": "our-game@example.net"}.get(
        way, "game@example.org"
    )
    lines = root("mail", "setup", game, "--allow", "example.org")
    if way != "forward":
        sh("postconf", "-e", "virtual_alias_domains=example.net", "recipient_delimiter=-")
        sh("sh", "-ec", "\n".join(lines["postfix"]))
        assert sh("postconf", "-h", "recipient_delimiter") == "-\n"
    else:
        Path("~smartermind/.forward").expanduser().write_text(lines["forward"][0] + "\n")
        sh("sh", "-ec", "postconf -e recipient_delimiter=+; postfix reload")

    ann, ben = Correspondent("ann"), Correspondent("ben")
    assert "Welcome" in ann.send(write(ann.address, game, "help"))
    ann.reply(f"new {ben.address} --code PRBG")
    assert "invites you" in ben.read()
    ben.reply("accept --code OYPB")
    assert "Guessing has started" in ann.read()
    ann.reply("guess orange yellow pink blue")
    assert "Solve on move 1" in ben.read()
    assert f"{ann.address} wins" in ben.reply("guess RGBY")
    assert "You win" in ann.read()

    alice("new", ann.address, "--code", "-", stdin="RGBY")
    assert root.shell("sh", "-c", lines["cron"][0].split(maxsplit=5)[5]) == (0, "", "")
    assert "alice invites you" in ann.read()
    ann.reply("accept --code YBGR")
    assert alice("guess", "YBGR")["players"]["alice"]["board"] == "solved"
    assert root("admin", "check")["matches"] == 2


def test_only_an_unknown_recipient_is_a_bounce(postfix, root):
    root("admin", "init", "--shared", "--everyone")
    root("mail", "setup", "game@example.org", "--allow", "*")
    ann = Correspondent("ann")
    for address in ("nobody-here@example.org", "far@example.net", ann.address):
        root("new", address)
    refuse = "check_recipient_access inline:{{far@example.net=550 smtp auth required}}"
    sh("postconf", "-e", f"smtpd_recipient_restrictions={refuse}")
    sh("sh", "-ec", "postfix stop; postfix start")
    status, _, err = root.run("mail", "send", "--via", "smtp://localhost:25")
    assert (status, "smtp auth required" in err, "invites you" in ann.read()) == (75, True, True)
    rows = root("mail", "status")["addresses"]
    assert {row["address"]: (row["bounced"], row["waiting"]) for row in rows} == {
        "nobody-here@example.org": (True, 0),
        "far@example.net": (False, 1),
        ann.address: (False, 0),
    }
