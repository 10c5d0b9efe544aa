"""What the six commands say as text."""

import re
import shlex
import subprocess

import pytest

from smartermind.host import paths
from tests.support import RGBY, call, environment, sql


def said(seat, *args, **options):
    return seat.text(*args, **options).replace(f" --db {seat.db} --as {seat.name}", "")


def rows(text):
    return len(re.findall(r"^ +\d+  ", text, re.M))


@pytest.fixture
def unflagged(db, monkeypatch):
    """Run a command as someone whose suggested commands need no options."""

    def run(name, *args):
        monkeypatch.setenv("SMARTERMIND_DB", str(db))
        monkeypatch.setenv("SMARTERMIND_PLAYER", name)
        return call(*args)

    return run


def test_a_move_and_the_status(clock, alice, bob, match, unflagged):
    alice("guess", "RGBY")
    bob("guess", "RGBY")
    clock.tick(21 * 3600)
    board = (
        "     you      black  white    bob      black  white\n"
        "  1  R G B Y    0      2      R G B Y    1      2\n"
        "  2  B Y O P    1      3\n\n"
        "Move 2: 1 in the right place, and 3 more in a wrong place. 13 moves left.\n"
    )
    heading = "Match 1 against bob, 2 days 3 hours left\n"
    terms = "4 pegs, 6 colors, no repeats. Time is up on Thu 07 Jan 09:00 UTC.\n"
    then = "Next: smartermind guess PEGS    (Red Green Blue Yellow Orange Pink)\n"
    assert unflagged("alice", "guess", "BYOP").out == f"{heading}\n{board}{then}"
    assert unflagged("alice", "status", "--show-code").out == (
        f"{heading}{terms}\n{board}Your code: P R B G\n{then}"
    )


@pytest.mark.parametrize("rival", ["bob", "computer"])
@pytest.mark.parametrize("solves_on", [1, 6, None])
def test_a_move_takes_at_most_eight_lines_more_than_its_rows(alice, bob, rival, solves_on):
    alice("new", rival, "--colors", 10, "--code", "PRBG")
    if rival == "bob":
        bob("accept", "--code", "OYPB")
        for pegs in ("RRRR", "GGGG", "BBBB", "PRBG"):
            bob("guess", pegs)
    for move in range(1, (solves_on or 15) + 1):
        text = alice.text("guess", "OYPB" if move == solves_on else f"111{move % 7}")
        assert len(text.splitlines()) <= rows(text) + 8, text


@pytest.mark.parametrize("words", [["bob"], [], ["bob", "--code", "random"], ["computer"]])
def test_a_first_challenge_takes_six_lines_at_most(alice, words):
    assert len(alice.text("new", *words).splitlines()) <= 6


def test_what_it_takes_and_who_won_why(alice, bob, carol, match):
    for pegs in ("RRRR", "GGGG", "OYPB"):
        alice("guess", pegs)
    assert "Solve by move 2 to win, or on move 3 to draw." in bob.text("status")
    assert (
        "alice wins in 3 moves. You gave up. alice leads you 1 to 0.\nalice's code: P R B G\n"
        in bob.text("giveup")
    )
    assert "You win! You solved it in 3 moves, and bob gave up." in alice.text("status")
    assert "alice wins in 3 moves. bob gave up." in carol.text("status", 1)


def test_no_text_shows_a_hidden_code_unless_it_is_asked_for(alice, bob, unflagged):
    def shows(*args):
        answer = unflagged("alice", *args)
        assert answer.status == 0
        return bool(re.search("P ?R ?B ?G", answer.out))

    assert not shows("new", "bob", "--code", "PRBG")
    bob("accept", "--code", "OYPB")
    for command in ("status", "setcode 1 PRBG", "guess RRRR", "play", "list", "news", "giveup"):
        assert not shows(*command.split()), command
    assert shows("status", "--show-code")
    bob("giveup")
    assert shows("status")
    assert shows("new", "computer", "--code", "PRBG")


@pytest.mark.parametrize("cause", ["random", "clock", "giveup"])
def test_a_dealt_code_is_said_to_be_dealt(clock, alice, bob, cause):
    alice("new", "bob", "--code", "PRBG")
    bob("accept")
    if cause == "clock":
        clock.tick(86400)
    else:
        bob(*(["giveup"] if cause == "giveup" else ["setcode", "random"]))
    assert "You were dealt a code. To see it: smartermind status --show-code" in said(bob, "status")
    assert "Your code, dealt at random: " in bob.text("status", "--show-code")
    assert "dealt" not in said(alice, "status", "--show-code")
    assert "bob's code, dealt at random: " in alice.text("giveup")


@pytest.mark.parametrize(
    ("typed", "works"),
    [
        ("guess 1 2 3 4", "guess 1234"),
        ("guess 1 1 2 3 4", "guess 1 1234"),
        ("guess RGBY bob", "guess bob RGBY"),
        ("guess bbo RGBY", "guess bob RGBY"),
        ("guess bbo red green blue yellow", "guess bob red green blue yellow"),
    ],
)
def test_a_refusal_gives_the_line_that_works(alice, match, typed, works):
    status, _, err = alice.run(*typed.split())
    assert (status, err.endswith(f" {works}\n"), alice.moves()) == (2, True, [])
    assert call(*shlex.split(err.partition(": smartermind ")[2])).status == 0
    assert [move["guess"] for move in alice.moves()] == [RGBY]


@pytest.mark.parametrize("typed", ["setcode 6 1 3 2", "setcode bbo PRBG", "setcode --prbg"])
def test_a_refusal_of_setcode_repeats_no_code(alice, match, typed):
    status, _, err = alice.run(*typed.split())
    assert status == 2
    assert not re.search("6 ?1 ?3 ?2|prbg", err.replace(str(alice.db), ""), re.I)


def test_a_refusal_is_about_a_running_match_before_a_newer_one_that_has_ended(alice, match):
    alice("decline", alice("new", "bob")["id"])
    assert "in match 1 is already set" in alice.run("setcode", "RGBY").err


def test_an_unknown_option_is_named(alice):
    err = alice.run("guess", "--pegs", 5).err
    assert err.startswith("guess has no option --pegs.")
    assert err.endswith(" guess [MATCH] PEGS... [--move N]\n")


def test_play_sets_the_code_that_it_is_given(alice, bob):
    alice("new", "bob")
    alice.text("play", "bob", "--plain", "--code", "RGBY")
    assert alice("status")["players"]["alice"]["code"] == RGBY
    assert "it was not set" in alice.text("play", "bob", "--plain", "--code", "PRBG")


@pytest.mark.parametrize("login", ["OFFICE\\ann", "ann lee", "computer"])
def test_a_login_that_is_no_name_is_the_named_cause(db, monkeypatch, login):
    monkeypatch.setattr("smartermind.cli.session.login_name", lambda: login)
    status, _, err = call("--db", db, "new")
    assert (status, f"login name, {login}," in err, "--as NAME" in err) == (2, True, True)


@pytest.mark.parametrize(
    "command",
    [
        "setcode 1 PRBG",
        "new bob --code PRBG",
        "accept --code 6132",
        "rematch --code PRBG",
        "play --code PRBG",
    ],
)
def test_a_refereed_table_refuses_a_code_in_the_arguments(alice, bob, monkeypatch, command):
    alice("new", "bob")
    monkeypatch.setattr(paths, "TABLE", str(alice.db))
    monkeypatch.setattr(paths, "SUDO_LAUNCHER", "/bin/sh")
    before = alice.db.read_bytes()
    assert alice.refused(*command.split()) == (2, "usage")
    err = alice.run(*command.split()).err
    assert ("choose another code" in err, "< FILE" in err, "PRBG" in err) == (True, True, False)
    assert alice.db.read_bytes() == before
    alice("setcode", stdin="PRBG")
    assert bob("accept", "--code", "random")["next"] == "guess"


@pytest.mark.slow
@pytest.mark.parametrize("start_up", [b"# caf\xe9\n", None])
def test_a_start_up_file_that_cannot_be_changed(tmp_path, start_up):
    rc = tmp_path / ".bashrc"
    rc.write_bytes(start_up) if start_up else rc.mkdir()  # Even root cannot write to a folder.
    env = environment(HOME=str(tmp_path), LC_ALL="C.UTF-8")
    script = "smartermind --install-completion; echo $?"
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert (done.stdout, rc.is_dir() or rc.read_bytes() == start_up) == ("5\n", True)
    script = f"{done.stderr.partition('yourself: ')[2]}complete -p smartermind"
    assert subprocess.run(["bash", "-c", script], env=env, capture_output=True).returncode == 0


def test_the_hard_computer_plays_to_draw_on_its_last_chance(alice):
    """Left to its plan, its third guess against this code could not be the code."""
    alice("new", "computer", "--level", "hard", "--repeats", "--code", "RRYR")
    sql(alice.db, "UPDATE matches SET dice = ''")
    sql(alice.db, "UPDATE events SET code = 'OYPB' WHERE player = 'computer' AND code NOT NULL")
    for pegs in ("RRRR", "GGGG", "OYPB"):
        alice("guess", pegs)
    assert alice("review")["players"]["computer"]["moves"][2]["consistent"]
