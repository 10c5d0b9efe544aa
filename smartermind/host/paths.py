"""Where the files live. No player can point the machine's table or its referee elsewhere."""

import os

ACCOUNT = "smartermind"
FOLDER = "/var/games/smartermind"
TABLE = f"{FOLDER}/table.db"
HOME = "/var/lib/smartermind"  # the account's home, which root owns
KEYS = f"{HOME}/.ssh/authorized_keys"
SUDO_LAUNCHER = f"{HOME}/by-sudo"  # its group is the players' group, or root for everyone
SSH_LAUNCHER = f"{HOME}/by-ssh"
SUDOERS = "/etc/sudoers.d/smartermind"


def personal_file() -> str:
    folder = os.environ.get("XDG_DATA_HOME", "")
    if not os.path.isabs(folder):
        folder = os.path.expanduser("~/.local/share")
    return os.path.join(folder, "smartermind", "smartermind.db")
