import pytest

from smartermind.game.pegs import INITIALS
from smartermind.game.settings import ALL_SETTINGS
from tests.support import RGBY, Seat, begin


def test_the_whole_answer(clock, alice, bob):
    alice("new", "Bob", "--code", "pink red blue green")
    clock.tick(3600)
    bob("accept", "--code", "RBOG")
    clock.tick(300)
    assert alice("guess", "RGBY") == {
        "id": 1,
        "state": "active",
        "pegs": 4,
        "colors": 6,
        "repeats": False,
        "max_moves": 15,
        "palette": [*RGBY, "orange", "pink"],
        "challenger": "alice",
        "opponent": "bob",
        "level": None,
        "strength": None,
        "league": None,
        "round": None,
        "void": False,
        "forfeits": [],
        "hinted": False,
        "you": "alice",
        "next": "guess",
        "created_at": "2027-01-04T09:00:00Z",
        "accepted_at": "2027-01-04T10:00:00Z",
        "deadline": "2027-01-07T10:00:00Z",
        "due_at": "2027-01-07T10:00:00Z",
        "finished_at": None,
        "players": {
            "alice": {
                "has_code": True,
                "code": ["pink", "red", "blue", "green"],
                "board": "playing",
                "moves": [{"guess": RGBY, "black": 1, "white": 2, "at": "2027-01-04T10:05:00Z"}],
            },
            "bob": {"has_code": True, "code": None, "board": "playing", "moves": []},
        },
        "result": None,
    }


@pytest.mark.slow
@pytest.mark.parametrize("settings", ALL_SETTINGS)
def test_a_match_in_every_setting(settings, alice, bob):
    pegs, colors, repeats = settings
    code = INITIALS[colors - 1] * pegs if repeats else INITIALS[colors - pegs : colors]
    options = ["--pegs", pegs, "--colours", colors, *["--repeats"] * repeats]
    begin(alice, bob, *options, codes=(code, "random"))
    secret = bob("status")["players"]["bob"]["code"]
    assert repeats or len(set(secret)) == pegs
    alice("guess", *secret)
    assert bob("guess", code)["result"] == {"winner": None}


def test_next_leads_each_player_through_the_match(alice, bob, carol):
    def steps():
        return [seat("status", 1)["next"] for seat in (alice, bob, carol)]

    alice("new")
    assert steps() == ["setcode", "accept", "accept"]
    alice("setcode", "PRBG")
    assert steps() == ["wait", "accept", "accept"]
    bob("accept", 1)
    assert steps() == ["wait", "setcode", None]
    bob("setcode", stdin="OYPB\n")
    assert steps() == ["guess", "guess", None]
    alice("giveup")
    assert steps() == ["wait", "guess", None]
    bob("giveup")
    assert steps() == [None, None, None]


def test_who_sees_a_code(alice, bob, carol, match):
    def seen_by(seat):
        return {name for name, side in seat("status", 1)["players"].items() if side["code"]}

    assert [seen_by(seat) for seat in (alice, bob, carol)] == [{"alice"}, {"bob"}, set()]
    alice("giveup")
    assert [seen_by(seat) for seat in (alice, bob, carol)] == [{"alice", "bob"}, {"bob"}, {"bob"}]


def test_a_cancelled_match_shows_no_code(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    declined = bob("decline")
    assert (declined["state"], declined["players"]["alice"]["code"]) == ("cancelled", None)
    assert "You declined" in bob.text("status")


def test_which_refusal_comes_first(alice, bob, carol):
    alice("new", "bob")
    assert carol.refused("guess", 9, "?") == (3, "no_match")
    assert carol.refused("guess", 1, "?") == (4, "not_yours")
    assert alice.refused("accept", 1, "--code", "?") == (4, "not_yours")
    assert carol.refused("accept", 1) == carol.refused("decline", 1) == (4, "not_yours")
    assert alice.refused("guess", 1, "?") == (2, "bad_pegs")
    assert alice.refused("guess", 1, "RGBY") == bob.refused("setcode", "RGBY") == (4, "wrong_state")
    assert bob.refused("accept", "--code", "RRGG") == (2, "bad_pegs")
    assert bob("status")["state"] == "pending"
    bob("accept", "--code", "OYPB")
    assert bob.refused("decline", 1) == (4, "wrong_state")
    assert bob.refused("guess", 1, "RGBY", "--move", 5) == (4, "code_missing")
    assert bob.refused("setcode", 1, "RGBY") == (4, "code_already_set")
    alice("setcode", "PRBG")
    assert bob.refused("guess", 1, "RGBY", "--move", 5) == (4, "wrong_move")
    bob("giveup")
    assert bob.refused("guess", 1, "RGBY", "--move", 5) == (4, "board_closed")
    assert bob.moves() == []
    assert alice.refused("new", "ALICE") == (4, "not_allowed")


def test_an_open_challenge_needs_its_number_and_goes_to_one(alice, bob, carol):
    assert list(alice("new")["players"]) == ["alice"]
    assert bob.refused("accept") == (3, "no_match")
    assert bob("accept", 1)["opponent"] == "bob"
    assert carol.refused("accept", 1) == (4, "wrong_state")


def test_repeating_a_command_with_its_number_changes_nothing(clock, alice, bob):
    alice("new", "bob", "--code", "PRBG")
    alice("new", "bob")
    for command in [
        ("decline", 2),
        ("accept", 1, "--code", "random"),
        ("setcode", 1, "random"),
        ("guess", 1, "RRRR", "--move", 1),
        ("giveup", 1),
        ("guess", 1, "1111", "--move", 1),
    ]:
        first, before = bob(*command), bob.db.read_bytes()
        clock.tick(1)
        assert (bob(*command), bob.db.read_bytes()) == (first, before)
    assert len(bob.moves()) == 1


def test_a_move_number_must_be_that_guess_or_the_next(alice, match):
    alice("guess", 1, "RGBY", "--move", 1)
    for number in (0, 1, 3, 10**30):
        assert alice.refused("guess", 1, "RRGG", "--move", number) == (4, "wrong_move")
    assert alice.refused("guess", "RRGG", "--move", 2) == (2, "which_match")


def test_the_same_guess_twice_costs_a_move_and_is_pointed_out(alice, match):
    alice("guess", "RGBY")
    assert "same guess as move 1" in alice.text("guess", "RGBY")
    assert len(alice.moves()) == 2


def test_the_number_may_be_left_out_where_one_match_fits(alice, bob, carol, match):
    alice("new", "carol", "--code", "RGBY")
    assert alice("guess", "RGBY")["id"] == 1
    assert alice("status")["id"] == 2
    carol("accept", "--code", "RGBY")
    assert alice.refused("guess", "RGBY") == (2, "which_match")
    assert "2 (carol), 1 (bob)" in alice.run("giveup").err
    alice("giveup", 2)
    carol("giveup")
    assert alice("status")["id"] == 1
    assert carol.refused("giveup") == (4, "board_closed")


def test_numbers_as_match_or_as_pegs(alice, bob, match):
    for words in (["1", "2", "3", "4"], ["1", "1", "2", "3", "4."], ["1"], []):
        assert alice.refused("guess", *words) == (2, "bad_pegs")
    for words in (
        ["1234"],
        ["1", "1234"],
        ["1", "1 2 3 4"],
        ["\uff11", "RGBY"],
        ["[1,", "2,", "3,", "4]"],
    ):
        assert alice("guess", *words)["players"]["alice"]["moves"][-1]["guess"] == RGBY
    alice("new", "bob")
    assert alice("setcode", "1234")["players"]["alice"]["code"] == RGBY
    alice("new", "bob")
    assert alice("setcode", "3", stdin="1234")["players"]["alice"]["code"] == RGBY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_code_from_a_file_saved_on_windows(alice, encoding):
    answer = alice("new", "--code", "-", stdin="RGBY\r\n".encode(encoding))
    assert answer["players"]["alice"]["code"] == RGBY


def test_list(alice, bob, carol, match):
    def ids(seat, *options):
        return [listed["id"] for listed in seat("list", *options)["matches"]]

    carol("new")
    alice("new", "bob", "--code", "RGBY")
    alice("new", "carol")
    alice("decline", 4)
    assert ids(alice) == [3, 2, 1]
    assert ids(alice, "--all") == [4, 3, 2, 1]
    assert ids(alice, "--waiting") == [1]
    assert ids(bob, "--waiting") == [3, 1]
    assert [alice("list", "--limit", limit)["more"] for limit in (2, 3, 10**30)] == [
        True,
        False,
        False,
    ]
    assert Seat(alice.db, "dave").text("list", "--waiting") == ""


@pytest.mark.slow
def test_a_hundred_pending_challenges_and_a_list_of_several_pages(clock, alice):
    for _ in range(100):
        alice("new", "bob")
    assert alice.refused("new") == (4, "limit")
    assert alice("new", "computer")["id"] == 101
    assert [m["id"] for m in alice("list", "--limit", 200)["matches"]] == list(range(101, 0, -1))
    clock.tick(7 * 86400)
    assert alice("new")["id"] == 102
