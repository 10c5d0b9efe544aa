"""Who may play by mail, what they are answered, and when they are told."""

import subprocess
import sys
from subprocess import PIPE

import pytest

from smartermind.mail import sending
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.posting import queue
from smartermind.mail.reading import commands
from smartermind.mail.reading.quotes import MARKER
from smartermind.store.file import Store
from tests.mail.postbox import ANN, prose, reply_to, text, write
from tests.support import RGBY, Seat, begin, finish, sql, start

HOUR = 3600


def test_the_bare_address_changes_nothing_and_answers_the_sender_only(post, board):
    forged = write(ANN, "game@example.org", "guess RGBY", Reply_To="eve@example.org")
    [welcome] = post.receive(forged)
    assert (welcome["To"], post.guesses()) == (ANN, [])
    assert (welcome["Reply-To"], "Welcome" in text(welcome)) == (board["Reply-To"], False)
    post.reply(welcome, "guess RGBY")
    assert post.guesses() == [RGBY]


def test_a_reply_address_works_for_its_owner_only(post, board):
    stolen = {"From": "eve@example.org", "Subject": "gotcha"}
    [warning] = post.receive(reply_to(board, "guess RGBY gotcha", **stolen))
    assert warning["To"] == ANN
    assert "came from another address" in prose(warning)
    assert "gotcha" not in warning.as_string()
    assert post.reply(board, "status")["Subject"] == board["Subject"]
    assert post.receive(reply_to(board, "", **stolen)) == []
    welcome = post.greet("eve@example.org")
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("guess red green blue yelow", "To play red green blue yellow in match 1"),
        ("guess 1 RGBX", '"x" in "rgbx" is not a color'),
        ("guess rgby, bob", "To play red green blue yellow in match 1"),
        ("guess 1 2 3 4.", "Leave out the spaces"),
        ("guess red green blue", "too few pegs"),
        ("So far so good.\nRGBY", "not clear whether"),
        ("Pink red blue green", 'just "guess" and the colors'),
        ("guess RGBY --as bob", "Mail takes no --as"),
        ("guess RGBY --json", "Mail takes no --as"),
        ("guess 99 RGBY --move two", "--move takes a number"),
        ("guess RGBY --move 2", "Your next move in match 1 is number 1"),
        ("guess 99 RGBY", "No match has that number"),
        ("accept 999 --code -", "cannot be asked for here"),
        ("new ann.2001@example.net", "sends no mail to"),
        ("setcode -", "cannot be asked for here"),
        ("new computer --code -", "cannot be asked for here"),
        ("new computer --pegs 9", "Choose --pegs from 4 to 6"),
        ("new eve@example.net", "sends no mail to eve@example.net"),
        ("new eve@example.org RGBY", "put your code after --code"),
        ("review", "nothing to review yet"),
        ("league show", "Add the name"),
        ("review --all", "takes no options"),
        ("status\nguess RGBY", "only one in yours"),
        ("list --waiting --limit 1", "your guess"),
        ("standings", "no results to rate"),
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
    assert "1  R G B Y  ○○··" in text(answer)
    assert 'background:#d70000">R</span>' in text(answer, "html")


def test_a_players_text_becomes_no_header_or_markup(post, board):
    subject = "=?utf-8?q?x=0ABcc:_eve@example.org?="
    answer = post.reply(
        board, "guess red green blue x<b>y --move 1", Subject=subject, Message_ID="<a\n Bcc: e>"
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


@pytest.mark.slow
def test_processes_that_share_messages_play_and_answer_each_once(post, board, tmp_path):
    files = [tmp_path / f"{n}.eml" for n in range(4)]
    for file, color in zip(files, "RGBY", strict=True):
        file.write_bytes(reply_to(board, f"guess RRR{color}"))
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
from smartermind.store.mail import correspondents, office, outbox

module, name = sys.argv[1].split('.')
setattr(globals()[module], name, lambda *args: os.kill(os.getpid(), 9))
launch(sys.argv[2:])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "answers"),
    [
        ("correspondents.note_reply", 1),
        ("outbox.add", 1),
        ("office.notified", 1),
        ("outbox.next_waiting", 1),
        ("outbox.mark_done", 2),
    ],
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
    report = post.operator("mail", "send", "--via", post.via)
    assert (report["sent"], report["dropped"], report["drops"][0]["address"]) == (1, 1, ANN)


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
        return [" ".join(text(mail).split("\n\n")[1].split()) for mail in mails]

    ann = Seat(bob.db, ANN)
    post.reply(post.greet(ANN), "help")
    ann("new", "bob", "--code", "PRBG")
    assert notices() == []
    bob("accept")
    assert notices() == ["bob has accepted match 1."]
    bob("setcode", "OYPB")
    assert notices() == ["Guessing has started in match 1 against bob."]
    bob("guess", "RRRR")
    assert notices() == []
    bob("guess", "PRBG")
    assert notices() == ["bob has solved match 1 in 2 moves."]
    clock.tick(48 * HOUR)
    bob("tick")
    assert notices() == ["Time is running out in match 1 against bob."]
    clock.tick(24 * HOUR)
    assert notices() == ["bob wins match 1."]
    assert notices() == []


def test_stop_ends_notices_but_not_answers(post, board, bob):
    post.reply(board, "Stop.")
    post.reply(board, "guess OYPB")
    bob("giveup")
    assert post.send() == []
    assert "was lucky" in text(post.reply(board, "review"))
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
    assert [mail["Subject"][:11] for mail in post.send()] == ["bob invites"] * 2
    assert post.greet(ANN)


@pytest.mark.slow
def test_any_other_gets_200_and_its_moves_still_count(post, board):
    answers = sum(len(post.receive(reply_to(board, "stop"))) for _ in range(200))
    assert answers == 198  # after the challenge and the board
    assert post.receive(reply_to(board, "guess RGBY")) == []
    assert post.guesses() == [RGBY]


@pytest.mark.slow
@pytest.mark.parametrize("footer", ["", "Unsubscribe", "Help"])
def test_a_robot_that_answers_everything_is_soon_left_alone(post, board, footer):
    mails, rounds = [board], 0
    while mails := post.receive(reply_to(mails[0], f"I am away.\n\n{footer}")):
        rounds += 1
    assert rounds == 5
    assert "Move 2" in text(post.reply(board, "guess RGBY"))


@pytest.mark.slow
def test_a_rivals_challenges_cannot_use_up_a_players_mail(post, board, bob):
    for _ in range(200):
        bob("decline", bob("new", ANN)["id"])
    assert len(post.send()) == 29  # after the first challenge
    assert "Move 2" in text(post.reply(board, "guess RGBY"))


def test_a_clock_that_jumps_years_ahead_and_back_loses_no_mail_and_repeats_no_move(
    clock, post, bob
):
    post.reply(post.greet(ANN), "help")
    raw = reply_to(post.reply(post.greet(ANN), "new computer --code PRBG"), "guess RRRR")
    post.receive(raw)
    clock.tick(5 * 365 * 24 * HOUR)
    for _ in range(3):
        post.greet("ben@example.org")
    clock.tick(-5 * 365 * 24 * HOUR)
    assert post.receive(raw) == []
    assert post.guesses() == [["red"] * 4]
    assert post.greet("ben@example.org")


def test_the_oldest_messages_are_forgotten_after_a_year(clock, post, monkeypatch):
    monkeypatch.setattr("smartermind.store.mail.correspondents.ALWAYS_REMEMBERED", 1)
    messages = [write(f"p{n}@example.org", "game@example.org", "help") for n in range(3)]
    for raw in messages:
        post.receive(raw)
    assert post.receive(messages[0]) == []
    clock.tick(366 * 24 * HOUR)
    assert [len(post.receive(raw)) for raw in messages[::-2]] == [0, 1]


@pytest.mark.slow
def test_standings_are_capped_but_show_your_own_row(post, db):
    for name in [*(f"p{n}" for n in range(30)), ANN]:
        winner, loser = Seat(db, f"w{name}"), Seat(db, name)
        begin(winner, loser)
        winner("guess", "OYPB")
        loser("giveup")
    post.send()
    answer = text(post.reply(post.greet(ANN), "standings"))
    assert answer.count(" 1484?") + answer.count(" 1516?") in (50, 51)
    assert f" {ANN} " in answer
    assert " more." in answer


def test_receive_leaves_its_answer_to_a_sender_that_is_already_running(post, board, db):
    with sending._only_sender(Store(db), patience=0):
        assert post.receive(reply_to(board, "guess RGBY")) == []
    assert (post.guesses(), len(post.send())) == ([RGBY], 1)


def test_a_move_in_a_damaged_match_is_answered(post, board, db):
    sql(db, "UPDATE matches SET pegs = 9")
    raw = reply_to(board, "guess RGBY")
    status, _, err = post.operator.run("mail", "receive", "--via", post.via, stdin=raw)
    assert (status, "match 1 is damaged" in err) == (0, True)
    assert "is damaged" in prose(*post.collect())


def test_receive_reads_all_of_a_message_that_is_too_large(post, board):
    with start(*post.operator.words("mail", "receive", "--via", post.via), stdin=PIPE) as process:
        process.stdin.buffer.write(reply_to(board, "x" * 12_000_000))  # or BrokenPipeError
        process.stdin.close()
    assert "could not be read" in prose(*post.collect())


def test_a_slip_in_reading_one_message_is_answered_and_not_retried(post, board, monkeypatch):
    monkeypatch.setattr("smartermind.mail.reading.quotes.own_lines", None)
    assert "could not be read" in prose(post.reply(board, "guess RGBY"))


def test_a_damaged_letter_holds_up_no_other(post, bob, db):
    for address in (ANN, "ben@example.org"):
        bob("new", address)
    post.operator.run("mail", "send", "--via", "sendmail:/nonexistent")
    sql(db, "UPDATE mail_outbox SET listing = 'x' WHERE id = 1")
    status, out, err = post.operator.run("mail", "send", "--via", post.via)
    assert (status, out, "is damaged" in err) == (0, "Sent 1 mail.\n", True)


def test_mail_that_waits_out_an_outage_does_not_use_up_later_days(clock, post, bob):
    for _ in range(2):
        for _ in range(3):
            bob("new", ANN)
        post.operator.run("mail", "send", "--via", "sendmail:/nonexistent")
        clock.tick(25 * HOUR)
    assert len(post.send()) == 6
