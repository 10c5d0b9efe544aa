import re

from tests.support import begin


def outcomes(seat):
    return set(re.findall(r"\b(won|lost|draw)\b", seat.text("list", "--all").lower()))


def test_the_winner_reads_won_and_the_loser_lost(alice, bob, match):
    alice("guess", "OYPB")
    bob("giveup")
    assert (outcomes(alice), outcomes(bob)) == ({"won"}, {"lost"})


def test_both_read_draw_when_nobody_solved(alice, bob, match):
    alice("giveup")
    bob("giveup")
    assert outcomes(alice) == outcomes(bob) == {"draw"}


def test_someone_elses_lapsed_challenge_is_not_among_your_matches(clock, alice, bob):
    alice("new")
    clock.tick(7 * 24 * 3600)
    assert bob("list", "--all")["matches"] == []


def rows(seat, *options):
    """Each row's match, and what it says of it."""
    lines = seat.text("list", *options).split("\n\n")[0].splitlines()
    return [(int(line.split()[0]), line[lines[0].index("now") :]) for line in lines[1:]]


def test_your_most_urgent_match_is_on_top_and_each_row_says_what_matters(clock, alice, bob, carol):
    alice("new", "bob", "--code", "PRBG")
    lost = begin(alice, bob)
    bob("guess", lost, "PRBG")
    alice("giveup", lost)
    race = begin(alice, bob)
    for pegs in ("RRRR", "GGGG", "PRBG"):
        bob("guess", race, pegs)
    clock.tick(1)
    carol("new", "alice")
    for _ in range(50):
        carol("new")
    assert rows(alice)[:5] == [
        (3, "solve in 2 more to win"),
        (4, "accept or decline"),
        (1, "bob has not accepted"),
        (2, "lost"),
        (54, "open to all"),
    ]
    assert [match["id"] for match in alice("list")["matches"]] == list(range(54, 4, -1))
    clock.tick(3 * 24 * 3600)
    assert [row for row in rows(alice) if row[0] in (2, 3)] == [(3, "lost")]


def test_everyones_matches(alice, bob, carol):
    begin(alice, bob)
    alice("decline", alice("new", "bob")["id"])
    carol("new", "bob")
    assert carol("list", "--everyone")["matches"] == [carol("status", n) for n in (3, 1)]
    assert rows(carol, "--everyone", "--all") == [
        (3, "set your code"),
        (2, "cancelled"),
        (1, "racing"),
    ]


def test_declined_challenges_do_not_push_out_a_result(alice, bob, match):
    alice("guess", "OYPB")
    bob("giveup")
    for _ in range(11):
        alice("decline", bob("new", "alice")["id"])
    assert rows(alice) == [(1, "won")]


def test_a_short_list_still_starts_with_the_most_urgent_match_that_waits(clock, alice, bob):
    for _ in range(40):
        alice("new", "bob", "--code", "random")
    clock.tick(60)
    for _ in range(3):
        bob("new", "alice")
    assert [match for match, _ in rows(alice, "--limit", 2)] == [41, 42]
    assert "There are more" in alice.text("list", "--limit", 2)
