"""What a mail says, and what its buttons do."""

import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from smartermind.game.match import DAY
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.posting import queue
from smartermind.mail.reading import commands
from smartermind.mail.reading.html_text import from_html
from smartermind.mail.reading.quotes import MARKER, own_lines
from smartermind.service.clock import clock as now
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, text, write
from tests.support import Seat


def buttons(mail):
    """Each button's label, by its command."""
    found = {}
    for link, label in re.findall(r'<a href="(.*?)".*?>(.*?)<', text(mail, "html")):
        assert not re.search(r"[ +]", link)
        parts = urlsplit(html.unescape(link))
        assert (parts.scheme, unquote(parts.path)) == ("mailto", mail["Reply-To"])
        [command] = parse_qs(parts.query)["body"]
        assert parse_qs(parts.query)["subject"] == [f"SmarterMind: {command}"]
        assert commands.find(command)
        assert f'reply "{command}"' in text(mail)
        found[command] = label
    return found


def tap(post, mail, command):
    assert command in buttons(mail)
    [answer] = post.receive(write(ANN, mail["Reply-To"], f"{command}\n\nSent from my iPhone"))
    return answer


def opening(mail):
    return text(mail).split("\n\n")[1]


def test_two_taps_from_an_invitation_to_the_first_guess(post, bob):
    bob("new", ANN, "--code", "OYPB")
    [invitation] = post.send()
    assert list(buttons(invitation)) == ["accept 1", "decline 1", "help", "stop"]
    ready = tap(post, tap(post, invitation, "accept 1"), "setcode 1 random")
    assert opening(ready).startswith("You were dealt") and "You can start to guess" in text(ready)
    assert "Match 1 waits for your guess." in text(ready)
    assert "Your code, dealt" in text(tap(post, ready, "status 1 --show-code"))
    assert "guesses" not in text(ready)


def test_the_news_then_the_board_then_what_to_do(post, board, bob):
    bob("guess", "RRGG")
    mail = post.reply(board, "guess OYBG")
    parts = [
        f"{MARKER}\n\nMove 1: 2 in the right place, and 1 more in a wrong place.",
        "Your guesses\n1  O Y B G  ●●○·",
        "Move 2 of 15",
        "bob's guesses\n1  R R G G  ●●··",
    ]
    assert sorted(parts, key=text(mail).index) == parts


def test_an_inbox_shows_the_news_and_a_quote_of_it_is_not_read(post, board):
    markup = text(post.reply(board, "guess OYBG"), "html")
    shown = " ".join(from_html(markup).split())
    assert shown.startswith("Move 1: 2 in the right place")
    assert own_lines(f"No\n{from_html(markup)}", ANN) == ["No"]


def test_a_dealt_code_is_one_tap_away(clock, post, bob):
    bob("new", ANN, "--code", "OYPB")
    post.reply(*post.send(), "accept")
    clock.tick(DAY)
    bob("tick")
    assert "dealt" in buttons(*post.send())["status 1 --show-code"]


def test_a_solve_after_the_match_is_lost_is_acknowledged(post, board, bob):
    bob("guess", "PRBG")
    post.reply(board, "guess RGBY")
    assert "you have solved it, in 2 moves" in opening(post.reply(board, "guess OYPB"))


def test_a_win_against_the_computer_offers_the_next_strength(post, db):
    mail = post.reply(post.greet(ANN), "new computer --level 1 --pegs 5 --code RGBYO")
    ann = Seat(db, ANN)
    code = Store(db).value("SELECT code FROM events WHERE player = 'computer' AND code NOT NULL")
    mail = post.reply(mail, f"guess {code}")
    if ann("status", 1)["result"]["winner"] == ANN:  # The computer may also hit at once.
        assert "rematch 1" in buttons(mail)
        assert "strength 2" in prose(tap(post, mail, "new computer --level 2 --pegs 5"))


def test_each_offer_is_a_button_in_plain_words(post, board, db):
    offers = ["guess 1 red red blue green --move 1", "league join spring", "giveup 1"]
    store = Store(db)
    with store.write():
        queue(store, Letter(ANN, Purpose.ANSWER, Topic.MATCH, 1, "Hm.", offers=offers), now())
    [mail] = post.send()
    assert list(buttons(mail).values())[:3] == [
        "Tap to play red red blue green in match 1",
        "Tap to join the league &quot;spring&quot;",
        "Tap to give up match 1",
    ]
    tap(post, mail, offers[0])
    assert post.guesses() == [["red", "red", "blue", "green"]]


def test_a_list_has_a_button_for_each_match_that_waits(post, board, db):
    Seat(db, "carol")("new", ANN)
    Seat(db, ANN)("new", "dave", "--code", "RGBY")
    post.send()
    mail = post.reply(board, "list")
    assert opening(mail) == "2 matches wait for you."
    assert set(buttons(mail)) == {"status 1", "status 2", "help"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["help", "list", "stats", "standings", "status", "giveup", "league show spring"]
)
def test_no_shell_options_and_no_line_that_is_a_command(post, board, bob, words):
    bob("league", "new", "spring")
    mail = post.reply(board, words)
    assert not re.search(r"--(?!show-code)[a-z]|OPPONENT|\x00", text(mail))
    lines = [*text(mail).splitlines(), *buttons(mail).values()]
    assert not any(commands.find(line) or line.startswith("...") for line in lines)


def test_examples_keep_the_rules_of_the_match(post, bob):
    bob("new", ANN, "--pegs", 6, "--colors", 7)
    rules = text(post.reply(*post.send(), "help"))
    examples = re.findall(r'"(?:guess|my code is) (.*?)"', rules)
    assert [len(set(example.split())) for example in examples] == [6, 6]


def test_an_unanswered_invitation_gets_one_reminder(clock, post, bob):
    bob("new", ANN)
    sent = []
    for _ in range(7):
        sent.append(post.send())
        clock.tick(DAY)
    assert list(map(len, sent)) == [1, 0, 0, 1, 0, 0, 0]
    assert opening(sent[3][0]) == "A reminder: bob invites you to a game of Mastermind."
    assert "accept 1" in buttons(sent[3][0])


@pytest.mark.parametrize("reply", ["stop", "decline", "accept"])
def test_no_reminder_after_an_answer(clock, post, bob, reply):
    bob("new", ANN)
    [invitation] = post.send()
    clock.tick(3 * DAY - 60)
    post.reply(invitation, reply)
    clock.tick(120)
    status, _, drops = bob.run("mail", "send", "--via", post.via)
    assert (status, drops, post.collect()) == (0, "", [])


def test_a_line_that_would_read_as_a_command_is_disarmed(post, board, db):
    store = Store(db)
    with store.write():
        queue(store, Letter(ANN, Purpose.ANSWER, Topic.NOTHING, 1, "Hm.\ngiveup"), now())
    assert "\n... giveup\n" in text(*post.send())
