"""Replies in a sender's own words, read by what the match waits for."""

from contextlib import closing

import pytest

from smartermind.mail import inbox
from smartermind.mail.letters import Topic
from smartermind.mail.posting import waiting
from smartermind.service.mail.settings import load_mail_settings
from smartermind.store.file import Store
from smartermind.store.mail.correspondents import statuses
from tests.mail.postbox import ANN, prose, reply_to, text, write

RRBG = ["red", "red", "blue", "green"]
OFFER = "guess 1 red red blue green --move 1"
SIGNATURE = "\n\nSent from my iPhone"
QUOTE = "\n\nOn 4 Jan 2027, game@example.org wrote:\n> It is your guess."


@pytest.fixture(
    params=[pytest.param("", marks=pytest.mark.slow), QUOTE], ids=["alone", "above a quote"]
)
def say(db, post, request):
    """Reply to a mail, and return the letter that answers it."""

    def say(mail, words):
        words += request.param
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
    RRBG
    1132
    Red red blue green
    Red. Red. Blue. Green.
    Is it red red blue green?
    I reckon it must be red, red, blue and green
    What about red red blue green then?
    I'm going to go with red red blue green. Hope you are well!
    Hello dear,|Red red blue green|Love, Gran
    Hi Bob, RRBG
    Rory,|RRBG xx
    Ooh, close! Red red blue green xx
    My next try:|red|red|blue|green
    1. red|2. red|3. blue|4. green
    Red red blue green, love Gran x
    Red red blue green|Blue skies here today.
    Red red blue green||Ann Green
    red then red then blue and then green
    Guess 3: red red blue green
    Guess red red blue green. Is Tom better?
    🔴🔴🔵🟢
    guess 🟥 🟥 🟦 🟩
    Is it 🔴🔴🔵🟢? 🤞
    Red red blue green 🩷
    I think your code is red-red-blue-green
    This time I\u2019ll try "red red blue green"
    I guess RRBG
    Is it rrbg?
    Move 2: RRBG
    RRBG|Love POPS
    > the board||How about red red blue green?
    Sent from my iPhone||> the board||RRBG
    guess RRBG
    Please, guess RRBG, thanks!
    Sorry, I was out on Tuesday, but here it is:|guess RRBG
    guess red red blue green|If you are not the intended recipient, delete this.
    """),
)
def test_a_guess(say, board, post, words):
    assert not say(board, words + SIGNATURE).did_nothing
    assert post.guesses() == [RRBG]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    replies("""
    I don't think it's red red blue green
    Thanks, not red red blue green
    I would never|try red red blue green
    What happens if I try red red blue green?
    Did you guess red red blue green?
    Tom said to try red red blue green
    My last guess was red red blue green
    The tulips came up red, red, blue and green
    We had snow today.|Red red blue green
    Red red blue green is wrong
    Red red blue green? No, that can't be it.
    Red red blue green. Actually no.
    Red red blue green. Make the last one orange.
    Try red red blue green|Sorry, ignore that
    Red red blue green.|The tulips were yellow and pink.
    For match 1 I guess red red blue green
    Red red blue grean
    guess red red bleu green
    I don't think it's RRBG
    Lovely day.|RRBG
    Your guess: red red blue green
    Nice.|Move 1 of 15: reply with a line like "guess red red blue green".
    1 🔴🔴🔵🟢 ⚫⚫
    🔴🔴🔵🟢 ●
    """),
)
def test_a_guess_in_doubt_is_offered_and_its_button_plays_once(say, board, post, words):
    letter = say(board, words)
    assert (letter.offers, letter.did_nothing, post.guesses()) == ([OFFER], True, [])
    for _ in range(2):
        say(board, OFFER + SIGNATURE)
    assert post.guesses() == [RRBG]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    replies("""
    The roses are red, the sky is blue, the lawn is green and yellow
    Call me on 1234
    Grrr!
    Oooo|that was close
    Try moss
    Hugs 💚💙💛🧡
    I guess red red blue
    I guess red red blue green yellow
    I guess red red blue silver
    Yes
    Again!
    """),
)
def test_neither_a_guess_nor_an_offer(say, board, post, words):
    letter = say(board, words)
    assert (list(letter.offers), letter.did_nothing, post.guesses()) == ([], True, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    replies("""
    I guess PRBG
    Is it pink red blue green?
    It is not pink red blue green
    Maybe my code is RGBY
    Make my code yellow red blue green
    Red green blue yellow. That is my secret.
    new --code RGBY
    A new game with Bob --code red green blue yellow
    """),
)
def test_what_may_be_a_code_is_neither_played_nor_offered(say, board, post, words):
    letter = say(board, words)
    assert (list(letter.offers), letter.did_nothing, post.guesses()) == ([], True, [])


@pytest.mark.parametrize("is_accepted", [False, True])
def test_pegs_get_no_button_while_any_match_waits_for_a_code(say, board, post, bob, is_accepted):
    welcome = post.reply(board, "list")
    bob("new", ANN)
    if is_accepted:
        say(board, "accept 2")
    assert list(say(welcome, "red red blue green").offers) == []
    assert bool(say(board, "For Bob: red red blue green").offers) != is_accepted
    assert post.guesses() == []


@pytest.mark.parametrize(
    "words", ["I give up", "Give up.", "Thanks, I give up", "I give up!\nThank you", "Bob,\ngiveup"]
)
def test_giving_up(say, board, ann, words):
    say(board, words + SIGNATURE)
    assert ann("status")["players"][ANN]["board"] == "gave_up"


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    replies("""
    I give up. Only joking!
    Give up?
    Please give up
    I will never|give up
    I give up|on the crossword
    Hi Bob,|I give up
    I give up 🤔
    Too hard|giveup
    I resign
    """),
)
def test_anything_like_giving_up_is_only_offered(say, board, ann, words):
    assert say(board, words).offers == ["giveup 1"]
    assert ann("status")["next"] == "guess"


def test_hearts_alone_are_no_guess(say, board):
    assert say(board, "🩷🩷🩷🩷").did_nothing


def test_each_of_two_rows_is_offered(say, board, post):
    letter = say(board, "Red red blue green|No wait, blue blue red green".replace("|", "\n"))
    assert (letter.offers, post.guesses()) == ([OFFER, "guess 1 blue blue red green --move 1"], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "kind"),
    [
        *((words, "accepted") for words in replies("""
        Yes
        Yes dear, that would be lovely
        Hi Bob, yes please
        Yes, I would like to play
        Hello Bob,|Okay!|Love Gran
        Yes||Ann Green
        Yes! How do I play?
        Yeah, can't wait
        I accept your challenge! 😊
        👍🏻
        accept 1
        """)),
        *((words, "cancelled") for words in replies("""
        No
        No thanks
        Thanks. No.
        decline 1
        """)),
        *((words, "nothing") for words in replies("""
        Yes,|but not until May
        Yes. But not this week.
        Yes?
        Sure, if I find the time
        Okay what is all this
        Yesterday was lovely
        No idea how this works
        No!|I can hardly believe it, how lovely.
        Oh no!
        No?
        No|Yes
        Yes. No.
        Tom said yes
        I could never|decline
        pink red blue green
        """)),
    ],
)  # fmt: skip
def test_an_answer_to_an_invitation(say, invitation, bob, words, kind):
    before = len(bob("events"))
    letter = say(invitation, words + SIGNATURE)
    happened = [event["kind"] for event in bob("events")[before:]]
    assert happened == ([] if kind == "nothing" else [kind])
    assert not any(offer.startswith("guess") for offer in letter.offers)


@pytest.mark.parametrize(
    "words",
    replies("""
    Yes and my code is pink red blue green
    I accept|My code is pink, red, blue and green
    accept|pink red blue green
    accept --code pink red blue green
    """),
)
def test_a_yes_may_bring_the_code(say, invitation, ann, words):
    say(invitation, words)
    assert ann("status")["players"][ANN]["code"] == ["pink", "red", "blue", "green"]


def test_a_yes_joins_the_only_league_to_which_you_are_invited(say, post, bob):
    for name in ("spring", "summer"):
        bob("league", "new", name)
        bob("league", "invite", name, ANN)
    invitation = post.send()[0]
    assert set(say(invitation, "Yes please").offers) == {"league join spring", "league join summer"}
    say(invitation, "league join spring")
    assert say(invitation, "Yes please").words == ["summer"]
    assert [row["name"] for row in bob("league", "show", "summer")["table"]] == [ANN]


@pytest.mark.parametrize(
    "words",
    replies("""
    I'll pick pink, red, blue and green
    Here are my colours:|pink|red|blue|green
    My code is pink red blue green. Don't peek!
    🩷 🔴 🔵 🟢
    I choose PRBG
    pink red blue green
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
    "words", ["Not random", "What does random mean?", "Is it pink red blue green?"]
)
def test_a_code_in_doubt_is_not_set_and_not_kept(say, accepted, ann, words):
    assert "pink" not in str(say(accepted, words))
    assert ann("status")["next"] == "setcode"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "is_rematch"),
    [
        ("Play again please", True),
        ("Again!", True),
        ("That was fun. Again, I want my revenge", True),
        ("I'd like a rematch", True),
        ("Well played again!", False),
        ("I'd love to play again", True),
        ("rematch 1", True),
        ("I won again!", False),
        ("I don't want to play again", False),
        ("Again?", False),
        ("Thanks again", False),
        ("Well done again!", False),
    ],
)
def test_playing_again(say, over, words, is_rematch):
    assert say(over, words + SIGNATURE).match == (2 if is_rematch else 1)


@pytest.mark.parametrize(
    "words",
    [
        "Stop sending me this. Who are you?",
        "Please unsubscribe me",
        "I want to unsubscribe",
        "Don't send me any more of these",
    ],
)
def test_stopping(say, invitation, alice, words):
    say(invitation, words)
    assert alice("mail", "status")["addresses"][0]["stopped"]


@pytest.mark.parametrize("words", ["Don't stop sending these", "Our offers!\nUnsubscribe"])
def test_stopping_in_doubt_is_only_offered(say, invitation, alice, words):
    assert say(invitation, words).offers == ["stop"]
    assert not alice("mail", "status")["addresses"][0]["stopped"]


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
    for matches, topic in [(1, Topic.MATCH), (2, Topic.LIST)]:
        ann("accept", bob("new", ANN, "--code", "OYPB")["id"], "--code", "PRBG")
        letter = say(welcome, "Is it red red blue green?")
        assert (letter.topic, len(letter.offers), post.guesses()) == (topic, matches, [])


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
def test_no_line_of_our_own_mails_plays_when_it_is_quoted_without_a_mark(say, post, bob, pegs):
    bob("new", ANN, "--pegs", pegs, "--code", "OYPBGR"[:pegs])
    board = post.reply(*post.send(), f"accept --code {'PRBGYO'[:pegs]}")
    bob("guess", "G" * pegs)
    mail = post.reply(board, "R" * pegs)
    for line in filter(None, text(mail).splitlines()):
        say(mail, f"Lovely weather.\n\n{line}")
    assert post.guesses() == [["red"] * pegs]


@pytest.mark.parametrize("words", ["Accept", "Decline", "No thanks"])
def test_an_answer_to_a_league_is_not_taken_for_one_to_a_match(say, invitation, post, bob, words):
    bob("league", "new", "spring")
    bob("league", "invite", "spring", ANN)
    letter = say(*post.send(), words)
    assert (letter.offers[-1], letter.match) == ("league join spring", 1)
    assert bob("status")["state"] == "pending"


def test_a_row_that_comes_too_late_is_told_so(say, over):
    assert "had already ended" in say(over, "Is it red red blue green?").note


def test_rows_of_initials_are_offered_in_the_order_in_which_they_were_written(say, board):
    letter = say(board, "I wondered about RGBY or GBYO or BYOP or YOPR or OPRG")
    assert [offer.split()[2] for offer in letter.offers] == ["red", "green", "blue"]
