"""Saying what is wrong with a command line, and which line works.

Nothing that was typed is repeated if it could be a secret code.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import typer
from typer.core import TyperArgument, TyperGroup

from smartermind.cli.session import is_wrapped
from smartermind.errors import Refusal, Why
from smartermind.game.notation import color_of
from smartermind.game.pegs import INITIALS

# Words that people type from habit after a group, and the command to suggest. None is an alias.
_FROM_HABIT = {
    ("smartermind", "leaderboard"): "standings",
    ("smartermind", "ranking"): "standings",
    ("smartermind", "scores"): "standings",
    ("smartermind", "players"): "standings",
    ("smartermind", "ls"): "list",
    ("smartermind", "challenge"): "new",
    ("smartermind", "resign"): "giveup",
    ("smartermind", "forfeit"): "giveup",
    ("smartermind", "version"): "--version",
    ("smartermind", "history"): "list --all",
    ("league", "create"): "league new",
    ("league", "status"): "league show",
    ("league", "standings"): "league show",
    ("league", "add"): "league invite",
    ("league", "unpause"): "league resume",
    ("league", "delete"): "league cancel",
    ("admin", "remove"): "admin forget",
    ("admin", "remove-user"): "admin forget",
    ("admin", "delete"): "admin forget",
    ("admin", "status"): "admin check",
}


def explain(error: typer.TyperException, command: Any, words: list[str]) -> Refusal:
    """Turn Typer's error into a refusal.

    `command` is Typer's root command, and `words` are what was typed, without the options.
    """
    path: list[str] = []
    while isinstance(command, TyperGroup) and words and words[0] in _subcommands(command):
        path.append(words.pop(0))
        command = _subcommands(command)[path[-1]]
    is_about_an_option = hasattr(error, "option_name")
    if isinstance(command, TyperGroup) and words and not is_about_an_option:
        return _no_such_command(words[0].lower(), command, path)
    problem = _describe_mistake(error, command, " ".join(path) or "smartermind")
    return Refusal(Why.USAGE, problem, "Its form is", " ".join(_form(command, path)))


def _describe_mistake(error: typer.TyperException, command: Any, name: str) -> str:
    arguments = [param for param in command.params if isinstance(param, TyperArgument)]
    options = [flag for param in command.params if param not in arguments for flag in param.opts]
    if typed := getattr(error, "option_name", None):
        if typed in options:  # The option lacks its value, or takes none.
            return error.message
        meant = _closest(typed, [*options, "--help"])
        problem = f"{name} has no {f'option {typed}' if _is_harmless(typed) else 'such option'}."
        return f"{problem} Did you mean {meant}?" if meant else problem
    if isinstance(error, typer.BadParameter) and error.param:
        if error.param in arguments:
            return f"{name} needs {str(error.param.metavar).replace('|', ' or ')}."
        if not error.message:  # The option is missing.
            return f"{name} needs {error.param.opts[0]} {error.param.metavar}."
        return f"{error.param.opts[0]} cannot take that value."
    if isinstance(command, TyperGroup):
        return f"{name} needs a command."
    advice = " A code goes after --code, as one word." if "--code" in options else ""
    return f"You gave {name} too many words.{advice}"


def _is_harmless(option: str) -> bool:
    """Tell whether an unknown option is safe to repeat, because it cannot be part of a code.

    >>> [_is_harmless(option) for option in ("--pegs", "--codergby", "--red", "-P", "-1")]
    [True, False, False, False, False]
    """
    is_plain = re.fullmatch(r"--?[a-z][a-z-]{,24}", option)
    has_a_run = re.search(f"[{INITIALS.lower()}]{{4}}", option)
    has_a_color = any(color_of(word) is not None for word in option.split("-"))
    return bool(is_plain) and not has_a_run and not has_a_color


def _form(command: Any, path: list[str]) -> list[str]:
    """Return the words of a command's usage line, without the options that all commands take."""
    if isinstance(command, TyperGroup):
        return [*path, "|".join(_subcommands(command)) if path else "COMMAND", "..."]
    form = [*path]
    for param in command.params:
        if isinstance(param, TyperArgument):
            form.append(str(param.metavar))
        elif param.expose_value and not (param.name == "wait" and is_wrapped()):
            words = param.opts[0] if param.is_flag else f"{param.opts[0]} {param.metavar}"
            form.append(words if param.required else f"[{words}]")
    return form


def _no_such_command(typed: str, group: Any, path: list[str]) -> Refusal:
    children = _subcommands(group)
    within = (
        f"{name} {typed}"
        for name, child in children.items()
        if isinstance(child, TyperGroup) and typed in _subcommands(child)
    )
    meant = _FROM_HABIT.get((path[-1] if path else "smartermind", typed)) or next(within, None)
    if not meant and (close := _closest(typed, children)):
        meant = " ".join([*path, close])
    if meant:
        return Refusal(Why.USAGE, "There is no such command.", "You may have meant", meant)
    return Refusal(Why.USAGE, f"There is no such command. These exist: {', '.join(children)}.")


def _subcommands(group: Any) -> dict[str, Any]:
    return {name: group.get_command(None, name) for name in group.list_commands(None)}


def _closest(typed: str, known: Iterable[str]) -> str | None:
    """Return the known name most like the typed one, ignoring leading dashes, or None if far."""
    by_letters = {name.lstrip("-"): name for name in known}
    close = get_close_matches(typed[:20].lower().lstrip("-"), by_letters, n=1, cutoff=0.7)
    return by_letters[close[0]] if close else None
