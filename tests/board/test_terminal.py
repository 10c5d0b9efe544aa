"""The live board in a real terminal. `exit_status` also checks that it is left as it was."""

import os
import re
import signal
import sqlite3
import sys
import time
from contextlib import closing
from itertools import islice, permutations

import pytest

from tests.support import PROGRAM, RGBY, environment, finish, sql, start
from tests.terminal import ALTERNATE_SCREEN, MOUSE, Terminal

AT_THE_START, AFTER_A_MOVE = "15 moves left", "14 moves left"


def board(seat, *options, **env):
    return Terminal(*seat.words("play", *options), **env).shows(AT_THE_START)


def board_in_a_shell(seat):
    shell = Terminal("--norc", "-i", "-b", program="bash", PS1="shell$ ").shows("shell$")
    return shell.type(f"smartermind {' '.join(seat.words('play'))}\r").shows(AT_THE_START)


def board_with_errors_in(file, seat):
    script = f'exec "$@" 2>{file}'
    words = ["-c", script, "sh", PROGRAM, *seat.words("play")]
    return Terminal(*words, program="sh").shows(AT_THE_START)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["q", "\x03", "\x04"])
def test_leaving_keeps_the_match(alice, match, key):
    terminal = board(alice)
    assert {ALTERNATE_SCREEN, MOUSE} <= terminal.modes
    assert terminal.type("rgb" + key).exit_status() == 0
    assert re.fullmatch("Come back with: smartermind .* play 1", terminal.printed_after)
    assert (alice("status")["next"], alice.moves()) == ("guess", [])


@pytest.mark.slow
def test_leaving_a_finished_match_prints_the_share(alice, bob, match):
    bob("giveup")
    terminal = board(alice).type("oypb\r").shows("You win")
    assert terminal.type("q").exit_status() == 0
    assert terminal.printed_after == alice.text("share").strip()


@pytest.mark.slow
def test_ctrl_z_suspends_and_fg_comes_back(alice, match):
    shell = board_in_a_shell(alice).type("rg\x1a").shows("Stopped")
    assert not shell.modes & {ALTERNATE_SCREEN, MOUSE}
    shell.screen.reset()
    shell.type("bg\r").shows("Stopped")
    assert not shell.modes & {ALTERNATE_SCREEN, MOUSE}
    shell.type("fg\r").shows(AT_THE_START).type("by\r").shows(AFTER_A_MOVE)
    assert MOUSE in shell.modes
    assert alice.moves()[0]["guess"] == RGBY
    shell.screen.reset()
    shell.type("\x1a").shows("Stopped")
    # Bash may put off its own word that a job has ended until its next prompt.
    shell.type("kill %1; while kill -0 %1; do sleep .1; done\r").shows("no such job")
    shell.child.close(force=True)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_terminal_as_it_was(alice, match, number):
    terminal = board(alice)
    terminal.child.kill(number)
    terminal.exit_status()
    assert terminal.child.signalstatus == number


@pytest.mark.slow
def test_a_closed_window_ends_the_board_quietly(alice, match, tmp_path):
    terminal = board_with_errors_in(tmp_path / "errors", alice)
    terminal.child.ptyproc.fileobj.close()
    assert os.WTERMSIG(os.waitpid(terminal.child.pid, 0)[1]) == signal.SIGHUP
    terminal.child.ptyproc.terminated = True
    assert (tmp_path / "errors").read_text() == ""


def ending_signal(terminal):
    """The board must end by itself, while nobody reads its terminal."""
    give_up_at = time.monotonic() + 30
    while not (ended := os.waitpid(terminal.child.pid, os.WNOHANG))[0]:
        if time.monotonic() > give_up_at:
            os.kill(terminal.child.pid, signal.SIGKILL)
        time.sleep(0.05)
    terminal.child.ptyproc.terminated = True
    return os.WTERMSIG(ended[1])


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_board_on_a_stalled_link(alice, match, number):
    terminal = board(alice)
    terminal.stall()
    os.kill(terminal.child.pid, number)
    assert ending_signal(terminal) == number


@pytest.mark.slow
def test_a_closed_terminal_ends_the_board_though_it_sends_no_signal(alice, match):
    terminal = Terminal(
        "-c", 'trap "" HUP; exec "$@"', "sh", PROGRAM, *alice.words("play"), program="sh"
    )
    terminal.shows(AT_THE_START).child.ptyproc.fileobj.close()
    assert ending_signal(terminal) == signal.SIGHUP


@pytest.mark.slow
def test_alt_and_the_tail_of_a_cut_or_unknown_sequence_are_no_pegs(alice, match):
    terminal = board(alice)
    assert not re.search(rb"\x1b\[>\d+u", terminal.raw)  # which asks for kitty's protocol
    for head, tail in [("\x1bg", ""), ("\x1b[", "B"), ("\x1b[<0;3", "4;12M"), ("\x1b[1;99", "C")]:
        terminal.type(head)
        time.sleep(0.4)
        terminal.type(tail)
    terminal.type("rgby\r").shows(AFTER_A_MOVE).type("\x1bOQ").shows("Race the computer")
    terminal.type("[C\x1bc")
    time.sleep(0.4)
    terminal.type("1").shows(AFTER_A_MOVE)
    assert [alice.moves()[0]["guess"], len(alice("list")["matches"])] == [RGBY, 1]


@pytest.mark.slow
def test_a_peg_sends_little_even_when_it_breaks_every_clue(alice):
    alice("solo", "--pegs", 6, "--colors", 10, "RGBYOP")
    sql(alice.db, "UPDATE puzzles SET code = 'CVMSRG'")
    for guess in islice(permutations("GBYOPR"), 13):
        alice("solo", "".join(guess))
    terminal = Terminal(*alice.words("solo")).shows("q Quit").type("rrrrr")
    terminal.until(lambda: re.search("15 +(R +){5}\\[ ]", terminal.text))
    before = len(terminal.raw)
    terminal.type("r").until(lambda: " 1✗" in terminal.text)
    assert len(terminal.shows("cannot be").raw) - before < 1000


@pytest.mark.slow
def test_it_draws_with_standard_error_redirected(alice, match, tmp_path):
    assert board_with_errors_in(tmp_path / "errors", alice).type("q").exit_status() == 0
    assert (tmp_path / "errors").read_text() == ""


@pytest.mark.slow
def test_the_number_pad_a_paste_and_the_mouse_all_play(alice, match):
    terminal = board(alice).type("\x1bOq\x1bOr\x1bOs\x1bOt\x1bOM").shows(AFTER_A_MOVE)
    terminal.type("\x1b[200~yellow, blue, green, red\n\x1b[201~").shows("[R]")
    assert len(alice.moves()) == 1
    terminal.type("\r").shows("13 moves left")
    for initial in "OPOP":
        terminal.click(f"{initial}  ")
    terminal.click("Enter Play").shows("12 moves left")
    guesses = [move["guess"] for move in alice.moves()]
    assert guesses == [RGBY, RGBY[::-1], ["orange", "pink"] * 2]


@pytest.mark.slow
def test_a_byte_that_is_not_utf_8_is_only_a_wrong_key(alice, match):
    terminal = board(alice).type(b"\xe9 ").type("rgby\r").shows(AFTER_A_MOVE)
    assert terminal.type("q").exit_status() == 0


@pytest.mark.slow
def test_no_mouse_and_no_color(alice, match):
    terminal = board(alice, "--no-mouse", NO_COLOR="1").type("rgby\r").shows(AFTER_A_MOVE)
    terminal.until(lambda: re.search("R +G +B +Y +· +2 ○", terminal.text))
    assert MOUSE not in terminal.modes
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {color for cell in cells for color in (cell.fg, cell.bg)} == {"default"}


@pytest.mark.slow
def test_it_follows_the_window_down_to_almost_nothing(alice, match):
    terminal = board(alice, COLUMNS="80", LINES="24")
    terminal.resize(16, 40).until(lambda: "q Quit" in terminal.screen.display[-1])
    for moves, size in enumerate([(2, 5), (1, 1)], 1):
        terminal.resize(*size).type(f"rrr{moves}\r")
        terminal.until(lambda moves=moves: len(alice.moves()) == moves)
    terminal.resize(30, 100).until(lambda: "q Quit" in terminal.screen.display[-1])
    assert terminal.shows("13 moves left").type("q").exit_status() == 0


@pytest.mark.slow
@pytest.mark.parametrize(("leaves", "moves"), [(True, 0), (False, 1)])
def test_a_locked_file_holds_up_the_move_but_no_key(alice, db, match, leaves, moves):
    terminal = board(alice)
    with closing(sqlite3.connect(db)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        terminal.type("rgby\r").shows("Waiting for another").type("pop")
        terminal.until(lambda: re.search("2 +P +O +P", terminal.text))
        if leaves:
            assert terminal.type("\x03").exit_status() == 0
            assert "was not played" in terminal.printed_after
    if not leaves:
        terminal.shows(AFTER_A_MOVE)
    assert len(alice.moves()) == moves


BUGGY = """
import sys
from smartermind.__main__ import launch
from smartermind.board import drawing
from smartermind.play import entry, match_game

def bug(*_):
    code = "OYPB"
    raise ValueError(code)

{} = bug
launch(sys.argv[1:])
"""


ON_A_MOVE = "drawing.tray = lambda move=None, *_: bug() if move else drawing.Text(); _"


@pytest.mark.slow
def test_a_signal_ends_the_board_where_other_threads_cannot_see_it_pending(alice, match):
    as_on_macos = BUGGY.format("import signal; signal.sigpending = set; _")
    terminal = Terminal("-c", as_on_macos, *alice.words("play"), program=sys.executable)
    os.kill(terminal.shows(AT_THE_START).child.pid, signal.SIGTERM)
    assert ending_signal(terminal) == signal.SIGTERM


@pytest.mark.slow
@pytest.mark.parametrize("part", ["entry.Entry.type", ON_A_MOVE, "match_game.MatchGame.guess"])
def test_a_bug_ends_with_no_traceback_and_no_code(alice, match, part):
    terminal = Terminal("-c", BUGGY.format(part), *alice.words("play"), program=sys.executable)
    assert terminal.shows(AT_THE_START).type("rgby\r").exit_status() == 70
    assert re.match(r"The command failed \(ValueError, in (board|play)/.*", terminal.printed_after)
    assert b"OYPB" not in terminal.raw and b"Traceback" not in terminal.raw


def test_a_code_typed_unseen_is_never_drawn(alice, bob):
    alice("new", "bob", "--code", "RGBY")
    bob("accept")
    terminal = Terminal("play", SMARTERMIND_DB=str(bob.db), SMARTERMIND_PLAYER="bob")
    terminal.shows("secret code").type("pppp").shows("*     *     *     *").type(
        "\x7f" * 4 + "poyb\r"
    )
    assert terminal.shows("x Mark").type("q").exit_status() == 0
    assert bob("status")["players"]["bob"]["code"] == ["pink", "orange", "yellow", "blue"]
    drawn = re.sub(r"\x1b\[[\d;?]*\w|[\s\[\]]", "", terminal.raw.decode())
    assert not re.search("PPPP|POYB", drawn, re.IGNORECASE)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["--help", "play", "daily", "solo", "rules"])
def test_only_the_live_board_loads_textual(alice, match, command):
    answer = finish(start(*alice.words(command), env=environment(PYTHONPROFILEIMPORTTIME="1")))
    assert (answer.status, "typer" in answer.err, "textual" in answer.err) == (0, True, False)
