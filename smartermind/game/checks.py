"""Whether a player may do a thing now. Each check raises a Refusal that says why not."""

from smartermind.errors import Refusal, Why
from smartermind.game.match import MAX_MOVES, BoardState, Match, State
from smartermind.game.pegs import Pegs

WHY_CLOSED = {
    BoardState.SOLVED: "You have already solved",
    BoardState.OUT_OF_MOVES: f"You have used all {MAX_MOVES} moves of",
    BoardState.GAVE_UP: "You have given up",
    BoardState.TIMED_OUT: "Time has run out in",
}


def check_opponent(match: Match) -> None:
    if match.invited == match.challenger:
        raise Refusal(
            Why.NOT_ALLOWED, 'You cannot play against yourself: name someone else, or "computer".'
        )


def check_invited(match: Match, player: str) -> None:
    if player == match.challenger:
        raise Refusal(
            Why.NOT_YOURS, f"Match {match.id} is your own challenge: wait for an answer to it."
        )
    if match.invited:
        check_player(match, player)


def check_move_number(match: Match, player: str, number: int | None) -> None:
    expected = len(match.moves(player)) + 1
    if number not in (None, expected):
        raise Refusal(
            Why.WRONG_MOVE,
            f"Your next move in match {match.id} is number {expected}.",
            f'see "status {match.id}"',
        )


def check_player(match: Match, player: str) -> None:
    if player not in match.players:
        raise Refusal(
            Why.NOT_YOURS, f"You ({player}) do not play in match {match.id}.", '"list" shows yours'
        )


def check_can_set_code(match: Match, player: str) -> None:
    if not (match.state is State.PENDING and player == match.challenger):
        check_playing(match, player)
    if match.code(player):
        raise Refusal(
            Why.CODE_ALREADY_SET,
            f"Your code in match {match.id} is set and cannot change.",
            f'see "status {match.id}"',
        )


def check_can_guess(match: Match, player: str) -> Pegs:
    """Returns the code that the player attacks."""
    check_playing(match, player)
    if not match.code(player):
        raise Refusal(
            Why.CODE_MISSING,
            "Guessing starts when both codes are set.",
            f'use "setcode {match.id}"',
        )
    if code := match.code(match.rival(player)):
        return code
    raise Refusal(
        Why.CODE_MISSING,
        f"Guessing starts when both codes are set: wait for {match.rival(player)}, "
        "who is dealt one 24 hours after acceptance.",
    )


def check_playing(match: Match, player: str) -> None:
    board = match.board(player)
    if board is None:
        raise _wrong_state(match, "is not accepted yet")
    if board is not BoardState.PLAYING:
        raise Refusal(
            Why.BOARD_CLOSED, f"{WHY_CLOSED[board]} match {match.id}.", f'see "status {match.id}"'
        )


def check_pending(match: Match) -> None:
    if match.state is not State.PENDING:
        raise _wrong_state(match, "is already accepted")


def _wrong_state(match: Match, problem: str) -> Refusal:
    if match.state is State.CANCELLED:
        return Refusal(
            Why.WRONG_STATE, f"Match {match.id} was cancelled.", 'start another with "new"'
        )
    return Refusal(Why.WRONG_STATE, f"Match {match.id} {problem}.", f'see "status {match.id}"')
