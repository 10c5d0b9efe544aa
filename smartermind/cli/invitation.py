"""What a challenger is told about how the opponent gets to the match."""

import os
from pathlib import Path

from smartermind.cli.session import Session, command_line, wrapper_command
from smartermind.errors import pasteable, printable
from smartermind.game.match import State
from smartermind.game.names import COMPUTER
from smartermind.game.settings import Level
from smartermind.game.views import View
from smartermind.host import paths
from smartermind.render import match
from smartermind.render.layout import lines, paragraphs
from smartermind.render.style import Style
from smartermind.service import known_names
from smartermind.service.mail_settings import plays_by_mail
from smartermind.store import correspondents


def invitation(session: Session, view: View, style: Style) -> str:
    """The answer to a new challenge."""
    return paragraphs(
        match.situation(view, style),
        _how_to_accept(session, view, style),
        match.next_command(view, style, session.player.shortest_name_of(view)),
    )


def why_not_mailed(session: Session, name: str, style: Style) -> str:
    """A warning, if this is an email address that gets no invitation."""
    if "@" not in name:
        return ""
    if not plays_by_mail(session.store, name):
        return f"This table sends no email to {name}. See: {style.command('mail setup --help')}"
    if correspondents.has_stopped(session.store, name):
        return style.wrap(f"{name} has stopped the game's notices, so tell them yourself.")
    return ""


def who_is_new(session: Session, guests: list[str], style: Style) -> str:
    """The invitations stand all the same, since everyone is new once."""
    store, you = session.store, session.player.name
    new = [name for name in guests if name != you and known_names.is_newcomer(store, name)]
    return style.wrap(
        f"Check the spelling of those who are new here: {', '.join(new)}." if new else ""
    )


def _how_to_accept(session: Session, view: View, style: Style) -> str:
    if view.state is not State.PENDING:
        return ""
    opponent, notes = view.opponent, [_if_unknown(session, view.opponent, view.id, style)]
    if opponent and "@" in opponent:
        told = why_not_mailed(session, opponent, style)
        if plays_by_mail(session.store, opponent):
            told = told or style.wrap(f"{opponent} is told by email, and accepts by replying.")
            return lines(told, *notes)
        notes.append(told)

    path = session.store.path.absolute()
    refereed = str(path) == paths.TABLE and os.access(paths.SUDO_LAUNCHER, os.X_OK)
    private = not (refereed or wrapper_command() or _others_can_reach(path))
    flags = {} if session.db is None else {"--db": str(path)}
    if not refereed and (private or session.alias is not None):
        flags["--as"] = opponent or "NAME"
    if private:
        notes.append(
            style.wrap(
                f"No other account can reach {printable(path)}, so that works from this account "
                'only. To share a table, see "smartermind admin init --help".'
            )
        )
    command = style._replace(template=command_line(flags)).command(f"accept {view.id}")
    return lines(f"{opponent or 'Anyone'} accepts with: {command}", *notes)


def _if_unknown(session: Session, name: str | None, match: int, style: Style) -> str:
    """The challenge stands all the same, since everyone is new once."""
    if not name or not known_names.is_newcomer(session.store, name):
        return ""
    note, options = f"{name} has never played here.", ""
    if name in list(Level):
        meant, options = COMPUTER, f" --level {name}"
    elif not (meant := known_names.similar(session.store, name, session.player.name) or ""):
        return note
    return lines(
        style.wrap(f"{note} Did you mean {meant}? Then:"),
        f"  {style.command(f'decline {match}')}",
        f"  {style.command(f'new {pasteable(meant)}{options}')}",
    )


def _others_can_reach(path: Path) -> bool:
    path = path.resolve()
    return bool(path.stat().st_mode & 0o022) and all(
        folder.stat().st_mode & 0o011 for folder in path.parents
    )
