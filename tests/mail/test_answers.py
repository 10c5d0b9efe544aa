"""Each command by mail does what it does in a shell."""

import pytest

from tests.mail.postbox import ANN, prose, reply_to, text
from tests.support import RGBY


@pytest.fixture
def challenge(post, bob):
    bob("new", ANN, "--code", "OYPB")
    [mail] = post.send()
    return mail


def test_decline(post, challenge, bob):
    post.reply(challenge, "decline")
    last = bob("events")[-1]
    assert (last["kind"], last["player"]) == ("cancelled", ANN)


def test_giveup(post, board, bob):
    assert "bob's code was O Y P B" in text(post.reply(board, "giveup"))
    assert bob("status")["players"][ANN]["board"] == "gave_up"


def test_new_takes_every_setting(post, board, ann):
    post.reply(board, "new computer --pegs 5 --colors 7 --repeats --level 1 --code RRGGC")
    match = ann("status", 2)
    assert [match[key] for key in ("pegs", "colors", "repeats", "level")] == [5, 7, True, "easy"]
    assert match["strength"] == 1
    assert match["players"][ANN]["code"] == ["red", "red", "green", "green", "cyan"]


@pytest.mark.parametrize(
    ("line", "opponent"),
    [
        ("new carl@example.org --key monday", "carl@example.org"),
        ("New Bob, please", "bob"),
        ("new --code red green blue yellow bob", "bob"),
        ("new Zo\xeb --pegs 5", "zo\xeb"),
    ],
)
def test_new_takes_an_address_or_a_name(post, board, ann, line, opponent):
    post.reply(board, line)
    assert ann("status", 2)["opponent"] == opponent


@pytest.mark.parametrize("line", ["New here", "new bob?", "New bob is better", "new --code RGBY"])
def test_new_without_a_clear_opponent_challenges_nobody(post, board, ann, line):
    assert "nothing was played" in prose(post.reply(board, line))
    assert {event["match"] for event in ann("events")} == {1}


@pytest.mark.parametrize("line", ["setcode RGBY", "setcode 1 RGBY"])
def test_setcode(post, challenge, ann, line):
    post.reply(post.reply(challenge, "accept"), line)
    assert ann("status")["players"][ANN]["code"] == RGBY


@pytest.mark.parametrize(
    ("accepted_with", "line"),
    [
        (None, "accept"),
        (None, "decline"),
        ((), "setcode RGBY"),
        ((), "giveup"),
        (("--code", "PRBG"), "guess RGBY"),
    ],
)
def test_a_command_goes_to_the_match_of_the_mail_it_answers(
    post, challenge, ann, bob, accepted_with, line
):
    bob("new", ANN, "--code", "OYPB")
    if accepted_with is not None:
        ann("accept", 1, *accepted_with)
        ann("accept", 2, *accepted_with)
    last = bob("events")[-1]["id"]
    post.receive(reply_to(challenge, line))
    assert {event["match"] for event in bob("events", "--after", last)} == {1}


def test_a_number_in_the_command_comes_before_that_of_the_mail(post, board, ann, bob):
    bob("new", ANN)
    post.send()
    post.reply(board, "decline 2")
    assert [ann("status", match)["state"] for match in (1, 2)] == ["active", "cancelled"]


def test_review(post, board, ann):
    ann("guess", "OYPB")
    post.send()
    assert "lucky" in prose(post.reply(board, "review")).lower()
    assert "lucky" not in prose(post.reply(board, "status")).lower()


@pytest.mark.parametrize(
    ("line", "rivals"),
    [
        ("list", {"bob", "carol"}),
        ("list --all", {"bob", "carol", "dave"}),
        ("list --waiting", {"bob"}),
        ("list --limit 1", {"bob"}),
    ],
)
def test_list(post, board, ann, line, rivals):
    ann("new", "carol", "--code", "RGBY")
    ann("decline", ann("new", "dave")["id"])
    post.send()
    answer = prose(post.reply(board, line))
    assert {name for name in ("bob", "carol", "dave") if name in answer} == rivals


@pytest.mark.parametrize("line", ["help", "stop", "resume", "guess RGBX", "guess RGBY --move 2"])
def test_an_answer_keeps_to_its_match(post, board, line):
    assert "Match 1 waits" in prose(post.reply(post.reply(board, line), "Eh?"))
    assert post.reply(board, line)["Reply-To"][6:] == board["Reply-To"][6:]


def test_rematch_and_stats(post, board, ann, bob):
    post.reply(board, "guess OYPB")
    bob("giveup")
    post.send()
    assert "1 win," in prose(post.reply(board, "Stats please"))
    assert "1 loss " in prose(post.reply(board, "stats Bob"))
    assert "found no move" in prose(post.reply(board, "Rematch?"))
    assert post.reply(board, "Rematch!")["Reply-To"] != board["Reply-To"]
    assert ann("status", 2)["opponent"] == "bob"


def test_a_league_with_a_player_in_a_shell(post, bob):
    bob("league", "new", "k\u0131\u015f")
    bob("league", "join", "k\u0131\u015f")
    welcome = post.greet(ANN)
    assert "There is no league" in prose(post.reply(welcome, "league join winter"))
    assert "Joined so far: bob and you" in prose(
        post.reply(welcome, "League join k\u0131\u015f, please")
    )
    bob("league", "start", "k\u0131\u015f")
    bob("setcode", "OYPB")
    [begun] = post.send()
    assert "found no move" in prose(
        post.reply(welcome, "Please do not\nleague leave k\u0131\u015f")
    )
    assert begun["Subject"] == "You play bob in match 1, in round 1 of k\u0131\u015f"
    post.reply(post.reply(begun, "my code is PRBG"), "OYPB")
    assert "Yet to play bob: to guess" in prose(post.reply(welcome, "league show k\u0131\u015f"))
    bob("giveup")
    assert [mail["Subject"] for mail in post.send()] == [
        "You win match 1 against bob",
        'You win the league "k\u0131\u015f"',
    ]
    assert post.send() == []


def test_renaming_ends_the_old_reply_addresses(post, board, bob):
    bob("admin", "rename", ANN, "ann")
    assert "no longer knows" in prose(post.reply(board, "guess RGBY"))
    assert bob("status")["players"]["ann"]["moves"] == []


def test_a_command_that_fits_two_matches_is_answered_with_the_list(post, board, ann, bob):
    ann("accept", bob("new", ANN, "--code", "OYPB")["id"], "--code", "PRBG")
    post.send()
    answer = prose(post.reply(post.reply(board, "list"), "guess RGBY"))
    assert ("matches fit:" in answer, 'reply "status 2"' in answer) == (True, True)
