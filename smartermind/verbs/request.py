"""What a door asks for, and what it gets back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from smartermind.game.views import Listing, View
from smartermind.render import data, match
from smartermind.render.style import Style
from smartermind.service.player import Code, Player


class Request(NamedTuple):
    verb: str
    words: Sequence[str] = ()
    """What was typed after the verb, apart from options."""
    about: int | None = None
    """The match that is meant if the words name none."""

    # The options. A verb ignores those that it does not take.
    pegs: str | None = None
    colors: str | None = None
    repeats: bool = False
    level: str | None = None
    code: str | None = None
    key: str | None = None
    knockout: bool = False
    games: str | None = None
    move: int | None = None
    listing: Listing = Listing()

    most_rows: int | None = None
    """Of the standings, for a door that cannot scroll through them all."""

    # What the door can do for the verb, if it has a terminal.
    ask_code: Callable[[], Code] | None = None
    confirm: Callable[[View], bool] | None = None
    progress: Callable[[int, int], object] = lambda done, total: None


class Answer(NamedTuple):
    """Each form is made only if it is wanted, and so after any lock is released."""

    json: Callable[[], data.Json]
    text: Callable[[Style], str]
    view: View | None = None
    """The match that it is about, if it is about one."""
    warning: str = ""
    """For a person, beside the text."""
    after_showing: Callable[[], object] = lambda: None


Verbs = Mapping[str, Callable[[Player, Request], Answer]]


def show_match(view: View) -> Answer:
    return Answer(lambda: data.match(view), lambda style: match.in_full(view, style), view)
