"""Setting up either kind of table, and checking one."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from smartermind.errors import Refusal, Why, pasteable, printable
from smartermind.host import open_table, paths, plan, refereed, sudo
from smartermind.host.locate import find_store
from smartermind.store.file import Store, is_for_sharing


class Setup(NamedTuple):
    file: Path
    tasks: list[plan.Task]
    warnings: list[str]


def prepare(db: str | None, group: str | None, with_referee: bool) -> Setup:
    """What set-up has to do. It changes nothing, and refuses if set-up could not work."""
    if with_referee and db not in (None, paths.TABLE):
        raise Refusal(Why.USAGE, f"The referee's table is {paths.TABLE}: leave out --db.")
    gid = plan.read_group(group)
    if with_referee or db is None:
        plan.need_root("set up the machine's table", "" if with_referee else ", or give --db")
    store = find_store(paths.TABLE if db is None else db)
    if with_referee:
        for obstacle in refereed.obstacles():
            raise Refusal(Why.NOT_ALLOWED, obstacle)
    elif is_refereed(store):
        raise Refusal(
            Why.NOT_ALLOWED,
            "This table is refereed, and sharing it would show every code: give another --db, "
            "or first remove the referee as docs/tables.md says.",
        )
    tasks = (refereed if with_referee else open_table).tasks(store, gid)
    return Setup(store.path.absolute(), tasks, list(_warnings(store, gid)))


def _warnings(store: Store, gid: int | None) -> Iterator[str]:
    yield from open_table.closed_folders(store.path)
    if gid is None and (earlier := _players_gid(store)) is not None:
        group = plan.group_name(earlier)
        yield (
            "Without --group, this opens the table to every account. To keep it for "
            f'{printable(group)} alone, run it again with "--group {pasteable(group)}".'
        )


def _players_gid(store: Store) -> int | None:
    """The group that a table is kept for now, if there is one."""
    if is_refereed(store):
        return sudo.players_gid()
    if not os.path.isfile(store.path):
        return None
    folder = store.path.parent.stat()
    is_for_group = is_for_sharing(folder.st_mode) and not folder.st_mode & stat.S_IWOTH
    return folder.st_gid if is_for_group else None


def problems(store: Store) -> list[str]:
    """What is wrong with the permissions of a table, or with its referee."""
    if not os.path.isfile(store.path):
        return []
    if is_refereed(store):
        return list(refereed.problems(store))
    if _is_the_machines(store) and not is_for_sharing(os.stat(paths.FOLDER).st_mode):
        return [
            f"{paths.TABLE} is not set up for players: run "
            '"sudo smartermind admin init --referee", or "sudo smartermind admin init --shared" '
            "for an open table. Add --group NAME unless every account may play."
        ]
    return list(open_table.problems(store.path))


def is_refereed(store: Store) -> bool:
    return refereed.is_set_up() and _is_the_machines(store)


def _is_the_machines(store: Store) -> bool:
    return store.path.resolve() == Path(paths.TABLE).resolve()
