"""Telling the club: the table's news, and what events and exports say of leagues."""

import csv
import io

import pytest

from tests.cli.leagues.test_league import DAY, league
from tests.support import Seat, begin


def told(seat):
    return [item["text"] for item in seat("news", "--everyone")["news"]]


def test_the_tables_news_has_a_bookmark_for_each_caller(clock, alice, bob, carol):
    begin(alice, bob)
    alice("giveup")
    bob("giveup")
    clock.tick(8 * DAY)
    alice("new", "bob")
    bob("decline", bob("new")["id"])
    bob("new", "--pegs", 5)
    league(carol, ["alice", "bob"], "--days", 5)
    clock.tick(60)
    news = carol("news", "--everyone")["news"]
    assert [(item["match"], item["league"], item["text"]) for item in news] == [
        (4, None, "bob challenges anyone to match 4, at 5x6."),
        (
            None,
            "spring",
            'carol has opened the league "spring". '
            "It is a round robin: 4 pegs, 6 colors, no repeats. "
            "1 match against each opponent, 5 days a round.",
        ),
        (
            None,
            "spring",
            'Round 1 of the league "spring" has begun. '
            "To play by Sun 17 Jan 09:00 UTC: alice v bob.",
        ),
    ]
    assert {item["at"] for item in news} == {"2027-01-12T09:00:00Z"}
    alice("setcode", 5, "RGBY")
    clock.tick(5 * DAY)
    assert told(carol) == [
        "Match 5: alice against bob, in round 1 of spring. "
        "bob never came, and so forfeited this match in spring.",
        'alice wins the league "spring".',
    ]
    assert (told(carol), len(told(bob))) == ([], 5)
    assert "You forfeit match 5" in bob.text("news")


def test_a_decided_event_counts_the_moves_made_by_then(alice, bob, carol):
    league(carol, ["alice", "bob"])
    for seat in (alice, bob):
        seat("setcode", "RGBY")
    for seat, pegs in [(alice, "RGBY"), (bob, "RRRR"), (bob, "GGGG")]:
        seat("guess", pegs)
    events = carol("events")
    assert {(event["league"], event["round"]) for event in events} == {("spring", 1)}
    assert [e["moves"] for e in events if "moves" in e] == [{"alice": 1, "bob": 1}]


def test_a_row_for_each_board(clock, alice, bob, carol):
    begin(alice, bob)
    alice("guess", "OYPB")
    alice("new", "bob")
    alice("new", "computer")
    league(carol, ["alice", "bob"])
    alice("setcode", 4, "RGBY")
    clock.tick(3 * DAY)
    assert len(carol("export", "boards")) == 6
    assert carol.text("export", "boards").splitlines() == [
        "match,league,round,pegs,colors,repeats,player,opponent,board,moves,result,forfeit,rated,"
        "decided_at",
        "1,,,4,6,false,alice,bob,solved,1,win,false,true,2027-01-07T09:00:00Z",
        "1,,,4,6,false,bob,alice,timed_out,0,loss,false,true,2027-01-07T09:00:00Z",
        "3,,,4,6,false,alice,computer,timed_out,0,draw,false,false,2027-01-07T09:00:00Z",
        "3,,,4,6,false,computer,alice,timed_out,0,draw,false,false,2027-01-07T09:00:00Z",
        "4,spring,1,4,6,false,alice,bob,timed_out,0,draw,false,false,2027-01-07T09:00:00Z",
        "4,spring,1,4,6,false,bob,alice,timed_out,0,draw,true,false,2027-01-07T09:00:00Z",
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("007", '="007"'),
        ("1e5", '="1e5"'),
        ("may-1", '="may-1"'),
        ("true", '="true"'),
        ("zoë", "zoë"),
    ],
)
def test_excel_gets_its_own_csv_and_names_stay_text(clock, db, bob, name, cell):
    begin(Seat(db, name), bob)
    text = bob.text("export", "matches", "--format", "excel")
    assert (text[:3], text.count("\r\n"), text.count("\n")) == ("\ufeffid", 2, 2)
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["challenger"], row["created_at"]) == (cell, "2027-01-04 09:00:00")
    assert bob.refused("export", "moves", "--format", "excel") == (2, "usage")
