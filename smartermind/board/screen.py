"""What all screens share: a table of keys, the footer that shows it, and asking a question."""

from asyncio import shield
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from smartermind.board.drawing import ACCENT, WARNING, clickable
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.render.primer import primer
from smartermind.render.style import Style
from smartermind.store.locks import WAITING

T = TypeVar("T")

_KEY_NAMES = {"escape": "Esc", "down": "↑↓"}


class Key(NamedTuple):
    key: str
    label: str
    """What the footer calls it. Without one, the footer leaves it out."""
    action: Callable[[], object]


class Question(NamedTuple):
    words: str
    on_answer: Callable[[str], object]
    typed: str | None = None
    """The answer so far. None for a question that takes a yes or no."""
    longest: int = 0


class KeyedScreen(Screen[str]):
    """A key and a click on its label in the footer both go through `press`."""

    def __init__(self, session: BoardSession) -> None:
        super().__init__()
        self.session = session
        self.message = Text()
        """The answer to the last key."""
        self.question: Question | None = None
        self.is_opening = False
        """A game is being started, so a second press of the key must not start another."""

    def keys(self) -> Iterator[Key]:
        """Those that do something now."""
        yield Key("?", "Rules", self._show_rules)
        yield Key("q", "Quit", self.app.exit)

    def other_key(self, key: str) -> None:
        """A key that is not in the table."""

    def draw(self) -> None:
        """Bring the widgets up to date, apart from the message and the footer."""

    def advice(self) -> Text:
        """What stands in place of the message when there is none."""
        return Text()

    async def poll(self) -> None:
        """Look at the file again."""

    def press(self, key: str) -> None:
        if self.question:
            self._answer(self.question, key)
        else:
            self.message = Text()
            action = next((entry.action for entry in self.keys() if entry.key == key.lower()), None)
            if action:
                action()
            else:
                self.other_key(key)
        self.redraw()

    def say(self, words: str) -> None:
        self.message = Text(words)

    def warn(self, words: str) -> None:
        self.message = Text(words, WARNING)

    def confirm(self, words: str, on_yes: Callable[[], object]) -> None:
        self.question = Question(words, lambda _: on_yes())

    def start(
        self, job: Callable[[], T], then: Callable[[T], object], is_change: bool = False
    ) -> None:
        """Give the worker a job. Afterwards, pass its result to `then`, or show its refusal."""
        outcome = self.session.worker.do(job, is_change)

        async def finish() -> None:
            try:
                result = await shield(outcome)  # Leaving the screen must not cancel a move.
                if not self.is_in_use:
                    return
                then(result)
            except Refusal as refusal:
                self.refused(refusal)
            await self.poll()
            self.redraw()

        self.run_worker(finish())

    def refused(self, refusal: Refusal) -> None:
        self.is_opening = False
        self.warn(str(refusal))

    @property
    def is_in_use(self) -> bool:
        """False from when it starts to close, since its widgets go before its jobs have ended."""
        return self.is_mounted and self.app.is_running and self in self.app.screen_stack

    def redraw(self) -> None:
        if not self.is_in_use:
            return
        self.draw()
        show(self, "#message", self._prompt() or self.message or self.advice())
        show(self, "#keys", self._footer())

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        self.press(event.character if event.is_printable and event.character else event.key)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.press(key)

    def on_paste(self, event: events.Paste) -> None:
        if self.question and self.question.typed is not None:
            self._type(self.question, " ".join(event.text[:1000].split()))
        else:
            self.pasted(event.text)
        self.redraw()

    def pasted(self, text: str) -> None:
        """Text that was pasted, and is no answer to a question."""

    def on_resize(self) -> None:
        self.redraw()

    def _answer(self, question: Question, key: str) -> None:
        if question.typed is None or key in ("enter", "escape"):
            self.question = None
            if key.lower() == ("y" if question.typed is None else "enter"):
                question.on_answer(question.typed or "")
        elif key == "backspace":
            self.question = question._replace(typed=question.typed[:-1])
        elif key == "ctrl+u":
            self.question = question._replace(typed="")
        elif len(key) == 1:
            self._type(question, key)

    def _type(self, question: Question, text: str) -> None:
        typed = f"{question.typed}{''.join(filter(str.isprintable, text))}"
        self.question = question._replace(typed=typed[: question.longest])

    def _prompt(self) -> Text | None:
        if not self.question:
            return Text(WAITING, WARNING) if self.session.worker.is_waiting else None
        words, _, typed, _ = self.question
        return Text.assemble((words, ACCENT), "" if typed is None else f" {typed}▏")

    def _footer(self) -> Text:
        """It breaks its lines between keys."""
        if not self.question:
            shown = [(key, label) for key, label, _ in self.keys() if label]
        elif self.question.typed is None:
            shown = [("y", "Yes"), ("n", "No")]
        else:
            shown = [("enter", "Done"), ("escape", "Cancel")]
        lines = [Text()]
        for key, label in shown:
            name = _KEY_NAMES.get(key, key.title() if len(key) > 1 else key)
            entry = clickable(Text.assemble((name, ACCENT), f" {label}"), key)
            if lines[-1] and len(lines[-1]) + len(entry) > self.size.width - 2:
                lines.append(Text())
            lines[-1] += entry + "  "
        for line in lines:
            line.rstrip()
        return Text("\n").join(lines)

    def _show_rules(self) -> None:
        self.app.push_screen(Page(self.session, primer))


class Page(KeyedScreen):
    """A long text that scrolls, such as the rules or a review."""

    def __init__(self, session: BoardSession, write: Callable[[Style], str]) -> None:
        super().__init__(session)
        self.write = write

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="page", can_focus=False):
            yield Static(id="text")
        yield from bottom_lines()

    def draw(self) -> None:
        show(self, "#text", Text.from_ansi(self.write(self.session.style(self.size.width - 4))))

    def keys(self) -> Iterator[Key]:
        yield from scrolling_keys(self.query_one(VerticalScroll))
        yield Key("escape", "Back", self.dismiss)
        yield Key("enter", "", self.dismiss)
        yield Key("q", "Quit", self.app.exit)


def show(parent: Widget, selector: str, text: Text) -> None:
    """An update lays the screen out again, so it is spared where nothing has changed."""
    widget = parent.query_one(selector, Static)
    if widget.content != text:
        widget.update(text)
        # If a layout falls between two quick updates, Textual keeps the height of the first.
        widget._box_model_cache.clear()


def bottom_lines() -> ComposeResult:
    yield Static(id="message")
    yield Static(id="keys")


def scrolling_keys(pane: VerticalScroll) -> Iterator[Key]:
    def scroll(rows: int) -> Callable[[], None]:
        return lambda: pane.scroll_relative(y=rows, animate=False)

    screenful = pane.size.height - 1
    yield Key("down", "Scroll" if pane.max_scroll_y else "", scroll(1))
    yield Key("up", "", scroll(-1))
    yield Key(" ", "", scroll(screenful))
    yield Key("pagedown", "", scroll(screenful))
    yield Key("pageup", "", scroll(-screenful))
