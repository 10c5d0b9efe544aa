"""No mail gives a code away, however people reply."""

import re

import pytest

from smartermind.game.match import DAY
from smartermind.mail.reading.html_text import from_html
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, reply_to, text, write

BEN = "ben@example.org"


def shows(mail, code):
    """Whether either part has the code, in initials or in words."""
    row = r"\W*".join(f"{name[0]}(?:{name[1:]})?" for name in code)
    both = text(mail) + from_html(text(mail, "html")) + text(mail, "html").replace("%20", " ")
    return bool(re.search(rf"\b{row}\b", both, re.I))


def test_a_match_with_every_reply_sent_to_all_and_quoted_in_full(post, ann):
    latest, seen = {ANN: post.greet(ANN)}, []

    def reply(sender, words):
        quoted = "".join(f"> {line}\n" for line in text(latest[sender]).splitlines())
        other = ANN if sender == BEN else BEN
        mails = post.receive(reply_to(latest[sender], f"{words}\n\n{quoted}", Cc=other))
        latest.update((mail["To"], mail) for mail in mails)
        seen.extend(mails)

    reply(ANN, f"new {BEN} --code random")
    for words in ("Yes please", "Surprise me", "status", "help", "Hm?", "list", "guess RRGG"):
        reply(BEN, words)
    for words in ("guess RRBB", "review", "guess RR", "stats"):
        reply(ANN, words)
    code = ann("status")["players"][ANN]["code"]
    assert len(ann.moves()) == 1
    assert not any(shows(mail, code) for mail in seen)
    assert not any("Your code" in text(mail) for mail in seen)
    reply(ANN, "status --show-code")
    assert shows(latest[ANN], code)


@pytest.mark.parametrize(
    "words",
    ["Sorry, pink red blue yellow", "pink red blue yellow", "PRBY", "Is it pink red blue yellow?"],
)
@pytest.mark.parametrize("first", ["pink red blue green", None], ids=["set", "dealt"])
def test_pegs_in_reply_to_a_mail_that_asked_for_a_code_are_no_guess(clock, post, bob, first, words):
    bob("new", ANN, "--code", "OYPB")
    asking = post.reply(*post.send(), "accept")
    if first:
        post.reply(asking, first)
    else:
        clock.tick(DAY)
    answer = post.receive(write(ANN, asking["Reply-To"], words))[0]
    assert post.guesses() == []
    assert "already set" in prose(answer)
    assert "--move" not in text(answer)
    post.reply(answer, "red red green green")
    assert len(post.guesses()) == 1


def test_an_address_that_an_earlier_version_sent_still_takes_a_code(post, board, bob, ann, db):
    bob("new", ANN, "--code", "OYPB")
    post.send()
    ann("accept", 2)
    token = Store(db).value("SELECT token FROM mail_tokens WHERE match_id = 2")
    post.receive(write(ANN, f"game+{token}@example.org", "red green blue yellow"))
    assert ann("status", 2)["next"] == "guess"


def test_your_own_code_is_no_guess_in_reply_to_the_mail_that_asked_for_it(post, bob):
    bob("new", ANN, "--code", "OYPB")
    asking = post.reply(*post.send(), "accept")
    for words in ("pink red blue green", "guess PRBG"):
        post.reply(asking, words)
    assert post.guesses() == []
