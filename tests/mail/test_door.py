"""Who may play by mail, what they are answered, and when they are told."""

import subprocess
import sys

import pytest

from smartermind.mail import commands
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.queue import queue
from smartermind.mail.text import MARKER
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, reply_to, text, write
from tests.support import RGBY, Seat, finish, start

HOUR = 3600


def test_the_bare_address_changes_nothing_and_answers_the_sender_only(post, board):
    forged = write(ANN, "game@example.org", "guess RGBY", Reply_To="eve@example.org")
    [welcome] = post.receive(forged)
    assert (welcome["To"], post.guesses()) == (ANN, [])
    assert "Match 1" not in text(welcome)
    post.reply(welcome, "guess RGBY")
    assert post.guesses() == [RGBY]


def test_a_reply_address_works_for_its_owner_only(post, board):
    [welcome] = post.receive(reply_to(board, "guess RGBY", From="eve@example.org"))
    assert welcome["To"] == "eve@example.org"
    assert board["Reply-To"] not in welcome.as_string()
    post.receive(write(ANN, welcome["Reply-To"], "guess RGBY"))
    post.receive(write(ANN, f"game+{'0' * 24}@example.org", "guess RGBY"))
    assert post.guesses() == []


def test_the_reply_address_says_which_match(post, board, bob):
    second = post.reply(board, "new computer --level easy --code random")
    assert second["Subject"] == "Re: SmarterMind match 2"
    post.reply(board, "guess RGBY")
    assert "Move 2 of 15" in text(post.reply(second, "guess RRRR"))
    assert post.guesses() == [RGBY]
    assert len(bob("status", 2)["players"]["computer"]["moves"]) == 1
    assert post.reply(board, "status 2")["Reply-To"] == second["Reply-To"]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("guess red green blue yelow", '"yelow" is not a color'),
        ("guess 1 RGBX", '"x" in "rgbx" is not a color'),
        ("guess RGBY, thanks!", '"thanks" follows a whole run of pegs'),
        ("guess 1 2 3 4.", "write the pegs as one word"),
        ("Red green blue yellow", "Pegs need a word before them"),
        ("gues RGBY", 'If you meant "guess"'),
        ("guess RGBY --as bob", "Mail takes no --as"),
        ("guess RGBY --json", "Mail takes no --as"),
        ("guess 99 RGBY --move two", "--move takes a number"),
        ("guess RGBY --move 2", "Your next move in match 1 is number 1"),
        ("guess 99 RGBY", "No match has that number"),
        ("setcode -", "Mail cannot ask for a code"),
        ("new computer --code -", "Mail cannot ask for a code"),
        ("new computer --pegs 9", "Choose --pegs from 4 to 6"),
        ("new eve@example.net", "sends no mail to eve@example.net"),
        ("new eve@example.org RGBY", "put your code after --code"),
        ("review", "nothing to review yet"),
        ("status --all", "takes no options"),
        ("status\nguess RGBY", "the others in yours were not run"),
        ("list --waiting --limit 1", "your guess"),
        ("standings", "No match between people is decided"),
        ("help", "To play a move"),
    ],
)
def test_answers_that_cost_no_move(post, board, line, answer):
    mail = post.reply(board, line)
    assert answer in prose(mail)
    assert post.guesses() == []
    assert text(mail).startswith(MARKER)
    assert not any(map(commands.find, text(mail).splitlines()))
    assert "O Y P B" not in text(mail)


def test_an_answer_threads_and_has_colored_pegs(post, board):
    long_id = f"<{'x' * 200}@client.test>"
    post.operator.run(
        "mail",
        "receive",
        "--via",
        post.via,
        stdin=reply_to(board, "guess RGBY", Message_ID=long_id),
    )
    [file] = post.folder.glob("new/*")
    assert (
        f"\nIn-Reply-To: {long_id}\nReferences: {board['Message-ID']} {long_id}\n"
        in file.read_text()
    )
    [answer] = post.collect()
    assert answer["Auto-Submitted"] == "auto-replied"
    assert "R G B Y    0      2" in text(answer)
    assert 'background:#d70000"> R </span>' in text(answer, "html")


def test_a_players_text_becomes_no_header_or_markup(post, board):
    subject = "=?utf-8?q?x=0ABcc:_eve@example.org?="
    answer = post.reply(
        board, "guess red green blue x<b>y", Subject=subject, Message_ID="<a\n Bcc: e>"
    )
    assert "eve" not in " ".join(answer.values())
    assert answer["In-Reply-To"] is None
    assert "x&lt;b&gt;y" in text(answer, "html")


@pytest.mark.parametrize(
    "headers", [{}, {"Message_ID": None, "Date": "Mon, 4 Jan 2027 09:00 +0000"}]
)
def test_a_message_delivered_twice_plays_once(post, board, headers):
    raw = reply_to(board, "guess RGBY", **headers)
    assert len(post.receive(raw)) == 1
    again = post.operator("mail", "receive", "--via", post.via, stdin=b"Received: x\n" + raw)
    assert (again, post.collect(), post.guesses()) == ({"outcome": "duplicate"}, [], [RGBY])


def test_processes_that_share_messages_play_and_answer_each_once(post, board, tmp_path):
    files = [tmp_path / f"{n}.eml" for n in range(4)]
    for file in files:
        file.write_bytes(reply_to(board, "guess RGBY"))
    command = post.operator.words("mail", "receive", "--via", post.via)
    processes = []
    for file in files * 3:
        with file.open() as source:
            processes.append(start(*command, stdin=source))
    assert {finish(process) for process in processes} == {(0, "", "")}
    assert len(post.guesses()) == len(post.collect()) == 4


def test_one_message_to_two_reply_addresses_plays_once(post, board):
    addresses = [board["Reply-To"], post.greet(ANN)["Reply-To"]]
    raw = write(ANN, ", ".join(addresses), "guess RGBY")
    for address in addresses:
        post.receive(f"X-Original-To: {address}\n".encode() + raw)
    assert post.guesses() == [RGBY]


DIE_AT = """
import os, sys
from smartermind.__main__ import launch
from smartermind.store import mail as mailroom

setattr(mailroom, sys.argv[1], lambda *args: os.kill(os.getpid(), 9))
launch(sys.argv[2:])
"""


@pytest.mark.parametrize(
    ("step", "answers"),
    [("note_reply", 1), ("add_letter", 1), ("has_news", 1), ("token", 1), ("mark_done", 2)],
)
def test_a_kill_at_any_step_and_a_retry_play_once(post, board, step, answers):
    raw = reply_to(board, "guess RGBY")
    command = post.operator.words("mail", "receive", "--via", post.via)
    assert (
        subprocess.run([sys.executable, "-c", DIE_AT, step, *command], input=raw).returncode == -9
    )
    ids = [mail["Message-ID"] for mail in post.receive(raw)]
    assert (post.guesses(), len(ids), len(set(ids))) == ([RGBY], answers, 1)


def test_a_letter_that_cannot_be_drawn_holds_up_no_other(post, board, bob):
    store = Store(bob.db)
    with store.write():
        queue(store, Letter(ANN, Purpose.ANSWER, Topic.MATCH, 99, ""), 0)
    bob("new", ANN)
    assert post.operator("mail", "send", "--via", post.via) == {"sent": 1, "dropped": 1}


@pytest.mark.parametrize("options", [["--bogus"], ["--via", "pigeon"], ["--db", "/no/such/file"]])
def test_receive_fails_only_with_75(post, board, options):
    status, out, err = post.operator.run(
        "mail", "receive", *options, stdin=reply_to(board, "setcode PRBG")
    )
    assert (status, "PRBG" in out + err) == (75, False)


def test_notices_for_the_turning_points_only(clock, post, bob):
    def notices():
        mails = post.send()
        assert all((m["To"], m["Auto-Submitted"]) == (ANN, "auto-generated") for m in mails)
        return [text(mail).split("\n\n")[1] for mail in mails]

    ann = Seat(bob.db, ANN)
    post.reply(post.greet(ANN), "help")
    ann("new", "bob", "--code", "PRBG")
    assert notices() == []
    bob("accept")
    assert notices() == ["bob has accepted your challenge."]
    bob("setcode", "OYPB")
    assert notices() == ["Both codes are set, so guessing has started."]
    bob("guess", "PRBG")
    assert notices() == []
    clock.tick(48 * HOUR)
    bob("tick")
    assert notices() == ["Time is running out."]
    clock.tick(24 * HOUR)
    assert notices() == ["The match is decided."]
    assert notices() == []


def test_stop_ends_notices_but_not_answers(post, board, bob):
    post.reply(board, "Stop.")
    post.reply(board, "guess OYPB")
    bob("giveup")
    assert post.send() == []
    assert "Lesson:" in text(post.reply(board, "review"))
    post.reply(board, "resume")
    bob("new", ANN)
    assert len(post.send()) == 1


def test_only_allowed_addresses_get_mail(post, bob):
    post.operator("mail", "setup", "game@example.org", "--allow", "@Example.NET, eve@example.com")
    for address in ("a@example.org", "b@example.net", "c@x.example.net", "eve@example.com"):
        answer = bob.text("new", address)
    assert "told by email" in answer
    assert sorted(mail["To"] for mail in post.send()) == ["b@example.net", "eve@example.com"]


@pytest.mark.parametrize(
    "args", [["game"], ["a+b@example.org"], ["g@example.org", "--allow", "a;b"]]
)
def test_a_bad_set_up(alice, args):
    assert alice.refused("mail", "setup", *args) == (2, "bad_name")


def test_an_address_that_never_replied_gets_three_mails_a_day(clock, post, bob):
    for _ in range(5):
        bob("new", ANN)
    assert len(post.send()) == 3
    assert post.receive(write(ANN, "game@example.org", "help")) == []
    clock.tick(24 * HOUR + 1)
    assert post.greet(ANN)


def test_any_other_gets_200_and_its_moves_still_count(post, board):
    answers = sum(len(post.receive(reply_to(board, "stop"))) for _ in range(200))
    assert answers == 198  # after the challenge and the board
    assert post.receive(reply_to(board, "guess RGBY")) == []
    assert post.guesses() == [RGBY]


def test_a_robot_that_answers_everything_is_soon_left_alone(post, board):
    mails, rounds = [board], 0
    while mails := post.receive(reply_to(mails[0], "I am away.")):
        rounds += 1
    assert rounds == 5
    assert "Move 2" in text(post.reply(board, "guess RGBY"))


def test_a_rivals_challenges_cannot_use_up_a_players_mail(post, board, bob):
    for _ in range(200):
        bob("decline", bob("new", ANN)["id"])
    assert len(post.send()) == 29  # after the first challenge
    assert "Move 2" in text(post.reply(board, "guess RGBY"))
