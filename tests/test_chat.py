"""The example wrapper, against a mock chat."""

import json
import re
import subprocess
import sys

import pytest

from tests.support import RGBY, ROOT, Seat, environment

ANN, BOB = "@ann:example.org", "@Bob=1:example.org"


def chat(folder, *messages):
    """What is posted to each person."""
    lines = (json.dumps(dict(zip(("id", "from", "text"), m, strict=True))) for m in messages)
    command = [sys.executable, ROOT / "examples" / "chat.py", folder]
    done = subprocess.run(
        command, input="\n".join(lines), env=environment(), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    posts = list(map(json.loads, done.stdout.splitlines()))
    return {to: "\n".join(p["text"] for p in posts if p["to"] == to) for to in (ANN, BOB)}


@pytest.mark.slow
def test_a_match_in_a_chat_that_starts_from_no_file_and_repeats_messages(tmp_path):
    challenge = ("2", ANN, f"!mm new {BOB} --code red green blue yellow --colors 7")
    guess = ("4", BOB, "!mm guess RRRR")
    accept = [("3", BOB, "!mm accept"), ("3b", BOB, f"!mm setcode {ANN} orange yellow pink blue")]
    posts = chat(tmp_path, ("1", ANN, "!mm list"), challenge, challenge, *accept, guess)
    assert "Nobody has played yet" in posts[ANN]
    assert "ann@example.org challenges you" in posts[BOB]
    assert "!mm guess PEGS" in posts[BOB]
    assert not any(word in posts[ANN] + posts[BOB] for word in ("smartermind", str(tmp_path)))

    later = chat(
        tmp_path, guess, ("5", BOB, "hello"), ("6", BOB, "!mm status --as ann@example.org")
    )
    assert (later[ANN], later[BOB].startswith("Say !mm and one of")) == ("", True)
    [match] = Seat(tmp_path / "table.db", "ann@example.org")("list")["matches"]
    hers, his = match["players"].values()
    assert (hers["code"], match["colors"], len(his["moves"])) == (RGBY, 7, 1)


@pytest.mark.parametrize("prefix", ["", "!mm"])
def test_a_wrappers_players_are_told_only_what_they_can_type(db, monkeypatch, prefix):
    monkeypatch.setenv("SMARTERMIND_COMMAND", prefix)
    ann, bob, said = Seat(db, "ann@example.org"), Seat(db, "bob@example.org"), ""
    for seat, command in [
        *((ann, "status"), (ann, f"new {bob.name}"), (ann, "setcode"), (ann, "status 1 2")),
        *((bob, "accept"), (bob, "guess RGBY"), (bob, "setcode random"), (ann, "setcode PRBG")),
        *((ann, "giveup"), (ann, "list"), (bob, "giveup"), (bob, "news"), (bob, "rematch")),
    ]:
        said += "".join(seat.run(*command.split())[1:])
    assert not re.search("--db|--as|--wait|smartermind|asks for|pipe|email|hosting", said)
    for purpose, command in [
        ("Start", "new OPPONENT"),
        ("Next", "setcode CODE"),
        ("yours", "setcode 1 CODE"),
    ]:
        assert f"{purpose}: {f'{prefix} {command}'.strip()}" in said
