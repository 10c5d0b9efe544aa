"""Prints commands.md from the program's own help. `make docs` saves it; `make lint` checks it."""

from copy import copy

from typer.core import TyperGroup

from smartermind.cli.app import build

SHARED = "Every command takes --db, --as, --json and --help."


def contexts(command, name="smartermind", parent=None):
    """That of a command, and then those of all the commands under it, less the shared options."""
    settings = command.context_settings | {"terminal_width": 90}
    if parent:
        command = copy(command)
        command.params = [
            param for param in command.params if param not in parent.find_root().command.params
        ]
        settings["help_option_names"] = []
    ctx = command.context_class(command, parent, name, **settings)
    yield ctx
    if isinstance(command, TyperGroup):
        for child in command.list_commands(ctx):
            yield from contexts(command.get_command(ctx, child), child, ctx)


if __name__ == "__main__":
    print(f"# Commands\n\nGenerated from the code by `make docs`. {SHARED}")
    for ctx in contexts(build()):
        print(f"\n## {ctx.command_path}\n\n```text\n{ctx.get_help()}\n```")
