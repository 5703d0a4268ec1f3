"""English trees in the Penn Treebank's brackets, each on one line or on several.

Empty elements are dropped. So are function tags, except NP-TMP: "last week" moves in Chinese,
and an object does not.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from smt.corpus.files import File, Skipped, tidy
from smt.errors import InputError
from smt.text.trees import ROOT, Tree

DEEPEST = 100
_ESCAPED = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class Treebank(NamedTuple):
    name: str
    trees: list[Tree]
    skipped: list[Skipped]


def read_treebank(file: File) -> Treebank:
    from nltk import Tree as Brackets  # Slow to import, and only training needs it.

    treebank = Treebank(file.name, [], [])
    for number, text in _entries(file):
        try:
            treebank.trees.append(_rooted(_convert(Brackets.fromstring(text), DEEPEST)))
        except ValueError:
            treebank.skipped.append(Skipped(number, "with no well-formed tree"))
    if not treebank.trees:
        raise InputError(f"Found no tree in {file.name}. One looks like (NP (DT the) (NN otter)).")
    if all(len(node.children) < 2 for tree in treebank.trees for node in tree.nodes()):
        raise InputError(f"No tree in {file.name} has two words, so it holds no grammar to learn.")
    return treebank


def _entries(file: File) -> Iterator[tuple[int, str]]:
    """Each tree with its line. An indented line continues a tree that is still open."""
    parts: list[str] = []
    first = depth = 0
    for number, line in enumerate(file.lines(), 1):
        if parts and (depth <= 0 or line.startswith("(")):
            yield first, " ".join(parts)
            parts, depth = [], 0
        if text := tidy(line):
            first = first if parts else number
            parts.append(text)
            depth += text.count("(") - text.count(")")
    if parts:
        yield first, " ".join(parts)


def _convert(node: Any, depth: int) -> Tree | None:
    if isinstance(node, str) or not depth:
        raise ValueError("a word with no tag, or brackets without end")
    label = node.label()
    if len(node) == 1 and isinstance(node[0], str):
        return None if label == "-NONE-" else Tree.leaf(label, _ESCAPED.get(node[0], node[0]))
    children = [tree for child in node if (tree := _convert(child, depth - 1))]
    plain = "NP-TMP" if re.match("NP.*-TMP", label) else re.split("[-=]", label)[0]
    return Tree.over(plain or ROOT, children) if children else None


def _rooted(tree: Tree | None) -> Tree:
    if tree is None:
        raise ValueError("no words")
    is_root = tree.label in (ROOT, "TOP") and tree.children
    return Tree.over(ROOT, tree.children if is_root else [tree])
