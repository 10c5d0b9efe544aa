"""Seasons, `admin rename` and `admin void`."""

import pytest

from tests.support import Seat, begin


def win(winner, loser):
    match = begin(winner, loser)
    winner("guess", match, "OYPB")
    loser("giveup", match)
    return match


def wins(seat, *options):
    return {row["name"]: row["wins"] for row in seat("standings", *options)["players"]}


def test_a_season_is_whole_utc_days_rated_afresh(clock, alice, bob):
    for moment in ("01-31 23:59:59", "02-01 00:00:00", "02-02 23:59:59", "02-03 00:00:00"):
        clock.move_to(f"2027-{moment}")
        win(alice, bob)
    assert wins(alice, "--since", "2027-02-01", "--until", "2027-02-02")["alice"] == 2
    assert wins(alice, "--until", "2027/1/31")["alice"] == 1
    assert alice("standings", "--since", "2027-02-03")["players"][0]["rating"] == 1516
    assert alice("standings")["players"][0]["provisional"]
    win(alice, bob)
    assert not alice("standings")["players"][0]["provisional"]


@pytest.mark.parametrize("day", ["01/02/2027", "27-01-02", "2027-02-30", "soon", "", "2028-01-01"])
def test_a_bad_day(alice, match, day):
    assert alice.refused("standings", "--since", day, "--until", "2027-12-31") == (2, "usage")


def test_void_and_undo(alice, bob):
    assert alice.refused("admin", "void", begin(alice, bob)) == (4, "wrong_state")
    match = win(alice, bob)
    assert [alice("admin", "void", match)["changed"] for _ in range(2)] == [True, False]
    assert (wins(alice), alice("stats")["opponents"], alice("stats")["games"]) == ({}, [], [])
    assert [alice("status", match)[field] for field in ("void", "result")] == [
        True,
        {"winner": "alice"},
    ]
    assert alice("admin", "check")["matches"] == 2
    alice("admin", "void", match, "--undo")
    assert wins(alice) == {"alice": 1, "bob": 0}


def test_renaming_merges_matches_and_league_places(alice, bob, db):
    typo = Seat(db, "bbo")
    win(typo, alice)
    win(bob, alice)
    begin(alice, typo)
    typo("league", "new", "spring")
    for seat, verb in [
        (bob, "join"),
        (bob, "leave"),
        (typo, "join"),
        (alice, "join"),
        (typo, "start"),
    ]:
        seat("league", verb, "spring")
    assert (
        alice.text("admin", "rename", "BBO", "bob", "--yes")
        == "Gave 3 matches, 1 league and 0 puzzles of bbo to bob.\n"
    )
    assert wins(alice) == {"bob": 2, "alice": 0}
    assert bob("guess", 3, "PRBG")["players"]["bob"]["board"] == "solved"
    assert [row["name"] for row in bob("league", "cancel", "spring")["table"]] == ["bob", "alice"]
    assert "bbo" not in alice.text("events") + alice.text("export", "matches")
    assert alice("admin", "check")["matches"] == 4


def test_two_who_have_met_cannot_become_one(alice, bob, carol):
    alice("new", "bob")
    alice("league", "new", "spring")
    for seat in (bob, carol):
        seat("league", "join", "spring")
    before = alice.db.read_bytes()
    for old, new in [("alice", "bob"), ("bob", "alice"), ("bob", "carol"), ("bob", "Bob")]:
        assert alice.refused("admin", "rename", old, new) == (4, "not_allowed")
    assert alice.refused("admin", "rename", "bob", "computer") == (2, "bad_name")
    assert alice.db.read_bytes() == before


def test_merging_keeps_unread_news_and_the_new_names_keys(alice, bob, carol, db):
    Seat(db, "bbo")("new", "dave", "--key", "k")
    kept = bob("new", "eve", "--key", "k")["id"]
    carol("new", "bbo")
    bob("news")
    alice("admin", "rename", "bbo", "bob", "--yes")
    assert "carol challenges you" in bob.text("news")
    assert bob("new", "eve", "--key", "k")["id"] == kept


@pytest.mark.parametrize("command", ["daily RRRR", "solo RRRR", "new carol"])
def test_a_renaming_that_loses_or_merges_something_needs_a_yes(alice, bob, command):
    for seat in (alice, bob):
        seat(*command.split())
    before = alice.db.read_bytes()
    assert alice.refused("admin", "rename", "bob", "alice") == (2, "usage")
    assert alice.db.read_bytes() == before
    assert alice("admin", "rename", "bob", "robert")["old"] == "bob"
    assert alice("admin", "rename", "robert", "alice", "--yes")["old"] == "robert"
    assert alice("admin", "check")
