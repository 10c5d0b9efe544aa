"""What a restore means for the players: the game goes on from the moment of the backup."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.mail.postbox import ANN, Postbox, prose, reply_to
from tests.support import ROOT, Seat, begin, sql

HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


@pytest.fixture
def back_up(clock, boss, copy):
    return lambda: boss("admin", "backup", copy)


@pytest.fixture
def restore(boss, copy):
    return lambda: boss("admin", "restore", copy, "--yes")


@pytest.fixture
def question(boss, copy):
    return lambda: boss.run("admin", "restore", copy).err


@pytest.fixture
def post(clock, boss, tmp_path):
    boss("mail", "setup", "game@example.org", "--allow", "example.org")
    return Postbox(boss, tmp_path / "out")


@pytest.fixture
def cup(clock, boss, alice, bob):
    boss("league", "new", "cup", "--knockout", "--deal")
    for seat in (alice, bob):
        seat("league", "join", "cup")
    boss("league", "start", "cup")


def deadline(seat, match=1):
    return seat("status", match)["deadline"]


@pytest.mark.parametrize("is_lost", [False, True])
def test_the_clocks_stand_still_until_a_day_after(clock, alice, bob, db, back_up, restore, is_lost):
    begin(alice, bob)
    clock.tick(DAY)
    back_up()
    clock.tick(4 * DAY)
    if is_lost:
        db.unlink()
    restore()
    assert deadline(alice) == "2027-01-12T09:00:00Z"
    clock.tick(3 * DAY - 1)
    assert alice("guess", "OYPB")["players"]["alice"]["board"] == "solved"


def test_a_pause_counts_only_from_the_acceptance(clock, alice, bob, back_up, restore):
    alice("new", "bob")
    back_up()
    clock.tick(2 * DAY)
    restore()
    clock.tick(20 * HOUR)
    assert bob("accept")["deadline"] == "2027-01-10T09:00:00Z"
    assert bob("status")["due_at"] == "2027-01-08T09:00:00Z"


def test_what_was_over_before_the_backup_stays_over(clock, alice, bob, back_up, restore):
    begin(alice, bob)
    clock.tick(3 * DAY)
    back_up()
    restore()
    assert alice("status", 1)["finished_at"] == "2027-01-07T09:00:00Z"
    assert "back in time" not in alice.text("news")


@pytest.mark.parametrize("paused_first", [False, True])
def test_a_leagues_pause_goes_on_and_counts_once(
    clock, boss, alice, cup, back_up, restore, paused_first
):
    steps = [back_up, lambda: boss("league", "pause", "cup", "--until", "2027-01-28")]
    for step in reversed(steps) if paused_first else steps:
        step()
    clock.tick(4 * DAY)
    restore()
    assert deadline(alice) == "2027-01-31T00:00:00Z"
    boss("league", "resume", "cup")
    assert deadline(alice) == "2027-01-12T09:00:00Z"


def test_the_table_keeps_no_date_and_a_plain_copy_counts_from_its_newest_thing(
    clock, alice, bob, db, copy, back_up, restore
):
    begin(alice, bob)
    clock.tick(DAY)
    back_up()
    restore()
    with closing(sqlite3.connect(db)) as file:
        assert file.execute("SELECT * FROM backup_date").fetchall() == []
    clock.tick(2 * DAY)
    bob("solo", "RRRR")
    clock.tick(HOUR)
    shutil.copy(db, copy)
    assert "Everything since Thu 07 Jan 2027 09:00 UTC" in bob.text("admin", "restore", copy, "-y")


def test_a_backup_of_an_older_format_counts_from_its_newest_thing(clock, alice, copy, restore):
    shutil.copy(ROOT / "tests" / "data" / "format-1.db", copy)
    clock.move_to("2027-06-01 09:00")
    restore()
    assert deadline(alice, 2) == "2027-06-05T09:00:00Z"
    assert "Match 2 against bob has gone back in time." in alice.text("news")


def test_each_player_is_told_once_in_news_and_by_mail(clock, post, bob, back_up, restore):
    bob("new", ANN, "--code", "OYPB")
    board = post.reply(*post.send(), "accept --code PRBG")
    bob("guess", "RRRR")
    back_up()
    bob("guess", "GGGG")
    clock.tick(4 * DAY)
    restore()
    told = (
        "has gone back in time. The table was restored to how it was on Mon 04 Jan 09:00 UTC. You "
        "have made {}. The match waits for your guess. The clock is paused until Sat 09 Jan 09:00 "
        "UTC. Time is up on Tue 12 Jan 09:00 UTC."
    )
    assert bob.text("news").count(told.format(f"1 move, and {ANN} 0")) == 1
    mails = post.receive(reply_to(board, "guess RRRR"))  # An answer does not replace the notice.
    assert [told.format("1 move, and bob 1") in prose(mail) for mail in mails] == [False, True]
    assert (bob.text("news").count("back in time"), post.send()) == (0, [])
    assert "restored" not in bob.text("events")


def test_a_reply_to_a_mail_that_came_after_the_backup_is_told_why(post, bob, back_up, restore):
    back_up()
    bob("new", ANN)
    [invitation] = post.send()
    restore()
    assert "restored from a backup" in prose(post.reply(invitation, "accept"))


def test_a_held_match_does_not_time_out_for_a_move_that_is_undone(
    clock, post, bob, db, back_up, restore
):
    begin(bob, Seat(db, ANN))
    clock.tick(3 * DAY + HOUR)
    sql(db, "UPDATE mail_office SET fetch_started = 1799300000, read_until = 1799300000")
    back_up()
    sql(db, "UPDATE mail_office SET read_until = 1799316000")
    restore()
    assert Seat(db, ANN)("guess", "PRBG")["players"][ANN]["board"] == "solved"


def test_mail_does_not_go_back(post, boss, bob, db, back_up, restore):
    bob("new", ANN, "--code", "OYPB")
    board = post.reply(*post.send(), "accept --code PRBG")
    back_up()
    guess = reply_to(board, "guess RRRR")
    post.receive(guess)
    post.reply(board, "stop")
    boss("mail", "setup", "game@example.org", "--allow", ANN)
    restore()
    assert (post.receive(guess), post.send(), post.guesses()) == ([], [], [])
    assert boss("mail", "status")["allow"] == [ANN]


def test_who_was_forgotten_stays_so_unless_the_table_is_moved_aside(
    post, boss, bob, db, back_up, restore, question
):
    begin(bob, Seat(db, ANN))
    Seat(db, "solitary")("solo", "RRRR")
    back_up()
    for name in (ANN, "solitary"):
        boss("admin", "forget", name, "--yes")
    assert "move the table aside" in question()
    restore()
    assert (bob("status", 1)["opponent"], post.send()) == ("former-1", [])
    assert not re.search(b"ann@|solitary", db.read_bytes())
    db.rename(db.with_name("aside.db"))
    restore()
    assert bob("status", 1)["opponent"] == ANN


def test_an_unrelated_table_gives_only_its_used_ids(
    clock, boss, alice, bob, db, back_up, restore, question
):
    begin(alice, bob)
    back_up()
    db.unlink()
    boss("mail", "setup", "game@example.org", "--allow", "*")
    for _ in range(2):
        alice("giveup", begin(alice, bob))
    boss("admin", "forget", "bob", "--yes")
    assert "another table" in question() and "lost: 1 and 2." in question()
    restore()
    assert (alice("status", 1)["opponent"], alice("status", 1)["void"]) == ("bob", False)
    assert (alice("new", "bob")["id"], boss.refused("mail", "status")[0]) == (3, 4)


def test_a_code_that_has_been_seen_earns_no_rating(alice, bob, cup, back_up, restore, question):
    for _ in range(2):
        begin(alice, bob)
    back_up()
    for number in (1, 2):
        alice("giveup", number)
    alice("guess", 3, "RRRR")
    asked = question()
    assert asked.startswith("Everything since Mon 04 Jan 2027 09:00 UTC is undone.")
    assert (
        "lost: 1, 2 and 3." in asked and "unrated: 1 and 2." in asked and "league in: 1." in asked
    )
    for _ in range(2):
        restore()
        assert [alice("status", number)["void"] for number in (1, 2, 3)] == [True, True, False]
    for seat in (alice, bob):
        assert seat.text("news").count("A code has been seen since then") == 2
    alice("guess", 2, "OYPB")
    bob("giveup", 2)
    assert alice("standings")["players"] == []


def test_undoing_a_restore_with_the_kept_file_voids_nothing(clock, alice, match, back_up, restore):
    back_up()
    alice("guess", "OYPB")
    alice("admin", "restore", restore()["kept"], "--yes")
    assert (len(alice.moves()), alice("status", 1)["void"]) == (1, False)


def test_the_question_never_reassures(clock, alice, match, back_up, question):
    back_up()
    assert "is undone" in question() and "No match" not in question()
