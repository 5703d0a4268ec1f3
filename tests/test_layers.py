"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

from smt.resources import ROOT

# Each part of the package may import the rows above its own.
LAYERS = [
    "arrays errors resources",
    "saving settings",
    "text",
    "neural",
    "corpus model",
    "result",
    "decoding",
    "syntax",
    "methods",
    "batch",
    "evaluation",
    "training",
    "display",
    "api",
    "readings training.api",
    "homework",
    "jobs",
    "ui",
    "cli",
    "__main__ __init__",
]
DEPTH = {part: depth for depth, row in enumerate(LAYERS) for part in row.split()}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in (ROOT / "smt").rglob("*.py")
}


def imported(path):
    """Imports inside functions count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


IMPORTS = {module: set(imported(path)) for module, path in FILES.items()}


def part_of(module):
    name = f"{module}.__init__".split(".")[1:3]
    return ".".join(name) if ".".join(name) in DEPTH else name[0]


def test_no_part_imports_its_own_layer_or_a_later_one():
    pairs = {
        (part_of(module), part_of(name))
        for module, names in IMPORTS.items()
        for name in names
        if name.split(".")[0] == "smt"
    }
    assert ("ui", "decoding") in pairs
    assert {(a, b) for a, b in pairs if a != b and DEPTH[b] >= DEPTH[a]} == set()


def test_no_modules_import_each_other():
    assert set(FILES) <= set(TopologicalSorter(IMPORTS).static_order())


def test_only_the_pages_import_streamlit():
    users = (m for m, names in IMPORTS.items() if any(n.startswith("streamlit") for n in names))
    assert set(map(part_of, users)) == {"ui"}
