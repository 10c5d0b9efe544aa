from datetime import datetime, timedelta

from freezegun import freeze_time

from tests.support import begin


def test_a_deadline_that_passes_during_a_command_stays_settled(clock, alice, bob):
    """The clock moves a second at each reading, so the deadline falls between each two in turn."""
    boards = set()
    for early in range(8):
        match = begin(alice, bob)
        deadline = datetime.fromisoformat(alice("status", match)["deadline"])
        with freeze_time(deadline - timedelta(seconds=early), auto_tick_seconds=1):
            refused = alice.run("guess", match, "OYPB").status != 0
        board = bob("status", match)["players"]["alice"]["board"]  # with the clock set back
        assert board == ("timed_out" if refused else "solved")
        boards.add(board)
    assert boards == {"timed_out", "solved"}


def test_your_move_stands_when_time_runs_out_on_the_computers_answer(clock, alice):
    outcomes = set()
    for early in range(8):
        match = alice("new", "computer", "--level", "easy", "--code", "POYB")
        deadline = datetime.fromisoformat(match["deadline"])
        with freeze_time(deadline - timedelta(seconds=early), auto_tick_seconds=1):
            status = alice.run("guess", match["id"], "RRRR").status
        sides = alice("status", match["id"])["players"].values()
        outcomes.add((status, *(len(side["moves"]) for side in sides)))
    assert outcomes == {(4, 0, 0), (0, 1, 0), (0, 1, 1)}
