"""Color names typed from habit never play another guess."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartermind.game.pegs import INITIALS, NAMES, spell
from smartermind.game.settings import Settings
from smartermind.play.entry import Entry

SIZES = st.builds(Settings, st.integers(4, 6), st.integers(6, 10))
OTHER_NAMES = {7: ["purple"], 9: ["gray", "grey"]}


def spellings(color):
    names = [NAMES[color], *OTHER_NAMES.get(color, [])]
    return [*names, NAMES[color].upper(), NAMES[color][:3], INITIALS[color], str(color + 1)[-1]]


def type_colors(entry, colors, data):
    gap = data.draw(st.sampled_from([" ", ", ", "-"]))
    for key in gap.join(data.draw(st.sampled_from(spellings(color))) for color in colors):
        entry.type(key)


def rows(settings, length):
    return st.tuples(*[st.integers(0, settings.colors - 1)] * length)


@given(SIZES, st.data())
def test_a_row_is_what_was_typed_or_else_it_is_doubted(settings, data):
    entry, meant = Entry(settings), data.draw(st.lists(st.integers(0, 9), max_size=8))
    meant = data.draw(st.just(tuple(meant)) | rows(settings, settings.pegs))
    type_colors(entry, meant, data)
    is_a_guess = len(meant) == settings.pegs and max(meant) < settings.colors
    assert (None if entry.doubt else entry.pegs) == (meant if is_a_guess else None)


@given(SIZES, st.data())
def test_a_name_changes_only_its_own_hole_of_a_recalled_row(settings, data):
    entry, row = Entry(settings), list(data.draw(rows(settings, settings.pegs)))
    hole, [color] = data.draw(st.integers(0, settings.pegs - 1)), data.draw(rows(settings, 1))
    entry.fill(tuple(row))
    entry.move_to(hole)
    type_colors(entry, [color], data)
    row[hole] = color
    assert (entry.holes, entry.doubt) == (row, "")


@given(SIZES, st.data())
def test_names_or_initials_need_no_spaces(settings, data):
    entry, row = Entry(settings), data.draw(rows(settings, settings.pegs))
    words = data.draw(st.sampled_from([NAMES, INITIALS]))
    for key in "".join(words[color] for color in row):
        entry.type(key)
    assert (entry.pegs, entry.doubt) == (row, "")


def test_backspace_takes_back_what_was_typed_and_not_a_fixed_peg():
    entry = Entry(Settings())
    entry.prefill({1: 3})
    entry.type("r")
    entry.erase()
    assert entry.holes == [None, 3, None, None]


def test_a_new_row_is_never_full():
    entry = Entry(Settings())
    entry.prefill(dict(enumerate([0, 1, 2, 3])))
    assert entry.pegs == (0, 1, 2, 3)
    entry.fill(None)
    assert entry.is_blank


@pytest.mark.parametrize(
    ("typed", "row", "is_doubted"),
    [
        ("rgb", "RYGB", False),
        ("red green orange", "RYGO", False),
        ("rygb", "RYGB", False),
        ("rpgb", "RPGB", True),
        ("rpgbo", "RPGB", True),
    ],
)
def test_typing_passes_over_a_fixed_peg(typed, row, is_doubted):
    entry = Entry(Settings())
    entry.prefill({1: 3})
    for key in typed:
        entry.type(key)
    assert (spell(entry.pegs), bool(entry.doubt)) == (row, is_doubted)
