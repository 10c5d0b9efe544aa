import re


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
