"""The man page. test_install.py finds it in an installed copy."""

import re
import shutil
import subprocess

import pytest

from docs import make_man
from tests.support import ROOT, environment


def test_the_page_is_current():
    assert make_man.PAGE.read_text() == make_man.page(), 'Run "make docs".'


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_it_has_the_rules_and_every_command_as_one_would_type_it():
    groff = ["groff", "-man", "-Tutf8", "-ww", "-P-cbou", "-rLL=200n", make_man.PAGE]
    done = subprocess.run(groff, env=environment(), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    reference = (ROOT / "docs" / "commands.md").read_text()
    for words in re.findall(r"(?<=^Usage: ).{,60}|--[a-z-]+", reference, re.M):
        assert words in done.stdout
    assert "Solve within 15 moves" in done.stdout
    assert "mine='python3 bot.py'" in done.stdout
