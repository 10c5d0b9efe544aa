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
    """A function that puts back what was there when the task was planned."""


def carry_out(tasks: list[Task]) -> None:
    """Do the tasks in order. If one fails, undo it and those before it, and raise an error."""
    os.umask(0o022)
    with ExitStack() as undoing:
        for task in tasks:
            undoing.callback(_call_ignoring_os_errors, task.undo)
            try:
                task.do()
            except OSError as error:
                raise Unusable(
                    Why.STORAGE,
                    f"Could not {task.what} ({error.strerror}), so the table is as it was: "
                    "mend that and try again.",
                ) from None
        undoing.pop_all()


def _call_ignoring_os_errors(undo: Callable[[], object]) -> None:
    with suppress(OSError):
        undo()


def folder(path: Path, mode: int, user: str | None, gid: int | None) -> Iterator[Task]:
    if not path.exists():
        create = partial(path.mkdir, 0o700, parents=True)
        yield Task(f"create the folder {printable(path)}", create, path.rmdir)
    yield from permissions(path, mode, user, gid)


def root_file(path: Path, text: str, mode: int, gid: int = 0) -> Iterator[Task]:
    """Yield the tasks still needed for root to own a file with this text, mode and group."""
    if not path.is_file():
        yield Task(f"write {path}", partial(replace, path, text, mode), path.unlink)
    elif (old_text := path.read_text(errors="replace")) != text:
        undo = partial(replace, path, old_text, mode, path.stat().st_gid)
        yield Task(f"write {path}", partial(replace, path, text, mode, gid), undo)
    yield from permissions(path, mode, "root", gid)


def replace(path: Path, text: str, mode: int, gid: int = -1) -> None:
    """Write a file atomically, by renaming NAME.new. sudo skips that draft, since it has a dot."""
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(text)
    _set_permissions(draft, mode, -1, gid)
    draft.replace(path)


def permissions(path: Path, mode: int, user: str | None, gid: int | None) -> Iterator[Task]:
    """Yield a task to set a path's mode, user and group, if they differ. None leaves one as is."""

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
        what = f"give {printable(path)} mode {mode:04o}{owner}{group}"
        yield Task(what, change, permissions_restorer(path))


def permissions_restorer(path: Path) -> Callable[[], None]:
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


def gid_of_group(name: str | None) -> int | None:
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
    """Run a tool on the input `feed`, and return stdout plus stderr. Raise OSError if it fails."""
    done = subprocess.run(
        [find_tool(name) or name, *args], input=feed, capture_output=True, text=True
    )
    if done.returncode:
        raise OSError(0, printable(done.stderr.strip() or f"{name} failed"))
    return done.stdout + done.stderr
