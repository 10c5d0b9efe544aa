"""A league that can wait, and what its end and its news say."""

import random
import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from smartermind.game.match import DAY, HOUR
from tests.support import ROOT, Seat, begin, sql
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("clock")


def start(boss, names, *options):
    boss("league", "new", "cup", "--deal", *options)
    for name in names:
        Seat(boss.db, name)("league", "join", "cup")
    return boss("league", "start", "cup")


def running(boss):
    return boss("list", "--everyone", "--limit", 99)["matches"]


def decide(boss, match, winner=None):
    """With no winner it is a draw."""
    first, second = (Seat(boss.db, name) for name in match["players"])
    for seat, rival in ((first, second), (second, first)):
        code = rival("status", match["id"])["players"][rival.name]["code"]
        seat.run("guess", match["id"], *(code if seat.name == winner else ["RRRR"]))
        seat.run("giveup", match["id"])


def test_a_pause_holds_the_next_round_until_the_first_look_afterwards(clock, boss, db):
    start(boss, "abc")
    paused = boss("league", "pause", "cup", "--until", "2027-01-20")
    assert paused["paused_until"] == "2027-01-20T00:00:00Z"
    boss("league", "pause", "cup", "--until", "2027-01-20")
    assert Seat(db, "a").text("news").count("is paused until Wed 20 Jan") == 1
    decide(boss, *running(boss))
    clock.move_to("2027-01-19 23:59:59")
    assert (boss("league", "show", "cup")["round"], boss("admin", "check")["matches"]) == (1, 1)
    clock.tick(2 * HOUR)
    [match] = [m for name in "abc" for m in Seat(db, name)("list")["matches"]][:1]
    assert (match["round"], match["accepted_at"]) == (2, "2027-01-20T01:59:59Z")
    assert boss("league", "show", "cup")["paused_until"] is None


@pytest.mark.parametrize("look", ["tick", "standings", "league list", "league show cup"])
def test_whichever_command_looks_ends_a_pause(clock, boss, look):
    start(boss, "abc")
    boss("league", "pause", "cup", "--until", "2027-01-20")
    decide(boss, *running(boss))
    clock.move_to("2027-01-21")
    boss(*look.split())
    assert boss("admin", "check")["matches"] == 2


def test_a_pause_stops_every_clock_of_a_knockout(clock, boss, db):
    boss("league", "new", "cup", "--knockout")
    for name in "abcd":
        Seat(db, name)("league", "join", "cup")
    boss("league", "start", "cup")
    outside = begin(Seat(db, "x"), Seat(db, "y"))
    clock.tick(15 * HOUR)
    boss("league", "pause", "cup", "--until", "2027-01-25")
    assert "deadline in match 1 is now Wed 27 Jan 09:00 UTC." in Seat(db, "a").text("news")
    clock.move_to("2027-01-24 23:59:59")
    assert boss("tick") == {"settled": 1, "reminders": 0}
    assert boss("status", outside)["state"] == "finished"
    paused = Seat(db, "a")("setcode", "RGBY")
    assert (paused["due_at"], paused["deadline"]) == (
        "2027-01-25T09:00:00Z",
        "2027-01-27T09:00:00Z",
    )
    assert not paused["players"]["d"]["has_code"]
    clock.move_to("2027-01-26 09:00:00")
    assert boss("tick") == {"settled": 2, "reminders": 4}
    clock.tick(DAY)
    assert boss("status", 1)["forfeits"] == ["d"]
    assert boss("admin", "check")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "deadline"),
    [
        ("resume cup", "01-12T09"),
        ("cancel cup", "01-12T09"),
        ("pause cup --until 2027-01-11", "01-13T00"),
        ("pause cup --until 2027-03-01", "03-03T00"),
    ],
)
def test_a_match_keeps_the_time_that_it_had_left(clock, boss, command, deadline):
    start(boss, "abc")
    clock.tick(DAY)
    boss("league", "pause", "cup", "--until", "2027-02-01")
    clock.tick(5 * DAY)
    boss("league", *command.split())
    assert boss("status", 1)["deadline"] == f"2027-{deadline}:00:00Z"
    assert boss("admin", "check")


def test_a_limit_that_passed_before_the_pause_stands_and_a_reminder_waits(clock, boss):
    start(boss, "abc")
    clock.tick(3 * DAY - 1)
    boss("league", "pause", "cup", "--until", "2027-01-20")
    assert boss("tick")["reminders"] == 0
    boss("league", "resume", "cup")
    clock.tick(1)
    boss("league", "pause", "cup", "--until", "2027-01-20")
    assert boss("status", 1)["finished_at"] == "2027-01-07T09:00:00Z"


def test_a_pause_under_way_at_the_upgrade_stops_the_clocks_from_then_on(clock, alice, db):
    shutil.copy(ROOT / "tests" / "data" / "format-4.db", db)
    db.chmod(0o600)
    clock.tick(HOUR)
    [match] = [m for m in alice("list", "--everyone")["matches"] if m["league"]]
    days = alice("league", "show", "spring")["days"]
    assert match["deadline"] == f"2027-02-{days:02}T23:00:00Z"
    assert alice("admin", "check")


def test_a_code_cannot_be_set_twice_in_a_pairing(boss, db):
    boss("league", "new", "cup", "--games", 3)
    a, b = Seat(db, "a"), Seat(db, "b")
    for seat in (a, b):
        seat("league", "join", "cup")
    boss("league", "start", "cup")
    for seat in (a, a, b):
        seat("setcode", 1, "RGBY")
    assert a.refused("setcode", 2, "RGBY") == (4, "not_allowed")
    for seat in (a, b):
        seat("giveup", 1)
    assert a.refused("setcode", 3, "1234") == (4, "not_allowed")
    assert a("setcode", 2, "RGBO")["next"] == "wait"


def test_accept_cannot_set_a_code_twice_in_a_pairing_either(boss, db):
    boss("league", "new", "cup", "--games", 2)
    b = Seat(db, "b")
    for seat in (Seat(db, "a"), b):
        seat("league", "join", "cup")
    boss("league", "start", "cup")
    b("accept", 1, "--code", "RGBY")
    assert b.refused("accept", 2, "--code", "RGBY") == (4, "not_allowed")
    assert b("status", 2)["next"] == "setcode"
    assert b("accept", 2, "--code", "RGBO")["next"] == "wait"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "verb", "kind", "asks"),
    [("boss", "cancel", [], True), ("a", "leave", ["--knockout"], True), ("a", "leave", [], False)],
)
def test_what_cannot_be_undone_is_asked_on_a_terminal(clock, boss, name, verb, kind, asks):
    clock.move_to("2100-01-01")  # so that a real process finds nothing overdue
    before = start(boss, "abc", *kind)
    terminal = Terminal(*Seat(boss.db, name).words("league", verb, "cup"))
    if asks:
        terminal.shows("cannot be undone. [y/N]").type("\n")
    assert terminal.exit_status() == 0
    assert (boss("league", "show", "cup") == before) == asks


def test_a_pause_that_comes_after_a_timeout_begins_no_round_and_is_told_once(clock, boss, db):
    start(boss, "abc")
    for day in ("2027-01-10", "2027-01-20"):
        clock.tick(4 * DAY)
        assert boss("league", "pause", "cup", "--until", day)["round"] == 1
    assert Seat(db, "a").text("news").count("paused") == 1
    assert "needs --until DATE" in boss.run("league", "pause", "cup").err


def test_a_decider_waits_too_and_resume_begins_it(boss):
    start(boss, "ab", "--knockout")
    boss("league", "pause", "cup", "--until", "2027-02-01")
    decide(boss, *running(boss))
    assert running(boss) == []
    for _ in range(2):
        assert boss("league", "resume", "cup")["paused_until"] is None
    assert len(running(boss)) == 1


def test_a_league_with_no_match_left_ends_in_a_pause(boss):
    start(boss, "ab")
    boss("league", "pause", "cup", "--until", "2027-02-01")
    decide(boss, *running(boss), winner="a")
    ended = boss("league", "show", "cup")
    assert (ended["state"], ended["winners"], ended["paused_until"]) == ("finished", ["a"], None)


def test_who_may_pause_what_and_until_when(boss, db):
    boss("league", "new", "open")
    start(boss, "ab")
    assert boss.refused("league", "pause", "open", "--until", "2027-02-01") == (4, "wrong_state")
    assert Seat(db, "a").refused("league", "resume", "cup") == (4, "not_yours")
    for day in ("2027-01-04", "2027-04-05"):
        assert boss.refused("league", "pause", "cup", "--until", day) == (2, "bad_settings")
    assert "2027-01-05 to 2027-04-04" in boss.run("league", "pause", "cup", "--until", day).err
    assert boss("league", "pause", "cup", "--until", "2027-04-04")["paused_until"]


def test_a_mail_player_is_told_of_a_pause(boss, tmp_path):
    boss("mail", "setup", "game@example.org", "--allow", "example.org")
    start(boss, ["a", "ann@example.org"])
    boss("league", "pause", "cup", "--until", "2027-02-01")
    boss("mail", "send", "--via", f"maildir:{tmp_path / 'out'}")
    assert any("is paused until" in mail.read_text() for mail in tmp_path.glob("out/new/*"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_leagues_with_pauses_end_and_no_match_begins_in_one(clock, boss, seed):
    chance, until = random.Random(seed), ""
    league = start(boss, "abcde"[: chance.randint(2, 5)], *["--knockout"] * (seed % 2))
    for step in range(200):
        if league["state"] == "finished":
            return
        known = boss("admin", "check")["matches"]
        act = chance.choice(["play", "play", "wait", *["pause", "pause", "resume"] * (step < 25)])
        if act == "pause":
            until = str(datetime.now(UTC).date() + timedelta(chance.randint(1, 12)))
            boss("league", "pause", "cup", "--until", until)
        elif act == "resume":
            until = ""
            boss("league", "resume", "cup")
        elif act == "play" and (matches := running(boss)):
            match = chance.choice(matches)
            decide(boss, match, chance.choice([None, *match["players"]]))
        else:
            clock.tick(chance.randint(1, 4 * DAY))
        league = boss("league", "show", "cup")
        if str(datetime.now(UTC).date()) < until:
            assert boss("admin", "check")["matches"] == known
    pytest.fail("It never ended.")


def test_nobody_wins_with_no_point(clock, boss):
    start(boss, "ab")
    clock.tick(3 * DAY)
    assert boss("league", "show", "cup")["winners"] == []


def test_the_tie_break_is_named(boss):
    start(boss, "abcd")
    winners = {"ab": "a", "ac": "a", "ad": "d", "bc": "b", "bd": "b", "cd": "c"}
    while matches := running(boss):
        decide(boss, matches[0], winners["".join(sorted(matches[0]["players"]))])
    text = " ".join(boss.text("league", "show", "cup").split())
    assert "a wins it. The points were level, so the results against each other decided." in text


def test_the_tables_news_as_markdown_has_every_name_as_code(boss, db):
    names = ["_ann_", "all@here"]
    Seat(db, "_cat")("new")
    start(boss, names)
    decide(boss, next(match for match in running(boss) if match["league"]), "_ann_")
    items = boss.text("news", "--everyone", "--markdown").splitlines()
    assert [item[:2] for item in items] == ["- "] * 5
    assert "To play by Thu 07 Jan 09:00 UTC: `_ann_` v `all@here`." in "".join(items)
    assert not re.search("[_@]|cup|boss", re.sub("`[^`]+`", "", "".join(items)))
    assert boss.text("news", "--everyone", "--markdown") == ""


def test_a_pause_that_makes_no_sense_is_damage(boss):
    start(boss, "ab")
    sql(boss.db, "UPDATE leagues SET paused_until = 'soon'")
    assert boss.refused("league", "show", "cup") == (5, "storage")


def test_cancelling_a_paused_league_tells_the_new_deadline(clock, boss, db):
    start(boss, "ab")
    boss("league", "pause", "cup", "--until", "2027-01-20")
    clock.tick(DAY)
    boss("league", "cancel", "cup")
    news = " ".join(Seat(db, "a").text("news").split())
    assert "play on. Your deadline in match 1 is now Fri 08 Jan 09:00" in news
