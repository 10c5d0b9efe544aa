import pytest

from tests.support import begin


def win(winner, loser, challenger):
    """The winner solves at once, and the loser gives up."""
    opponent = loser if challenger is winner else winner
    match = begin(challenger, opponent, codes=("RGBY", "RGBY"))
    winner("guess", match, "RGBY")
    loser("giveup", match)


def draw(challenger, opponent):
    match = begin(challenger, opponent)
    challenger("giveup", match)
    opponent("giveup", match)


def standings(seat):
    fields = ("name", "rating", "wins", "draws", "losses")
    return [tuple(row[field] for field in fields) for row in seat("standings")["players"]]


@pytest.mark.parametrize("winner_challenges", [True, False])
def test_the_winner_gains_whoever_challenged(alice, bob, winner_challenges):
    win(bob, alice, challenger=bob if winner_challenges else alice)
    assert standings(alice) == [("bob", 1516, 1, 0, 0), ("alice", 1484, 0, 0, 1)]


def test_a_favorite_gains_less_and_loses_more(alice, bob):
    for _ in range(5):
        win(bob, alice, challenger=alice)
    assert standings(alice) == [("bob", 1567, 5, 0, 0), ("alice", 1433, 0, 0, 5)]
    win(alice, bob, challenger=alice)
    assert standings(alice) == [("bob", 1545, 5, 0, 1), ("alice", 1455, 1, 0, 5)]


def test_draws_add_up_and_equals_stand_in_order_of_name(alice, bob):
    draw(bob, alice)
    draw(bob, alice)
    assert standings(alice) == [("alice", 1500, 0, 2, 0), ("bob", 1500, 0, 2, 0)]


def test_results_of_the_same_second_across_pages(clock, alice, bob, monkeypatch):
    monkeypatch.setattr("smartermind.store.records.results.PAGE", 2)
    for _ in range(5):
        match = begin(alice, bob)
        alice("giveup", match)
        bob("giveup", match)
    assert [row["draws"] for row in alice("standings")["players"]] == [5, 5]
