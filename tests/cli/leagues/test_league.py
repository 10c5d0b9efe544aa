import itertools
import multiprocessing
import re
import time
from random import Random

import pytest

from smartermind.service.player import Player
from smartermind.store.file import Store
from tests.support import Seat, at_once, begin, sql

DAY = 86400


def league(boss, names, *options, name="spring"):
    boss("league", "new", name, *options)
    for player in names:
        Seat(boss.db, player)("league", "join", name)
    return boss("league", "start", name)


def undecided(boss):
    return [m for m in boss("list", "--everyone", "--limit", 999)["matches"] if not m["result"]]


def nearly_win(db, match, winner):
    """Returns the loser, whose giving up will decide it."""
    [loser] = set(match["players"]) - {winner}
    code = "".join(list(itertools.permutations("RGBY"))[match["id"] % 24])  # new in its pairing
    for name in (winner, loser):
        Seat(db, name)("setcode", match["id"], code)
    Seat(db, winner)("guess", match["id"], code)
    return Seat(db, loser)


def play_round(boss):
    """The name that is first in the alphabet wins."""
    for match in undecided(boss):
        nearly_win(boss.db, match, min(match["players"]))("giveup", match["id"])


def news(db, name):
    return Seat(db, name).text("news").splitlines()


def test_a_round_robin_runs_itself_to_a_winner(clock, boss, db):
    assert league(boss, ["cat", "ben", "ann"]) == {
        "paused_until": None,
        "name": "spring", "kind": "round_robin", "state": "running", "organizer": "boss",
        "pegs": 4, "colors": 6, "repeats": False, "games": 1, "round": 1, "rounds": 3,
        "days": 3, "deal": False,
        "table": [
            {"name": name, "place": 1, "points": 0, "wins": 0, "draws": 0, "losses": 0,
             "left": False}
            for name in ("cat", "ben", "ann")
        ],
        "pairings": [{"round": 1, "players": ["ben", "ann"], "matches": [1]}],
        "winners": [],
    }  # fmt: skip
    assert [event["kind"] for event in boss("events")] == ["challenged", "accepted"]
    assert news(db, "ben") == ["You play ann in match 1, in round 1 of spring."]
    assert news(db, "cat") == ['Round 1 of the league "spring" has begun. It is your free round.']
    assert "Round 1 of spring." in " ".join(boss.text("status", 1).split())
    assert "spring r1" in Seat(db, "ann").text("list")
    play_round(boss)
    assert boss.text("league", "show", "spring").splitlines()[1:] == [
        "4 pegs, 6 colors, no repeats. 1 match against each opponent, 3 days a round.",
        "Round 2 of 3.",
        "",
        "   player  ann  cat  ben  points",
        "1  ann      x    *    1        1",
        "2  cat      *    x    .        0",
        "2  ben      0    .    x        0",
        "* is being played.",
        "",
        "Yet to play:",
        "cat  match 2  to set a code  by Tue 05 Jan 09:00 UTC",
        "ann  match 2  to set a code  by Tue 05 Jan 09:00 UTC",
        "",
        "Round 3:",
        "cat  v  ben",
        "ann  v  (free)",
    ]
    play_round(boss)
    play_round(boss)
    [listed] = boss("league", "list")["leagues"]
    assert (listed["state"], listed["winners"]) == ("finished", ["ann"])
    assert news(db, "cat")[-1] == 'ann wins the league "spring".'
    assert news(db, "cat") == []
    assert [row["name"] for row in boss("standings")["players"]] == ["ann", "ben", "cat"]
    assert boss("admin", "check")["matches"] == 3


def test_a_knockout_is_seeded_by_rating_and_drawn_as_a_bracket(boss, db):
    begin(Seat(db, "cat"), Seat(db, "ann"))
    Seat(db, "cat")("guess", "OYPB")
    Seat(db, "ann")("giveup")
    league(boss, ["ann", "ben", "cat"], "--knockout")
    play_round(boss)
    assert boss.text("league", "show", "spring").split("\n\n")[1].splitlines() == [
        "cat    -+",
        "        +-  cat *  -+",
        "(bye)  -+           |",
        "                    +-  ...",
        "ben 0  -+           |",
        "        +-  ann *  -+",
        "ann 1  -+",
        "* is being played.",
    ]
    assert news(db, "ben")[-1] == 'Round 2 of the league "spring" has begun. You are out.'
    play_round(boss)
    assert news(db, "boss") == ['ann wins the league "spring".']
    table = boss("league", "show", "spring")["table"]
    assert [(row["name"], row["place"]) for row in table] == [("ann", 1), ("cat", 2), ("ben", 3)]


def test_a_tied_pairing_plays_on_while_the_rest_of_its_round_does(boss, db):
    league(boss, "abcd", "--knockout")
    nearly_win(db, boss("status", 1), "a")("guess", 1, "RGYB")
    pairings = boss("league", "show", "spring")["pairings"]
    assert [pairing["matches"] for pairing in pairings] == [[1, 3], [2]]


@pytest.mark.slow
@pytest.mark.parametrize("size", [8, 9, 16, 17])
@pytest.mark.parametrize("options", [[], ["--knockout"]])
def test_it_fits_80_columns_and_with_more_players_100(boss, db, size, options):
    names = [letter * 40 for letter in "abcdefghijklmnopq"[:size]]
    league(boss, names, "--games", 3 if size < 16 else 1, *options, name="n" * 40)
    play_round(boss)
    Seat(db, names[1])("league", "leave", "n" * 40)
    play_round(boss)
    shown = boss.text("league", "show", "n" * 40) + Seat(db, names[0]).text("list").split("See")[0]
    assert max(map(len, shown.splitlines())) <= (80 if size == 8 else 100)
    assert ("+-" if options else "  x  ") in shown


@pytest.mark.parametrize(
    "look", [("tick",), ("league", "show", "spring"), ("status", 1), ("list",), ("news",)]
)
def test_after_a_month_one_round_times_out_and_the_next_begins(clock, boss, db, look):
    league(boss, "abcd")
    clock.tick(30 * DAY)
    Seat(db, "a")(*look)
    clock.tick(60)
    assert [(m["round"], m["accepted_at"]) for m in undecided(boss)] == [
        (2, "2027-02-03T09:00:00Z")
    ] * 2


def test_an_absentee_has_left_after_two_rounds(clock, boss, db):
    league(boss, "abcd")
    for _ in range(2):
        clock.tick(DAY)
        for name in "abc":
            Seat(db, name)("guess", "RRRR")
        clock.tick(2 * DAY)
        shown = boss("league", "show", "spring")
    assert [row["name"] for row in shown["table"] if row["left"]] == ["d"]
    assert [p["matches"] for p in shown["pairings"] if p["round"] == 3] == [[5], []]
    assert news(db, "d")[-1].endswith(
        'You missed two rounds, so you get no more matches. To come back, say "league join spring".'
    )
    assert (shown["table"][0]["name"], shown["table"][0]["points"]) == ("c", 2)


def test_who_may_do_what(boss, alice, bob, carol):
    def refused(seat, *words):
        return seat.refused("league", *words)[1]

    assert [refused(boss, "new", *words) for words in (["a b"], ["x" * 41])] == ["bad_name"] * 2
    assert {refused(boss, "new", "x", "--games", n) for n in (0, 10, "two")} == {"bad_settings"}
    assert not boss.db.exists()
    alice("league", "new", "X")
    assert refused(bob, "new", "x") == "not_allowed"
    assert bob.refused("league", "join", "y") == (3, "no_league")
    for seat in (alice, carol, carol):
        seat("league", "join", "x")
    for _ in range(2):
        assert len(alice("league", "leave", "x", "carol")["table"]) == 1
    assert refused(alice, "start", "x") == "wrong_state"
    bob("league", "join", "x")
    for words in (["start", "x"], ["cancel", "x"], ["leave", "x", "alice"]):
        assert refused(bob, *words) == "not_yours"
    assert (
        alice("league", "start", "x") == alice("league", "start", "x") == bob("league", "join", "x")
    )
    assert refused(carol, "join", "x") == "wrong_state"
    assert refused(alice, "leave", "x", "bob") == refused(boss, "leave", "x") == "not_yours"
    assert alice("league", "cancel", "x") == alice("league", "cancel", "x")
    assert refused(bob, "leave", "x") == "wrong_state"
    play_round(boss)
    assert [boss("league", "show", "x")[field] for field in ("state", "winners")] == [
        "cancelled",
        [],
    ]


def test_a_player_who_sat_out_finds_the_next_round_begun(clock, boss, db):
    league(boss, "abc")
    clock.tick(4 * DAY)
    assert Seat(db, "a")("setcode", "RGBY")["round"] == 2


def test_names_that_start_alike_get_letters(boss):
    league(boss, ["daniel", "danielle"])
    assert "1  B danielle  *  x" in boss.text("league", "show", "spring")


def test_limits(boss, db):
    for number in range(20):
        boss("league", "new", f"x{number}")
    assert boss.refused("league", "new", "more") == (4, "limit")
    boss("league", "cancel", "x0")
    boss("league", "new", "more")
    for number in range(64):
        Seat(db, f"p{number}").run("league", "join", "more", "--json")
    assert boss.refused("league", "join", "more") == (4, "limit")


def test_a_code_that_is_in_use_against_the_same_opponent_outside_the_pairing(boss, alice, carol):
    league(boss, ["alice", "bob"])
    begin(alice, carol)
    texts = [alice.text("setcode", 1, "PRBG"), alice.text("new", "bob", "--code", "PRBG")]
    assert [re.findall(r"same code against bob in match (\d)", t) for t in texts] == [[], ["1"]]


def test_a_damaged_league_is_named_and_stops_no_match(boss, db):
    league(boss, "ab")
    sql(db, "UPDATE leagues SET games = 0")
    for words in (["league", "show", "spring"], ["admin", "check"]):
        status, _, err = boss.run(*words)
        assert (status, "league spring is damaged" in err) == (5, True)
    assert nearly_win(db, boss("status", 1), "a").run("giveup").status == 0


@pytest.mark.slow
def test_many_processes_that_end_a_round_start_the_next_once(boss, db):
    league(boss, "abcdefgh", "--games", 2)
    last_words = [
        nearly_win(db, match, match["challenger"]).words("giveup", match["id"])
        for match in undecided(boss)
    ]
    looks = [boss.words("league", "show", "spring"), boss.words("tick")] * 2
    assert {answer.status for answer in at_once(last_words + looks)} == {0}
    assert [match["round"] for match in undecided(boss)] == [2] * 8


@pytest.mark.slow
def test_a_killed_writer_leaves_a_whole_round_or_none(boss, db, tmp_path):
    league(boss, "abcdefgh", "--games", 5)
    *others, last = undecided(boss)
    for match in others:
        nearly_win(db, match, match["challenger"])("giveup", match["id"])
    loser = nearly_win(db, last, last["challenger"]).name
    dice, rounds, crashes = Random(1), set(), 0
    for number in range(200):
        if number >= 20 and crashes:  # On a busy machine, the first 20 kills may all come late.
            break
        copy = Seat(tmp_path / f"{number}.db", "boss")
        boss("admin", "backup", copy.db)
        journal = copy.db.with_name(f"{number}.db-journal")
        give_up = Player(Store(copy.db), loser).give_up
        process = multiprocessing.get_context("fork").Process(target=give_up, args=[last["id"]])
        process.start()
        while process.is_alive() and not journal.exists():
            pass
        time.sleep(dice.uniform(0, 0.001 * (number % 20) ** 2))
        process.kill()
        process.join()
        crashes += journal.exists()
        rounds.add((copy("league", "show", "spring")["round"], copy("admin", "check")["matches"]))
    assert crashes
    assert rounds <= {(1, 20), (2, 40)}
