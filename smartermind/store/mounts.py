"""Folders whose locks do not reach other machines, where two writers would lose each other's moves.

They are told by Linux's list of mounts. Where there is no such list, none is found.
"""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")


def problem(file: Path) -> str | None:
    """Words that follow the file's name, if it lies in such a folder."""
    folder, depth, kind = Path(os.path.realpath(file)).parent, 0, None
    for line in os.fsdecode(MOUNTS.read_bytes()).split("\n")[:-1] if MOUNTS.exists() else []:
        source, escaped, system, options, *_ = line.split(" ")
        place = Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), escaped))
        # The deepest mount counts, and of two at one place the later.
        if folder.is_relative_to(place) and len(place.parts) >= depth:
            depth, kind = len(place.parts), _unsafe_kind(source, system, set(options.split(",")))
    return kind and (
        f"lies on {kind}, whose locks do not reach other machines, so moves would be lost: "
        "keep the table on a local disk"
    )


def _unsafe_kind(source: str, system: str, options: set[str]) -> str | None:
    if system in ("fuse.sshfs", "fuse.rclone", "davfs", "fuse.davfs"):
        return system.removeprefix("fuse.")
    if system == "fuse" and source.startswith(("http://", "https://")):
        return "davfs"
    if system in ("nfs", "nfs4") and options & {"nolock", "local_lock=all", "local_lock=posix"}:
        return "NFS with nolock"
    return "SMB with nobrl" if system in ("cifs", "smb3") and "nobrl" in options else None
