"""The docs and the schemas say what the product does."""

import json
import re

import jsonschema
import pytest

from docs import make_schemas
from tests.support import ROOT, SCHEMAS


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
