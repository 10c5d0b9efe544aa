"""A match on the live board. Alice looks for OYPB, and bob for PRBG."""

import re
from itertools import islice, permutations

import pytest

from smartermind.board.app import BoardApp
from smartermind.board.ending import _worth
from smartermind.game.match import Move
from smartermind.solver.review import Verdict
from tests.board.pilot import live, piloted
from tests.support import begin, sql

NOTE = "[@click=app.quit]blue[/] is in, and green is first or last, but never beside yellow"


def guesses(seat):
    return ["".join(color[0] for color in move["guess"]) for move in seat.moves()]


@piloted
async def test_keys_pastes_and_clicks_fill_a_row(alice, bob, match):
    async with live(alice, match) as board:
        await board.play("red green, blue and orange")
        await board.press("up", "home", "right", "6", "end", "backspace", "y", "enter")
        await board.paste("Pink, orange, yellow and red.")
        await board.press("enter")
        await board.shows("Move 3:")
        for words in (" G ", " G ", " G ", " G ", " G   G   G   G ", " B ", "Enter Play"):
            await board.click(words)
        bob("guess", "PRGB")
        await board.shows("Move 4:", "P R G B 2 ● 2 ○", "? ? ? ?", "your code")
    assert guesses(alice) == ["rgbo", "rpby", "poyr", "bggg"]


@piloted
async def test_a_doubtful_or_repeated_row_is_not_played_at_once(alice, match):
    async with live(alice, match) as board:
        await board.play("rgb")
        await board.shows("Fill all 4 holes")
        await board.play("yo")
        await board.shows("more pegs than", "press Space")
        await board.press("enter")
        await board.paste("rgbk")
        await board.shows("is not a color")
        assert not guesses(alice)
        await board.press("end", "enter", "up", "enter")
        await board.shows("That was move 1")
        await board.press("escape")
        await board.shows("Move 1:")
        assert "Hint" not in board.text and "✗" not in board.text
    assert guesses(alice) == ["rgby"]


@piloted
async def test_a_move_that_crosses_another_comes_back_to_the_row(alice, match, monkeypatch):
    monkeypatch.setattr("smartermind.board.app.POLL", 3600)  # The board must not see it coming.
    async with live(alice, match) as board:
        alice("guess", "RRRR")
        await board.play("rgby")
        await board.shows("is number 2", "1 R R R R", "2 R G B [Y]")
        assert guesses(alice) == ["rrrr"]
        await board.press("enter")
        await board.shows("Move 2:")
    assert guesses(alice) == ["rrrr", "rgby"]


@piloted
async def test_notes_are_shown_whole_and_kept(alice, match):
    async with live(alice, match) as board:
        await board.play("xr3xj" + NOTE)
    async with live(alice, match, size=(40, 24)) as board:
        await board.shows(NOTE, "r G b Y O P")
        await board.press(*"xrrbbx")
        await board.shows("R G B Y O P")


@pytest.mark.slow
@piloted
async def test_an_ending_survives_a_double_enter_and_follows_the_opponent(alice, bob, match):
    async with live(alice, match) as board:
        await board.play("oypb")
        await board.shows("You solved it in 1 move", "O Y P B", "was lucky")
        bob("guess", "RGBY")
        await board.shows("You win!", "Rating 1516 (+16). You lead", "bob 1 to 0.")
        await board.press("enter", "c")
        await board.shows("Copied")
        assert "SmarterMind" in board.app.clipboard
        assert [match["id"] for match in alice("list", "--all")["matches"]] == [1]
        await board.press("a")
        await board.shows("Match 2", "secret code")


@pytest.mark.slow
@piloted
async def test_answering_challenges_and_setting_a_code_unseen(alice, bob, carol):
    bob("new", "alice", "--code", "OYPB")
    carol("new", "alice")
    async with live(alice, 2) as board:
        await board.play("fyes")
        await board.shows("declined")
        await board.press("tab")
        await board.shows("Match 1", "bob challenges you", "Enter Accept")
        await board.press("enter")
        await board.shows("secret code")
        await board.press(*"prbg")
        await board.press("backspace", "b", "enter")
        await board.shows("[ ] · · ·", "repeat")
        await board.play("prbg")
        await board.shows("Enter Play", "* * * * < your code", "Your code is set.")
        await board.press("f4")
        await board.shows("P R B G < your code")
        await board.play("fyes")
        await board.shows("You gave up", "O Y P B")
    assert bob("guess", "PRBG")["players"]["bob"]["board"] == "solved"


@piloted
async def test_a_half_typed_code_never_shows_as_a_guess(alice, bob):
    alice("new", "bob")
    bob("accept", "--code", "OYPB")
    async with live(alice, 1) as board:
        await board.press(*"gop")
        await board.shows("* * * [ ]")
        alice("setcode", "PRBG")
        await board.shows("Enter Play", "Type or click 4 colors")
        assert "G O P" not in board.text


@piloted
async def test_a_double_enter_on_accept_takes_no_random_code(alice, bob):
    bob("new", "alice", "--code", "OYPB")
    async with live(alice, 1) as board:
        await board.press("enter")
        await board.shows("secret code")
        await board.press("enter", "enter", "x")
        await board.shows("To take a random code, press Enter.")
        assert not alice("status")["players"]["alice"]["has_code"]
        await board.click("Enter Yes")
        await board.shows("Enter Play")


@pytest.mark.slow
@piloted
async def test_the_largest_game_fits_and_a_small_window_scrolls(alice, bob):
    match = begin(alice, bob, "--pegs", 6, "--colors", 10, codes=("CVMSRG", "CVMSRG"))
    for guess in islice(permutations("RGBYOP"), 14):
        for seat in (alice, bob):
            seat("guess", "".join(guess))
    async with live(alice, match) as board:
        await board.shows("15 [ ]", "R G B Y O P C V M S")
        assert board.text.count(" 1 R G B Y O P · 2 ○") == 2
        await board.pilot.resize_terminal(40, 16)
        await board.shows("z Swap", "15 [ ]", "14 R", "R G B Y O P C V M S")
        await board.press(*["pageup"] * 5, "z")
        await board.shows(" 1 R G B Y O P", "bob ─")
        await board.press("?")
        await board.shows("Scroll", "Esc Back")


@piloted
async def test_a_look_that_ends_while_the_board_closes_draws_nothing(alice, match, monkeypatch):
    close_all, looks = BoardApp._close_all, []

    async def close_with_a_late_look(app):
        screen = app.screen
        await screen.remove_children()
        looks.append(screen.redraw())
        await close_all(app)

    monkeypatch.setattr(BoardApp, "_close_all", close_with_a_late_look)
    async with live(alice, match):
        pass
    assert looks == [None]


@pytest.mark.slow
@piloted
async def test_the_same_clicks_play_the_same_row_all_game(alice, bob, match):
    async with live(alice, match) as board:
        places = [board.place_of(words) for words in (" O ", " B ", " G ", " R ", "Enter Play")]
        first_row = board.place_of("1 [ ]  ·   ·   · ", last=False)[1]
        for move in range(1, 13):
            for place in places:
                await board.pilot.click(offset=place)
            if move > 1:
                await board.press(" ")
            await board.shows(f"Move {move}:")
            assert re.search("1 +O +B +G +R", board.lines[first_row])
            pitch = 2 if move < 8 else 1
            assert re.search(f"{move} +O +B +G +R", board.lines[first_row + pitch * (move - 1)])
            if move == 2:
                bob("giveup")
                await board.shows("bob gave up")
    assert guesses(alice) == ["obgr"] * 12


@piloted
async def test_the_ending_comes_though_the_computer_solved_first(alice):
    alice("new", "computer", "--level", 6, "--code", "PRBG")
    sql(alice.db, "UPDATE events SET code = 'OYPB' WHERE player = 'computer' AND code NOT NULL")
    for peg in "RGBYOP":
        alice("guess", peg * 4)
    async with live(alice, 1) as board:
        await board.play("oypb")
        await board.shows("computer wins", "you needed 7.", "Lesson:")
        assert board.text.count("computer wins") == 1


@piloted
async def test_a_file_that_is_deleted_is_said_to_be_gone(alice, db, match):
    async with live(alice, match) as board:
        await board.play("rrrr")
        await board.shows("Move 1:")
        db.unlink()
        await board.play("rgby")
        await board.shows("The file")
        await board.press("?")
        await board.shows("is gone")


@pytest.mark.slow
@piloted
async def test_keys_and_clicks_that_run_on_after_the_end_start_nothing(alice, bob, match):
    bob("giveup")
    async with live(alice, match) as board:
        await board.play("oypb")
        await board.shows("You win!")
        await board.press(*"cyan pink")
        await board.pilot.click(offset=board.place_of("c Copy"), times=2)
        await board.play("magenta")
        await board.shows("a Play again")
    assert len(alice("list", "--all")["matches"]) == 1


@pytest.mark.slow
@piloted
async def test_the_grid_is_marked_by_keys_and_clicks_kept_and_private(alice, bob, match):
    async with live(alice, match) as board:
        await board.press("x", "right", "right", *"yyg", "escape", "z")
        await board.shows("Your grid", "1 [ ] Y · ·", "G · · ✗ · ·")
        x, y = board.place_of(" 3   4  ")
        for _ in range(2):
            await board.pilot.click(offset=(x, y + 12))  # pink, in hole 3
        await board.shows("1 [ ] Y P ·", "Marking")
        await board.click("Esc Done")
        await board.shows("Your grid")
    async with live(bob, match) as board:
        await board.shows("1 [ ] · · ·")
    async with live(alice, match) as board:
        await board.shows("1 [ ] Y P ·")
        await board.play("rg")
        await board.shows("Move 1:", "2 [ ] Y P ·")
        for words in (" O ", " B ", "Enter Play"):
            await board.click(words)
        await board.shows("You solved it in 2 moves")
    assert guesses(alice) == ["rypg", "oypb"]


@piloted
async def test_notes_of_the_third_release_open_in_the_grid(alice, match):
    sql(
        alice.db,
        "INSERT INTO notes (player, match_id, ruled_out, text) VALUES ('alice', 1, 'RG', '')",
    )
    async with live(alice, match) as board:
        await board.press("z")
        await board.shows("r ✗", "g ✗")


@piloted
async def test_a_rematch_offer_appears_on_the_ending(alice, bob, match):
    alice("guess", "OYPB")
    bob("giveup")
    async with live(alice, match) as board:
        await board.shows("You win!")
        bob("rematch")
        await board.shows("bob offers a rematch.", "a Accept")


@piloted
async def test_esc_closes_what_is_open_and_never_leaves_the_board(alice, match):
    async with live(alice, match) as board:
        await board.press(*"xr", "escape", "escape", "j", "escape", "f", "escape", "escape")
        await board.play("gbyo")
        await board.shows("Move 1:")
        await board.press("f2")
        await board.shows("Race the computer")


@pytest.mark.slow
@piloted
async def test_marks_can_be_cleared_and_each_change_undone(alice, match):
    async with live(alice, match) as board:
        await board.press("x", "right", *"yy", "left", "y")
        await board.shows("1 [ ] · · ·", "R G B y O P", "F7 Undo F8 Clear")
        await board.press("f8")
        await board.shows("R G B Y O P")
        await board.press("f7")
        await board.shows("R G B y O P")
        await board.press("escape", "f7")
        await board.shows("1 Y [ ] · ·")
    async with live(alice, match) as board:
        await board.shows("1 Y [ ] · ·")


@piloted
async def test_a_half_typed_note_outlasts_ctrl_c_with_its_joiners(alice, match):
    words = "می\u200cخواهم 🤷\u200d♀️"  # noqa: RUF001
    async with live(alice, match) as board:
        await board.press("j", *f"{words} not this", "ctrl+w", "ctrl+w", "ctrl+c")
    assert f"Note: {words}\n" in alice.run("play", match, "--plain").out


@piloted
async def test_the_ending_opens_on_the_lessons_move_and_marks_the_mistake(alice, bob, match):
    for guess in ("RRGG", "BBYY", "BBYY", "OYPB"):
        alice("guess", guess)
    bob("guess", "RRGG")
    bob("giveup")
    async with live(alice, match) as board:
        await board.shows("wasted ✗2 8", "Lesson: Move 3", "O Y P B", "P R B G")
        assert "1 R R G G · · best 24 1 R R G G 2 ●" in board.text
        await board.press("up")
        await board.shows("Move 2 left 8 of 24 codes")
        strips = board.app.screen._compositor.render_strips()
        assert [s.text for strip in strips for s in strip if s.style.reverse] == [" 2"]


def test_bars_tell_544_codes_from_268():
    def bar(codes):
        verdict = Verdict(Move((0,) * 4, 0, 0), *[1] * 12)._replace(after=codes, ignored=())
        [span] = [s for s in _worth(verdict, 544, 20)[1].spans if "color(23)" in str(s.style)]
        return span.end - span.start

    assert (bar(544), bar(268), bar(1)) == (20, 18, 2)
