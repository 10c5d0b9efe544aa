"""A match whose time is up waits for the mailbox, where a reply that came in time may lie."""

import shutil

import pytest

from smartermind.game.match import DAY, HOUR
from tests.board.pilot import live, piloted
from tests.mail.postbox import ANN, prose, reply_to, write
from tests.mail.smtp_server import free_port
from tests.support import ROOT, Seat, begin, sql

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def fail_to_fetch(post):
    def fail_to_fetch():
        down = f"imaps://game@127.0.0.1:{free_port()}"
        assert post.operator.refused("mail", "fetch", down, "--via", post.via) == (75, "busy")

    return fail_to_fetch


@pytest.fixture
def winning_mail(clock, board, imap, fetch):
    """Ann's guess came an hour before the deadline, which passed an hour ago."""
    fetch()
    clock.tick(71 * HOUR)
    stored = imap.add(reply_to(board, "guess OYPB"))
    clock.tick(2 * HOUR)
    return stored


@pytest.fixture
def invitation(post, bob, fetch):
    bob("new", ANN, "--code", "OYPB")
    fetch()
    return post.collect()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        *["list", "list --everyone", "status", "news", "news --everyone", "stats", "standings"],
        *["export matches", "export boards", "events", "tick", "league list", "play 1 --plain"],
        *["mail status", "mail send --via {via}"],
    ],
)
def test_no_command_that_looks_first_loses_the_move(post, winning_mail, bob, fetch, command):
    before = bob("events")
    bob.text(*command.format(via=post.via).split())
    assert bob("events") == before
    fetch()
    assert bob("status")["result"] == {"winner": ANN}
    assert bob("status")["finished_at"] == "2027-01-07T09:00:00Z"
    assert bob("admin", "check")


@pytest.mark.slow
@piloted
async def test_the_live_board_says_that_it_waits(winning_mail, bob, fetch):
    async with live(bob, 1) as window:
        await window.shows("waits for the mailbox")
    fetch()
    assert bob("status")["result"] == {"winner": ANN}


@pytest.mark.slow
def test_a_held_match_keeps_its_state_and_says_why(winning_mail, ann, bob):
    for seat in (ann, bob):
        assert [seat("status")[field] for field in ("state", "next")] == ["active", "wait"]
        for command in ("status", "list"):
            assert "waits for the mailbox" in " ".join(seat.text(command).split())
    assert bob("tick") == {"settled": 0, "reminders": 0}


def test_a_change_is_refused_as_it_would_be_afterwards(winning_mail, bob):
    before = bob("events")
    assert bob.refused("guess", 1, "RGBY") == (4, "board_closed")
    assert Seat(bob.db, "eve").refused("giveup", 1) == (4, "not_yours")
    assert bob("events") == before


def test_a_missing_code_is_dealt_on_time_so_that_the_other_can_play(clock, invitation, ann, bob):
    ann("accept")
    clock.tick(DAY)
    assert bob("status")["next"] == "guess"
    bob("guess", "RRGG")
    assert len(bob.moves()) == 1


@pytest.mark.slow
def test_an_acceptance_in_time_starts_its_clock_when_it_is_handled(
    clock, invitation, imap, fetch, fail_to_fetch, bob
):
    clock.tick(6 * DAY)
    imap.add(reply_to(invitation, "accept"))
    fail_to_fetch()
    clock.tick(5 * DAY)
    assert bob.refused("decline", 1) == (4, "wrong_state")
    fetch()
    assert bob("status")["accepted_at"] == "2027-01-15T09:00:00Z"


@pytest.mark.slow
@pytest.mark.parametrize("line", ["new computer --code RGBY", "rematch", "new bob"])
def test_a_match_that_a_mail_begins_gets_all_its_time(clock, board, imap, fetch, ann, bob, line):
    ann("giveup")
    bob("giveup")
    bob("rematch")
    fetch()
    imap.add(reply_to(board, line))
    clock.tick(4 * DAY)
    fetch()
    begun = ann("status")
    assert (begun["accepted_at"] or begun["created_at"]) == "2027-01-08T09:00:00Z"


@pytest.mark.slow
def test_a_late_mail_meets_the_expiry_and_the_next_one_plays(clock, invitation, imap, fetch, ann):
    ann("accept")
    clock.tick(DAY + HOUR)
    imap.add(reply_to(invitation, "setcode RGBY"))
    imap.add(reply_to(invitation, "guess RRGG"))
    clock.tick(HOUR)
    fetch()
    assert len(ann.moves()) == 1


@pytest.mark.slow
def test_a_late_mail_ends_no_hold_while_an_earlier_one_is_unread(
    winning_mail, board, imap, fetch, bob
):
    inbox = imap.folders["INBOX"]
    imap.add(reply_to(board, "status"))
    inbox[3] = inbox.pop(1)  # as when it is moved out of the spam folder
    fetch()
    assert bob("status")["result"] == {"winner": ANN}


@pytest.mark.slow
def test_a_withheld_message_keeps_the_hold(winning_mail, imap, fetch, bob):
    winning_mail.quirk = "NO"
    imap.add(write("ben@example.org", "game@example.org", "Hello"))
    fetch()
    assert bob("status")["state"] == "active"
    winning_mail.quirk = ""
    fetch()
    assert bob("status")["result"] == {"winner": ANN}


def test_a_late_fetch_tells_the_result_once(post, winning_mail, fetch):
    fetch()
    [answer] = post.collect()
    assert "You win" in prose(answer)
    assert post.send() == []


@pytest.mark.slow
def test_a_leagues_next_round_waits_too(clock, post, imap, fetch, ann, alice, bob, carol):
    alice("league", "new", "spring", "--deal")
    for seat in (ann, alice, bob, carol):
        seat("league", "join", "spring")
    alice("league", "start", "spring")
    fetch()
    imap.add(reply_to(post.collect()[0], "guess RRRR"))
    clock.tick(4 * DAY)
    assert alice("league", "show", "spring")["round"] == 1
    assert "the mailbox" in alice.text("league", "show", "spring")
    fetch()
    assert alice("league", "show", "spring")["round"] == 2
    assert ann("status")["deadline"] == "2027-01-11T09:00:00Z"
    assert len(ann.moves(ann("list", "--all")["matches"][-1]["id"])) == 1


def test_only_a_match_that_waits_for_a_mail_player_is_held(clock, board, fetch, ann, alice, bob):
    ann("giveup")
    begin(alice, bob)
    begin(alice, Seat(bob.db, "eve@example.net"))
    fetch()
    clock.tick(3 * DAY)
    assert [bob("status", number)["state"] for number in (1, 2, 3)] == ["finished"] * 3


def test_a_hold_ends_a_week_after_the_last_try(clock, winning_mail, bob):
    clock.move_to("2027-01-11 08:59:59")
    assert bob("status")["state"] == "active"
    clock.tick(1)
    assert bob("status")["finished_at"] == "2027-01-07T09:00:00Z"


def test_a_hold_lasts_a_week_at_most(clock, winning_mail, fail_to_fetch, bob):
    clock.move_to("2027-01-14 08:59:59")
    fail_to_fetch()
    assert bob("status")["state"] == "active"
    clock.tick(1)
    assert bob("status")["state"] == "finished"


@pytest.mark.slow
def test_the_host_sees_what_waits(winning_mail, fetch, fail_to_fetch, alice):
    def seen():
        status = alice("mail", "status")
        return status["overdue"], status["held_matches"]

    fail_to_fetch()
    assert seen() == (True, [1])
    told = " ".join(alice.text("mail", "status").split())
    assert ("is overdue" in told, "wait for the mailbox: 1." in told) == (True, True)
    fetch()
    assert seen() == (False, [])


def test_an_upgrade_keeps_the_holds_of_a_mailbox_in_use(clock, db, alice):
    shutil.copy(ROOT / "tests" / "data" / "format-3.db", db)
    db.chmod(0o600)
    sql(db, "UPDATE mail_office SET last_fetch = strftime('%s', '2027-01-08')")
    clock.move_to("2027-01-12")
    assert alice("mail", "status")["held_matches"]


def test_a_failed_fetch_is_overdue_at_once(clock, post, fetch, fail_to_fetch, alice):
    fetch()
    clock.tick(120)
    fail_to_fetch()
    assert alice("mail", "status")["overdue"]
