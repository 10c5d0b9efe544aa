"""Each kind of mail is kept as a snapshot, so that a change in its looks shows in a diff."""

import re
from collections import Counter
from itertools import count

import pytest

from smartermind.game.match import DAY, HOUR
from smartermind.store.mail import correspondents, outbox
from tests.mail.postbox import ANN, reply_to, text, write
from tests.support import Seat


@pytest.fixture
def keep(clock, snapshot, monkeypatch):
    tokens = (f"{number:032x}" for number in count(1))
    for module in (outbox, correspondents):
        monkeypatch.setattr(module, "random_token", tokens.__next__)

    def keep(name, mail):
        snapshot(f"mail/{name}.txt", f"Subject: {mail['Subject']}\n\n{text(mail)}")
        snapshot(f"mail/{name}.html", text(mail, "html"))
        sentences = Counter(re.findall(r"[A-Z][^.\n]{20,}\.", text(mail)))
        assert [sentence for sentence, times in sentences.items() if times > 1] == []
        _, first_button, *others = text(mail, "html").split("<a ")
        assert "opens a reply" in first_button
        assert "opens a reply" not in "".join(others)
        return mail

    return keep


def test_a_match(keep, clock, post, bob):
    bob("new", ANN, "--code", "OYPB")
    mail = keep("invitation", *post.send())
    clock.tick(3 * DAY)
    keep("reminder", *post.send())
    mail = keep("set-your-code", post.reply(mail, "Yes"))
    mail = keep("first-guess", post.reply(mail, "pink red blue green"))
    bob("guess", "RRGG")
    mail = keep("move", post.reply(mail, "red green blue yellow"))
    keep("in-doubt", post.reply(mail, "The tulips came up red, red, blue and green"))
    keep("refusal", post.reply(mail, "guess red green blue"))
    keep("list", post.reply(mail, "list"))
    keep("help", post.reply(mail, "help"))
    keep("other-sender", *post.receive(reply_to(mail, "RRBG", From="eve@example.net")))
    keep("not-a-reply", *post.receive(write(ANN, "game@example.org", "RRBG")))
    bob("guess", "PRGB")
    bob("guess", "PRBG")
    keep("opponent-solved", *post.send())
    clock.tick(61 * HOUR)
    bob("tick")
    keep("time-runs-short", *post.send())
    keep("won", post.reply(mail, "orange yellow pink blue"))
    for report in ("review", "stats", "standings", "stop"):
        keep(report, post.reply(mail, report))


def test_a_challenge_by_mail(keep, post, bob):
    welcome = keep("welcome", post.greet(ANN))
    keep("not-understood", post.reply(welcome, "What is this?"))
    bob("new")
    keep("challenge", post.reply(welcome, "new bob --pegs 6 --colors 10 --code RGBYOP"))
    bob("accept", 2, "--code", "CVMSRG")
    mail = keep("accepted", *post.send())
    bob("guess", 2, "RGBYOP")
    post.send()
    keep("lost", post.reply(mail, "guess RGVMCC"))
    post.reply(mail, "Again!")
    bob("decline", 3)
    keep("declined", *post.send())


def test_a_league(keep, clock, post, db):
    sarah, others = Seat(db, "sarah"), [Seat(db, name) for name in ("bob", "carol")]
    sarah("league", "new", "family")
    sarah("league", "invite", "family", ANN)
    mail = keep("league-invitation", *post.send())
    for seat in [sarah, *others]:
        seat("league", "join", "family")
    keep("league-joined", post.reply(mail, "Yes please"))
    sarah("league", "start", "family")
    keep("league-match", *post.send())
    keep("league", post.reply(mail, "league show family"))
    for name in ("league-warning", "league-left", "league-end"):
        for seat in [sarah, *others]:
            seat.run("setcode", "OYPB")
        clock.tick(DAY)
        for seat in [sarah, *others]:
            seat.run("guess", "RRRR")
        clock.tick(2 * DAY)
        keep(name, post.send()[-1])
