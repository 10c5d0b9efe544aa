"""A board as lines: the code under attack, and a row for each move."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from smartermind.board.drawing import ACCENT, FAINT, WARNING, clickable, markers, peg, pegs
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.settings import Settings
from smartermind.play.games import ShownBoard
from smartermind.play.keypad import Click
from smartermind.play.sitting import Sitting

_COVER = Style(color="color(252)", bgcolor="color(240)", bold=True)
_BREAKS, _CURRENT = ("✗", WARNING), ("▶", ACCENT)  # the flags of a move
_CURSOR = Style(reverse=True, bold=True)


def width_of(settings: Settings, gap: str = "") -> int:
    """Room for a flag, a number, the holes, and the markers with this gap between them."""
    return 3 + 4 * settings.pegs + (1 + len(gap)) * (settings.pegs - 1) + 5


def yours(sitting: Sitting, size: Size, scrolled_back: int = 0) -> list[Text]:
    """With the guesses that are on their way, and the row that is being filled in."""
    position, gap = sitting.position, _gap(sitting.position.settings, size)
    rows = [
        _move(number, move, gap, sitting.notes.ruled_out)
        for number, move in enumerate(position.moves, 1)
    ]
    for guess in sitting.sent:
        rows.append(Text.assemble(_number(len(rows) + 1), pegs(guess), ("  ...", FAINT)))
    if sitting.takes_pegs and len(rows) < MAX_MOVES:
        rows.append(Text.assemble((f"{len(rows) + 1:2} ", ACCENT), entry(sitting)))
    flags = dict.fromkeys(sitting.broken_clues(), _BREAKS)
    return _board(position.sides[0], position.settings, rows, size, scrolled_back, flags)


def theirs(side: ShownBoard, settings: Settings, size: Size, scrolled_back: int) -> list[Text]:
    gap = _gap(settings, size)
    rows = [_move(number, move, gap) for number, move in enumerate(side.moves, 1)]
    return _board(side, settings, rows, size, scrolled_back)


def reviewed(
    side: ShownBoard, settings: Settings, size: Size, number: int, missed: Sequence[int]
) -> list[Text]:
    """With this move in sight and flagged, as are the clues that it missed."""
    rows = [
        clickable(_move(at, move, _gap(settings, size)).copy(), Click(choice=at))
        for at, move in enumerate(side.moves, 1)
    ]
    flags = dict.fromkeys(missed, _BREAKS) | {number: _CURRENT}
    return _board(side, settings, rows, size, len(rows) - number, flags)


def entry(sitting: Sitting) -> Text:
    """The row that is being filled in. The pegs of a code are covered."""
    holes = []
    for index, color in enumerate(sitting.entry.holes):
        is_at_cursor = index == sitting.entry.cursor
        if color is None:
            hole = Text.styled(" ◌ ", _CURSOR if is_at_cursor else "")
        else:
            hole = Text.styled(" * ", _COVER) if sitting.is_secret else peg(color)
            hole.plain = f"[{hole.plain[1]}]" if is_at_cursor else hole.plain
        holes.append(clickable(hole, Click(hole=index)))
    return Text(" ").join(holes)


def _board(
    side: ShownBoard,
    settings: Settings,
    used: Sequence[Text],
    size: Size,
    scrolled_back: int,
    flags: Mapping[int, tuple[str, Style]] | None = None,
) -> list[Text]:
    """The lines that fill this size: the code, then the newest rows, unless you scroll.

    Rows are spaced out only if all of them fit so, or they would close up during the game.
    """
    holes = Text.styled(" ".join([" ◌ "] * settings.pegs), FAINT)
    rows = [*used, *(_number(number) + holes for number in range(len(used) + 1, MAX_MOVES + 1))]
    step = 2 if size.height > 2 * MAX_MOVES else 1
    room = max(size.height - 1, 1)
    first = max(len(used) - room - scrolled_back, 0)
    margin = (size.width - width_of(settings, _gap(settings, size))) // 2 + 1
    lines = [Text(" " * margin) + _code(side, settings)] + [Text()] * max(size.height - 1, 1)
    for index, row in enumerate(rows[first : first + room], 1):
        # A flag is on the left, since a line is sent from its start up to its last change.
        flag, ink = (flags or {}).get(first + index, ("", WARNING))
        lines[step * index] = Text.assemble((flag.rjust(margin), ink), row)
    return lines


def _gap(settings: Settings, size: Size) -> str:
    return " " if size.width >= width_of(settings, " ") else ""


def _code(side: ShownBoard, settings: Settings) -> Text:
    hole = Text.styled(f" {side.cover} ", _COVER) if side.cover else Text.styled(" ◌ ", FAINT)
    code = pegs(side.code) if side.code else Text(" ").join([hole] * settings.pegs)
    return Text.assemble("   ", code, (" your code" if side.attacks_your_code else "", FAINT))


@lru_cache(maxsize=4 * MAX_MOVES)  # Every key draws every row.
def _move(number: int, move: Move, gap: str, ruled_out: frozenset[int] = frozenset()) -> Text:
    return Text.assemble(_number(number), pegs(move.guess, ruled_out), " ", markers(move, gap))


def _number(number: int) -> Text:
    return Text.styled(f"{number:2} ", FAINT)
