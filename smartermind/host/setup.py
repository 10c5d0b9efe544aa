"""Setting up an open or a refereed table, and checking its permissions."""

import os
from pathlib import Path
from typing import NamedTuple

from smartermind.errors import Refusal, Why, pasteable
from smartermind.host import open_table, paths, plan, refereed, sudo
from smartermind.host.locate import find_store
from smartermind.store.file import Store, is_for_sharing


class Setup(NamedTuple):
    file: Path
    tasks: list[plan.Task]
    warnings: list[str]
    group: str | None
    """The name of the group that may play, or None for every account."""


def prepare(db: str | None, group: str | None, everyone: bool, with_referee: bool) -> Setup:
    """Plan what set-up has to do, without changing anything. Refuse if it could not work."""
    if with_referee and db not in (None, paths.TABLE):
        raise Refusal(Why.USAGE, f"The referee's table is {paths.TABLE}: leave out --db.")
    gid = plan.gid_of_group(group)
    if with_referee or db is None:
        plan.need_root("set up the machine's table", "" if with_referee else ", or give --db")
    store = find_store(paths.TABLE if db is None else db)
    if with_referee:
        for obstacle in refereed.obstacles_to_setup():
            raise Refusal(Why.NOT_ALLOWED, obstacle)
    elif is_refereed(store):
        raise Refusal(
            Why.NOT_ALLOWED,
            "This table is refereed, and sharing it would show every code: give another --db, "
            "or first remove the referee as docs/hosting.md says.",
        )
    if gid is None and not everyone:
        gid = _who_plays_now(store, db, with_referee)
    tasks = (refereed if with_referee else open_table).tasks(store, gid)
    warnings = list(open_table.closed_folders(store.path))
    group_name = None if gid is None else plan.group_name(gid)
    return Setup(store.path.absolute(), tasks, warnings, group_name)


def _who_plays_now(store: Store, db: str | None, with_referee: bool) -> int | None:
    """Return the players' gid, or None for everyone. Refuse to guess for a new open table."""
    if is_refereed(store):
        return sudo.players_gid()
    with store.guard():
        is_open, gid = open_table.who_plays(store.path)
    if is_open or with_referee:  # Under the referee, each account plays only as itself.
        return gid
    command = "sudo smartermind" if db is None else f"smartermind --db {pasteable(db)}"
    raise Refusal(
        Why.USAGE,
        "Whoever can play at an open table can read its codes, so say who may:",
        examples=[f"{command} admin init --shared {who}" for who in ("--group NAME", "--everyone")],
    )


def make_room(store: Store) -> None:
    """Create an empty file with the referee's permissions, if its table has gone missing."""
    if is_refereed(store) and not os.path.lexists(store.path):
        plan.need_root("restore the machine's table")
        folder = plan.folder(Path(paths.FOLDER), 0o700, paths.ACCOUNT, 0)
        file = plan.permissions(store.path, 0o600, paths.ACCOUNT, 0)
        plan.carry_out([*folder, plan.Task("create the table", store.touch), *file])


def problems(store: Store) -> list[str]:
    """List what is wrong with the permissions of a table, or with its referee."""
    if not os.path.isfile(store.path):
        return []
    if is_refereed(store):
        return list(refereed.problems(store))
    if _is_machines_table(store) and not is_for_sharing(os.stat(paths.FOLDER).st_mode):
        return [
            f"{paths.TABLE} is not set up for players: run "
            '"sudo smartermind admin init --referee", or for a table whose codes every account '
            'can read, "sudo smartermind admin init --shared --everyone". To let only one group '
            "play, use --group NAME."
        ]
    return list(open_table.problems(store.path))


def is_refereed(store: Store) -> bool:
    return refereed.is_set_up() and _is_machines_table(store)


def _is_machines_table(store: Store) -> bool:
    return store.path.resolve() == Path(paths.TABLE).resolve()
