"""Public keys that may play over ssh: a line each in the service account's authorized_keys."""

import re
from pathlib import Path
from urllib.parse import quote

from smartermind.errors import Refusal, Why, pasteable, printable
from smartermind.host import plan
from smartermind.host.paths import ACCOUNT, KEYS, SSH_LAUNCHER

_KEY = re.compile(r"((?:ssh|ecdsa|sk)-[\w@.-]+)[ \t]+([A-Za-z0-9+/]+=*)(?:[ \t].*)?", re.ASCII)


def add(name: str, keyfile: Path) -> int:
    """Let the public key in a file play as `name`. Return how many keys that name now has."""
    key, lines = _read_key(keyfile), _key_lines()
    line = _line_prefix(name) + key
    if line not in lines:
        if any(other.endswith(f" {key}") for other in lines):
            raise Refusal(
                Why.NOT_ALLOWED, 'That key plays under another name: "admin remove-key" it first.'
            )
        lines.append(line)
        _save(lines)
    return count(name)


def count(name: str) -> int:
    return sum(line.startswith(_line_prefix(name)) for line in _key_lines())


def remove(name: str) -> int:
    """Remove all the keys of a name, and return how many there were."""
    lines = _key_lines()
    kept = [line for line in lines if not line.startswith(_line_prefix(name))]
    if kept != lines:
        _save(kept)
    return len(lines) - len(kept)


def has_foreign_lines() -> bool:
    """Tell whether authorized_keys has lines that `add` did not write, which may open a shell."""
    any_prefix = re.escape(_line_prefix("NAME")).replace("NAME", r"[\w%@+.~-]+")
    return any(not re.fullmatch(any_prefix + _KEY.pattern, line) for line in _key_lines())


def _line_prefix(name: str) -> str:
    # Percent-encoded, the name is one plain word to both sshd and the shell.
    word = quote(name, safe="@+")
    return f'restrict,pty,command="{SSH_LAUNCHER} {word}" '


def _read_key(keyfile: Path) -> str:
    """Return "TYPE DATA" from a public key's file. Refuse options, or a key that sshd rejects."""
    try:
        with keyfile.open("rb") as file:
            raw = file.read(20_000)
        text = raw.decode("utf-16" if raw.startswith(b"\xff\xfe") else "utf-8-sig", "replace")
        found = _KEY.fullmatch(text.strip())
        if not found:
            raise OSError(0, _why_no_key(text.strip(), keyfile))
        key = f"{found[1]} {found[2]}"
        bits = int(plan.run_tool("ssh-keygen", "-lf", "-", feed=key).split()[0])
        _check_usable(found[1], bits)
    except OSError as error:
        raise Refusal(Why.USAGE, f"Cannot use {printable(keyfile)}: {error.strerror}.") from None
    return key


def _why_no_key(text: str, keyfile: Path) -> str:
    if text.startswith("---- BEGIN SSH2 PUBLIC KEY"):
        return (
            "it is in the form that PuTTY saves (RFC 4716): give a file with what "
            f'"ssh-keygen -i -f {pasteable(keyfile)}" prints'
        )
    if text.startswith("PuTTY-User-Key-File"):
        return "it is PuTTY's private key, which its owner must keep: ask for the public one"
    return "it must have one public key, as in id_ed25519.pub"


def _check_usable(kind: str, bits: int) -> None:
    """Raise OSError for a key that ssh-keygen can read but sshd would refuse at every login."""
    if "-cert-" in kind:
        raise OSError(0, "it is a certificate: give the key itself, the file without -cert")
    settings = _sshd_settings()
    accepted = settings.get("pubkeyacceptedalgorithms")
    signatures = ("rsa-sha2-512", "rsa-sha2-256", kind) if kind == "ssh-rsa" else (kind,)
    advice = 'ask for a new one, made with "ssh-keygen -t ed25519"'
    if kind == "ssh-dss":
        raise OSError(0, f"sshd refuses DSA keys: {advice}")
    if accepted and set(accepted.split(",")).isdisjoint(signatures):
        raise OSError(0, f"this machine's sshd refuses {kind} keys: {advice}")
    if kind == "ssh-rsa" and bits < (fewest := int(settings.get("requiredrsasize", 1024))):
        raise OSError(0, f"sshd refuses RSA keys of under {fewest} bits: {advice}")


def _sshd_settings() -> dict[str, str]:
    """Ask sshd for our account's settings. Return {} if it fails, as before its first start."""
    try:
        report = plan.run_tool("sshd", "-T", "-C", f"user={ACCOUNT}")
    except OSError:
        return {}
    settings = (line.partition(" ") for line in report.splitlines())
    return {name.lower(): value for name, _, value in settings}  # Newer versions use mixed case.


def _key_lines() -> list[str]:
    text = Path(KEYS).read_text(errors="replace") if Path(KEYS).exists() else ""
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


def _save(lines: list[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    plan.carry_out([plan.Task(f"write {KEYS}", lambda: plan.replace(Path(KEYS), text, 0o644))])
