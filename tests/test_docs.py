"""The docs and the schemas say what the product does."""

import json
import re
import subprocess

import jsonschema
import pytest
import sqlite_utils

from docs import make_schemas
from tests.support import ROOT, SCHEMAS, call, environment, sql
from tests.terminal import Terminal


def test_the_schemas_are_current():
    assert {file.name: file.read_text() for file in SCHEMAS.iterdir()} == make_schemas.files()


def test_the_layout_makes_the_tables_and_indexes_of_a_real_file(db, match, tmp_path):
    def shape(path):
        file = sqlite_utils.Database(path)
        return {
            t.name: (t.columns, t.foreign_keys, sorted(i[1:] for i in t.indexes))
            for t in file.tables
        }

    sql(tmp_path / "layout.db", (ROOT / "docs" / "layout.sql").read_text())
    assert shape(tmp_path / "layout.db") == shape(db)


def test_a_schema_stands_alone(alice, match):
    schema, answer = json.loads((SCHEMAS / "list.json").read_text()), alice("list")
    jsonschema.validate(answer, schema)
    answer["matches"][0]["palette"][0] = "brown"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(answer, schema)


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower(), anchor


def play_the_transcript(page):
    """Run the commands at the top of a page, and check the output shown. Returns their names."""
    first_lines = "".join((ROOT / page).read_text().splitlines(keepends=True)[:70])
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
    return [command.split()[0] for _, command, _ in steps]


def test_the_readmes_match_has_all_six_commands_and_their_real_output():
    six = {"new", "accept", "setcode", "guess", "status", "giveup"}
    assert set(play_the_transcript("README.md")) == six


@pytest.mark.slow
def test_the_leagues_page_opens_with_real_output():
    assert len(play_the_transcript("docs/leagues.md")) == 5


@pytest.mark.slow
def test_the_first_script_works_and_the_exports_have_the_columns_that_are_listed(tmp_path):
    page = (ROOT / "docs" / "scripting.md").read_text()
    script, shown = re.findall("```\\w+\n(.*?)```", page, re.S)[:2]
    done = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment())
    assert json.loads(shown).items() <= json.loads(done.splitlines()[-1]).items()
    for what in ("matches", "boards", "moves"):
        head = call("--db", tmp_path / "club.db", "export", what).out.splitlines()[0]
        assert ", ".join(f"`{column}`" for column in head.split(",")) in page
