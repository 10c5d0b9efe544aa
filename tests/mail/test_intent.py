"""Replies that say more than one thing: a change of mind, two commands, or a warning on top."""

import pytest

from tests.mail.postbox import ANN, prose, text, write

WARNING = "CAUTION: this mail comes from outside the company.\nDo not click on links.\n"


@pytest.fixture
def invitation(post, bob):
    bob("new", ANN, "--code", "OYPB")
    return post.send()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "buttons"),
    [
        ("guess RGBY\nNo wait, make that RGBO", ["blue yellow --move 1", "blue orange --move 1"]),
        ("guess RGBY\n\nred green blue orange", ["blue yellow --move 1", "blue orange --move 1"]),
        ("guess RGBY\nguess RGBO", ["blue yellow --move 1", "blue orange --move 1"]),
        ("giveup\nOnly joking!", ["giveup 1"]),
        ("giveup\nDont do that yet", ["giveup 1"]),
        ("guess RGBY\nsorry, swap the last two", ["blue yellow --move 1"]),
        ("new ben@example.org --code RGBY\nOops, wrong Ben", ["new ben@example.org"]),
    ],
)
def test_a_change_of_mind_plays_nothing_and_gets_buttons(post, board, bob, words, buttons):
    before = bob("events")
    answer = prose(post.reply(board, words))
    assert bob("events") == before
    assert all(f'{button}"' in answer for button in buttons)


@pytest.mark.parametrize(
    "below",
    [
        "Fingers crossed! Actually, how is Tom?",
        "If this is not for you, do not read it. No liability is accepted.",
        "> Wait for your opponent",
        "That is red green blue yellow.",
    ],
)
def test_other_words_below_a_command_take_nothing_back(post, board, below):
    post.reply(board, f"guess RGBY\n\n{below}")
    assert len(post.guesses()) == 1


@pytest.mark.parametrize("words", ["accept\nsetcode PRBG", "setcode 1 PRBG\naccept 1"])
def test_accept_and_setcode_both_run(post, invitation, ann, words):
    post.reply(invitation, words)
    assert ann("status")["players"][ANN]["code"] == ["pink", "red", "blue", "green"]


def test_a_change_of_mind_stops_both_accept_and_setcode(post, invitation, ann):
    answer = prose(post.reply(invitation, "accept\nsetcode PRBG\nno wait, make it PRBO"))
    assert (ann("status")["state"], "changed your mind" in answer) == ("pending", True)


@pytest.mark.parametrize(
    ("body", "state"),
    [
        (f"{WARNING}\naccept 1", "active"),
        (f"{WARNING}__________\naccept 1\n\nSent from my iPhone", "active"),
        (f"{WARNING}\n> accept 1", "pending"),
        (f"{WARNING}\n-----Original Message-----\naccept 1", "pending"),
        (f"{WARNING}\naccept 1\nActually, not this week", "pending"),
        ("", "pending"),
    ],
)
def test_a_button_works_below_an_employers_warning(post, invitation, ann, body, state):
    post.reply(invitation, body, Subject="[EXTERNAL] SmarterMind: accept 1")
    assert ann("status")["state"] == state


def test_a_new_button_is_sent_even_after_five_mails_that_did_nothing(post, board):
    def answers(words):
        return [text(mail) for mail in post.receive(write(ANN, board["Reply-To"], words))]

    assert [len(answers("Lovely weather")) for _ in range(6)] == [1] * 5 + [0]
    assert "giveup 1" in answers("Maybe I should resign")[0]
    assert answers("Maybe I should resign") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "button"),
    [
        ("Ok", None),
        ("Hi Bob,\n\nOK, thanks!\n\nLove Gran", None),
        ("Ok, count me in. How is Tom?", None),
        ("What a lovely idea. I accept.", None),
        ("ACCEPT 1 THANK YOU DEAR", None),
        ("Ok, thanks. I am away until Monday", "accept 1"),
        ("Ok. I will read this on the train", "accept 1"),
        ("Yes please. Can we start after New Year?", "accept 1"),
        ("Decline 1. Sorry, too busy", "decline 1"),
    ],
)
def test_only_a_clear_yes_starts_the_clock(post, invitation, ann, words, button):
    answer = prose(post.reply(invitation, words))
    assert ann("status")["state"] == ("pending" if button else "active")
    assert not button or f'reply "{button}"' in answer.split("invites you")[0]


def test_talk_is_told_that_the_opponent_does_not_see_it(post, board):
    assert "opponent does not see" in prose(post.reply(board, "How was your holiday?"))


def test_a_challenge_that_is_sent_twice_is_made_once_while_it_is_pending(post, ann):
    welcome = post.greet(ANN)
    for _ in range(2):
        post.reply(welcome, "new ben@example.org")
    assert len(ann("list")["matches"]) == 1
    ann("decline", 1)
    post.reply(welcome, "new ben@example.org")
    assert ann("status")["id"] == 2


@pytest.mark.parametrize(
    "header",
    [
        {"Content_Disposition": 'inline; filename="message.txt"'},
        {"List_Unsubscribe": "<mailto:leave@example.org>"},
    ],
)
def test_a_persons_mail_may_carry_an_unusual_header(post, board, header):
    post.reply(board, "guess RGBY", **header)
    assert len(post.guesses()) == 1


@pytest.mark.parametrize(
    ("words", "is_bounce"),
    [("is delayed. We keep trying for 5 days.", False), ("failed: 550 5.1.1 No such user", True)],
)
def test_a_warning_of_a_delay_is_no_bounce(post, board, words, is_bounce):
    body = f"Your message {words}\n\nReply-To: {board['Reply-To']}\n"
    post.receive(write("mailer-daemon@example.org", "game@example.org", body))
    assert post.operator("mail", "status")["addresses"][0]["bounced"] is is_bounce
