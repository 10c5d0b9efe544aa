"""Typer as we need it: --db, --as and --json on every command, usage errors that echo nothing
typed, and commands that load only when they are called.

This is the one file that uses Typer's private names.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, partial
from importlib import import_module
from typing import Any, TypeVar

import typer
from typer import _click
from typer._click import exceptions
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.models import CommandInfo

from smartermind.cli.session import Session
from smartermind.errors import Refusal, Why

F = TypeVar("F", bound=Callable[..., None])


class Context(typer.Context):
    obj: Session


def _remember(ctx: _click.Context, option: _click.Parameter, value: str | None) -> None:
    session, flag = ctx.obj, option.opts[0]
    if value is None:
        return
    if session.refereed is not None:
        raise Refusal(Why.NOT_ALLOWED, f"The referee takes no {flag}: leave it out.")
    session.flags[flag] = value


_SHARED = [
    TyperOption(
        param_decls=[flag],
        metavar=metavar,
        is_flag=metavar is None,
        callback=_remember if metavar else None,  # `app.run` has already seen --json
        expose_value=False,
        help=text,
    )
    for flag, metavar, text in [
        ("--db", "FILE", "The game's file. Also SMARTERMIND_DB."),
        ("--as", "NAME", "Who is playing. Also SMARTERMIND_PLAYER."),
        ("--json", None, "Answer in JSON, and never prompt."),
    ]
]


class _Shared(_click.Command):
    def get_params(self, ctx: _click.Context) -> list[_click.Parameter]:
        params = super().get_params(ctx)
        return [*params[:-1], *_SHARED, params[-1]]  # --help stays last

    def parse_args(self, ctx: _click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except exceptions.UsageError as error:
            raise _usage(ctx, _problem(error, self)) from None


class Command(_Shared, TyperCommand):
    pass


class LocalCommand(Command):
    """A command that runs programs or writes files of the caller's choosing."""

    def parse_args(self, ctx: _click.Context, args: list[str]) -> list[str]:
        if ctx.obj.refereed is not None:
            raise Refusal(
                Why.NOT_ALLOWED,
                f'The referee does not run "{self.name}": run it in a shell of your own.',
            )
        return super().parse_args(ctx, args)


class Group(_Shared, TyperGroup):
    def resolve_command(
        self, ctx: _click.Context, args: list[str]
    ) -> tuple[str | None, _click.Command | None, list[str]]:
        if not (self.get_command(ctx, args[0]) or ctx.resilient_parsing):
            close = get_close_matches(args[0][:20].lower(), self.list_commands(ctx), n=1)
            raise _usage(ctx, f"There is no such command{_perhaps(close)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: _click.Context) -> Any:
        if not (ctx._protected_args or self.invoke_without_command):
            raise _usage(ctx, f"Add one of {', '.join(self.list_commands(ctx))}")
        return super().invoke(ctx)


class App(typer.Typer):
    def __init__(self, cls: type[Group] = Group, **settings: Any) -> None:
        super().__init__(cls=cls, rich_markup_mode=None, **settings)

    def add(self, name: str) -> Callable[[F], F]:
        return self.command(name, cls=Command)


def lazy_group(sections: Mapping[str, Sequence[str]]) -> type[Group]:
    """A group of the commands of some modules, each of which has an `app`, under headings.

    It imports the modules in turn until one has the command, and builds only that command. A
    module that is named after the command comes first.
    """
    modules = [module for section in sections.values() for module in section]

    @cache
    def find(wanted: str) -> _click.Command | None:
        likeliest_first = sorted(modules, key=lambda module: module != wanted)
        return next((build() for name, build in _builders(likeliest_first) if name == wanted), None)

    class LazyGroup(Group):
        def get_command(self, ctx: _click.Context, cmd_name: str) -> _click.Command | None:
            return find(cmd_name)

        def list_commands(self, ctx: _click.Context) -> list[str]:
            return [name for name, _ in _builders(modules)]

        def format_commands(self, ctx: _click.Context, formatter: _click.HelpFormatter) -> None:
            for heading, section in sections.items():
                rows = [
                    (name.ljust(9), build().get_short_help_str(formatter.width - 13))
                    for name, build in _builders(section)
                ]
                with formatter.section(heading):
                    formatter.write_dl(rows)

    return LazyGroup


def _builders(modules: Sequence[str]) -> Iterator[tuple[str, Callable[[], _click.Command]]]:
    for module in modules:
        app = import_module(f"smartermind.cli.{module}").app
        if isinstance(app.info.name, str):  # one command, with others under it
            yield app.info.name, partial(typer.main.get_group, app)
        else:
            yield from ((info.name, partial(_build, info)) for info in app.registered_commands)


def _build(info: CommandInfo) -> _click.Command:
    app = App(add_completion=False)
    app.registered_commands.append(info)
    return typer.main.get_command(app)


def invoke(app: App, args: list[str], session: Session) -> int:
    """Run a command line, and return its exit status. Unlike Typer, let every exception through."""
    command = typer.main.get_command(app)
    try:
        command._main_shell_completion({"obj": session}, "smartermind")
        with command.make_context("smartermind", list(args), obj=session) as ctx:
            command.invoke(ctx)
    except typer.Exit as stop:
        return stop.exit_code
    except SystemExit as stop:  # how shell completion ends
        if stop.code:
            raise
    return 0


def _problem(error: exceptions.UsageError, command: _click.Command) -> str:
    """Typer's own words would repeat a stray argument, which may well be a secret code."""
    if isinstance(error, exceptions.NoSuchOption):
        return f"There is no such option{_perhaps(list(error.possibilities or []))}"
    if isinstance(error, exceptions.BadOptionUsage):
        return error.message.rstrip(".")
    if isinstance(error, exceptions.BadParameter) and error.param:
        missing = isinstance(error, exceptions.MissingParameter)
        if isinstance(error.param, TyperArgument):
            wanted = str(error.param.metavar).replace("|", " or ")
            return f"Add {wanted}" if missing else f"The first word must be {wanted}"
        return f"{error.param.opts[0]} cannot take that value"
    if not any(isinstance(param, TyperArgument) for param in command.params):
        return f'"{command.name}" takes no other words'
    takes_code = any("--code" in param.opts for param in command.params)
    advice = " (a code goes after --code, as one word)" if takes_code else ""
    return f'That is more than "{command.name}" takes{advice}'


def _perhaps(names: list[str]) -> str:
    return f' (did you mean "{names[0]}"?)' if names else ""


def _usage(ctx: _click.Context, problem: str) -> Refusal:
    return Refusal(Why.USAGE, f'{problem}: see "{ctx.command_path} --help".')
