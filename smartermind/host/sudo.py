"""The rule that lets players run the referee, in a form that this machine's sudo accepts."""

import re
from pathlib import Path
from shutil import which
from tempfile import NamedTemporaryFile

from smartermind.errors import Refusal, Why
from smartermind.host import plan
from smartermind.host.paths import ACCOUNT, SUDO_LAUNCHER, SUDOERS

_PLAYERS_PATH = "/usr/local/bin:/usr/bin:/bin"


def rule(gid: int | None) -> str:
    """Return the strictest sudoers rule that works here for group `gid`, or everyone if None."""
    complaint = ""
    for is_classic in (False,) if _players_run_sudo_rs() else (True, False):
        text = _rule(gid, is_classic)
        with NamedTemporaryFile("w") as draft:  # an early sudo-rs cannot check standard input
            print(text, end="", file=draft, flush=True)
            try:
                plan.run_tool("visudo", "-cf", draft.name)
                return text
            except OSError as error:
                complaint = str(error.strerror)
    raise Refusal(
        Why.NOT_ALLOWED, f"visudo refuses the referee's rule ({complaint}): upgrade sudo."
    )


def _rule(gid: int | None, is_classic: bool) -> str:
    """Write the rule for classic sudo or sudo-rs. It asks for no pty, to leave the terminal alone.

    Classic sudo can be set to demand a terminal, and to log input, which may be a code, so its rule
    turns both off. sudo-rs does neither, and rejects the words that turn them off.
    """
    defaults = (
        "env_reset, !requiretty, !use_pty, !pam_session" if is_classic else "env_reset, !use_pty"
    )
    tags = "NOPASSWD: NOSETENV:" + (" NOLOG_INPUT: NOLOG_OUTPUT:" if is_classic else "")
    return (
        "# Written by smartermind admin init --referee.\n"
        f'Defaults!{SUDO_LAUNCHER} {defaults}, env_keep = "NO_COLOR COLUMNS LINES"\n'
        f"{'ALL' if gid is None else f'%#{gid}'} ALL = ({ACCOUNT}) {tags} {SUDO_LAUNCHER}\n"
    )


def _players_run_sudo_rs() -> bool:
    """Tell whether sudo is sudo-rs. visudo cannot say, since both kinds may be installed."""
    found = {which("sudo"), which("sudo", path=_PLAYERS_PATH)}
    return any("sudo-rs" in plan.run_tool(sudo, "--version") for sudo in found if sudo)


def includes_sudoers_d() -> bool:
    mains = [path for name in ("sudoers", "sudoers-rs") if (path := Path("/etc", name)).exists()]
    return bool(mains) and all(
        re.search(r"^[@#]includedir\s+/etc/sudoers\.d", main.read_text(errors="replace"), re.M)
        for main in mains
    )


def players_gid() -> int | None:
    """Read the players' group from the sudoers rule, or else the launcher. None means everyone."""
    if Path(SUDOERS).exists():
        group = re.search(r"^%#(\d+)", Path(SUDOERS).read_text(errors="replace"), re.M)
        return int(group[1]) if group else None
    return Path(SUDO_LAUNCHER).stat().st_gid or None
