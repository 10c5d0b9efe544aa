"""The docs and the schemas say what the product does."""

import json
import re

import jsonschema
import pytest

from docs import make_schemas
from tests.support import ROOT, SCHEMAS
from tests.terminal import Terminal


def test_the_schemas_are_current():
    assert {file.name: file.read_text() for file in SCHEMAS.iterdir()} == make_schemas.files()


def test_a_schema_stands_alone(alice, match):
    schema, answer = json.loads((SCHEMAS / "list.json").read_text()), alice("list")
    jsonschema.validate(answer, schema)
    answer["matches"][0]["palette"][0] = "brown"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(answer, schema)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower(), anchor


def test_the_readmes_match_has_all_six_commands_and_their_real_output():
    first_lines = "".join((ROOT / "README.md").read_text().splitlines(keepends=True)[:70])
    [transcript] = re.findall("```console\n(.*?)```", first_lines, re.S)
    steps = re.findall(r"^(\w+)\$ smartermind (.*)\n((?:(?!\w+\$ ).*\n)*)", transcript, re.M)
    codes = {"alice": "PRBG", "bob": "OYPB"}
    for name, command, shown in steps:
        terminal = Terminal(*command.split(), SMARTERMIND_PLAYER=name, NO_COLOR="1")
        if command == "setcode":
            terminal.shows("not shown").type(f"{codes[name]}\n")
        elif command == "giveup":
            terminal.shows("[y/N]").type("y\n")
        assert terminal.exit_status() == 0
        printed = terminal.text.replace("2 days 23 hours", "3 days").splitlines()
        assert set(shown.splitlines()) <= set(printed), terminal.text
    verbs = {command.split()[0] for _, command, _ in steps}
    assert verbs == {"new", "accept", "setcode", "guess", "status", "giveup"}
