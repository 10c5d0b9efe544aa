"""Set-up as the difference between what should be on the disk and what is.

One list of tasks serves `admin init`, its dry run, and `admin check`.
"""

import grp
import os
import pwd
import stat
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from shutil import which
from typing import NamedTuple

from smartermind.errors import Refusal, Unusable, Why, printable


class Task(NamedTuple):
    what: str
    do: Callable[[], object]
    undo: Callable[[], object] = lambda: None
    """Puts back what was there when the task was planned."""


def carry_out(tasks: list[Task]) -> None:
    """Do them all. If one fails, undo those before it, so that people play on as they did."""
    os.umask(0o022)
    with ExitStack() as undoing:
        for task in tasks:
            undoing.callback(_try, task.undo)
            try:
                task.do()
            except OSError as error:
                raise Unusable(
                    Why.STORAGE,
                    f"Could not {task.what} ({error.strerror}), so the table is as it was: "
                    "mend that and try again.",
                ) from None
        undoing.pop_all()


def _try(undo: Callable[[], object]) -> None:
    with suppress(OSError):
        undo()


def folder(path: Path, mode: int, user: str | None, gid: int | None) -> Iterator[Task]:
    if not path.exists():
        create = partial(path.mkdir, 0o700, parents=True)
        yield Task(f"create the folder {printable(path)}", create, path.rmdir)
    yield from permissions(path, mode, user, gid)


def root_file(path: Path, text: str, mode: int, gid: int = 0) -> Iterator[Task]:
    if not path.is_file():
        yield Task(f"write {path}", partial(replace, path, text, mode), path.unlink)
    elif (old_text := path.read_text(errors="replace")) != text:
        undo = partial(replace, path, old_text, mode, path.stat().st_gid)
        yield Task(f"write {path}", partial(replace, path, text, mode, gid), undo)
    yield from permissions(path, mode, "root", gid)


def replace(path: Path, text: str, mode: int, gid: int = -1) -> None:
    """All at once. sudo ignores the draft, because its name has a dot."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text)
    _set_permissions(draft, mode, -1, gid)
    draft.replace(path)


def permissions(path: Path, mode: int, user: str | None, gid: int | None) -> Iterator[Task]:
    """A user or group of None stays as it is."""

    def change() -> None:
        uid = pwd.getpwnam(user).pw_uid if user else -1  # an earlier task may make the account
        _set_permissions(path, mode, uid, -1 if gid is None else gid)

    now = path.stat() if path.exists() else None
    if not (
        now
        and stat.S_IMODE(now.st_mode) == mode
        and user in (None, user_name(now.st_uid))
        and gid in (None, now.st_gid)
    ):
        owner = f", owner {user}" if user else ""
        group = "" if gid is None else f", group {group_name(gid)}"
        yield Task(f"give {printable(path)} mode {mode:04o}{owner}{group}", change, restorer(path))


def restorer(path: Path) -> Callable[[], None]:
    """A function that gives a path the owner, group and mode that it has now."""
    if not path.exists():
        return lambda: None
    now = path.stat()
    return partial(_set_permissions, path, stat.S_IMODE(now.st_mode), now.st_uid, now.st_gid)


def _set_permissions(path: Path, mode: int, uid: int, gid: int) -> None:
    # By descriptor, so that a link planted in a shared folder leads nowhere.
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        os.fchown(descriptor, uid, gid)
        os.fchmod(descriptor, mode)
    finally:
        os.close(descriptor)


def read_group(name: str | None) -> int | None:
    try:
        return None if name is None else grp.getgrnam(name).gr_gid
    except (KeyError, ValueError):
        raise Refusal(
            Why.USAGE, f'There is no group "{printable(name, 40)}": create it with groupadd.'
        ) from None


def user_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def group_name(gid: int) -> str:
    try:
        return grp.getgrgid(gid).gr_name
    except KeyError:
        return str(gid)


def need_root(task: str, otherwise: str = "") -> None:
    if os.geteuid():
        raise Refusal(Why.NOT_ALLOWED, f"Only root can {task}: run it with sudo{otherwise}.")


def find_tool(name: str) -> str | None:
    return which(name, path=f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin")


def run_tool(name: str, *args: str, feed: str = "") -> str:
    """Its output. A failure is an OSError with what it said."""
    done = subprocess.run(
        [find_tool(name) or name, *args], input=feed, capture_output=True, text=True
    )
    if done.returncode:
        raise OSError(0, printable(done.stderr.strip() or f"{name} failed"))
    return done.stdout + done.stderr
