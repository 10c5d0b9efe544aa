"""An open table: a file that a group reads and writes, on trust.

The folder is setgid and not sticky, so that any player can clear up the journal that another's
crash has left behind.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from smartermind.errors import Refusal, Why, pasteable, printable
from smartermind.host import plan
from smartermind.host.plan import Task
from smartermind.store import faults
from smartermind.store.admin import restore
from smartermind.store.file import Store, is_for_sharing


def tasks(store: Store, gid: int | None) -> list[Task]:
    """List what set-up has yet to do to share a table with group `gid`, or everyone if None."""
    folder = store.path.parent.resolve()
    mode = 0o2777 if gid is None else 0o2770
    with store.guard():
        folder_tasks = list(plan.folder(folder, mode, None, gid))
        file_tasks = list(plan.permissions(store.path, mode & 0o666, None, gid))
        if folder_tasks:
            refuse_other_files(store)
        return [*folder_tasks, *create(store), *file_tasks]


def who_plays(path: Path) -> tuple[bool, int | None]:
    """Return whether this is an open table already, and its group (None for every account).

    A table still counts if its file or its folder has lost write permission, which set-up mends.
    """
    folder = path.parent.stat() if path.parent.is_dir() else None
    if folder and folder.st_mode & stat.S_ISGID:
        file = path.stat() if path.exists() else folder
        for gid, read, write, enter in [
            (None, stat.S_IROTH, stat.S_IWOTH, stat.S_IXOTH),
            (file.st_gid, stat.S_IRGRP, stat.S_IWGRP, stat.S_IXGRP),
        ]:
            can_read = file.st_mode & read and folder.st_mode & enter
            if can_read and (file.st_mode | folder.st_mode) & write:
                return True, gid
    return False, None


def create(store: Store) -> Iterator[Task]:
    """Yield a task to create the table if missing or empty. Refuse a link or an unusable file."""
    path = store.path
    if path.is_symlink() or (path.is_file() and path.stat().st_nlink > 1):
        raise faults.fault(path, "is a link: name the file itself, or put a copy in its place")
    if path.exists() and (path.stat().st_size or not path.is_file()):
        with closing(Store(path, if_older="leave")) as found:
            found.connect()
    else:
        store.check_place()
        undo = (lambda: None) if path.exists() else path.unlink
        yield Task(f"create the table {printable(path)}", store.create, undo)


def refuse_other_files(store: Store) -> None:
    folder, name = store.path.parent.resolve(), store.path.name
    table = folder / name
    if folder.exists() and set(folder.iterdir()) - {
        *(table, folder / f"{name}-journal"),
        *restore.kept_copies(table),
    }:
        raise Refusal(
            Why.NOT_ALLOWED,
            f"The folder {printable(folder)} has other files, so its permissions are left "
            "alone: give the table a folder of its own.",
        )


def problems(path: Path) -> Iterator[str]:
    """Yield what is wrong with the permissions of a private file or an open table."""
    path = path.resolve()
    file, folder, name = path.stat(), path.parent.stat(), printable(path)
    mend = f"smartermind admin init --shared --db {pasteable(path)}"
    if not who_plays(path)[0]:
        mend += f" --group {pasteable(plan.group_name(folder.st_gid))}"

    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        yield f"You cannot write to {name} or its folder: ask its owner for permission."
    if not (is_for_sharing(folder.st_mode) or file.st_mode & 0o022):
        if file.st_mode & 0o044:
            yield f'Others may read the codes in {name}: run "chmod 600 {pasteable(path)}".'
        return
    everyone = folder.st_mode & stat.S_IWOTH
    if (
        stat.S_IMODE(folder.st_mode) & ~0o005 != (0o2772 if everyone else 0o2770)
        or stat.S_IMODE(file.st_mode) != (0o666 if everyone else 0o660)
        or not (everyone or file.st_gid == folder.st_gid)
    ):
        yield f'{name} and its folder are not both set up for sharing: run "{mend}".'
    yield from closed_folders(path)


def closed_folders(path: Path) -> Iterator[str]:
    """Yield a warning for each folder above the table's own that only its owner can enter."""
    for folder in path.resolve().parent.parents:
        if folder.exists() and not folder.stat().st_mode & 0o011:
            yield (
                f"Other accounts cannot pass through {printable(folder)}: "
                f'move the table, or run "chmod o+x {pasteable(folder)}".'
            )
