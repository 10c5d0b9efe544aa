import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from smartermind import __version__
from smartermind.render.layout import columns
from tests.support import Seat, begin, call, code_of, environment, finish, start
from tests.terminal import Terminal


@pytest.mark.slow
@pytest.mark.parametrize("command", [["status"], ["list", "--all"], ["review"], ["standings"]])
def test_the_largest_game_fits_80_columns_in_color(db, command):
    first, second = Seat(db, "a" * 60), Seat(db, "b" * 60)
    begin(first, second, "--pegs", 6, "--colors", 10, "--repeats", codes=("RRRRRS", "SSSSSS"))
    for seat, pegs in [(first, "RGBYOP"), (second, "RGBYOP"), (first, "SSSSSS")]:
        seat("guess", pegs)
    second("giveup")
    terminal = Terminal(
        *command, size=(60, 200), SMARTERMIND_DB=str(db), SMARTERMIND_PLAYER=first.name
    )
    assert terminal.exit_status() == 0
    assert 40 < max(map(len, terminal.text.splitlines())) <= 80


def shown(seat, *command, size=(60, 80), **env):
    terminal = Terminal(*seat.words(*command), size=size, **env)
    assert terminal.exit_status() == 0
    return terminal


LEGEND = "● +right color, right place +○ +right color, wrong place"


@pytest.mark.slow
@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
@pytest.mark.parametrize("command", ["status", "review"])
def test_a_terminal_gets_markers_and_one_legend(alice, match, command, env):
    for pegs in ("OPYR", "GGGG", "OYPB"):
        alice("guess", pegs)
    text = shown(alice, command, **env).text
    assert re.findall("[●○·]{4}", text) == ["●○○·", "····", "●●●●"]
    assert len(re.findall(LEGEND, text)) == 1


def test_markers_have_their_own_ground_and_pegs_do_not_touch(alice, match):
    screen = shown(alice, "guess", "OPYR").screen
    row = next(screen.buffer[y] for y, line in enumerate(screen.display) if "●○○" in line)
    looks = {cell.data: (cell.fg, cell.bg) for cell in row.values()}
    assert (looks["●"], looks["○"]) == (("000000", "8a8a8a"), ("ffffff", "8a8a8a"))
    grounds = "".join(" " if row[x].bg == "default" else "#" for x in range(80))
    assert grounds.split() == ["###"] * 4 + ["######"]


@pytest.mark.parametrize("env", [{"TERM": "dumb"}, {"PYTHONIOENCODING": "latin-1"}])
def test_counts_where_markers_cannot_be_drawn(alice, match, env):
    terminal = shown(alice, "guess", "OPYR", **env)
    assert re.search("black  white.*\n.*O +P +Y +R +1 +2", terminal.text)
    assert terminal.raw.isascii()
    assert b"\\u" not in terminal.raw


def test_the_largest_boards_stay_side_by_side(alice, bob):
    begin(alice, bob, "--pegs", 6, "--colors", 10, codes=("RGBYOP", "POYBGR"))
    for seat in (alice, bob):
        seat("guess", "RGBYPO")
    assert re.search("○{6} .* ●{4}○○", shown(alice, "status").text)


def test_a_share_in_ascii(alice, match):
    alice("guess", "OYPB")
    alice("solo")
    for command in (["share"], ["solo", code_of(alice)]):
        out = finish(start(*alice.words(*command), env=environment(PYTHONIOENCODING="ascii"))).out
        assert "\nxxxx\n" in out
        assert "\\u" not in out


def test_with_no_command_it_says_how_to_start():
    status, out, _ = call()
    assert (status, len(out.splitlines()) <= 20, "\b" in out) == (0, True, False)
    examples = re.findall(r"smartermind (\S+)", out)
    assert examples == [
        "new",
        "accept",
        "setcode",
        "guess",
        "status",
        "giveup",
        "rules",
        "play",
        "help",
    ]
    assert re.findall(r"  smartermind (\S+)", call("--help").out) == examples[:-1]


def test_drawing_markers_loads_no_table_of_letter_widths(alice, match):
    raw = shown(alice, "guess", "OPYR", PYTHONPROFILEIMPORTTIME="1").raw.decode()
    assert "●" in raw
    assert "wcwidth.wcwidth" not in raw


@pytest.mark.parametrize(("env", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_color_on_a_terminal_unless_it_is_turned_off(alice, match, env, colored):
    terminal = Terminal(*alice.words("guess", "RGBY"), **env)
    assert terminal.exit_status() == 0
    assert (b"\x1b[" in terminal.raw) == colored
    assert re.search("R +G +B +Y", terminal.text)


@pytest.mark.slow
@pytest.mark.parametrize("env", [{"LANG": "C", "LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}])
def test_a_name_that_the_locale_cannot_show(alice, env):
    answer = finish(start(*alice.words("new", "zo\xeb"), env=environment(**env)))
    assert (answer.status, answer.err) == (0, "")
    assert alice("status")["opponent"] == "zo\xeb"


def test_wide_letters_keep_the_columns(db):
    begin(Seat(db, "\u592a\u90ce"), Seat(db, "bob"))
    Seat(db, "\u592a\u90ce")("guess", "RGBY")
    text = finish(start("--db", db, "--as", "carol", "status", 1)).out
    assert "\u592a\u90ce     black" in text


def test_wide_letters_keep_the_columns_of_a_list():
    assert columns([["\u592a", 1], ["abc", 2]], "ll") == "\u592a   1\nabc  2"


@pytest.mark.slow
def test_waiting_for_the_lock_is_said_on_a_terminal(alice, match):
    with closing(sqlite3.connect(alice.db)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        terminal = Terminal(*alice.words("guess", "RGBY")).shows("Waiting for another program")
    assert terminal.exit_status() == 0
    assert len(alice.moves()) == 1


def test_the_opponent_can_paste_the_command_that_new_shows(tmp_path):
    alice = Seat(tmp_path / "our {} game's.db", "alice")
    answer = alice.text("new", "o'brien")
    assert "side on this computer" in answer
    command = re.search("this computer: (.*)", answer)[1]
    subprocess.run(command, shell=True, check=True, env=environment(), capture_output=True)
    assert alice("status")["state"] == "active"


def test_options_before_or_after_the_command_come_before_the_environment(alice, db, monkeypatch):
    alice("new")
    monkeypatch.setenv("SMARTERMIND_DB", str(db))
    monkeypatch.setenv("SMARTERMIND_PLAYER", "bob")
    assert '"you": "bob"' in call("status", 1, "--json").out
    assert '"you": "carol"' in call("--json", "status", "--as=carol", 1).out
    assert call("status", 1, "--db", db.with_name("other")).status == 5


def test_the_default_name_ignores_logname(db, monkeypatch):
    monkeypatch.setenv("LOGNAME", "mallory")
    monkeypatch.setenv("USER", "mallory")
    assert "mallory" not in call("--db", db, "new", "--json").out


def test_help_starts_with_the_six_commands_of_a_match():
    first_group = call("--help").out.partition("A match:\n")[2].partition("\n\n")[0]
    verbs = [line.split()[0] for line in first_group.splitlines()]
    assert verbs == ["new", "accept", "setcode", "guess", "status", "giveup"]


def test_help_version_and_rules(alice):
    done = subprocess.run([sys.executable, "-m", "smartermind", "--version"], capture_output=True)
    assert done.stdout.decode() == f"smartermind {__version__}\n"
    assert alice("--version") == {"version": __version__}
    assert (
        0 < call("guess", "-h").out.index("guess RGBY") < call("guess", "-h").out.index("Options")
    )
    assert len(alice("rules")["rules"].splitlines()) <= 23


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "offered"), [("gu", "guess"), ("new --re", "--repeats")])
def test_completion_in_bash(typed, offered):
    script = (
        'eval "$(_SMARTERMIND_COMPLETE=source_bash smartermind)"; '
        f"COMP_WORDS=(smartermind {typed}); COMP_CWORD={len(typed.split())}; "
        '_smartermind_completion smartermind; echo "${COMPREPLY[@]}"'
    )
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=environment())
    assert done.stdout.split() == [offered]


@pytest.mark.slow
@pytest.mark.parametrize("command", [("guess", "RGBY"), ("status",), ("list",), ("daily",)])
def test_a_plain_move_imports_nothing_slow(alice, match, command):
    answer = finish(start(*alice.words(*command), env=environment(PYTHONPROFILEIMPORTTIME="1")))
    imported = {line.split("|")[-1].strip() for line in answer.err.splitlines()}
    assert ("typer" in imported, "tabulate" in imported) == (True, command == ("list",))
    assert not imported & {"numpy", "sqlite_utils", "textual", "rich", "smartermind.mail"}


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play", "solo"])
def test_plain_play_draws_no_markers_and_ctrl_d_leaves(alice, match, command):
    alice("guess", "OPYR")
    terminal = Terminal(*alice.words(command, "--plain")).shows("of 15>").type("\x04")
    assert terminal.exit_status() == 0
    assert "●" not in terminal.raw.decode()
