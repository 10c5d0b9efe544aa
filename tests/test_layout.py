"""The shape of the source. `make lint` checks its layers."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from itertools import chain

import grimp

from tests.support import ROOT

SLOW_LIBRARIES = {
    "hashlib",
    "mailbox",
    "numpy",
    "selectolax",
    "sqlite_utils",
    "ssl",
    "tabulate",
    "textual",
    "typer",
}
LARGE = ("smartermind.mail", "smartermind.board")
MAY_BE_MISSING = {"ctypes", "fcntl", "getpass", "grp", "pwd", "readline", "termios"}


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("smartermind", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules) > 200


def imports_of(module, is_late):
    """The modules that this one imports inside its functions, or else at its top."""
    path = ROOT / module.replace(".", "/")
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    top = ast.parse(file.read_text("utf-8")).body if file.exists() else []
    definitions = (node for node in top if isinstance(node, ast.FunctionDef | ast.ClassDef))
    for node in chain(*map(ast.walk, definitions)) if is_late else top:
        if isinstance(node, ast.Import):
            yield [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            yield [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]


@cache
def is_worth_putting_off(module):
    if module.partition(".")[0] in SLOW_LIBRARIES | MAY_BE_MISSING or module.startswith(LARGE):
        return True
    loads = (name for names in imports_of(module, is_late=False) for name in names)
    return module.startswith("smartermind.") and any(map(is_worth_putting_off, loads))


def test_an_import_is_late_only_if_it_loads_what_is_slow_or_may_be_missing():
    late = [
        (module, names)
        for module in grimp.build_graph("smartermind", cache_dir=None).modules
        for names in imports_of(module, is_late=True)
    ]
    assert late and [entry for entry in late if not any(map(is_worth_putting_off, entry[1]))] == []
