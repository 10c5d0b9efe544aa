"""Prints commands.md from the program's own help. `make docs` saves it; `make lint` checks it."""

import typer

from smartermind.cli.app import build
from smartermind.cli.framework import Group


def describe(command, name, parent=None):
    ctx = command.context_class(
        command, parent, name, terminal_width=90, **command.context_settings
    )
    print(f"\n## {ctx.command_path}\n\n```text\n{command.get_help(ctx)}\n```")
    if isinstance(command, Group):
        for child in command.list_commands(ctx):
            describe(command.get_command(ctx, child), child, ctx)


print("# Commands\n\nGenerated from the code by `make docs`.")
describe(typer.main.get_command(build()), "smartermind")
