"""Which file a command uses."""

import os
from pathlib import Path

from smartermind.errors import Refusal, Unusable, Why
from smartermind.host import handover, paths
from smartermind.store.file import Store


def find_store(db: str | None) -> Store:
    """The file that was named, else the machine's table, else the caller's personal file."""
    if db is not None:
        return Store(Path(os.path.expanduser(db)))
    if handover.behind_referee():
        if handover.may_play():
            raise Unusable(Why.STORAGE, "The referee needs sudo: put it on your PATH.")
        raise Refusal(
            Why.NOT_ALLOWED,
            "This table is for one group: ask its operator to add you to it, or play on a file of "
            "your own with --db.",
        )
    if os.path.isdir(paths.FOLDER):
        return Store(Path(paths.TABLE))
    return Store(_personal_file(), personal=True)


def _personal_file() -> Path:
    folder = os.environ.get("XDG_DATA_HOME", "")
    if not os.path.isabs(folder):
        folder = os.path.expanduser("~/.local/share")
    return Path(folder, "smartermind", "smartermind.db")
