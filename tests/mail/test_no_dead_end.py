"""Every answer has a way on, and bare colors are a move only where a move was asked for."""

import os
import select
import time

import pytest

from tests.mail.postbox import ANN, prose, reply_to, text, write
from tests.support import RGBY, finish, sql, start
from tests.terminal import Terminal

HOUR = 3600
DAY = 24 * HOUR


def mixed(*parts):
    body = "".join(f"--b\nContent-Type: text/{kind}\n\n{words}\n" for kind, words in parts)
    return {"body": f"{body}--b--\n", "Content_Type": "multipart/mixed; boundary=b"}


def test_a_code_that_is_sent_twice_is_never_a_move(post, bob):
    bob("new", "carol")
    challenged = post.reply(post.greet(ANN), "new bob")
    answer = post.reply(challenged, "pink red blue green")
    assert "You have challenged bob. Your code is set." in prose(answer)
    assert "Your code is set." in prose(post.reply(answer, "pink red blue green"))
    bob("accept", 2, "--code", "OYPB")
    [started] = post.send()
    again = post.reply(answer, "pink red blue yellow")
    assert "did not ask for a move" in prose(again)
    assert bob("status", 2)["players"][ANN]["moves"] == []
    for mail, words in [(answer, "guess RRRR"), (again, "GGGG"), (started, "BBBB")]:
        post.reply(mail, words)
    assert len(bob("status", 2)["players"][ANN]["moves"]) == 3


@pytest.mark.parametrize("asked", ["help", "list", "stats"])
def test_bare_colors_are_no_move_in_reply_to_any_other_mail(post, board, asked):
    answer = post.reply(post.reply(board, asked), "red green blue yellow")
    assert post.guesses() == []
    post.reply(answer, "red green blue yellow")
    assert post.guesses() == [RGBY]


def test_a_code_is_said_to_be_set_even_beside_a_remark(post, bob):
    bob("new", ANN, "--code", "OYPB")
    assert "Your code is set." in prose(post.reply(*post.send(), "accept --code PRBG\nlist"))


def test_a_lost_player_is_offered_their_code(post, board):
    offer = 'To show my code, reply "status 1 --show-code".'
    assert offer in prose(post.reply(board, "What did I pick again?"))
    assert offer not in prose(post.reply(board, "guess RGBY"))
    assert "status --show-code" in prose(post.reply(board, "help"))


@pytest.mark.parametrize("words", ["Yes please!", "accept", "red green blue yellow pink", "Eh?"])
@pytest.mark.parametrize("end", ["has lapsed", "has withdrawn"])
def test_a_reply_to_an_invitation_that_is_over(clock, post, bob, carol, end, words):
    bob("new", ANN, "--pegs", 5)
    [invitation] = post.send()
    clock.tick(7 * DAY) if end == "has lapsed" else bob("decline")
    carol("new", ANN)
    post.send()
    answer = prose(post.reply(invitation, words))
    assert end in answer and "no move" not in answer
    assert 'To challenge bob, reply "new bob --pegs 5".' in answer


@pytest.mark.parametrize(("end", "said"), [("start", "has started"), ("cancel", "was cancelled")])
def test_a_reply_to_a_league_that_has_gone_on(post, alice, bob, end, said):
    alice("league", "new", "cup")
    alice("league", "invite", "cup", ANN)
    [invitation] = post.send()
    for seat in (alice, bob):
        seat("league", "join", "cup")
    alice("league", end, "cup")
    assert f'The league "cup" {said}' in prose(post.reply(invitation, "Yes, count me in"))


@pytest.mark.parametrize("other", ["ann.work@example.org", "ann@example.net"])
def test_a_reply_from_another_address_tells_only_the_player(post, board, other):
    [warning] = post.receive(reply_to(board, "guess RGBY", From=other))
    assert (warning["To"], post.guesses()) == (ANN, [])
    assert f"another address, {other}, so" in prose(warning)
    assert f"send it again from {ANN}," in prose(warning)


def test_a_refused_mail_backs_off(clock, post, serve):
    server = serve()
    server.refusals[ANN] = "550 Unrouteable address"
    post.operator("new", ANN)

    def send_after(seconds):
        clock.tick(seconds)
        return post.operator.run("mail", "send", "--via", server.via)

    assert [send_after(seconds).status for seconds in (0, HOUR - 1, 1)] == [75, 75, 75]
    assert send_after(120) == send_after(HOUR - 121) == (0, "", "")
    shown = " ".join(post.operator.text("mail", "status").split())
    assert f"Mail to {ANN} waits: the server answered 550 Unrouteable address." in shown
    assert send_after(1).status == 75
    server.refusals.clear()
    assert (send_after(1).out, send_after(HOUR).out) == ("", "Sent 1 mail.\n")
    assert post.operator("mail", "status")["addresses"][0]["refusal"] is None


@pytest.mark.slow
def test_a_run_on_a_terminal_tries_at_once(post, db):
    post.operator("new", ANN)
    post.operator.run("mail", "send", "--via", "sendmail:false")
    sql(db, f"UPDATE mail_outbox SET deferred_at = deferred_at - {HOUR}")
    assert post.send() == []
    Terminal(*post.operator.words("mail", "send", "--via", post.via)).shows("Sent 1").exit_status()


def test_the_parts_of_a_mixed_mail_are_read_in_order(post, board):
    changed = mixed(("plain", "guess RGBY"), ("html", "<p>No wait, make that RGBO</p>"))
    assert (text(post.reply(board, **changed)).count("--move 1"), post.guesses()) == (2, [])
    post.reply(board, **mixed(("html", "<p>guess RGBY</p>"), ("plain", "Scanned for viruses")))
    assert post.guesses() == [RGBY]


def test_no_button_plays_in_another_match_than_the_one_named(post, board, ann, bob):
    words = "This is for match 2: blue blue green green"
    assert "--move" not in text(post.reply(board, words))
    ann("accept", bob("new", ANN, "--code", "OYPB")["id"], "--code", "PRBY")
    post.send()
    answer = prose(post.reply(board, words))
    assert "guess 2 blue blue green green --move 1" in answer and "guess 1 " not in answer


def test_league_show_needs_no_name_from_someone_in_one_league(post, board, ann, bob):
    for league, said in [("cup", 'joined the league "cup"'), ("spring", "Add the name")]:
        bob("league", "new", league)
        ann("league", "join", league)
        assert said in prose(post.reply(board, "league show"))


def test_a_fresh_challenge_has_seven_days(clock, post, bob):
    bob("new", ANN)
    clock.tick(120)
    assert "in 7 days" in prose(*post.send())


@pytest.mark.parametrize(
    ("words", "bounced"), [("Match 552 is delayed", False), ("It said: 552 Full", True)]
)
def test_only_a_servers_answer_makes_a_bounce(post, board, words, bounced):
    body = f"{words}\n\nReply-To: {board['Reply-To']}\n\nMatch 552 is waiting\n"
    post.receive(write("MAILER-DAEMON@example.net", "game@example.org", body))
    assert post.operator("mail", "status")["addresses"][0]["bounced"] == bounced


def test_set_up_says_that_it_does_not_store_via(post):
    assert "--via is not stored" in post.operator.text(
        "mail", "setup", "game@example.org", "--via", post.via
    )


@pytest.mark.slow
def test_a_mail_may_come_in_two_halves_on_a_non_blocking_pipe(post, board):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, reply_to(board, "guess RGBY\n"))
    process = start(*post.operator.words("mail", "receive", "--via", post.via), stdin=reader)
    while select.select([reader], [], [], 0)[0]:  # until it has taken the first half
        time.sleep(0.01)
    os.write(writer, b"No wait, make that RGBO\n")
    os.close(writer)
    assert (finish(process).status, post.guesses()) == (0, [])
