"""A match and a puzzle look the same to whoever plays: a position, and things to do in it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from smartermind.game.agenda import Step
from smartermind.game.coach.clues import Hint
from smartermind.game.coach.notes import Notes
from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings
from smartermind.render.coach.lessons import Lesson
from smartermind.render.style import Style

if TYPE_CHECKING:
    from smartermind.solver.review import Verdict


class ShownBoard(NamedTuple):
    name: str
    moves: Sequence[Move]
    code: Pegs | None
    """The code under attack, unless it is covered."""
    cover: str
    """What stands in each hole of a covered code."""
    caption: str
    """Whose code is under attack, such as "bob's code"."""
    attacks_your_code: bool = False
    is_open: bool = True


class Ending(NamedTuple):
    headline: str
    is_win: bool | None
    """True for a win, False for a loss, and otherwise None."""
    result: str
    """The sentence after the headline, such as how many moves each player took."""
    share: str
    again: str
    """The label of the key that starts the next game. Empty if there can be none."""
    offer: str = ""
    """A line that offers a rematch, or the command with which a friend can play this code."""


class Aftermath(NamedTuple):
    """The part of an ending that takes a while to work out."""

    verdicts: Sequence["Verdict"] = ()
    lesson: Lesson = Lesson()
    record: str = ""
    """What the game has done to your rating or your streak."""
    solves: Mapping[int, int] = {}
    """How many of your boards of this kind took each number of moves."""


class Position(NamedTuple):
    """Everything that is shown of a game."""

    title: str
    terms: Sequence[str]
    """What follows the title, such as the time that is left."""
    settings: Settings
    sides: Sequence[ShownBoard]
    """The boards, with yours first."""
    step: Step | None
    standing: str
    notes: Notes
    has_help: bool
    ending: Ending | None
    is_hinted: bool = False
    explains_markers: bool = False
    """Whether to explain the markers in place of the grid, for a player's first puzzle."""
    hands_over_to: str | None = None
    """The opponent, if they are at this keyboard."""
    scores: str = ""
    can_give_up: bool = False
    can_decline: bool = False
    your_hidden_code: Pegs | None = None
    """Your own code, while the board covers it."""

    @property
    def moves(self) -> Sequence[Move]:
        """Your own moves."""
        return self.sides[0].moves

    def theirs(self, with_your_code: bool) -> ShownBoard:
        side = self.sides[-1]
        return side._replace(code=side.code or self.your_hidden_code) if with_your_code else side


class Game(Protocol):
    """A match or a puzzle. Methods that take no style use the file, and so may have to wait."""

    def look(self) -> Position: ...
    def guess(self, typed: str, move: int) -> None: ...
    def hint(self) -> Hint: ...
    def give_up(self) -> None: ...
    def again(self) -> "Game": ...
    def aftermath(self) -> Aftermath: ...
    def save_notes(self, before: Notes, after: Notes) -> None: ...
    def rules(self, style: Style) -> str: ...
    def situation(self, style: Style) -> str: ...
    def parting_words(self, style: Style) -> str: ...


Seen = Sequence[tuple[Game, Position]]
"""A game as each player at this keyboard sees it. The one who is to play comes first."""
