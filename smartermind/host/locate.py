"""Finding the file that a command uses."""

import os
from pathlib import Path

from smartermind.errors import Refusal, Unusable, Why, pasteable, printable
from smartermind.host import handover, paths
from smartermind.store.file import Store


def find_store(db: str | None) -> Store:
    """Choose `db`, else the machine's table (refuse if closed to us), else the personal file."""
    if db is not None:
        path = os.path.expanduser(db)
        return Store(Path(path), personal=os.path.abspath(path) == paths.personal_file())
    if handover.behind_referee():
        if handover.in_players_group():
            raise Unusable(Why.STORAGE, "The referee needs sudo: put it on your PATH.")
        raise Refusal(Why.NOT_ALLOWED, *_refusal_for_an_outsider())
    if not (os.path.isdir(paths.FOLDER) or handover.has_referee()):
        return Store(Path(paths.personal_file()), personal=True)
    if os.path.isdir(paths.FOLDER) and not os.access(paths.FOLDER, os.X_OK):
        raise Unusable(Why.STORAGE, *_refusal_for_an_outsider())
    return Store(Path(paths.TABLE))


def read_file_name(text: str) -> str:
    """Return a file name as typed, but refuse "-", or a new name with white space at an end."""
    if text == "-":
        raise Refusal(Why.USAGE, 'This needs the name of a file, and cannot use "-": give one.')
    if text != text.strip() and not os.path.lexists(os.path.expanduser(text)):
        raise Unusable(
            Why.STORAGE,
            f'The file name "{printable(text)}" has white space at one end: remove it. '
            "If it comes from a script, look for Windows line ends there.",
        )
    return text


def _refusal_for_an_outsider() -> tuple[str, str, str]:
    problem = "This machine's table is for one group: ask its operator to add you."
    return problem, "To play on your own", f"--db {pasteable(paths.personal_file())} play"
