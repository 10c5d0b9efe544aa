import pytest
from hypothesis import given
from hypothesis import strategies as st

from smartermind.errors import Refusal, Why
from smartermind.game.names import read_name, read_person
from smartermind.game.notation import read_code, read_guess
from smartermind.game.pegs import spell
from smartermind.game.settings import Settings


@pytest.mark.parametrize(
    "typed",
    [
        "RGBY",
        "rgby",
        "1234",
        "r g b y",
        "Red, Green, Blue, Yellow.",
        "red-green-blue-yellow",
        "red/green;blue \u2013 yellow",
        "[1, 2, 3, 4]",
        '["red", "green", "blue", "yellow"]',
        "\u201cRGBY.\u201d",
        "red gre blu yel",
        "R 2 blue yell",
        "red\xa0green\u2009blue\tyellow",
        "\ufeffRGBY\r\n",
        "\uff11\uff12\uff13\uff14",
        "\uff32\uff27\uff22\uff39\u3002",
        "red\uff0cgreen\u3001blue\u3000yellow",
        "red, green, blue, and yellow",
        "red&green AND blue & yellow",
    ],
)
def test_ways_to_type_the_same_pegs(typed):
    assert spell(read_guess(typed, Settings())) == "RGBY"


@pytest.mark.parametrize("typed", ["VSSS", "8000", "8 10 0 s", "purple gray grey silver"])
def test_the_last_colors_and_their_other_names(typed):
    assert spell(read_guess(typed, Settings(colors=10))) == "VSSS"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "RGB",
        "RGBYO",
        "RGBC",
        "0123",
        "?",
        "12\xb24",
        "red green blue yellow and",
        "and red green blue yellow",
        "RG BY",
        "RGB4",
        "re gr bl ye",
        "red green blue yelow",
        "RGB\udcff",
        "R\x1fG\x1fB\x1fY",
        pytest.param("R" * 10**6, id="a megabyte"),
    ],
)
def test_anything_else_is_refused_with_the_palette(typed):
    with pytest.raises(Refusal, match="red, green, blue, yellow, orange, pink") as caught:
        read_guess(typed, Settings())
    assert caught.value.why is Why.BAD_PEGS
    assert str(caught.value).isprintable()


def test_a_bad_guess_names_the_word_and_a_bad_code_only_its_place():
    with pytest.raises(Refusal, match='"yelow"'):
        read_guess("red green blue yelow", Settings())
    with pytest.raises(Refusal, match=r"^Peg 4 of your code") as caught:
        read_code("red green blue yelow", Settings())
    assert "yelow" not in str(caught.value)


@pytest.mark.parametrize("pink", ["P\u0130NK", "p\u0131nk", "P\u0130NK".lower()])
def test_a_turkish_keyboard(pink):
    assert spell(read_guess(f"red green blue {pink}", Settings())) == "RGBP"


def test_repeats_bind_codes_only():
    assert read_guess("RRGG", Settings()) == read_code("RRGG", Settings(repeats=True))
    with pytest.raises(Refusal, match="may not repeat"):
        read_code("RRGG", Settings())


@given(st.text(st.sampled_from('RGBYrgbyed 1230,.-[]"\x1b\n\udcff'), max_size=12))
def test_any_text_is_pegs_or_a_printable_refusal(typed):
    try:
        assert len(read_guess(typed, Settings())) == 4
    except Refusal as refusal:
        assert str(refusal).isprintable()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Alice ", "alice"),
        ("Zoe\u0308", "zo\xeb"),
        ("O'Brien+x@Example.org", "o'brien+x@example.org"),
        ("\u0938\u0940\u0924\u093e", "\u0938\u0940\u0924\u093e"),
        ("_" * 254, "_" * 254),
    ],
)
def test_names_have_one_spelling(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize("typed", ["", "-x", ".x", "a b", "a\nb", "a;b", "a" * 255, " Computer"])
def test_bad_names(typed):
    with pytest.raises(Refusal) as caught:
        read_person(typed)
    assert caught.value.why is Why.BAD_NAME
