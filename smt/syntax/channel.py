"""The tree channel: how an English tree becomes Chinese (Yamada and Knight 2001, 2002).

    P(Chinese | tree) = the product of
        r(order | a phrase's label and its children's)     reorder the children
        n(word | the phrase, the children on either side)  insert a Chinese word, or nothing
        t(Chinese | English)                               translate a word, or several children

Chinese puts "tomorrow" before "will go", so a word may have to leave its verb phrase. A clause can
therefore be flattened first: the children of its verb phrase become its own.

This module names the contexts, so that training and both decoders mean the same by them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smt.model.conditional import Context
from smt.text.trees import Tree

LONGEST_SPAN = 6  # English words translated as one phrase
NOTHING = ""
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CLAUSES = {"S", "SQ", "SBARQ", "SINV", "VP"}
_ALIKE = {
    "VBZ": "V",
    "VBP": "V",
    "VB": "V",
    "VBD": "V",
    "NN": "N",
    "NNS": "N",
    "NNP": "N",
    "NNPS": "N",
}
# "In Taipei" goes before a Chinese verb, and "to Taipei" stays after it.
_PREPOSITIONS = {"about", "as", "at", "by", "for", "from", "in", "of", "on", "than", "to", "with"}


class Placed(NamedTuple):
    """A subtree, and the words that it covers."""

    tree: Tree
    start: int
    end: int


def category(tree: Tree) -> str:
    """A label as the channel's tables know it."""
    if tree.label == "PP" and tree.word in _PREPOSITIONS:
        return f"PP-{tree.word}"
    return _ALIKE.get(tree.label, tree.label)


def children_of(parent: Placed) -> list[Placed]:
    children, start = [], parent.start
    for child in parent.tree.children:
        children.append(Placed(child, start, start := start + len(child.leaves)))
    return children


def flattenings(parent: Placed) -> Iterator[list[Placed]]:
    """A phrase's children; then the same with its inner clause opened; and so on down."""
    children = newest = children_of(parent)
    while True:
        yield children
        inner = [child for child in newest if child.tree.label in _CLAUSES]
        if parent.tree.label not in _CLAUSES or len(inner) != 1:
            return
        at, newest = children.index(inner[0]), children_of(inner[0])
        children = children[:at] + newest + children[at + 1 :]


def reorder_context(parent: str, children: Sequence[str]) -> Context:
    return str(len(children)), " ".join(children), parent


def spell_order(order: Sequence[int]) -> str:
    return " ".join(map(str, order))


def numbered(labels: Sequence[str]) -> list[str]:
    """Labels that repeat are told apart by their place in the English: N₁ N₂."""
    return [
        label + str(labels[: at + 1].count(label)).translate(_SUBSCRIPTS)
        if labels.count(label) > 1
        else label
        for at, label in enumerate(labels)
    ]


def insert_context(parent: str, left: str, right: str) -> Context:
    """`left` and `right` are neighbours in the Chinese order."""
    return "gap", right, left, parent
