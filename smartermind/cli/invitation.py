"""What a challenger is told about how the opponent gets to the match."""

import os
from pathlib import Path

from smartermind.cli.session import Session, command_line
from smartermind.errors import printable
from smartermind.game.views import View
from smartermind.host import places
from smartermind.mail.office import load_office
from smartermind.render import match
from smartermind.render.layout import lines, paragraphs
from smartermind.render.style import Style


def invitation(session: Session, view: View | None, style: Style) -> str:
    """The answer to a new challenge."""
    assert view
    return paragraphs(
        match.situation(view, style),
        _how_to_accept(session, view, style),
        match.next_command(view, style),
    )


def _how_to_accept(session: Session, view: View, style: Style) -> str:
    if view.level:
        return ""
    opponent, notes = view.opponent, []
    if opponent and "@" in opponent:
        office = load_office(session.store)
        if office and office.serves(opponent):
            return style.wrap(f"{opponent} is told by email, and accepts by replying.")
        notes.append('This table sends no email there: see "smartermind mail setup --help".')

    path = session.store.path.absolute()
    refereed = str(path) == places.TABLE and os.access(places.SUDO_LAUNCHER, os.X_OK)
    private = not refereed and not _others_can_reach(path)
    flags = {} if session.db is None else {"--db": str(path)}
    if not refereed and (private or session.alias is not None):
        flags["--as"] = opponent or "NAME"
    elif opponent and not notes and not _has_login(opponent):
        notes.append(f"No account here is called {opponent}: if that is a typo, use decline.")
    if private:
        notes.append(
            f"No other account can reach {printable(path)}, so that works from this account only. "
            'To share a table, see "smartermind admin init --help".'
        )
    command = style._replace(template=command_line(flags)).command(f"accept {view.id}")
    return lines(f"{opponent or 'Anyone'} accepts with: {command}", *map(style.wrap, notes))


def _has_login(name: str) -> bool:
    return os.path.expanduser(f"~{name}") != f"~{name}"


def _others_can_reach(path: Path) -> bool:
    path = path.resolve()
    return bool(path.stat().st_mode & 0o022) and all(
        folder.stat().st_mode & 0o011 for folder in path.parents
    )
