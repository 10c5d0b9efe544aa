"""Leagues by mail, and an opponent's name in place of a match's number."""

import re
from urllib.parse import unquote

import pytest

from tests.mail.postbox import ANN, prose, text, write
from tests.support import Seat


def tap(post, mail, command):
    """Send the mail that a button makes."""
    bodies = map(unquote, re.findall(r'href="mailto:[^"]*body=([^"&]*)', text(mail, "html")))
    [body] = [body for body in bodies if body.startswith(command)]
    return post.receive(write(ANN, mail["Reply-To"], body))


def test_an_invitation_has_a_button_to_join_and_so_has_a_lapse(clock, post, alice, db):
    alice("league", "new", "st.john's", "--days", 7, "--deal")
    for _ in range(2):
        alice("league", "invite", "st.john's", ANN)
    [invitation] = post.send()
    assert "15 guesses and 7 days" in prose(invitation)
    assert "\\" not in prose(invitation)
    tap(post, invitation, "league join")
    for name in "abc":
        Seat(db, name)("league", "join", "st.john's")
    alice("league", "start", "st.john's")
    [first] = post.send()
    assert ("15 guesses and 7 days" in prose(first), "were dealt" in prose(first)) == (True, True)
    for told in ("If you miss the next one too", "You missed two rounds"):
        for name in "abc":
            Seat(db, name)("guess", "RRRR")
        clock.tick(7 * 86400)
        [mail] = [mail for mail in post.send() if told in prose(mail)]
    tap(post, mail, "league join")
    assert not any(row["left"] for row in alice("league", "show", "st.john's")["table"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "guess", ["guess carol RGBY", "Guess Carol red green blue yellow", "guess carol 1234"]
)
def test_a_name_comes_before_the_match_of_the_reply(post, board, carol, guess):
    carol("new", ANN, "--code", "OYPB")
    post.send()
    post.reply(board, "accept carol")
    post.reply(board, "setcode carol random")
    for _ in range(2):
        post.reply(board, guess)
    assert (len(carol("status")["players"][ANN]["moves"]), post.guesses()) == (1, [])
    assert "Match 2" in prose(post.reply(board, "Status Carol"))
    assert "How to play" in prose(post.reply(board, "help guess"))


def test_a_name_with_whom_you_have_no_match_plays_nothing(post, board, carol):
    carol("new")
    assert "no match with that player" in prose(
        post.reply(board, "guess carol red green blue pink")
    )
    assert post.guesses() == []


def test_inviting_an_address_that_gets_no_mail_is_warned_of(post, board, alice):
    post.reply(board, "stop")
    alice("league", "new", "spring")
    answer = alice.text("league", "invite", "spring", "eve@example.net", ANN, "ben@example.org")
    assert "This table sends no email to eve@example.net," in answer
    assert f"{ANN} has stopped the game's notices" in answer
    assert answer.count("no email") == answer.count("has stopped") == 1
