import os
import time

import pytest

from tests.support import RGBY, Seat, at_once, begin, finish, start

HOUR = 3600


def win(winner, loser, *misses, options=()):
    match = begin(winner, loser, *options)
    for pegs in (*misses, "OYPB"):
        winner("guess", match, pegs)
    loser("giveup", match)
    return match


def news(seat):
    return [item["text"] for item in seat("news")["news"]]


def test_a_rematch_keeps_the_opponent_and_the_settings(alice, bob, carol):
    assert alice.refused("rematch") == (5, "storage")
    win(alice, bob, options=["--colors", 8, "--repeats"])
    running = begin(alice, carol)
    assert alice.refused("rematch", running) == (4, "wrong_state")
    assert carol.refused("rematch", 1) == (4, "not_yours")
    offer = bob("rematch", "--code", "RGBY")
    assert [offer[field] for field in ("id", "opponent", "colors", "repeats")] == [
        3,
        "alice",
        8,
        True,
    ]
    assert bob("rematch")["id"] == 3
    taken = alice("rematch", "--code", "RGBY")
    assert (taken["id"], taken["next"], taken["players"]["alice"]["code"]) == (3, "guess", RGBY)


def test_a_rematch_with_the_computer_keeps_its_level(alice):
    alice("new", "computer", "--level", "easy")
    alice("giveup")
    assert [alice("rematch")[field] for field in ("level", "state")] == ["easy", "active"]


def test_rematches_at_the_same_moment_make_one_match(alice, bob):
    win(alice, bob)
    assert {
        answer.status for answer in at_once([alice.words("rematch"), bob.words("rematch")])
    } == {0}
    assert [match["state"] for match in alice("list")["matches"]] == ["active"]


def test_a_key_makes_new_safe_to_repeat(alice, bob):
    alice("new", "bob", "--key", "k\udcff")
    bob("accept")
    assert alice("new", "Bob", "--key", "k\udcff", "--pegs", 4) == alice("status", 1)
    assert bob("new", "alice", "--key", "k\udcff")["id"] == 2
    for other in (["carol"], [], ["bob", "--repeats"]):
        assert alice.refused("new", *other, "--key", "k\udcff") == (4, "not_allowed")
    for key in ("", "k" * 201):
        assert alice.refused("new", "--key", key) == (2, "usage")


def test_news_tells_once_what_others_and_the_clock_did(clock, alice, bob):
    alice("new", "bob", "--code", "PRBG")
    assert (alice.text("news"), news(bob)) == ("", ["alice challenges you to match 1."])
    bob("accept", "--code", "OYPB")
    bob("guess", "RRRR")
    bob("guess", "RRRR")
    assert news(alice) == [
        "bob has accepted match 1.",
        "Guessing has started in match 1 against bob.",
        "bob has made 2 moves in match 1.",
    ]
    assert news(alice) == news(bob) == []
    bob("guess", "PRBG")
    clock.tick(72 * HOUR)
    assert news(alice) == [
        "bob has solved match 1 in 3 moves.",
        "You ran out of time in match 1.",
        "bob wins match 1. bob solved it in 3 moves, and you ran out of time.",
    ]
    assert bob("news")["news"][-1] == {
        "match": 1,
        "text": "You win match 1 against alice. You solved it in 3 moves, and alice ran out of "
        "time.",
        "at": "2027-01-07T09:00:00Z",
        "league": None,
    }


def test_the_first_news_looks_back_seven_days_and_later_news_any_way(clock, alice, bob):
    for days in (8, 6):
        bob("decline", bob("new", "alice")["id"])
        clock.tick(days * 24 * HOUR)
    assert news(alice) == ["bob has withdrawn match 2."]
    bob("decline", bob("new", "alice")["id"])
    clock.tick(100 * 24 * HOUR)
    assert news(alice) == ["bob has withdrawn match 3."]


def test_news_warns_of_the_deadline_with_no_cron(clock, alice, bob, match):
    warning = "Time is running out in match 1 against {}. You have {} left."
    news(alice), news(bob)
    clock.tick(48 * HOUR)
    assert (news(alice), news(alice)) == ([warning.format("bob", "1 day")], [])
    clock.tick(22 * HOUR)
    assert (news(alice), news(alice)) == ([warning.format("bob", "2 hours")], [])
    assert news(bob) == [warning.format("alice", "2 hours")]
    assert alice("tick")["reminders"] == 0
    assert [event["kind"] for event in alice("events")].count("reminder") == 4


def test_news_leaves_out_what_is_over(alice, bob):
    begin(alice, bob)
    assert news(bob) == []
    alice("guess", "RRRR")
    assert news(alice) == []


def test_a_result_follows_the_moves_and_counts_them(clock, alice, bob, match):
    alice("guess", "OYPB")
    for pegs in ("RRRR", "GGGG"):
        clock.tick(HOUR)
        bob("guess", pegs)
    assert news(alice) == [
        "bob has made 2 moves in match 1.",
        "You win match 1 against bob. You solved it in 1 move, and bob cannot catch up after "
        "2 moves.",
    ]


def test_news_that_could_not_be_printed_is_not_lost(alice, bob):
    bob("new", "alice")
    reader, writer = os.pipe()
    os.close(reader)
    finish(start(*alice.words("news"), stdout=writer))
    os.close(writer)
    assert len(news(alice)) == 1


def test_stats(alice, bob, carol):
    win(bob, alice)
    win(alice, bob, "RRRR", "GGGG")
    win(alice, carol, "RRRR", "GGGG", "BBBB")
    alice("new", "computer", "--level", "hard", "--pegs", 5, "--code", "random")
    alice("guess", "RRRRR")
    alice("giveup")
    [row] = [row for row in bob("standings")["players"] if row["name"] == "alice"]
    stats = bob("stats", "Alice")
    assert [stats[field] for field in ("name", "rating", "wins", "draws", "losses", "streak")] == [
        "alice", row["rating"], 2, 0, 1, 2,
    ]  # fmt: skip
    assert [tuple(row.values()) for row in stats["opponents"]] == [
        ("bob", None, 1, 0, 1),
        ("carol", None, 1, 0, 0),
        ("computer", "hard", 0, 0, 1),
    ]
    assert [tuple(row.values()) for row in stats["games"]] == [
        (4, 6, False, 2, 2, 3.5, {"3": 1, "4": 1}),
        (5, 6, False, 1, 0, None, {}),
    ]
    assert (bob("stats")["streak"], bob("stats", "nobody")["games"]) == (0, [])


@pytest.mark.slow
def test_stats_compare_the_last_ten_solves_with_the_ten_before(alice, bob):
    for number in range(21):
        win(alice, bob, *["RRRR"] * (5 if not number else 2 if number <= 10 else 1))
    text = " ".join(alice.text("stats").split())
    assert "took 2.0 moves on average, and the 10 before 3.0. Strength 6 averages 4.0" in text
    assert f"2 10 {'#' * 20} 3 10 {'#' * 20} 4 0 5 0 6 1 ## " in text


def test_share(alice, bob, carol, match):
    alice("guess", "BYOP")
    assert alice.refused("share") == (4, "wrong_state")
    alice("guess", "RGBY")
    alice("guess", "OYPB")
    bob("giveup")
    assert carol.refused("share", 1) == (4, "not_yours")
    assert alice("share")["text"].splitlines() == [
        "SmarterMind 4x6: alice solved it in 3 moves.",
        "\u26ab\u26aa\u26aa\u26aa",
        "\u26aa\u26aa\u2796\u2796",
        "\u26ab\u26ab\u26ab\u26ab",
        "Won against bob.",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"), [("bne", "ben"), ("compter", "computer"), ("hard", "computer --level hard")]
)
def test_a_misspelt_opponent_is_challenged_and_pointed_out(alice, db, typed, meant):
    begin(Seat(db, "ben"), alice)
    alice("new", "bnee")
    answer = alice.text("new", typed)
    assert (f"{typed} has never played" in answer, f" new {meant}\n" in answer) == (True, True)
    assert alice("status")["opponent"] == typed
    assert "never played" not in alice.text("new", "ben")


def test_a_usage_error_speaks_of_its_own_command(alice):
    assert "--code" not in alice.run("standings", "bob").err + alice.run("status", 1, 2).err
    assert "--code" in alice.run("new", "bob", "RGBY").err


def test_text_has_the_local_time_and_json_utc(clock, alice, bob, monkeypatch):
    begin(alice, bob)
    monkeypatch.setenv("TZ", "JST-9")
    time.tzset()
    assert "on Thu 07 Jan 18:00 JST" in alice.text("status")
    assert alice("status")["deadline"] == "2027-01-07T09:00:00Z"


def test_a_wrappers_command_stands_in_every_suggestion(alice, bob, monkeypatch):
    monkeypatch.setenv("SMARTERMIND_COMMAND", "!mm")
    answers = [
        alice.run("new", "bob", "--code", "PRBG").out,
        bob.run("accept", "--code", "OYPB").out,
        bob.run("list").out,
        bob.run("gess").err,
    ]
    assert "!mm guess PEGS" in answers[1]
    assert all(
        "!mm " in text and "smartermind" not in text and ".db" not in text for text in answers
    )
