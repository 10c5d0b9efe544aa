"""What the host can see, and mail that is handled later than it arrived."""

import time
from contextlib import closing

import pytest

from smartermind.mail import inbox
from smartermind.mail.inbox import Arrival
from smartermind.service.mail.settings import load_mail_settings
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, reply_to, write

HOUR = 3600
pytestmark = pytest.mark.usefixtures("clock")


def ann(alice):
    return next(row for row in alice("mail", "status")["addresses"] if row["address"] == ANN)


def handle(db, raw, *arrival):
    with closing(Store(db)) as store:
        inbox.receive(store, load_mail_settings(store), raw, Arrival(*arrival))


def report(action, mail):
    body = f"--b\n\nAction: {action}\n\n--b\n\nReply-To: {mail['Reply-To']}\n\n--b--"
    kind = "multipart/report; report-type=delivery-status; boundary=b"
    return write("MAILER-DAEMON@example.net", "game@example.org", body, Content_Type=kind)


def test_the_host_sees_who_is_stuck(post, board, alice, bob):
    assert alice("mail", "status")["last_fetch"] is None
    post.reply(board, "What do I do now?")
    post.reply(board, "guess red red red")
    assert ann(alice) == {
        "address": ANN,
        "last_heard": "2027-01-04T09:00:00Z",
        "waiting": 0,
        "not_understood": 2,
        "stopped": False,
        "bounced": False,
        "refusal": None,
    }
    assert "last 2 mails not understood" in alice.text("mail", "status")
    alice.run("mail", "receive", "--via", "sendmail:false", stdin=reply_to(board, "stop"))
    assert [ann(alice)[field] for field in ("waiting", "not_understood", "stopped")] == [1, 0, True]
    assert board["Reply-To"] not in alice.text("mail", "status", "--json")
    assert "told by email" not in bob.text("new", ANN)


def test_a_bounce_is_noted_and_never_answered(post, board, alice):
    assert (post.receive(report("delayed", board)), ann(alice)["bounced"]) == ([], False)
    assert (post.receive(report("failed", board)), ann(alice)["bounced"]) == ([], True)
    post.reply(board, "status")
    assert not ann(alice)["bounced"]


def test_a_move_that_arrived_in_time_is_not_late(clock, post, board, bob, db):
    start = int(time.time())
    clock.tick(2 * HOUR)
    bob("guess", "RRRR")
    clock.tick(71 * HOUR)
    handle(db, reply_to(board, "guess RGBY"), start + HOUR)
    handle(db, reply_to(board, "guess OYPB"), start + HOUR + 60)
    side = bob("status")["players"][ANN]
    assert (side["board"], [move["at"] for move in side["moves"]]) == (
        "solved",
        ["2027-01-04T11:00:00Z"] * 2,
    )


def test_an_ending_that_was_recorded_stands(clock, post, board, bob, db):
    start = int(time.time())
    clock.tick(73 * HOUR)
    bob("tick")
    handle(db, reply_to(board, "guess OYPB"), start + HOUR)
    assert bob("status")["players"][ANN]["board"] == "timed_out"


@pytest.mark.parametrize("later_move_by", ["mail", "shell"])
def test_a_message_that_a_later_move_overtook_plays_nothing(clock, post, board, db, later_move_by):
    start = int(time.time())
    clock.tick(HOUR)
    if later_move_by == "mail":
        post.reply(board, "guess RRGG")
    else:
        post.operator("guess", "RRGG", "--as", ANN)
    handle(db, reply_to(board, "guess RGBY"), start + 60, later_move_by == "mail")
    assert len(post.guesses()) == 1
    assert any("after a later move" in prose(mail) for mail in post.send())
