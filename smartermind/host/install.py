"""A check that this installation can be the referee: all can run it, and only root change it."""

import os
import stat
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from smartermind.errors import pasteable, printable

ADVICE = (
    "Install it as root with the system's Python, and run set-up from there: "
    '"umask 022; /usr/bin/python3 -m venv /opt/smartermind; '
    '/opt/smartermind/bin/pip install CHECKOUT".'
)
_PROBE = "import sys, smartermind; print(*smartermind.__path__, *sys.path, sep='\\n')"


def problem() -> str | None:
    """Say why this installation cannot be the referee, or return None if it can."""
    probe = subprocess.run([sys.executable, "-IBc", _PROBE], capture_output=True, text=True)
    if probe.returncode:
        return f"This program is installed for one account only. {ADVICE}"
    program = [sys.executable, f"{sys.prefix}/pyvenv.cfg", *probe.stdout.splitlines()]
    seen: set[Path] = set()
    return next((flaw for path in program for flaw in _flaws(Path(path), seen)), None)


def _flaws(path: Path, seen: set[Path]) -> Iterator[str]:
    """Yield a sentence for each path that anyone but root can change, or that others cannot read.

    It checks `path`, its parents, contents and link targets. `seen` collects paths to skip.
    """
    for parent in reversed(path.parents):
        if os.path.lexists(parent) and (flaw := _permission_flaw(parent, on_the_way=path.exists())):
            yield flaw
    pending = [path]
    while pending:
        if (path := pending.pop()) in seen or not os.path.lexists(path):
            continue
        seen.add(path)
        if path.is_symlink():
            target = path.parent.resolve() / path.readlink()
            yield from _flaws(Path(os.path.normpath(target)), seen)
        elif flaw := _permission_flaw(path, on_the_way=False):
            yield flaw
        elif path.is_dir():
            if (real := path.resolve()) != path:
                yield from _flaws(real, seen)
            else:
                pending += path.iterdir()


def _permission_flaw(path: Path, on_the_way: bool) -> str | None:
    found = path.stat()
    # In a sticky folder, others can add names but cannot replace root's.
    writable = found.st_mode & 0o022 and not (on_the_way and found.st_mode & stat.S_ISVTX)
    if found.st_uid or writable:
        return f"A player could change {printable(path)}, and so the referee. {ADVICE}"
    needed = stat.S_IXOTH if on_the_way else 0o005 if path.is_dir() else stat.S_IROTH
    if found.st_mode & needed != needed:
        return (
            f"Other accounts cannot run this program, because {printable(path)} is closed to them. "
            + _advice_on_closed_path(path)
        )
    return None


def _advice_on_closed_path(path: Path) -> str:
    # Installing again would not do: pip leaves alone the libraries that are already there.
    venv = Path(sys.prefix).resolve()
    if sys.prefix != sys.base_prefix and path.resolve().is_relative_to(venv):
        return f'A strict umask does that: run "sudo chmod -R a+rX {pasteable(venv)}".'
    return ADVICE
