import pytest

from tests.support import RGBY


@pytest.mark.parametrize("name", ["7up", "_apt", "x" * 254, "हिंदी"])
def test_unusual_names(alice, name):
    assert alice("new", name)["opponent"] == name


@pytest.mark.parametrize("typed", ["[RGBY.]", "'red' 'green' 'blue' 'yellow'."])
def test_quotes_brackets_and_a_full_stop_do_not_matter(alice, match, typed):
    assert alice("guess", typed)["players"]["alice"]["moves"][0]["guess"] == RGBY


def test_the_first_color_past_the_palette_is_refused(alice, match):
    assert alice.refused("guess", "RGBC") == (2, "bad_pegs")


def test_random_from_a_file_saved_on_windows(alice):
    answer = alice("new", "--code", "-", stdin="Random\r\n".encode("utf-8-sig"))
    assert answer["players"]["alice"]["has_code"]


def test_a_refusal_does_not_show_what_follows_a_code(alice):
    status, out, err = alice.run("new", "--code", "RGBY POYB")
    assert status == 2
    assert "poyb" not in (out + err).lower()


def test_a_match_number_may_start_or_end_with_zeros(alice):
    for _ in range(10):
        alice("new")
    assert [alice("status", number)["id"] for number in ("10", "0" * 30 + "2")] == [10, 2]


def test_four_numbers_could_be_a_match_and_pegs(alice, match):
    assert alice.refused("guess", 2, 3, 4, "5.") == (2, "bad_pegs")
