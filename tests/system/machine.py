"""Real accounts on the sandbox's machine."""

import os
import pwd
import subprocess
import time
from pathlib import Path

from tests.support import Answer, checked

INSTALLED = Path("/usr/local/lib/smartermind")
PATH = "/usr/local/bin:/usr/bin:/bin"

assert os.environ.get("SANDBOX_SCRATCH"), "This changes the machine: use tests/system/sandbox."


def sh(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def eventually(condition):
    for _ in range(600):
        if result := condition():
            return result
        time.sleep(0.1)
    raise AssertionError("It never happened.")


class Account:
    def __init__(self, name, *groups):
        if subprocess.run(["id", name], capture_output=True).returncode:
            sh("useradd", "--badname", "-m", "-b", "/var/tmp", "-G", ",".join(groups), name)
        self.name, self.entry = name, pwd.getpwnam(name)
        self.home = Path(self.entry.pw_dir)

    def become(self, **env):
        """The options of a subprocess that runs as this account, with the strictest umask."""
        return {
            "user": self.entry.pw_uid,
            "group": self.entry.pw_gid,
            "extra_groups": os.getgrouplist(self.name, self.entry.pw_gid),
            "umask": 0o077,
            "cwd": self.home,
            "env": {"PATH": PATH, "HOME": str(self.home), **env},
        }

    def shell(self, *command, stdin="", **env):
        done = subprocess.run(
            list(map(str, command)),
            input=stdin.decode() if isinstance(stdin, bytes) else stdin,
            capture_output=True,
            text=True,
            **self.become(**env),
        )
        return Answer(done.returncode, done.stdout, done.stderr)

    def run(self, *args, **options):
        return self.shell("smartermind", *args, **options)

    def __call__(self, *args, **options):
        answer = self.run("--json", *args, **options)
        assert answer.status == 0, answer
        return checked(args, answer)

    def refused(self, *args, **options):
        answer = self.run("--json", *args, **options)
        return answer.status, checked(args, answer)["error"]["code"]
