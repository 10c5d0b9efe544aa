"""The man page. test_install.py finds it in an installed copy."""

import re
import shutil
import subprocess

import pytest

from docs import make_man
from smartermind.errors import Why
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


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_it_fits_80_columns_and_has_every_exit_code_and_variable():
    groff = ["groff", "-man", "-Tutf8", "-P-cbou", "-rLL=78n", make_man.PAGE]
    text = subprocess.run(groff, capture_output=True, encoding="utf-8").stdout
    assert [line for line in text.splitlines() if len(line) > 80] == []
    exits, variables = text.split("EXIT STATUS")[1].split("ENVIRONMENT")
    assert {why.exit_code for why in Why} | {0, 1, 130} == {
        int(code) for code in re.findall(r"^ {7}(\d+)", exits, re.M)
    }
    source = "".join(file.read_text() for file in (ROOT / "smartermind").rglob("*.py"))
    assert all(name in variables for name in re.findall(r"\bSMARTERMIND_[A-Z_]+", source))
