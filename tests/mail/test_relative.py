"""Playing from a phone, with no manual."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from smartermind.mail.reading import commands
from tests.mail.postbox import ANN, Postbox, prose, reply_to, text, write
from tests.support import RGBY, Seat


def example(mail):
    """The line to copy and change, or else the first button's."""
    like = re.search(r'reply with a line like "(.*?)"', text(mail))
    return (like or re.search(r'reply "(.*?)"', text(mail)))[1]


def from_phone(post, mail, words):
    quote = "".join(f"> {line}\n" for line in text(mail).splitlines())
    return post.reply(mail, f"{words}\n\nSent from my phone\n\nOn Monday, Game wrote:\n{quote}")


def test_a_whole_match_in_a_relatives_own_words(post, bob):
    bob("new", ANN, "--code", "OYPB")
    [mail] = post.send()
    assert mail["Subject"] == "bob invites you to a game of Mastermind (match 1)"
    assert "Red Green Blue Yellow Orange Pink" in prose(mail)
    for words, answer in [
        ("How nice! What is this?", 'reply "accept 1"'),
        ("Yes, I accept, thank you!", "waits for your code"),
        ("Hello dear,\n\nPink, red, blue and green\n\nLove, Ann", "Move 1 of 15"),
        ("Rgby", "Move 2 of 15"),
        ("Is that good?", "Move 2 of 15"),
        ("My guess is blue, yellow, orange & pink.", "Move 3 of 15"),
        ("orange yellow pink blue please", "You solved it in 3 moves"),
    ]:
        mail = from_phone(post, mail, words)
        assert answer in prose(mail)
        assert mail["Subject"] == "Re: bob invites you to a game of Mastermind (match 1)"
    bob("giveup")
    [result] = post.send()
    assert result["Subject"] == "You win match 1 against bob"
    assert bob("status")["players"][ANN]["code"] == ["pink", "red", "blue", "green"]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--pegs", 6, "--colors", 10, "--repeats"]])
def test_copying_each_example_plays_the_match(post, bob, options):
    bob("new", ANN, "--code", "random", *options)
    [mail] = post.send()
    for _ in range(2 + 15):
        assert not any(map(commands.find, text(mail).splitlines()))
        if example(mail).startswith(("accept", "my code", "guess")):
            mail = post.reply(mail, example(mail))
    guesses = post.guesses()
    assert bob("status")["players"][ANN]["board"] in ("out_of_moves", "solved")
    assert len(set(map(tuple, guesses))) == len(guesses)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("PRBG", "your own secret codes"),
        ("Grrr!", "found no move"),
        ("Red, green, blue and yellow were my kite's colors.", "not clear whether"),
        ("Red green blue", "too few or too many"),
        ("guess 2 RGBY", "No match has that number"),
        ("Did it count?\n<<earlier>>\nguess RRRR", "repeats an earlier move"),
    ],
)
def test_an_answer_says_why_nothing_was_played(post, board, words, cause):
    post.reply(board, "guess RRRR")
    answer = prose(post.reply(board, words))
    assert (cause in answer, "Move 2 of 15" in answer) == (True, True)


def test_a_guess_can_be_repeated_on_purpose_and_can_be_your_own_code(post, board):
    for words in ("RGBY", "Hello!\nguess RGBY --move 2", "guess PRBG"):
        post.reply(board, words)
    assert post.guesses() == [RGBY, RGBY, ["pink", "red", "blue", "green"]]


def test_bare_pegs_that_are_your_code_in_another_match(post, board, db):
    Seat(db, ANN)("new", "carol", "--code", "RGBY")
    assert "your own secret codes" in prose(post.reply(board, "1234"))
    assert post.guesses() == []


@pytest.mark.parametrize("subject", ["guess RGBY", "Re: giveup", "RGBY"])
def test_a_command_in_the_subject_plays_nothing(post, board, subject):
    answer = prose(post.reply(board, "", Subject=subject))
    assert ("subject of a mail is not enough" in answer, "Move 1 of 15" in answer) == (True, True)


def test_notices_of_a_match_keep_to_one_thread(post, bob):
    bob("new", ANN)
    [first] = post.send()
    bob("decline")
    [second] = post.send()
    assert second["Subject"] == "bob has withdrawn match 1"
    assert second["In-Reply-To"] == second["References"] == first["Message-ID"]


@pytest.mark.parametrize(("headers", "answers"), [({}, 1), ({"Auto_Submitted": "auto-replied"}, 0)])
def test_the_unsubscribe_button(post, bob, headers, answers):
    bob("new", ANN)
    [notice] = post.send()
    link = urlsplit(notice["List-Unsubscribe"].strip("<>"))
    [subject] = parse_qs(link.query)["subject"]
    sent = write(ANN, link.path, "Your mail program sent this.", Subject=subject, **headers)
    assert len(post.receive(sent)) == answers
    bob("new", ANN)
    assert post.send() == []


def test_the_last_answer_to_chatter_says_that_it_is_the_last(post, board):
    answers = [prose(*post.receive(reply_to(board, "Hm."))) for _ in range(5)]
    assert ["answer only mail that" in answer for answer in answers] == [False] * 4 + [True]


def test_an_opponent_cannot_work_out_the_example_code(clock, tmp_path):
    examples = set()
    for number in range(6):
        bob = Seat(tmp_path / f"{number}.db", "bob")
        bob("mail", "setup", "game@example.org", "--allow", "example.org")
        bob("new", ANN)
        post = Postbox(bob, tmp_path / f"out{number}")
        examples.add(example(post.reply(*post.send(), "I accept")))
    assert len(examples) > 2
