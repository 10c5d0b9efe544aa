"""A refereed table: the service account, its folder, the launchers and the rule for sudo."""

import os
import pwd
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from smartermind.errors import Refusal, Why
from smartermind.host import install, keys, open_table, plan, sudo
from smartermind.host.paths import (
    ACCOUNT,
    FOLDER,
    HOME,
    KEYS,
    SSH_LAUNCHER,
    SUDO_LAUNCHER,
    SUDOERS,
)
from smartermind.host.plan import Task
from smartermind.store.admin.check import check
from smartermind.store.file import Store
from smartermind.store.mail import correspondents


def is_set_up() -> bool:
    return os.path.lexists(SUDO_LAUNCHER) or os.path.lexists(SUDOERS)


def obstacles_to_setup() -> Iterator[str]:
    if missing := [tool for tool in ("sudo", "visudo", "useradd") if not plan.find_tool(tool)]:
        yield f"The referee needs {' and '.join(missing)}: install the system's own."
    elif not sudo.includes_sudoers_d():
        yield 'sudo does not read /etc/sudoers.d: add "@includedir /etc/sudoers.d" with visudo.'
    if (account := _service_account()) and account.pw_dir != HOME:
        yield f'The account "{ACCOUNT}" is not ours, as its home is not {HOME}: rename it.'
    if problem := install.problem():
        yield problem


def tasks(store: Store, gid: int | None) -> list[Task]:
    """List what set-up has yet to do so that group `gid`, or everyone if None, can play."""
    with store.guard():
        return list(_plan_tasks(store, gid))


def problems(store: Store) -> Iterator[str]:
    plan.need_root("check the referee")
    yield from obstacles_to_setup()
    if keys.has_foreign_lines():
        yield f"{KEYS} has lines that add-key did not write, which may open a shell: remove them."
    try:
        for task in tasks(store, sudo.players_gid()):
            yield f'Set-up has yet to {task.what}: run "sudo smartermind admin init --referee".'
    except Refusal as refusal:
        yield str(refusal)


def _plan_tasks(store: Store, gid: int | None) -> Iterator[Task]:
    if not _service_account():
        # sshd runs a forced command through the shell, and takes "!" for a locked account.
        options = ["--system", "--user-group", "--shell", "/bin/sh", "--password", "*"]
        add = partial(plan.run_tool, "useradd", *options, "--home-dir", HOME, ACCOUNT)
        yield Task(f"create the account {ACCOUNT}", add)

    if closing_up := list(plan.folder(Path(FOLDER), 0o700, ACCOUNT, 0)):
        open_table.refuse_other_files(store)
    yield from closing_up
    yield from open_table.create(store)
    if store.path.exists() and plan.user_name(store.path.stat().st_uid) != ACCOUNT:
        was_open = bool(store.path.stat().st_mode & 0o044)
        addresses = ", with new reply addresses" if was_open else ""
        yield Task(
            f"move the matches into a fresh {store.path}{addresses}",
            partial(_renew, store, was_open),
            plan.permissions_restorer(store.path),
        )
    yield from plan.permissions(store.path, 0o600, ACCOUNT, 0)

    # The account cannot write to its own home, so nothing can make it run a file of a player's.
    yield from plan.folder(Path(HOME), 0o755, "root", 0)
    yield from plan.folder(Path(KEYS).parent, 0o755, "root", 0)
    if Path(KEYS).exists():
        yield from plan.permissions(Path(KEYS), 0o644, "root", 0)
    yield from plan.root_file(Path(SSH_LAUNCHER), _launcher_script("ssh"), 0o755)
    yield from plan.root_file(Path(SUDO_LAUNCHER), _launcher_script("sudo"), 0o755, gid or 0)
    yield from plan.root_file(Path(SUDOERS), sudo.rule(gid), 0o440)


def _renew(store: Store, was_open: bool) -> None:
    """Swap the file for a copy that no player has open, with new reply addresses if `was_open`."""
    fresh = store.path.with_name(f"{store.path.name}.new")
    with closing(store), store.write():
        check(store.path)  # Players could write to the old file.
        fresh.touch(0o600, exist_ok=False)
        Store.copy(store.path, fresh)
        if was_open:  # Whoever has read a reply address could play as its owner.
            with closing(Store(fresh)) as renewed:
                correspondents.replace_tokens(renewed)
        fresh.replace(store.path)


def _launcher_script(name: str) -> str:
    python = f"{shlex.quote(sys.executable)} -I -X utf8"
    return f'#!/bin/sh\ncd / && exec {python} -m smartermind.referee {name} "$@"\n'


def _service_account() -> pwd.struct_passwd | None:
    try:
        return pwd.getpwnam(ACCOUNT)
    except KeyError:
        return None


def require() -> None:
    if not is_set_up():
        raise Refusal(
            Why.NOT_ALLOWED, 'There is no referee yet: run "sudo smartermind admin init --referee".'
        )
