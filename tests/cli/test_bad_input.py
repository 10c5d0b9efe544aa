import json
import os
import signal
import subprocess

import pytest

from tests.support import call, finish, start

HUGE = "9" * 100_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (["new", "--pegs", "3"], (2, "bad_settings")),
        (["new", "--pegs", "four"], (2, "bad_settings")),
        (["new", "--colors", HUGE], (2, "bad_settings")),
        (["new", "computer", "--level", "expert"], (2, "bad_settings")),
        (["new", "bob", "--level", "hard"], (2, "bad_settings")),
        (["new", ""], (2, "bad_name")),
        (["new", "b\x1b[2Job"], (2, "bad_name")),
        (["new", "b" * 10**6], (2, "bad_name")),
        (["new", "--as", "computer"], (2, "bad_name")),
        (["new", "bob", "--code", ""], (2, "bad_pegs")),
        (["guess", "\x1b[2J\x07"], (2, "bad_pegs")),
        (["guess", *["red"] * 20_000], (2, "bad_pegs")),
        (["guess", "1", "RGBY", "--move", "x"], (2, "usage")),
        (["status", HUGE], (3, "no_match")),
        (["status", "0"], (3, "no_match")),
        (["status", "-1"], (2, "usage")),
        (["status", "\u0661"], (2, "usage")),
        (["list", "--limit", "0"], (2, "usage")),
        (["list", "--limit"], (2, "usage")),
        (["events", "--wait", "nan"], (2, "usage")),
        (["events", "--after", HUGE], (2, "usage")),
        (["events", "--match", "9"], (3, "no_match")),
        (["gess"], (2, "usage")),
        (["admin"], (2, "usage")),
        (["admin", "init"], (2, "usage")),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_is_one_printable_line_and_changes_nothing(alice, match, command, refusal):
    before = alice.db.read_bytes()
    assert alice.refused(*command) == refusal
    status, out, err = alice.run(*command)
    assert (status, out) == (refusal[0], "")
    assert err.removesuffix("\n").isprintable()
    assert len(err) < 300
    assert alice.db.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "setcode 2 PRBX",
        "setcode 2 PRBB",
        "setcode 6132 X",
        "setcode 2 -PRBG",
        "accept PRBG",
        "accept 6132",
        "accept 1 PRBG",
        "new bob PRBG",
        "new bob --codePRBG",
        "new bob --cod=PRBG",
        "new bob --pegs PRBG",
        "new bob --repeats=PRBG",
        "PRBG",
    ],
)
def test_a_misplaced_or_mistyped_code_is_never_echoed(alice, match, command):
    alice("new", "bob")
    status, out, err = alice.run(*command.split())
    assert status
    assert "PRB" not in (out + err).upper()
    assert "6132" not in out + err


def test_a_refused_challenge_creates_no_file(alice):
    alice.refused("new", "bob", "--code", "RRRR")
    assert not alice.db.exists()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["setcode", "play"])
@pytest.mark.parametrize("endless", [["cat", "/dev/zero"], ["yes"]])
def test_endless_input_is_refused(alice, command, endless):
    alice("new", "computer")
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as source:
        answer = finish(start(*alice.words(command), stdin=source.stdout))
        source.kill()
    assert answer.status == 2


def test_input_that_is_not_utf8_or_not_there(alice):
    alice("new")
    assert alice.refused("setcode", stdin=b"RG\xff\xfe") == (2, "bad_pegs")
    assert finish(start(*alice.words("setcode"), preexec_fn=lambda: os.close(0))).status == 2


def test_a_closed_pipe_loses_no_move_and_makes_no_noise(alice, match):
    reader, writer = os.pipe()
    os.close(reader)
    answer = finish(start(*alice.words("guess", "RGBY"), stdout=writer))
    os.close(writer)
    assert (answer.status, answer.err, len(alice.moves())) == (0, "", 1)


def test_an_answer_that_cannot_be_written_is_a_failure(alice, match):
    with open("/dev/full", "w") as full:
        answer = finish(start(*alice.words("events"), stdout=full))
    assert answer.status == 70
    assert "No space left" in answer.err


def test_ctrl_c(alice, match):
    process = start(*alice.words("play"), stdin=subprocess.PIPE)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    answer = finish(process)
    assert "Traceback" not in answer.err
    assert answer.status == 0


def test_a_fault_of_ours_shows_no_traceback_and_no_secret(alice, match, monkeypatch):
    def broken(code, guess):
        raise ValueError(f"secret {code}")

    monkeypatch.setattr("smartermind.game.rules.score", broken)
    status, _, err = alice.run("guess", "RGBY")
    assert (status, err.count("\n")) == (70, 1)
    assert "secret" not in err


def test_json_without_a_command_is_a_usage_error():
    status, out, _ = call("--json")
    assert (status, json.loads(out)["error"]["code"]) == (2, "usage")


def test_only_mail_receive_turns_every_failure_into_75(db):
    assert call("--db", db, "--as", "mail", "new", "receive", "--pegs", 9).status == 2
    assert call("--db", db, "--json", "mail", "--as", "x", "receive", "--pegs", 9).status == 75
