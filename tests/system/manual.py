"""The lines that the manual tells an operator to type."""

import re

from tests.support import ROOT
from tests.system.machine import INSTALLED, PATH, sh


def blocks(page, heading):
    """The blocks of code under a heading, for the place where the sandbox has the program."""
    text = (ROOT / "docs" / page).read_text().replace("/opt/smartermind", str(INSTALLED))
    section = text.split(f"# {heading}\n")[1].split("\n##")[0]
    return re.findall(r"^```\w+\n(.*?)^```", section, re.M | re.S)


def run(lines, folder):
    """As an operator whose umask shuts other accounts out."""
    return sh("sh", "-ec", lines, cwd=folder, umask=0o027, env={"PATH": f"{PATH}:/usr/sbin"})
