import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from smartermind.host import paths
from tests.system.machine import Account, eventually, sh
from tests.system.post import MAIN_CF


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def no_table_yet():
    """Remove the last test's table, as the operator's guide says."""
    sh("groupadd", "-f", "players")
    sh("rm", "-rf", paths.SUDOERS, paths.HOME, paths.FOLDER, "/var/tmp/alice/.local")
    subprocess.run(["userdel", "-f", paths.ACCOUNT], capture_output=True)


@pytest.fixture
def root():
    return Account("root")


@pytest.fixture
def alice():
    return Account("alice", "players")


@pytest.fixture
def bob():
    return Account("bob", "players")


@pytest.fixture
def eve():
    """Not one of the players."""
    return Account("eve")


@pytest.fixture
def referee(root):
    root("admin", "init", "--referee", "--group", "players")


@pytest.fixture
def commons():
    """A folder that everyone can use."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o1777)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def postfix():
    Path("/etc/postfix/main.cf").write_text(MAIN_CF)
    sh("postconf", "-F", "*/*/chroot=n")
    sh("postfix", "start")
    yield
    sh("postfix", "stop")
    eventually(lambda: subprocess.run(["postfix", "status"], capture_output=True).returncode)
