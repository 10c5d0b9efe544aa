"""Each screen is kept as a snapshot of its text, in a usual, a small and a large window."""

import asyncio

import pytest

from tests.board.pilot import live, piloted
from tests.support import begin, fix_codes, sql

SIZES = pytest.mark.parametrize(
    "size",
    [
        (80, 24),
        pytest.param((40, 16), marks=pytest.mark.slow),
        pytest.param((120, 40), marks=pytest.mark.slow),
    ],
    ids=lambda size: "{}x{}".format(*size),
)


@pytest.fixture
def keep(snapshot, size, monkeypatch, zone):
    """Only the game's clock stands still, since Textual needs a running one."""
    zone("UTC")
    monkeypatch.setattr(
        "smartermind.service.clock.time", type("Still", (), {"time": lambda: 1.8e9})
    )

    async def keep(name, board, *words):
        await board.shows(*words)
        before = None
        while before != (before := board.lines):
            await asyncio.sleep(0.1)
        text = "".join(f"{line.rstrip()}\n" for line in board.lines)
        snapshot(f"board/{name}-{size[0]}x{size[1]}.txt", text)

    return keep


@SIZES
@piloted
async def test_a_match(keep, size, alice, bob):
    bob("new", "alice", "--code", "OYPB")
    async with live(alice, 1, size) as board:
        await keep("challenge", board, "challenges you")
        await board.press("enter")
        await board.shows("secret code")
        await board.press(*"prb")
        await keep("code", board, "* * *")
        await board.play("g")
        await board.shows("Enter Play")
        bob("guess", "RRGG")
        await board.play("rgby")
        await board.press(*"oy")
        await keep("match", board, "Move 1:")
        await board.press("f", "y")
        await keep("question", board, "Really give up?")
        await board.press("escape", "?")
        await keep("help", board, "Keys")
        await board.press("escape")
        await board.shows("Enter Play")
        bob("giveup")
        await board.play("pb")
        await keep("ending", board, "You win!", "Rating", "lucky")
        await board.press("up")
        await keep("review", board, "360 codes")


@pytest.mark.slow
@SIZES
@piloted
async def test_the_largest_game(keep, size, alice, bob):
    begin(alice, bob, "--pegs", 6, "--colors", 10, codes=("CVMSRG", "CVMSRG"))
    for turn in range(10):
        for seat in (alice, bob):
            seat("guess", ("RGBYOPCVMS" * 2)[turn : turn + 5] + "B")
    async with live(alice, 1, size) as board:
        await keep("largest", board, "Move 10:")
        await board.press(*"xr", "right", *"cc", "right", "m")
        await keep("grid", board, "[✗]")


@pytest.mark.slow
@SIZES
@piloted
async def test_the_lobby_and_the_puzzles(keep, size, alice, bob):
    fix_codes(alice)
    bob("daily", "RRRR")
    bob("league", "new", "spring")
    alice("solo")
    sql(alice.db, "UPDATE puzzles SET code = 'OYPB' WHERE date IS NULL")
    async with live(alice, size=size) as board:
        await keep("first-lobby", board, "Solo")
        await board.press("s")
        await board.shows("Enter Play")
        await board.play("rrgg")
        await board.press(*"hh")
        await keep("solo", board, "move 1 shows it")
        await board.press("f2")
        await board.shows("Race the computer")
        await board.press("d")
        await board.shows("Enter Play")
        await board.play("rgby")
        await keep("daily", board, "Move 1:")
        await board.play("oypp")
        await keep("daily-ending", board, "You solved it", "lucky", "Streak")
        await board.press("escape")
        await keep("lobby", board, "streak 1")
        await board.press("w")
        await keep("ranking", board, "points")
        await board.press("escape")
        await board.shows("Solo")
        await board.press("up", "enter")
        await keep("league", board, "j Join")
