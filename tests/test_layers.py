"""The rules of the Python package's source: its layers, and what every Python 3.11 can run."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import motecrypt

PACKAGE = Path(motecrypt.__file__).parent
LAYERS = [
    *("errors", "limits", "paths", "text", "hex_lines", "hex_text", "values", "files"),
    "intel_hex",
    *(
        "curves",
        "switches",
        "binding",
        "hashes",
        "keys",
        "gateway",
        "__init__",
        "lab",
        "cli",
        "__main__",
    ),
]


def module_named(name):
    path = PACKAGE.parent.joinpath(*name.split("."))
    return next((p for p in (path.with_suffix(".py"), path / "__init__.py") if p.exists()), None)


def imports():
    """For each module those that it imports, also inside a function."""
    graph = {}
    for path in PACKAGE.rglob("*.py"):
        found = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                modules = (module_named(f"{node.module}.{alias.name}") for alias in node.names)
                found |= {module or module_named(node.module) for module in modules}
            elif isinstance(node, ast.Import):
                found |= {module_named(alias.name) for alias in node.names}
        graph[path] = found - {None}
    return graph


def layer(path):
    return LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))


def test_a_layer_imports_only_those_before_it():
    edges = [(user, used) for user, found in imports().items() for used in found]
    assert (PACKAGE / "hashes.py", PACKAGE / "errors.py") in edges
    assert [(user, used) for user, used in edges if layer(used) > layer(user)] == []


def test_no_modules_import_each_other():
    TopologicalSorter(imports()).prepare()


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as on Debian 12, such a repeat keeps what its last, failed turn has read."""
    possessive = re.compile(r"(?<!\\)\)([*+?]|\{[\d,]+\})\+")
    assert possessive.search("(?:ab){2,}+")
    assert [path for path in PACKAGE.rglob("*.py") if possessive.search(path.read_text())] == []
