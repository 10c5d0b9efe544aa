"""What a terminal is asked, and what a pipe is not."""

import subprocess

import pytest

from tests.support import RGBY, finish, start
from tests.terminal import Terminal


def code_of(seat):
    return seat("status")["players"][seat.name]["code"]


def test_the_prompt_hides_the_code_and_blocks_nobody(alice, bob):
    alice("new", "bob")
    terminal = Terminal(*alice.words("setcode")).shows("not shown")
    bob("accept")
    assert terminal.type("1234\n").exit_status() == 0
    assert b"1234" not in terminal.raw
    assert code_of(alice) == RGBY


@pytest.mark.slow
def test_a_typo_is_asked_again_and_never_shown(alice):
    terminal = Terminal(*alice.words("new", "bob", "--code", "-"))
    for asked, typed in enumerate(["RRGG", "", "RGBX", "RGBY"], 1):
        terminal.until(lambda asked=asked: terminal.text.count("not shown") == asked)
        terminal.type(f"{typed}\n")
    assert (terminal.exit_status(), code_of(alice)) == (0, RGBY)
    assert not any(typed in terminal.text for typed in ("RRGG", "RGBX"))


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 2)])
def test_leaving_the_prompt(alice, key, status):
    alice("new", "bob")
    assert Terminal(*alice.words("setcode")).shows("not shown").type(key).exit_status() == status
    assert code_of(alice) is None


@pytest.mark.slow
@pytest.mark.parametrize("back", ["fg\n", "bg; sleep 0.5; fg\n"])
@pytest.mark.parametrize(
    ("command", "prompt"), [("setcode", "shown): "), ("play --plain", "Code>")]
)
def test_the_prompt_still_hides_after_ctrl_z_and_fg(alice, command, prompt, back):
    alice("new", "bob")
    shell = Terminal("--norc", "-i", program="bash", size=(40, 200), PS1="ready$ ", HISTFILE="")
    shell.shows("ready$").type(f"smartermind {' '.join(alice.words(command))}\n")
    shell.shows(prompt.strip()).type("\x1a").shows("Stopped").type(back)
    shell.until(lambda: shell.text.count(prompt.strip()) == 2).type("rgby\n").shows("code is set")
    shell.child.close(force=True)
    assert (b"rgby" in shell.raw, code_of(alice)) == (False, RGBY)


def test_json_never_prompts(alice):
    alice("new", "bob")
    assert Terminal(*alice.words("setcode", "--json")).exit_status() == 2


@pytest.mark.slow
def test_a_pipe_that_stays_silent_is_told_what_is_awaited(alice):
    alice("new", "bob")
    with start(*alice.words("setcode"), stdin=subprocess.PIPE) as process:
        assert "Waiting for your secret code" in process.stderr.readline()
        process.communicate("RGBY\n")
    assert code_of(alice) == RGBY


def test_an_empty_pipe_is_told_how_to_give_a_code(alice):
    alice("new", "bob")
    status, _, err = finish(start(*alice.words("setcode")))
    assert (status, err.startswith("No code was given. Type 4 pegs")) == (2, True)


@pytest.mark.parametrize(("reply", "board"), [("\n", "playing"), ("Y\n", "gave_up")])
def test_giveup_asks_on_a_terminal(alice, match, reply, board):
    assert Terminal(*alice.words("giveup")).shows("[y/N]").type(reply).exit_status() == 0
    assert alice("status")["players"]["alice"]["board"] == board


@pytest.mark.slow
@pytest.mark.parametrize(("reply", "moves"), [("\n", 2), ("y\n", 3)])
def test_a_repeated_guess_asks_on_a_terminal(alice, match, reply, moves):
    for pegs in ("RGBY", "RRGG"):
        alice("guess", pegs)
    terminal = Terminal(*alice.words("guess", "1234")).shows("That was move 1. Play it again?")
    assert (terminal.type(reply).exit_status(), len(alice.moves())) == (0, moves)


@pytest.mark.parametrize(("words", "moves"), [(["--json"], 2), (["--move", 1], 1)])
def test_json_and_a_move_that_is_sent_again_are_not_asked(alice, match, words, moves):
    alice("guess", "RGBY")
    assert Terminal(*alice.words("guess", 1, "RGBY", *words)).exit_status() == 0
    assert len(alice.moves()) == moves
