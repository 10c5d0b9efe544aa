"""Prints commands.md from the program's own help. `make docs` saves it; `make lint` checks it."""

from typer.core import TyperGroup

from smartermind.cli.app import build


def contexts(command, name="smartermind", parent=None):
    """That of a command, and then those of all the commands under it."""
    ctx = command.context_class(
        command, parent, name, terminal_width=90, **command.context_settings
    )
    yield ctx
    if isinstance(command, TyperGroup):
        for child in command.list_commands(ctx):
            yield from contexts(command.get_command(ctx, child), child, ctx)


if __name__ == "__main__":
    print("# Commands\n\nGenerated from the code by `make docs`.")
    for ctx in contexts(build()):
        print(f"\n## {ctx.command_path}\n\n```text\n{ctx.get_help()}\n```")
