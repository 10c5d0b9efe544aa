"""Who is calling, as the operating system knows them."""

import os
import sys

from smartermind.errors import Refusal, Why
from smartermind.game.names import fold


def login_name() -> str:
    """Return the account name of the real uid. Unlike getpass.getuser(), it ignores LOGNAME."""
    if sys.platform == "win32":
        return os.getlogin().replace(" ", "_")
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        raise Refusal(Why.BAD_NAME, "Your account has no name: give one with --as NAME.") from None


def vouched_name(uid: int) -> str:
    """Return an account's name, or "" if it has none. If Al and al both exist, Al also gets ""."""
    import pwd

    try:
        name = pwd.getpwuid(uid).pw_name
    except KeyError:
        return ""
    others = pwd.getpwall() if fold(name) != name else []
    taken = any(fold(other.pw_name) == fold(name) and other.pw_uid != uid for other in others)
    return "" if taken else name
