"""Replies in a sender's own words, read by what the match waits for."""

from contextlib import closing

import pytest

from smartermind.mail import inbox
from smartermind.mail.letters import Topic
from smartermind.mail.queue import waiting
from smartermind.service.mail_settings import load_mail_settings
from smartermind.store.correspondents import statuses
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, reply_to, text, write
from tests.support import Seat

RRBG = ["red", "red", "blue", "green"]
OFFER = "guess 1 red red blue green --move 1"
SIGNATURE = "\n\nSent from my iPhone"


@pytest.fixture
def ann(db):
    return Seat(db, ANN)


@pytest.fixture
def say(db, post):
    """Reply to a mail, and return the letter that answers it."""

    def say(mail, words):
        with closing(Store(db)) as store:
            inbox.receive(store, load_mail_settings(store), write(ANN, mail["Reply-To"], words))
            letter = [queued.letter for queued in waiting(store)][-1]
            return letter._replace(did_nothing=bool(statuses(store)[0].not_understood))

    return say


@pytest.fixture
def invitation(post, bob):
    bob("new", ANN, "--code", "OYPB")
    return post.send()[0]


@pytest.fixture
def accepted(invitation, ann):
    ann("accept")
    return invitation


@pytest.fixture
def over(board, ann, bob):
    ann("guess", "OYPB")
    bob("giveup")
    return board


def replies(text):
    """One on each line, with | for a line break."""
    return [line.strip().replace("|", "\n") for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    "words",
    replies("""
    I reckon it must be red, red, blue and green
    Could it be red red blue green?
    What about red red blue green then?
    Let me try red red blue green please
    I'm going to go with red red blue green. Hope you are well!
    Not sure, but maybe red red blue green
    Blue was right, so I think it's red red blue green
    Hello dear,|We had snow today.|Is the car mended?|Red red blue green|Love, Gran
    Ooh, close! Red red blue green xx
    My next try:|red|red|blue|green
    1. red|2. red|3. blue|4. green
    Red red blue green, love Gran x
    Red red blue green|Blue skies here today.
    red then red then blue and then green
    That was hard 😊|Red red blue green, thanks Bob
    Hmm, red red blue green
    Guess 3: red red blue green
    3) red red blue green
    Guess red red blue green. Is Tom better?
    My guess is red red blue green x
    guess 🔴🔴🔵🟢
    🟥 🟥 🟦 🟩
    Is it 🔴🔴🔵🟢? 🤞
    Red red blue green 🩷
    I think your code is red-red-blue-green
    This time I\u2019ll try "red red blue green"
    I guess RRBG
    Is it rrbg?
    Move 2: RRBG
    RRBG - Gran
    RRBG|Love POPS
    Red red blue green|RSVP
    Can I try red red blue green?
    red red blue green - Gran
    My guess is red, red, blue, green, Granny Smith x
    Next: red red blue green
    OK then, red red blue green
    Guess number two: red red blue green
    Might it be red red blue green?
    > the board||How about red red blue green?
    """),
)
def test_a_guess(say, board, post, words):
    assert not say(board, words + SIGNATURE).did_nothing
    assert post.guesses() == [RRBG]


@pytest.mark.parametrize(
    "words",
    replies("""
    I don't think it's red red blue green
    My guess is not red red blue green
    I would never|try red red blue green
    I doubt the code is red red blue green
    It can't be|red red blue green
    What happens if I try red red blue green?
    Should I try red red blue green?
    Did you guess red red blue green?
    Tom said to try red red blue green
    My last guess was red red blue green
    I think the flag is red, red, blue and green
    My favourite colours are red, red, blue and green
    Red red blue green is wrong
    Red red blue green|would be daft
    Red red blue green? No, that can't be it.
    Guess red red blue green and you lose
    For match 2 I guess red red blue green
    I don't think it's RRBG
    Lovely day.|RRBG
    Tom says, try red red blue green
    Tomorrow, I'll try red red blue green
    Bob's guess is red red blue green
    Your guess: red red blue green
    I refuse to guess red red blue green
    Red red blue green. Actually no.
    Try red red blue green|Sorry, ignore that
    red red blue green - wrong
    red red blue green - Wrong
    red red blue green, White
    I dyed the scarf. Now it is red red blue green
    Lovely day.|Gran ta rubuta:|I guess red red blue green
    Lovely day.|Sent from my iPhone|red red blue green
    Thanks for that.|> reply with a line like|red red blue green
    > a long line that ends in|try red red blue green|> and more
    Nice.|Move 1 of 15: reply with a line like "guess red red blue green".
    Nice.|1 🔴🔴🔵🟢 ⚫⚫
    Nice.|🔴🔴🔵🟢 ●
    """),
)
def test_a_guess_in_doubt_is_offered_and_its_button_plays_once(say, board, post, words):
    letter = say(board, words)
    assert (letter.offers, letter.did_nothing, post.guesses()) == ([OFFER], True, [])
    for _ in range(2):
        say(board, OFFER + SIGNATURE)
    assert post.guesses() == [RRBG]


@pytest.mark.parametrize(
    "words",
    replies("""
    The roses are red, the sky is blue, the lawn is green and yellow
    Call me on 1234
    I guess PRBG
    Maybe my code is RGBY
    Try moss
    Hugs 💚💙💛🧡
    I guess red red blue
    I guess red red blue green yellow
    I guess red red blue silver
    Is it pink red blue green?
    It is not pink red blue green
    new --code RGBY
    Make my code yellow red blue green
    Yes
    Again!
    Don't stop sending these
    """),
)
def test_neither_a_guess_nor_an_offer(say, board, post, words):
    letter = say(board, words)
    assert (list(letter.offers), letter.did_nothing, post.guesses()) == ([], True, [])


def test_hearts_alone_are_no_guess(say, board):
    assert say(board, "🩷🩷🩷🩷").did_nothing


def test_each_of_two_rows_is_offered(say, board, post):
    letter = say(board, "Red red blue green|No wait, blue blue red green".replace("|", "\n"))
    assert (letter.offers, post.guesses()) == ([OFFER, "guess 1 blue blue red green --move 1"], [])


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        *((words, "accepted") for words in replies("""
        Yes dear, that would be lovely
        Hi Bob, yes please
        Hello Bob,|Okay!|Love Gran
        Yes! How do I play?
        Yeah, can't wait
        Of course x
        Ooh yes
        Yes please, what fun!
        Yes I know how to play
        👍🏻
        Yes, let's play again
        accept 1
        """)),
        *((words, "cancelled") for words in replies("""
        No
        No, thank you.|Love, Gran
        Hi Bob,|No thanks x
        No thank you Bob
        decline 1
        """)),
        *((words, "challenged") for words in replies("""
        Yes,|but not until May
        Yes. But not this week.
        Sure, if I find the time
        Okay what is all this
        Yesterday was lovely
        No idea how this works
        No!|I can hardly believe it, how lovely.
        No?
        No|Wait
        No|Yes
        No.|Kidding
        Yes. No.
        Tom said yes
        pink red blue green
        > To play, say|yes|> or else
        """)),
    ],
)  # fmt: skip
def test_an_answer_to_an_invitation(say, invitation, bob, words, kind):
    before = len(bob("events"))
    letter = say(invitation, words + SIGNATURE)
    happened = [event["kind"] for event in bob("events")[before:]]
    assert (happened, list(letter.offers)) == ([] if kind == "challenged" else [kind], [])


@pytest.mark.parametrize(
    "words",
    replies("""
    I'll pick pink, red, blue and green
    Here are my colours:|pink|red|blue|green
    My code is pink red blue green. Don't peek!
    🩷 🔴 🔵 🟢
    Can I choose pink red blue green?
    I choose PRBG
    pink red blue green - Gran
    """),
)
def test_a_code(say, accepted, ann, words):
    say(accepted, words)
    assert ann("status")["players"][ANN]["code"] == ["pink", "red", "blue", "green"]


@pytest.mark.parametrize("words", ["Random please", "Just pick a random one", "setcode 1 random"])
def test_a_random_code(say, accepted, ann, words):
    say(accepted, words + SIGNATURE)
    assert ann("status")["next"] == "guess"


@pytest.mark.parametrize(
    "words", ["Not random", "What does random mean?", "Should I choose pink red blue green?"]
)
def test_a_code_in_doubt_is_not_set_and_not_kept(say, accepted, ann, words):
    assert "pink" not in str(say(accepted, words))
    assert ann("status")["next"] == "setcode"


@pytest.mark.parametrize(
    ("words", "is_rematch"),
    [
        ("Play again please", True),
        ("That was fun! Let's go again x", True),
        ("I'd love to play again", True),
        ("Again - Gran", True),
        ("rematch 1", True),
        ("I won again!", False),
        ("I don't want to play again", False),
        ("Again?", False),
    ],
)
def test_playing_again(say, over, words, is_rematch):
    assert say(over, words + SIGNATURE).match == (2 if is_rematch else 1)


@pytest.mark.parametrize("words", ["Who are you? Stop sending me this.", "Please unsubscribe me"])
def test_stopping(say, invitation, alice, words):
    say(invitation, words)
    assert alice("mail", "status")["addresses"][0]["stopped"]


@pytest.mark.parametrize("words", ["guess RRBG", "RRBG", "Is it red red blue green?"])
def test_the_same_guess_sent_twice_plays_once_and_is_offered(say, board, post, words):
    say(board, words)
    [offer] = say(board, words).offers
    assert post.guesses() == [RRBG]
    say(board, offer)
    assert post.guesses() == [RRBG, RRBG]


def test_a_mail_sent_twice_does_not_run_its_second_line(say, board, ann):
    for _ in range(2):
        say(board, "RRBG\ngiveup")
    assert ann("status")["next"] == "guess"


def test_pegs_with_no_match_of_their_own(say, post, ann, bob):
    welcome = post.greet(ANN)
    for _ in range(2):
        ann("accept", bob("new", ANN, "--code", "OYPB")["id"], "--code", "PRBG")
        letter = say(welcome, "Is it red red blue green?")
        assert post.guesses() == [RRBG]
    assert (letter.topic, len(letter.offers)) == (Topic.LIST, 2)


@pytest.mark.parametrize("words", ["red red blue green", "guess RRBG", "Yes"])
def test_a_reply_about_a_match_that_is_over_shows_what_waits(say, over, ann, bob, words):
    ann("accept", bob("new", ANN, "--code", "OYPB")["id"], "--code", "PRBG")
    assert say(over, words).topic is Topic.LIST
    assert ann("status", 2)["players"][ANN]["moves"] == []
    assert not say(over, "guess 2 RRBG").did_nothing


@pytest.mark.parametrize("sender", ["ann@example.net", '"ann@example.org" <eve@example.net>'])
def test_a_reply_from_an_address_that_is_not_allowed_tells_the_owner(post, board, sender):
    [warning] = post.receive(reply_to(board, "guess RRBG", From=sender))
    assert (warning["To"], post.guesses()) == (ANN, [])
    assert "came from another address" in prose(warning)


@pytest.mark.parametrize("pegs", [4, 6])
def test_no_line_of_our_own_mails_plays_when_it_is_quoted_without_a_mark(say, post, bob, ann, pegs):
    bob("new", ANN, "--pegs", pegs, "--code", "OYPBGR"[:pegs])
    ann("accept", "--code", "PRBGYO"[:pegs])
    bob("guess", "G" * pegs)
    mail = post.reply(post.send()[0], "R" * pegs)
    for line in filter(None, text(mail).splitlines()):
        say(mail, f"Lovely weather.\n\n{line}")
    assert post.guesses() == [["red"] * pegs]
