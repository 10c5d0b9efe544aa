"""What each key does in a game. No single key ends a game, or takes a hint or a random code."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol, TypeVar

from smartermind.errors import Refusal
from smartermind.game import notation
from smartermind.game.agenda import Step
from smartermind.game.coach.clues import Hint
from smartermind.game.coach.notes import Cell, Notes
from smartermind.game.pegs import RANDOM, Pegs, spell
from smartermind.play.keypad import Click, Key, Keypad, Message, Question
from smartermind.play.marking import Marking
from smartermind.play.match_game import MatchGame
from smartermind.play.sitting import Sitting
from smartermind.service.coach.notes import LONGEST

T = TypeVar("T")


class Start(Protocol):
    def __call__(
        self, job: Callable[[], T], then: Callable[[T], object], is_change: bool = False
    ) -> None:
        """Run `job` in the background, and give `then` its result. `is_change` means it writes."""


class Controls:
    def __init__(
        self, sitting: Sitting, keypad: Keypad, start: Start, hand_over: Callable[[], object]
    ) -> None:
        self.sitting, self.keypad, self.start, self._hand_over = sitting, keypad, start, hand_over
        self.marking = Marking(sitting, self._save_notes)

    def keys(self) -> Iterator[Key]:
        """List the keys that do something now. They avoid every letter of the colors' names."""
        position, game = self.sitting.position, self.sitting.game
        if self.marking.cursor:
            yield from self.marking.keys(self.marking.cursor)
            return
        if position.step is Step.GUESS:
            yield Key("enter", "Play", self._play)
            yield Key("h", "Hint" if position.has_help else "", self._ask_for_hint)
            yield Key("x", "Mark", self.marking.start)
            yield Key("j", "Note", self._ask_for_note)
            yield Key("f7", "Undo a mark", self.marking.undo, in_footer=False)
        if isinstance(game, MatchGame):
            yield from self._match_keys(game)
        if position.can_give_up:
            yield Key("f", "Give up", partial(self._ask_first, "Really give up?", game.give_up))
        if self.sitting.takes_pegs:
            yield from self._editing_keys()

    def other(self, key: str | Click) -> None:
        """Apply a key or a click that `keys` does not list to the row, or to the grid of marks."""
        entry = self.sitting.entry
        if isinstance(key, Click) and key.cell:
            if self.sitting.position.step is Step.GUESS:
                self.marking.mark(Cell(*key.cell))
        elif self.marking.cursor:
            self.marking.other(self.marking.cursor, key)
        elif not self.sitting.takes_pegs:
            return
        elif isinstance(key, str):
            if len(key) == 1:
                entry.type(key)
        elif key.color is not None:
            entry.put(key.color)
        elif key.hole is not None:
            entry.move_to(key.hole)

    def paste(self, text: str) -> None:
        read = notation.read_code if self.sitting.is_secret else notation.read_guess
        try:
            if self.sitting.takes_pegs:
                self.marking.stop()
                self.sitting.entry.fill(read(text, self.sitting.position.settings))
        except Refusal as refusal:
            self.keypad.warn(refusal.problem)

    def advice(self) -> Message:
        cursor = self.marking.cursor
        return self.marking.advice(cursor) if cursor else self.sitting.advice()

    def _match_keys(self, game: MatchGame) -> Iterator[Key]:
        position = self.sitting.position
        if position.step is Step.ACCEPT:
            yield Key("enter", "Accept", partial(self._change, game.accept))
        if position.step is Step.SETCODE:
            yield Key("enter", "Set code", partial(self._set_code, game))
            yield Key("x", "Random", partial(self._offer_a_random_code, game))
        if position.your_hidden_code:
            yield Key("f4", "Code", self._show_or_cover_code)
        if position.can_decline:
            verb = "Decline" if position.step is Step.ACCEPT else "Withdraw"
            yield Key("f", verb, partial(self._ask_first, f"{verb} the challenge?", game.decline))

    def _editing_keys(self) -> Iterator[Key]:
        entry, key = self.sitting.entry, partial(Key, in_footer=False)
        yield key("backspace", "Empty a hole", entry.erase)
        yield key("left", "One hole back", partial(entry.move_by, -1))
        yield key("right", "One hole on", partial(entry.move_by, 1))
        yield key("up", "An earlier guess", partial(self.sitting.recall, 1))
        yield key("down", "", partial(self.sitting.recall, -1))
        yield key("home", "", partial(entry.move_to, 0))
        yield key("end", "", partial(entry.move_to, len(entry.holes)))
        yield key("delete", "", entry.erase)

    def _play(self) -> None:
        guesses, doubt = self.sitting.guesses, self.sitting.entry.doubt
        if not (pegs := self._full_row()):
            return
        if doubt:
            self._ask_to_play(doubt, pegs)
        elif pegs in guesses:
            self.sitting.entry.move_to(0)  # so that another guess can be typed over it
            self._ask_to_play(f"That was move {guesses.index(pegs) + 1}.", pegs)
        else:
            self._send(pegs)

    def _ask_to_play(self, doubt: str, pegs: Pegs) -> None:
        """Ask before a doubtful row is played. Space agrees, as Enter is easily pressed twice."""
        question = f"{doubt} To play this row all the same, press Space."
        self.keypad.confirm(question, partial(self._send, pegs), " ")

    def _send(self, pegs: Pegs) -> None:
        self.sitting.send(pegs)
        # With its number, a move cannot cross with one made from another terminal.
        self._change(partial(self.sitting.game.guess, spell(pegs), len(self.sitting.guesses)))
        self._hand_over()

    def _set_code(self, game: MatchGame) -> None:
        if doubt := self.sitting.entry.doubt:  # Nobody can check a row of stars.
            self.sitting.entry.fill(None)
            self.keypad.warn(f"{doubt} Type your code again.")
        elif pegs := self._full_row():
            self._save_code(game, spell(pegs))

    def _offer_a_random_code(self, game: MatchGame) -> None:
        if self.sitting.entry.is_blank:
            take_one = partial(self._save_code, game, RANDOM)
            self.keypad.confirm("To take a random code, press Enter.", take_one, "enter")
        else:  # It is more likely a slip.
            self.sitting.entry.type("x")

    def _save_code(self, game: MatchGame, typed: str) -> None:
        def tell(warning: str) -> None:
            other = self.sitting.position.hands_over_to
            next_up = f"Hand the keyboard to {other}." if game.is_for_two else ""
            self.keypad.say(" ".join(filter(None, ["Your code is set.", warning, next_up])))
            self._hand_over()

        self.sitting.entry.fill(None)  # If it is refused, nobody could mend a row of stars.
        self.start(partial(game.set_code, typed), tell, is_change=True)

    def _show_or_cover_code(self) -> None:
        self.sitting.shows_code = not self.sitting.shows_code

    def _full_row(self) -> Pegs | None:
        entry = self.sitting.entry
        if not (entry.pegs or entry.is_blank):
            self.keypad.warn(f"{entry.doubt} Fill all {len(entry.holes)} holes first.".strip())
            entry.move_by(0)  # which ends the doubt
        return entry.pegs

    def _ask_for_hint(self) -> None:
        """Show what is certain, or a guess if that is shown. Confirm a board's first hint."""
        sitting = self.sitting
        if sitting.hint:
            sitting.tells_guess = True
        elif sitting.position.has_help and not sitting.position.is_hinted:
            question = "The result will say that you had hints. To take one, press h again."
            self.keypad.confirm(question, self._take_hint, "h")
        else:
            self._take_hint()

    def _take_hint(self) -> None:
        sitting, played = self.sitting, len(self.sitting.guesses)

        def show(hint: Hint) -> None:
            self.marking.change(sitting.notes.with_facts(hint.told))
            if len(sitting.guesses) == played:
                sitting.hint, sitting.tells_guess = hint, False
            self.keypad.say("")

        self.keypad.say("Thinking...")
        self.start(sitting.game.hint, show)

    def _ask_for_note(self) -> None:
        def save(text: str) -> None:
            self._save_notes(Notes(text=earlier), Notes(text=text.strip()))

        earlier = self.sitting.notes.text
        longest = max(LONGEST, len(earlier))
        self.keypad.question = Question("Note:", save, earlier, longest, is_kept=True)

    def _save_notes(self, before: Notes, after: Notes) -> None:
        def count_as_saved(_: None) -> None:
            sitting.unsaved = max(sitting.unsaved - 1, 0)

        sitting = self.sitting
        sitting.jot(sitting.notes.with_change(before, after))
        sitting.unsaved += 1
        self.start(partial(sitting.game.save_notes, before, after), count_as_saved, is_change=True)

    def _ask_first(self, question: str, job: Callable[[], object]) -> None:
        self.keypad.confirm(question, partial(self._change, job))

    def _change(self, job: Callable[[], object]) -> None:
        self.start(job, lambda _: None, is_change=True)
