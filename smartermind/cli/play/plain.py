"""Playing line by line: for a screen reader, a dumb terminal or a pipe.

A terminal is told only what is new, in sentences. A pipe gets the whole board after each line.
"""

import sys
from collections.abc import Callable
from contextlib import suppress

from smartermind.cli import prompts
from smartermind.cli.session import Session
from smartermind.errors import Refusal, Why
from smartermind.game import notation
from smartermind.game.agenda import Step
from smartermind.game.coach.notes import Cell, Mark
from smartermind.game.match import MAX_MOVES
from smartermind.game.pegs import RANDOM
from smartermind.game.puzzles.puzzle import PuzzleView
from smartermind.game.views import View
from smartermind.play import narration
from smartermind.play.games import Game, Position
from smartermind.play.match_game import MatchGame, next_match
from smartermind.play.puzzle_game import PuzzleGame
from smartermind.render.coach import hints
from smartermind.render.layout import lines, paragraphs
from smartermind.render.puzzles import puzzle
from smartermind.render.style import Style
from smartermind.service.coach import practice

MOST_IDLE = 30  # lines in a row that change nothing, after which an endless pipe is refused

_SYNONYMS = {"q": "quit", "exit": "quit", "help": "rules", "?": "rules", "give up": "giveup"}


def play_match(session: Session, view: View, message: str) -> None:
    reader = _LineByLine(session, MatchGame(session.player, view))
    reader.play(message)
    session.print_text(reader.game.parting_words(reader.style))


def play_puzzle(session: Session, view: PuzzleView) -> None:
    """Play a puzzle line by line until its board closes or the player leaves, then sum it up."""
    game = PuzzleGame(session.player, view)
    reader = _LineByLine(session, game)
    reader.play(until=lambda: not game.view.is_open)
    view, style = game.view, reader.style
    if view.is_open:
        print(game.parting_words(style))
    elif reader.on_terminal:
        print(paragraphs(reader.news(), puzzle.scores(view, style), game.parting_words(style)))
    else:
        print(puzzle.once_closed(view, practice.judge_board(view.settings, view.moves), style))


class _LineByLine:
    """A loop that prints the state of a game, reads a line, and acts on it."""

    def __init__(self, session: Session, game: Game) -> None:
        self.session, self.game, self.position = session, game, game.look()
        self.on_terminal = sys.stdin.isatty()
        self._told: tuple[Game, Position] | None = None
        """The game and position that were last described to a terminal."""
        self._hinted_at: tuple[Game, int] | None = None

    @property
    def style(self) -> Style:
        dimmed = self.position.notes.ruled_out
        return self.session.style._replace(draws_markers=False, dimmed=dimmed)

    def play(self, message: str = "", until: Callable[[], bool] = lambda: False) -> None:
        idle = 0
        with suppress(EOFError, KeyboardInterrupt):
            while not until():
                if self.on_terminal:
                    print(lines(self.news(), message) or "Nothing is new.", flush=True)
                else:
                    print(f"\n{lines(self._whole_screen(), message)}", flush=True)
                before = self.position
                line = _read_line(self._prompt(), is_secret=before.step is Step.SETCODE)
                if idle > MOST_IDLE and not self.on_terminal:
                    raise _no_guesses_refusal()
                try:
                    message = self._enter(line)
                except Refusal as refusal:
                    if refusal.why is Why.BUSY:  # A file that stays locked ends the play.
                        raise
                    message = self.style.wrap(str(refusal))
                with suppress(Refusal):  # The next line meets the same fault, and reports it.
                    self.position = self.game.look()
                idle = idle + 1 if self.position.sides == before.sides else 0
        print()

    def news(self) -> str:
        """Describe what is new since the last call, or all of a new game, and any new commands."""
        told, position = self._told, self.position
        self._told = self.game, position
        if not told or told[0] is not self.game:
            return lines(*narration.everything(position), self._guide())
        said, ending = list(narration.news(told[1], position)), position.ending
        if ending and not (told[1].ending and told[1].ending.headline == ending.headline):
            _, lesson, record, _ = self.game.aftermath()
            said += [record, "" if told[1].ending else lesson.words]
        return lines(*said, self._guide() if told[1].step is not position.step else "")

    def _whole_screen(self) -> str:
        position, style, game = self.position, self.style, self.game
        is_offered = isinstance(game, MatchGame) and game.is_rematch_on_offer
        remarks = (
            style.wrap(f"Note: {position.notes.text}") if position.notes.text else "",
            f'{position.sides[-1].name} offers a rematch: type "rematch".' if is_offered else "",
            style.palette(position.settings) if position.step in (Step.SETCODE, Step.GUESS) else "",
            style.wrap(self._guide()),
        )
        return paragraphs(game.situation(style), lines(*remarks))

    def _guide(self) -> str:
        """Return a sentence that lists what the player can type now, or "" for a closed puzzle."""
        position, is_match = self.position, isinstance(self.game, MatchGame)
        can_guess = position.step is Step.GUESS
        offers = {
            "accept": position.step is Step.ACCEPT,
            "decline": position.can_decline,
            "board": self.on_terminal,
            "out COLORS, note TEXT": can_guess,
            "hint": position.has_help and can_guess,
            "giveup": position.can_give_up,
            "review": is_match and not all(side.is_open for side in position.sides),
            "rematch": position.ending and position.ending.again,
            "handover": position.hands_over_to,
            "next": is_match,
            "rules, quit": True,
        }
        words = ", ".join(word for word, is_offered in offers.items() if is_offered)
        if position.step is Step.SETCODE:
            kind = prompts.describe_valid_code(position.settings)
            return f"Type your secret code ({kind}), or: random, {words}."
        if can_guess:
            return f"Type pegs, or: {words}."
        return f"Type one of: {words}." if is_match else ""

    def _prompt(self) -> str:
        if self.position.step is Step.GUESS:
            return f"Move {len(self.position.moves) + 1} of {MAX_MOVES}> "
        return "Code> " if self.position.step is Step.SETCODE else "> "

    def _enter(self, line: str) -> str:
        """Carry out a typed line, and return the reply to print."""
        game, position, style, word = self.game, self.position, self.style, _normalize_input(line)
        match word.split(), game:
            case ["board"], _:
                self._told = None
            case ["rules"], _:
                return game.rules(style)
            case ["hint"], _:
                return self._hint()
            case ["review"], MatchGame():
                return game.review(style)
            case ["accept"], MatchGame():
                game.accept()
            case ["decline"], MatchGame():
                game.decline()
            case ["rematch"], MatchGame():
                self.game = game.rematch()
            case ["handover"], MatchGame() if position.hands_over_to:
                self.game = game.hand_over()
            case ["next"], MatchGame():
                self.game = next_match(game.player, game)
            case ["giveup"], _ if not position.can_give_up:
                return "You have no open board to give up."
            case ["giveup"], _:
                if not _confirm("Really give up?"):
                    return "You play on."
                game.give_up()
            case ["out", *typed], _:
                colors = notation.read_colors(" ".join(typed), position.settings)
                notes = position.notes
                for color in colors or notes.ruled_out:
                    notes = notes.marked(Cell(color), Mark.OUT if colors else None)
                game.save_notes(position.notes, notes)
                return 'Ruled out. "out" alone brings all back.' if colors else "All are back."
            case ["note", *typed], _:
                text = " ".join(line.split()[1:])
                game.save_notes(position.notes, position.notes._replace(text=text))
                return "Noted." if typed else "The note is removed."
            case [], _ if self.on_terminal:  # Enter alone asks for news, never for a random code.
                return ""
            case _, MatchGame() if position.step is Step.SETCODE:
                warning = game.set_code(word or RANDOM)
                return lines("Your code is set.", style.wrap(warning))
            case [_, *_], _ if position.step is Step.GUESS:
                self._guess(word.removeprefix("guess "))
            case [_, *_], _:
                return "That is not one of those words, and there is no guess to make now."
        return ""

    def _hint(self) -> str:
        """Return what is certain so far. If asked again before the next move, suggest a guess."""
        hint, style, asked_at = self.game.hint(), self.style, (self.game, len(self.position.moves))
        is_asked_again, self._hinted_at = self._hinted_at == asked_at, asked_at
        if is_asked_again:
            return hints.hint_text(hint, style)
        return lines(*map(style.wrap, hints.facts(hint)), 'For a guess, type "hint" again.')

    def _guess(self, typed: str) -> None:
        guess = notation.read_guess(typed, self.position.settings)
        guesses = [move.guess for move in self.position.moves]
        # In a pipe, the question would swallow the next guess.
        asks = guess in guesses and self.on_terminal
        if not asks or _confirm(f"That was move {guesses.index(guess) + 1}. Play it again?"):
            # With its number, a move cannot cross with one made from another terminal.
            self.game.guess(typed, len(guesses) + 1)


def _read_line(prompt: str, is_secret: bool = False) -> str:
    """Read a line. Raise EOFError at "quit" or the end of input, and refuse an overlong line."""
    if sys.stdin.isatty():
        read = prompts.read_hidden_line if is_secret else prompts.read_edited_line
        line: str | None = read(prompt)
    else:
        print(prompt, end="", flush=True)
        line = prompts.read_line()
    if line is None or _normalize_input(line) == "quit":
        raise EOFError
    if len(line) > notation.LONGEST:
        raise _no_guesses_refusal()
    return line


def _normalize_input(line: str) -> str:
    word = notation.plain(line).strip().lower()
    return _SYNONYMS.get(word, word)


def _confirm(question: str) -> bool:
    return prompts.is_yes(_read_line(f"{question} [y/N] "))


def _no_guesses_refusal() -> Refusal:
    return Refusal(Why.BAD_PEGS, "This input has no guesses: give one guess a line.")
