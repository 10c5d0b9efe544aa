"""Checks that a player may do a thing now. Each raises a Refusal that says why not."""

from smartermind.errors import Refusal, Why
from smartermind.game.match import MAX_MOVES, BoardState, Match, State
from smartermind.game.pegs import Pegs

WHY_CLOSED = {
    BoardState.SOLVED: "You have already solved",
    BoardState.OUT_OF_MOVES: f"You have used all {MAX_MOVES} moves of",
    BoardState.GAVE_UP: "You have given up",
    BoardState.TIMED_OUT: "Time has run out in",
}


def check_not_against_self(match: Match) -> None:
    if match.invited == match.challenger:
        raise Refusal(
            Why.NOT_ALLOWED,
            "You cannot play against yourself.",
            "Name someone else, or race the computer",
            "new computer",
        )


def check_invited(match: Match, player: str) -> None:
    if player == match.challenger:
        problem = f"Match {match.id} is your own challenge, so it is not yours to accept."
        raise see_status(Why.NOT_YOURS, problem, match)
    if match.invited:
        check_player(match, player)


def check_move_number(match: Match, player: str, number: int | None) -> None:
    expected = len(match.moves(player)) + 1
    if number not in (None, expected):
        problem = f"Your next move in match {match.id} is number {expected}."
        raise see_status(Why.WRONG_MOVE, problem, match)


def check_player(match: Match, player: str) -> None:
    if player not in match.players:
        problem = f"You ({player}) do not play in match {match.id}."
        raise Refusal(Why.NOT_YOURS, problem, "See your matches", "list")


def check_can_set_code(match: Match, player: str) -> None:
    if not (match.state is State.PENDING and player == match.challenger):
        check_playing(match, player)
    if match.code(player):
        problem = f"Your code in match {match.id} is already set, and cannot change."
        raise Refusal(Why.CODE_ALREADY_SET, problem, "To see it", f"status {match.id} --show-code")


def check_can_guess(match: Match, player: str) -> Pegs:
    """Refuse unless the player may guess now, and return the code that they attack."""
    check_playing(match, player)
    problem = "Guessing starts when both codes are set."
    if not match.code(player):
        raise Refusal(Why.CODE_MISSING, problem, "Set yours", f"setcode {match.id}")
    if code := match.code(match.rival(player)):
        return code
    raise see_status(Why.CODE_MISSING, f"{problem} {match.rival(player)} has none yet.", match)


def check_playing(match: Match, player: str) -> None:
    board = match.board(player)
    if match.state is State.PENDING and player != match.challenger:
        problem = f"You have not accepted match {match.id} yet."
        raise Refusal(Why.WRONG_STATE, problem, "To accept it", f"accept {match.id}")
    if board is None:
        raise _wrong_state(match, "is not accepted yet")
    if board is not BoardState.PLAYING:
        raise see_status(Why.BOARD_CLOSED, f"{WHY_CLOSED[board]} match {match.id}.", match)


def check_can_give_up(match: Match, player: str) -> None:
    if match.state is State.PENDING:
        problem = f"Match {match.id} has not begun."
        raise Refusal(Why.WRONG_STATE, problem, "To call it off", f"decline {match.id}")
    check_playing(match, player)


def check_pending(match: Match) -> None:
    if match.state is not State.PENDING:
        raise _wrong_state(match, "is already accepted")


def see_status(why: Why, problem: str, match: Match) -> Refusal:
    return Refusal(why, problem, "See how it stands", f"status {match.id}")


def _wrong_state(match: Match, problem: str) -> Refusal:
    if match.state is State.CANCELLED:
        problem = f"Match {match.id} was cancelled."
        return Refusal(Why.WRONG_STATE, problem, "Start another", "new OPPONENT")
    return see_status(Why.WRONG_STATE, f"Match {match.id} {problem}.", match)
