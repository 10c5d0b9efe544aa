"""Outside the checkout, an installed copy plays a match."""

import shutil
import subprocess
import sys

import pytest

from docs import make_man
from tests.support import ROOT, environment


def sh(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays(tmp_path, source):
    copy, venv = tmp_path / "copy", tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    pip = [sys.executable, "-m", "pip", "-q"]
    if source == "wheel":
        sh(*pip, "wheel", "--no-deps", "-w", tmp_path, copy)
        [package] = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
            sh(*git, *command)
        package = f"git+{copy.as_uri()}"
    sh(sys.executable, "-m", "venv", "--without-pip", venv)
    install = [*pip, "--python", venv / "bin" / "python", "install", "--no-compile"]
    sh(*install, package)
    if source == "git":  # The cap on Typer is only for speed, so the newest must work too.
        sh(*install, "--upgrade", "--no-warn-conflicts", "typer")

    env = environment(PATH=f"{venv / 'bin'}:/usr/bin:/bin")
    assert "alice wins" in sh("sh", ROOT / "examples" / "demo.sh", cwd=tmp_path, env=env)
    assert list(venv.glob("lib/*/site-packages/smartermind/schemas/match.json"))
    # pipx links what it finds here into ~/.local/share/man.
    assert (venv / "share/man/man6/smartermind.6").read_text() == make_man.PAGE.read_text()
