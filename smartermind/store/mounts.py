"""Folders whose locks do not reach other machines, where two writers would lose each other's moves.

Such folders are recognized by Linux's list of mounts, so none is found on other systems.
"""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def problem(file: Path) -> str | None:
    """Say why the file's folder is unsafe, in words that follow the file's name, or return None."""
    if not MOUNTS.exists():
        return None
    folder, depth, kind = Path(os.path.realpath(file)).parent, 0, None
    for line in os.fsdecode(MOUNTS.read_bytes()).split("\n")[:-1]:
        source, escaped, system, options, *_ = line.split(" ")
        place = Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), escaped))
        # The deepest mount counts, and of two at one place the later.
        if folder.is_relative_to(place) and len(place.parts) >= depth:
            depth = len(place.parts)
            kind = _unsafe_file_system(source, system, set(options.split(",")))
    return kind and (
        f"lies on {kind}, whose locks do not reach other machines, so moves would be lost: "
        "keep the table on a local disk"
    )


def _unsafe_file_system(source: str, system: str, options: set[str]) -> str | None:
    if system in ("fuse.sshfs", "fuse.rclone", "davfs", "fuse.davfs"):
        return system.removeprefix("fuse.")
    if system == "fuse" and source.startswith(("http://", "https://")):
        return "davfs"
    if system in ("nfs", "nfs4") and options & {"nolock", "local_lock=all", "local_lock=posix"}:
        return "NFS with nolock"
    return "SMB with nobrl" if system in ("cifs", "smb3") and "nobrl" in options else None
