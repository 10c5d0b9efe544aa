"""What the board shows, and what a typed line does. It knows nothing of terminals."""

from collections.abc import Callable
from contextlib import suppress

from smartermind.cli.prompts import code_question, is_yes, show_progress
from smartermind.errors import Refusal
from smartermind.game.agenda import Step
from smartermind.game.match import MAX_MOVES, RUNNING, State
from smartermind.game.notation import RANDOM
from smartermind.game.views import View
from smartermind.render import match
from smartermind.render.layout import lines, paragraphs
from smartermind.render.primer import primer
from smartermind.render.style import Style
from smartermind.service.player import Player
from smartermind.verbs import dispatch
from smartermind.verbs.request import Answer, Request

Page = Callable[[Style], str]
"""An answer that is too long for the board."""

_SYNONYMS = {"q": "quit", "exit": "quit", "help": "rules", "?": "rules", "give up": "giveup"}


class LiveBoard:
    def __init__(self, player: Player, view: View, note: str) -> None:
        self.player, self.view = player, view
        self.note = note
        """The answer to the last line."""
        self.confirming = False
        self.over = False
        self.idle_lines = 0
        """How many lines in a row have changed nothing."""

    @property
    def wants_secret(self) -> bool:
        return self.view.next is Step.SETCODE and not self.confirming

    def refresh(self) -> None:
        with suppress(Refusal):  # the next line typed will meet the same fault, and report it
            self.view = self.player.status(self.view.id)

    def screen(self, style: Style) -> str:
        """Everything above the prompt."""
        settings, words = self.view.settings, ", ".join(self.words())
        if self.wants_secret:
            ask = f"Type your secret code ({code_question(settings)}), or Enter for a random one."
            guide = [style.wrap(ask), style.palette(settings), style.wrap(f"Or type: {words}.")]
        elif self.view.next is Step.GUESS:
            guide = [style.palette(settings), style.wrap(f"Type pegs, or one of: {words}.")]
        else:
            guide = [style.wrap(f"Type one of: {words}.")]
        return paragraphs(match.situation(self.view, style), lines(*guide, style.wrap(self.note)))

    def prompt(self) -> str:
        if self.confirming:
            return "Really give up? [y/N] "
        if self.view.next is Step.GUESS and self.view.yours:
            return f"Move {len(self.view.yours.moves) + 1} of {MAX_MOVES}> "
        return "Code> " if self.wants_secret else "> "

    def words(self) -> list[str]:
        """The words that make sense now."""
        view, yours = self.view, self.view.yours
        offers = {
            "accept": view.next is Step.ACCEPT,
            "decline": yours and view.state is State.PENDING,
            "hint": view.level and view.next is Step.GUESS,
            "giveup": view.still_playing,
            "review": any(side.closed for side in view.sides),
            "rematch": yours and (view.state not in RUNNING or view.result),
            "rules": True,
            "quit": True,
        }
        return [word for word, offered in offers.items() if offered]

    def enter(self, line: str) -> Page | None:
        self.note, before, page = "", self.view.sides, None
        try:
            page = self._act(line)
        except Refusal as refusal:
            self.note = str(refusal)
            self.refresh()
        self.idle_lines = self.idle_lines + 1 if self.view.sides == before else 0
        return page

    def _act(self, line: str) -> Page | None:
        view = self.view
        word = line.strip().lower()
        if self.confirming:
            self.confirming = False
            if is_yes(word):
                self._run("giveup")
            return None
        match _SYNONYMS.get(word, word):
            case "quit":
                self.over = True
            case "rules":
                return primer
            case "accept" | "decline":
                self._run(word)
            case "giveup" if "giveup" in self.words():
                self.confirming = True
            case "hint":
                self.note = self._run("hint").text(Style())
            case "review":
                return self._run("review").text
            case "rematch" if "rematch" in self.words():
                rival = view.opponent if view.challenger == view.you else view.challenger
                self.view = self.player.new(rival, view.settings, view.level, None)
            case "giveup" | "rematch":
                self.note = f'You cannot use "{word}" now.'
            case _ if self.wants_secret:
                self._run("setcode", str(view.id), word or RANDOM)
            case _ if word and view.next is Step.GUESS and view.yours:
                # With its number, a move cannot cross with one made from another terminal.
                number = len(view.yours.moves) + 1
                self._run("guess", word.removeprefix("guess "), move=number)
            case _ if word:
                self.note = "That is not one of those words, and there is no guess to make now."
        return None

    def _run(self, verb: str, *words: str, move: int | None = None) -> Answer:
        request = Request(verb, words, self.view.id, move=move, progress=show_progress)
        answer = dispatch.run(self.player, request)
        self.view = answer.view or self.view
        return answer
