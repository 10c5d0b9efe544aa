"""Commands that not every caller or system can run."""

import os

from smartermind.cli.framework import Context
from smartermind.errors import Refusal, Why

UNIX = os.name == "posix"


def operators_only(ctx: Context) -> None:
    """The callback of the commands that the referee does not run."""
    if ctx.obj.refereed is not None:
        raise Refusal(
            Why.NOT_ALLOWED, f'"{ctx.info_name}" is for the operator: run it as root, with sudo.'
        )


def need_unix(reason: str) -> None:
    if not UNIX:
        raise Refusal(Why.NOT_ALLOWED, f"{reason}: on this system, use a personal file.")
