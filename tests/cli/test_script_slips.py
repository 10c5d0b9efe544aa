"""Slips in a shell or a script, none of which may set a code or play a move that nobody meant."""

import os
import re
import subprocess

import pytest

from tests.support import PROGRAM, RGBY, Seat, begin, call, environment, finish, start
from tests.terminal import Terminal


def code_of(seat, match):
    return seat("status", match)["players"][seat.name]["code"]


@pytest.mark.parametrize("name", ["rory", "random"])
def test_a_lone_word_that_names_an_opponent_is_no_code(alice, name):
    alice("new", name, "--repeats")
    answer = alice.run("setcode", name, stdin="OYPB")
    assert (answer.status, answer.err.endswith(" setcode 1\n")) == (2, True)
    assert code_of(alice, 1) is None
    assert alice("setcode", 1, name)["players"]["alice"]["has_code"]


def test_a_lone_word_that_names_an_opponent_is_no_guess(alice, db):
    begin(alice, Seat(db, "rory"))
    for words in (["Rory"], ["rory", ""], ["rory", "\r"]):
        assert (alice.refused("guess", *words), alice.moves()) == ((2, "usage"), [])
    assert len(alice("guess", 1, "rory")["players"]["alice"]["moves"]) == 1


@pytest.mark.parametrize("empty", ["", " ", "\r"])
def test_an_empty_variable_names_no_match(alice, bob, match, empty):
    alice("new", "bob")
    for verb in ("guess", "setcode"):
        assert alice.refused(verb, empty, "RGBO") == alice.refused("status", empty) == (2, "usage")
    assert (alice.moves(), code_of(alice, 2)) == ([], None)


def test_white_space_around_a_word_does_not_count(alice, match):
    alice("new", "carol")
    assert alice("guess", "1\r", " RGBY\r")["players"]["alice"]["moves"][0]["guess"] == RGBY
    assert alice("setcode", "2 ", stdin="RGBY")["players"]["alice"]["code"] == RGBY


@pytest.mark.slow
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("script", ["LOOP < codes", "cat codes | LOOP"])
def test_each_command_takes_one_line(alice, tmp_path, script, end):
    for _ in range(3):
        alice("new", "bob")
    (tmp_path / "codes").write_bytes(end.join(["RGBY", "GBYO", "BYOP", ""]).encode())
    loop = f"for m in 1 2 3; do smartermind {' '.join(alice.words('setcode'))} $m; done"
    subprocess.run(script.replace("LOOP", loop), shell=True, cwd=tmp_path, env=environment())
    assert [code_of(alice, number)[0] for number in (1, 2, 3)] == ["red", "green", "blue"]


@pytest.mark.slow
def test_a_code_may_come_late_on_a_non_blocking_pipe(alice):
    alice("new", "bob")
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, b"RG")
    process = start(*alice.words("setcode"), stdin=reader)
    assert "Waiting for your secret code" in process.stderr.readline()
    os.write(writer, b"BY\n")
    assert (finish(process).status, code_of(alice, 1)) == (0, RGBY)


@pytest.mark.parametrize("end", ["\r", " "])
@pytest.mark.parametrize("command", ["new bob", "status", "admin init --shared --everyone"])
def test_no_file_is_made_under_a_name_that_ends_in_white_space(db, monkeypatch, end, command):
    monkeypatch.setenv("SMARTERMIND_DB", f"{db}{end}")
    status, _, err = call("--as", "alice", *command.split())
    assert (status, "white space" in err, list(db.parent.iterdir())) == (5, True, [])


@pytest.mark.parametrize("command", ["admin backup -", "arena easy --log -", "new bob --db -"])
def test_no_file_is_called_dash(alice, match, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert (alice.refused(*command.split()), os.path.exists("-")) == ((2, "usage"), False)


@pytest.mark.parametrize(("name", "meant"), [("anyone", " new\n"), ("help", " help new\n")])
def test_a_word_that_is_hardly_a_name_gets_what_was_meant(alice, name, meant):
    answer = alice.text("new", name)
    assert " decline 1\n" in answer and answer.endswith(meant)


def test_the_advice_names_a_match_that_the_guess_suits(alice, bob, carol):
    begin(alice, bob, "--pegs", 5, codes=("PRBGY", "OYPBG"))
    begin(alice, carol)
    assert alice.run("guess", "RGBYO").err.endswith(" guess bob PEGS\n")
    assert alice.run("guess", "RGBY").err.endswith(" guess carol PEGS\n")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_guess_too_many_is_about_the_board_that_closed_last(clock, alice, bob, carol, order):
    for rival in (bob, carol):
        begin(alice, rival)
    carol("giveup")
    for number in order:
        alice("guess", number, "OYPB")
    assert f"already solved match {order[-1]}." in alice.run("guess", "RGBY").err


@pytest.mark.slow
def test_a_prompt_shows_though_errors_are_thrown_away(alice, bob):
    alice("new", "bob")
    bob("accept")
    for command, prompt, typed in [("setcode", "not shown", "RGBY"), ("giveup", "[y/N]", "y")]:
        line = f"{PROGRAM} {' '.join(alice.words(command))} 2>/dev/null"
        assert (
            Terminal("-c", line, program="sh").shows(prompt).type(f"{typed}\n").exit_status() == 0
        )
    assert alice("status")["players"]["alice"]["board"] == "gave_up"


@pytest.mark.slow
def test_a_wrong_color_at_the_prompt_is_wrapped_between_words(alice):
    alice("new", "bob")
    terminal = Terminal(*alice.words("setcode")).shows("not shown").type("RGBX\n").shows("1-6).")
    assert "green, blue, yellow, orange, pink" in " ".join(terminal.text.split())
    terminal.child.close(force=True)


def test_purple_is_said_to_be_violet(alice, match):
    answer = alice.run("guess", "purple", "red", "green", "blue").err
    assert answer.startswith('"purple" is violet here, which is not a color of this match.')


def test_the_computer_has_its_article(alice):
    said = alice.text("new", "computer", "--code", "PRBG") + alice.text("guess", "RRRR")
    said += "".join(alice.text(command) for command in ("giveup", "status", "share", "review"))
    sentences = [line for line in said.splitlines() if not re.search("black|smartermind", line)]
    assert "The computer wins in" in said and "The computer's code" in said
    assert not re.findall(r".*(?<![Tt]he )computer.*", "\n".join(sentences))
