"""What a challenger is told about how the opponent gets to the match."""

from pathlib import Path

from smartermind.cli.session import Session, is_wrapped, program
from smartermind.errors import pasteable
from smartermind.game.match import State
from smartermind.game.names import COMPUTER
from smartermind.game.settings import Level
from smartermind.game.views import View
from smartermind.render import answers, board, match
from smartermind.render.layout import lines
from smartermind.render.style import Style
from smartermind.service import challenges, known_names
from smartermind.service.mail.settings import plays_by_mail
from smartermind.store.mail import correspondents


def announce_challenge(session: Session, view: View, style: Style, name: str) -> str:
    """Describe a new challenge to its maker. `name` is the match's name in suggested commands."""
    if view.state is not State.PENDING or view.is_held:
        return answers.after_start(view, style, name)
    opening = f"You have challenged {view.opponent} to match {view.id}."
    doubt = _warn_of_typo(session, view, style)
    return lines(
        style.bold(style.wrap(opening if view.opponent else f"Match {view.id} is open to anyone.")),
        style.wrap(f"{match.terms(view)} {match.clock(view, style)}"),
        answers.your_code(view, style, name),
        _how_to_accept(session, view, style),
        "" if doubt else _warn_of_duplicate(session, view, style),
        doubt or answers.next_command(view, style, name),
    )


def why_not_mailed(session: Session, name: str, style: Style) -> str:
    """Return a warning if `name` is an address that gets no email, or "". A chat bot gets ""."""
    if "@" not in name or is_wrapped():
        return ""
    if not plays_by_mail(session.store, name):
        return style.wrap(f"This table sends no email to {name}, so tell them yourself.")
    if correspondents.has_stopped(session.store, name):
        return style.wrap(f"{name} has stopped the game's notices, so tell them yourself.")
    return ""


def who_is_new(session: Session, guests: list[str], style: Style) -> str:
    """Return a note that asks to check the spelling of guests who are new here, or else ""."""
    store, you = session.store, session.player.name
    new = [name for name in guests if name != you and known_names.is_newcomer(store, name)]
    note = f"Check the spelling of those who are new here: {', '.join(new)}."
    return style.wrap(note) if new else ""


def _how_to_accept(session: Session, view: View, style: Style) -> str:
    opponent = view.opponent
    not_mailed = why_not_mailed(session, opponent or "", style)
    if opponent and plays_by_mail(session.store, opponent):
        return not_mailed or style.wrap(f"{opponent} is told by email, and accepts by replying.")

    path, is_refereed = session.store.path.absolute(), session.is_table_refereed
    is_private = not (is_refereed or is_wrapped() or _other_accounts_can_write(path))
    flags = {} if session.db is None else {"--db": str(path)}
    if not is_refereed and (is_private or session.alias is not None):
        flags["--as"] = opponent or "NAME"
    command = style._replace(program=program(flags)).command(f"accept {view.id}")
    if is_private:
        side = f"{opponent}'s" if opponent else "the other"
        elsewhere = "To play someone elsewhere, by ssh or email, read docs/hosting.md."
        return lines(f"To play {side} side on this computer: {command}", not_mailed or elsewhere)
    is_new = opponent and known_names.is_newcomer(session.store, opponent)
    who = f"{opponent}, who is new here," if is_new else opponent or "Anyone"
    return lines(f"{who} accepts with: {command}", not_mailed)


def _warn_of_duplicate(session: Session, view: View, style: Style) -> str:
    """Return an offer to withdraw this challenge if these two have another pending, or else ""."""
    if not (other := challenges.also_pending(session.player, view)):
        return ""
    who = "You have" if other.challenger == view.you else f"{other.challenger} has"
    whom = other.opponent if other.challenger == view.you else "you"
    return lines(
        style.wrap(f"{who} already challenged {whom}, in match {other.id}."),
        style.offer(f"To withdraw match {view.id}", f"decline {view.id}"),
    )


def _warn_of_typo(session: Session, view: View, style: Style) -> str:
    """Return "Did you mean...?" and the commands to fix a likely typo in the opponent, or ""."""
    name, options = view.opponent, board.options(view.settings)
    if not name or not known_names.is_newcomer(session.store, name):
        return ""
    if name in list(Level):
        meant, command = "the computer", f"new {COMPUTER} --level {name}{options}"
    elif name in ("anyone", "anybody", "everyone"):
        meant, command = "a challenge that anyone may accept", f"new{options}"
    elif name == "help":
        meant, command = "to ask for help", "help new"
    elif similar := known_names.similar(session.store, name, session.player.name):
        meant, command = match.called(similar), f"new {pasteable(similar)}{options}"
    else:
        return ""
    return lines(
        style.wrap(f"{name} has never played here. Did you mean {meant}? Then:"),
        f"  {style.command(f'decline {view.id}')}",
        f"  {style.command(command)}",
    )


def _other_accounts_can_write(path: Path) -> bool:
    path = path.resolve()
    return bool(path.stat().st_mode & 0o022) and all(
        folder.stat().st_mode & 0o011 for folder in path.parents
    )
