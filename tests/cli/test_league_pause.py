"""A league that can wait, and what its end and its news say."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest

from smartermind.game.match import DAY, HOUR
from tests.support import Seat, sql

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
    again = boss.text("league", "pause", "cup", "--until", "2027-01-20")
    assert "keep their clock: 1." in again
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
    clock.move_to("2027-01-21")
    boss(*look.split())
    assert boss("admin", "check")["matches"] == 2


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
    boss("mail", "setup", "game@example.org")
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
