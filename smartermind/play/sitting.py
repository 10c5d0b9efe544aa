"""One player at one game: the position as last seen, and all that is not yet in the file."""

from smartermind.game.agenda import Step
from smartermind.game.coach.clues import Hint, ruled_out_by
from smartermind.game.coach.notes import Notes
from smartermind.game.pegs import Pegs
from smartermind.play.entry import Entry
from smartermind.play.games import Game, Position
from smartermind.play.keypad import Message
from smartermind.play.match_game import MatchGame
from smartermind.render import board
from smartermind.render.coach import hints
from smartermind.render.style import UNWRAPPED, Style

_FIRST_MOVE = (
    "Type or click {} colors, then Enter. Black marks a peg in the right place, and white one in "
    "a wrong place."
)
_CHOOSE_A_CODE = "Type your secret code ({}), then Enter. For a random one, press x and Enter."
_HINT_STYLE = Style(color=True, width=UNWRAPPED)


class Sitting:
    def __init__(self, game: Game, position: Position) -> None:
        self.game, self.position = game, position
        self.entry = Entry(position.settings)
        self.jot(position.notes)
        self.unsaved = 0
        """How many changes of the notes have yet to be saved."""
        self.shows_code = False
        self.swaps = 0
        """How often the player has changed what stands beside their board."""
        self.sent: list[Pegs] = []
        """The guesses that have yet to be played in the file."""
        self.hint: Hint | None = None
        """The hint for the next move, once the player has taken one."""
        self.tells_guess = False
        """Whether the hint's guess has been asked for, and not only its facts."""
        self._recalled = 0
        """How many guesses Up has gone back."""

    @property
    def guesses(self) -> list[Pegs]:
        return [*(move.guess for move in self.position.moves), *self.sent]

    @property
    def takes_pegs(self) -> bool:
        return self.position.step in (Step.SETCODE, Step.GUESS)

    @property
    def is_secret(self) -> bool:
        return self.position.step is Step.SETCODE

    def jot(self, notes: Notes) -> None:
        self.notes = notes
        self.entry.prefill(notes.fixed)

    def update(self, position: Position) -> None:
        for move in position.moves[len(self.position.moves) :]:
            if self.sent and self.sent[0] == move.guess:
                del self.sent[0]
            else:  # The move was made from another terminal.
                self.hint = None
        if position.step is not self.position.step:  # A half-typed code must never show as a guess.
            self.entry.fill(None)
        self.position = position
        if not self.unsaved:  # Another window may have changed them.
            self.jot(position.notes)

    def send(self, pegs: Pegs) -> None:
        self.sent.append(pegs)
        self.hint, self._recalled = None, 0
        self.entry.fill(None)

    def take_back(self) -> None:
        """Drop the unsaved guesses after a refusal, and put the first back in the row if blank."""
        if self.sent and self.entry.is_blank:
            self.entry.fill(self.sent[0])
        self.sent.clear()
        self.unsaved = 0

    def recall(self, steps: int) -> None:
        """Fill the row with a past guess, going back `steps` more, or forward if negative."""
        choices = [None, *reversed(self.guesses)]
        recalled = min(max(self._recalled + steps, 0), len(choices) - 1)
        if recalled or self._recalled:
            self.entry.fill(choices[recalled])
        self._recalled = recalled

    def broken_clues(self) -> list[int]:
        """List the numbers of the moves that rule out a full row. Empty if help is not allowed."""
        pegs = self.entry.pegs
        return ruled_out_by(pegs, self.position.moves) if pegs and self.position.has_help else []

    def advice(self) -> Message:
        """Choose the message that the player most needs now, such as a warning or the last clue."""
        position, moves = self.position, self.position.moves
        if self.takes_pegs and self.entry.doubt:
            return Message(self.entry.doubt, is_warning=True)
        if self.is_secret:
            kind = "repeats allowed" if position.settings.repeats else "all colors different"
            return Message(_CHOOSE_A_CODE.format(kind))
        if position.step is Step.WAIT and position.hands_over_to:
            return Message(f"Press Tab, and hand the keyboard to {position.hands_over_to}.")
        if position.step is not Step.GUESS:
            return Message(position.standing)
        if self.hint:
            return Message(self._hint_in_words(self.hint))
        if self.entry.pegs and self.broken_clues():
            return Message(hints.broken_clue(self.entry.pegs, moves), is_warning=True)
        if isinstance(self.game, MatchGame) and self.game.is_for_two:
            return Message(f"It is your turn, {position.sides[0].name}. {position.standing}")
        last = board.last_move(moves) or _FIRST_MOVE.format(position.settings.pegs)
        return Message(f"{position.standing} {last}".strip())

    def _hint_in_words(self, hint: Hint) -> str:
        facts = hints.facts(hint)
        if self.tells_guess:
            return " ".join([*hints.suggestion(hint, _HINT_STYLE), *facts])
        first_and_last = facts if len(facts) < 3 else [facts[0], facts[-1]]  # The grid has all.
        return " ".join([*first_and_last, "Press h for a guess."])
