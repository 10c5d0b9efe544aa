"""Playing line by line, and what `play` opens. The live board is tested in tests/board."""

import re

import pytest

from tests.support import begin, sql
from tests.terminal import Terminal


def play(seat, *lines, match=1):
    return seat.text("play", match, stdin="".join(f"{line}\n" for line in lines))


def test_from_nothing_to_a_review_and_a_rematch(alice):
    typed = "6132\nhint\nrules\nrrrr\ngiveup\nn\ngive up\ny\nreview\nrematch\n\nquit\nrgby\n"
    out = alice.text("play", "--level", "hard", stdin=typed)
    for words in ("360 codes still possible", "Really give up?", "computer wins", "Review of"):
        assert words in out
    assert alice.text("rules") in out
    assert "Match 2 against the computer (strength 6)" in out
    assert out.endswith("play 2\n")
    assert (len(alice.moves(1)), alice.moves(2), alice("status", 2)["next"]) == (1, [], "guess")


def test_a_typo_costs_no_move(alice, match):
    assert '"x" in "rgbx" is not a color' in play(alice, "rgbx", "guess rgby")
    assert len(alice.moves()) == 1


@pytest.mark.parametrize(("word", "state"), [("accept", "active"), ("decline", "cancelled")])
def test_a_challenge_can_be_answered(alice, bob, word, state):
    alice("new", "bob", "--code", "PRBG")
    assert "accept, decline" in play(bob, word)
    assert bob("status", 1)["state"] == state


def test_notes_are_private_and_kept(alice, bob, match):
    assert "at most 200" in play(alice, "out R green", f"note {'x' * 201}", "note Pink is Third")
    assert "Note: Pink is Third\n(red) (green) Blue" in play(alice)
    assert "Red Green Blue" in play(alice, "out")
    assert "Third" not in play(bob)
    assert alice.moves() == []


def test_two_rematches_that_cross_make_one_match(alice, bob, match):
    alice("guess", "OYPB")
    bob("giveup")
    bob("rematch")
    assert "bob offers a rematch" in play(alice, "rematch")
    assert [m["state"] for m in alice("list", "--all")["matches"]] == ["active", "finished"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "env"), [([], {"TERM": "dumb"}), (["--plain"], {"NO_COLOR": "1"})]
)
def test_a_dumb_terminal_and_a_screen_reader_get_plain_lines(alice, options, env):
    terminal = Terminal(*alice.words("play", *options), **env).shows("Code>").type("6132\n")
    sql(alice.db, "UPDATE matches SET dice = 'slow'")  # or the computer may hit on the code
    terminal.shows("Move 1 of 15>").type("rrrr\n").shows("Move 2 of 15>")
    terminal.type("rrrr\n").shows("That was move 1").type("y\n").shows("Move 3 of 15>")
    assert terminal.type("\x04").exit_status() == 0
    assert not re.search("\x1b|6132|[●○]", terminal.raw.decode())


@pytest.mark.slow
def test_a_terminal_hears_each_move_once_and_all_on_request(alice, bob, match):
    yours = "Your move 1, red green blue yellow: None in the right place, but 2 in a wrong place"
    theirs = "bob's move 1, red red green green: 2 in the right place, and none in a wrong place"
    terminal = Terminal(*alice.words("play", "--plain"), size=(60, 200)).shows("Move 1 of 15>")
    bob("guess", "RRGG")
    terminal.type("rgby\n").shows("Move 2 of 15>").type("\n").shows("Nothing is new.")
    told = [yours, theirs, "Type pegs", "The colors are"]
    assert list(map(terminal.text.count, told)) == [1, 1, 1, 1]
    terminal.type("out pink\nboard\n").shows("You have ruled out pink.").type("oypb\n")
    terminal.shows("The code was orange yellow pink blue.").shows("You solved it in 2 moves.")
    assert list(map(terminal.text.count, told)) == [2, 2, 2, 2]


@pytest.mark.parametrize("command", ["daily", "solo"])
def test_moves_and_notes_can_be_piped_to_a_puzzle(alice, command):
    out = alice.text(command, "--plain", stdin="out R\nnote Hm\nrgbx\nrrrr\n")
    assert ("Note: Hm\n(red) Green" in out, "not a color" in out) == (True, True)
    assert len(alice(command, "--plain")["moves"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("command", ["daily", "solo"])
def test_a_puzzle_is_played_line_by_line(alice, bob, command):
    bob("daily", "GGGG")  # The day's code is drawn here, or the child might draw RRRR.
    terminal = Terminal(*alice.words(command, "--plain")).shows("Move 1 of 15>")
    assert ("hint" in terminal.text) == (command == "solo")
    terminal.type("rgbx\n").shows("is not a color")
    assert terminal.type("rules\nhint\nrrrr\ngiveup\ny\n").exit_status() == 0
    assert b"Your move 1, red red red red: " in terminal.raw
    hints = " with hints" if command == "solo" else ""
    assert f"gave up after 1 move{hints}, par ".encode() in terminal.raw
    assert (b"still possible" in terminal.raw) == (command == "solo")
    assert b"\x1b[?" not in terminal.raw


def test_a_pipe_plays_too_and_json_only_answers(alice):
    assert alice("play", "--pegs", 5)["pegs"] == 5
    assert "options were not used" in alice.text("play", "--pegs", 6, stdin="\nrrrrr\n")
    assert len(alice.moves()) == 1


@pytest.mark.slow
def test_play_opens_the_most_urgent_match_and_next_goes_round(alice, bob, carol):
    alice("new", "bob", "--code", "PRBG")
    begin(alice, bob)
    begin(alice, carol)
    assert alice.refused("play") == (2, "which_match")
    assert re.findall(r"Match (\d)", alice.text("play", stdin="next\nnext\n")) == ["2", "3", "2"]
    alice("giveup", 3)
    assert "No other match waits" in alice.text("play", stdin="next\n")
    assert Terminal(*alice.words("play")).shows("Match 2").type("q").exit_status() == 0


@pytest.mark.slow
def test_with_no_match_waiting_the_lobby_opens_and_starts_nothing(alice, bob):
    alice("new", "bob", "--code", "PRBG")
    assert Terminal(*alice.words("play")).shows("Today's code").type("q").exit_status() == 0
    assert len(alice("list", "--all")["matches"]) == 1


@pytest.mark.slow
def test_on_a_terminal_a_level_or_a_size_starts_that_match(alice, match):
    terminal = Terminal(*alice.words("play", "--level", 3, "--pegs", 5, "--colors", 8))
    assert terminal.shows("computer (strength 3)").type("q").exit_status() == 0
    started = alice("status", 2)
    assert (started["pegs"], started["opponent"], started["next"]) == (5, "computer", "guess")


def test_on_a_terminal_enter_alone_takes_no_random_code(alice, bob):
    alice("new", "bob")
    terminal = Terminal(*alice.words("play", "--plain")).shows("Code>").type("\n")
    terminal.until(lambda: terminal.text.count("Code>") == 2)
    assert alice("status")["next"] == "setcode"
    terminal.type("random\n").shows("Your code is set.")


@pytest.mark.slow
def test_line_by_line_a_hint_gives_facts_first_and_the_arrow_keys_edit(alice):
    terminal = Terminal(*alice.words("solo", "--plain")).shows("Move 1 of")
    terminal.type("hint\r").shows("still possible")
    assert "Try" not in terminal.text
    terminal.type("\x1b[A\r").shows("Try").type("rrr\x1b[Dg\r").shows("red red green red")
    assert terminal.type("quit\r").exit_status() == 0
