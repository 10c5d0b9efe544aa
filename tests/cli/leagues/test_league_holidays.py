"""Longer rounds, dealt codes, forfeits, coming back and invitations."""

import pytest
from markdown_it import MarkdownIt

from tests.cli.leagues.test_league import DAY, league, news, play_round, undecided
from tests.support import Seat

pytestmark = pytest.mark.usefixtures("clock")


def points(boss):
    return {row["name"]: row["points"] for row in boss("league", "show", "spring")["table"]}


def all_move_but(boss, *absent):
    for match in undecided(boss):
        for name in set(match["players"]) - set(absent):
            Seat(boss.db, name)("guess", match["id"], "RRRR")


def test_a_longer_round_moves_the_deadline_and_the_reminders(clock, boss, db):
    assert {boss.refused("league", "new", "x", "--days", n) for n in (2, 15, "week")} == {
        (2, "bad_settings")
    }
    boss("league", "new", "autumn", "--days", 14)
    assert "14 days a round" in Seat(db, "ann").text("league", "show", "autumn")
    league(boss, "ab", "--days", 7)
    assert boss("status", 1)["deadline"] == "2027-01-11T09:00:00Z"
    clock.tick(6 * DAY - 1)
    assert (boss("tick")["reminders"], boss("status", 1)["state"]) == (0, "active")
    clock.tick(1)
    assert boss("tick")["reminders"] == 2
    assert news(db, "a")[-1].endswith("1 day left.")
    clock.tick(DAY)
    assert boss("status", 1)["state"] == "finished"


def test_dealt_codes_are_drawn_apart_and_hidden(boss, db):
    league(boss, "ab", "--deal", "--games", 9)
    seen = [[Seat(db, name)("status", n) for n in range(1, 10)] for name in "ab"]
    assert {match["next"] for matches in seen for match in matches} == {"guess"}
    codes = [[m["players"][m["you"]]["code"] for m in matches] for matches in seen]
    assert codes[0] != codes[1]
    assert seen[0][0]["players"]["b"]["code"] is None
    assert "Guessing has started in match 1 against a." in news(db, "b")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a_does", "forfeits", "score"),
    [
        ([], ["a", "b"], 0),
        (["setcode", "RGBY"], ["b"], 1),
        (["setcode", "random"], ["b"], 1),
        (["giveup"], ["b"], 1),
    ],
)
def test_who_never_came_forfeits(clock, boss, db, a_does, forfeits, score):
    league(boss, "ab")
    if a_does:
        Seat(db, "a")(*a_does)
    assert boss("status", 1)["forfeits"] == []
    clock.tick(3 * DAY)
    match = boss("status", 1)
    assert (match["forfeits"], match["result"]) == (forfeits, {"winner": None})
    assert points(boss) == {"a": score, "b": 0}
    assert (boss("standings")["players"], boss("stats", "a")["opponents"]) == ([], [])
    assert "You forfeit match 1 against a. You never came to it." in news(db, "b")
    assert Seat(db, "a")("share")["text"].endswith("b forfeited.")
    assert boss("admin", "check")


def test_a_code_alone_is_no_forfeit_and_nor_is_a_friendly_match(clock, boss, db, alice, bob):
    league(boss, "ab")
    for name in "ab":
        Seat(db, name)("setcode", "RGBY")
    alice("new", "bob")
    bob("accept")
    clock.tick(3 * DAY)
    assert [boss("status", number)["forfeits"] for number in (1, 2)] == [[], []]
    assert points(boss) == {"a": 0.5, "b": 0.5}


def test_a_top_seed_who_never_came_wins_no_knockout(clock, boss, db):
    league(boss, "abcd", "--knockout")
    for present in ("cd", "d"):
        for name in present:
            Seat(db, name)("setcode", "RGBY")
        clock.tick(3 * DAY)
        shown = boss("league", "show", "spring")
    assert (shown["state"], shown["winners"]) == ("finished", ["d"])


def test_a_warning_then_leaving_then_coming_back(clock, boss, db):
    league(boss, "abcdef", "--deal")
    for expected in ("If you miss the next one too", "To come back, say"):
        all_move_but(boss, "f")
        clock.tick(3 * DAY)
        boss("tick")
        assert sum(expected in line for line in news(db, "f")) == 1
    back = Seat(db, "f")("league", "join", "spring")
    assert (back["round"], [row["name"] for row in back["table"] if row["left"]]) == (3, [])
    assert "You are back" in Seat(db, "f").text("league", "show", "spring")
    for _ in range(2):  # One more absence is only the first again.
        all_move_but(boss, "f")
        clock.tick(3 * DAY)
        shown = boss("league", "show", "spring")
    played = [bool(p["matches"]) for p in shown["pairings"] if "f" in p["players"]]
    assert played == [True, True, False, True, True]
    assert boss("admin", "check")


@pytest.mark.parametrize("left_first", [False, True])
def test_one_whom_the_organizer_removes_stays_out(boss, db, left_first):
    league(boss, "abcd")
    if left_first:
        Seat(db, "a")("league", "leave", "spring")
    boss("league", "leave", "spring", "a")
    assert Seat(db, "a").refused("league", "join", "spring") == (4, "wrong_state")


def test_nobody_comes_back_to_a_knockout(boss, db):
    league(boss, "abcd", "--knockout")
    Seat(db, "a")("league", "leave", "spring")
    assert Seat(db, "a").refused("league", "join", "spring") == (4, "wrong_state")


def test_invitations_are_told_once(boss, db):
    league(boss, "abc")
    Seat(db, "c")("league", "leave", "spring")
    assert boss.refused("league", "invite", "spring", "x") == (4, "wrong_state")
    play_round(boss)
    boss("league", "new", "summer", "--days", 5)
    assert Seat(db, "a").refused("league", "invite", "summer", "x") == (4, "not_yours")
    assert boss.refused("league", "invite", "summer") == (2, "usage")
    assert boss.refused("league", "invite", "summer", "--from", "winter") == (3, "no_league")
    for _ in range(2):
        assert boss("league", "invite", "summer", "X", "a", "--from", "spring")["table"] == []
    told = {name: [line for line in news(db, name) if "invites" in line] for name in "abcx"}
    assert [len(lines) for lines in told.values()] == [1, 1, 0, 1]
    assert "5 days a round" in told["x"][0]
    crowd = [f"p{number}" for number in range(62)]
    assert boss.refused("league", "invite", "summer", *crowd) == (4, "limit")
    assert news(db, "p0") == []
    boss("league", "invite", "summer", *crowd[1:])


def test_who_waits_for_a_code_is_listed_and_later_told(boss, db):
    league(boss, "ab")
    Seat(db, "a")("setcode", "RGBY")
    news(db, "a")
    shown = " ".join(boss.text("league", "show", "spring").split())
    assert "a match 1 to await a code" in shown
    assert "b match 1 to set a code" in shown
    Seat(db, "b")("setcode", "RGBY")
    assert news(db, "a") == ["Guessing has started in match 1 against b."]


def test_a_large_knockout_is_drawn_from_its_current_round(boss):
    league(boss, [f"p{number:02}" for number in range(33)], "--knockout")
    assert "Rounds 1 to 4:" in boss.text("league", "show", "spring")
    play_round(boss)
    shown = boss.text("league", "show", "spring")
    assert ("Rounds 2 to 5:" in shown, "(bye)" in shown) == (True, False)
    assert "p00 or p31 v p15 or p16" in " ".join(shown.split())


def test_list_offers_the_open_leagues(boss, alice):
    for name in ("one", "two", "three"):
        boss("league", "new", name, "--days", 4)
    boss("league", "invite", "one", "alice")
    alice("league", "join", "two")
    offers = [line for line in alice.text("list").splitlines() if "days a round" in line]
    assert [(line.split(":")[0], line.split()[-1]) for line in offers] == [
        ("You are invited, 4 days a round", "one"),
        ("Open to join, 4 days a round", "three"),
    ]
    assert alice.text("list", "--waiting") == ""


@pytest.mark.parametrize("command", [("league", "show", "_x_"), ("standings",)])
def test_markdown_keeps_names_as_text(boss, command):
    names = ["__init__", "www.example.org", "a@here"]
    league(boss, names, name="_x_")
    for _ in names:
        play_round(boss)
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(boss.text(*command, "--markdown"))
    pieces = [piece for token in tokens for piece in token.children or []]
    assert {piece.type for piece in pieces} == {"text", "code_inline"}
    assert {piece.content for piece in pieces if piece.type == "code_inline"} >= set(names)
    assert "table_open" in [token.type for token in tokens]
    assert boss.refused(*command, "--markdown") == (2, "usage")
