"""A grammar read off the treebank: P(rule) = count(rule) / count(its parent).

A phrase is built from its head outwards, right side first, and an unfinished one remembers only
its last child. A label also notes its parent's, and its kind of verb (Klein and Manning 2003).

Each rule carries a step, which tells the second pass what to build in plain labels:

    NP < DT @NP     an unfinished NP takes a DT on its left, and is finished
    S VP            a chain: an S whose only child is a VP
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from smt.arrays import Arrays
from smt.model.strings import pack
from smt.syntax.grammar import UNFINISHED
from smt.syntax.head_model import LEFT, RIGHT
from smt.text.trees import ROOT, Tree

_FINITE = {"VBZ", "VBP", "VBD", "MD"}

Rule = tuple[tuple[str, ...], str]  # the symbols, parent first; the step


def estimate(trees: Iterable[Tree], tags: Sequence[str]) -> Arrays:
    counts = Counter(rule for tree in trees for rule in _rules(tree, ""))
    symbols = [ROOT, *tags, *(symbol for rule, _ in counts for symbol in rule)]
    number = {symbol: index for index, symbol in enumerate(dict.fromkeys(symbols))}
    steps = {step: index for index, step in enumerate(dict.fromkeys(step for _, step in counts))}
    arrays = {"steps": pack(steps), "tags": np.array([number[tag] for tag in tags])}
    for kind, size in (("pairs", 3), ("chains", 2)):
        rules = [rule for rule in counts if len(rule[0]) == size]
        table = np.array([[number[symbol] for symbol in rule] for rule, _ in rules], np.int32).T
        seen = np.array([counts[rule] for rule in rules], float)
        arrays[kind] = table
        arrays[f"{kind}_chances"] = seen / np.bincount(table[0], seen)[table[0]]
        arrays[f"{kind}_steps"] = np.array([steps[step] for _, step in rules], np.int32)
    # Every word is at the foot of a chain, and chains were counted last.
    shares = np.bincount(table[1], seen, len(number))[arrays["tags"]]
    return arrays | {"tag_shares": shares / shares.sum()}


def _symbol(tree: Tree, parent: str) -> str:
    if not tree.children or not parent:
        return tree.label
    return f"{_kind(tree)}^{parent}"


def _kind(tree: Tree) -> str:
    if tree.label in ("VP", "S"):
        verb = "finite" if tree.tag in _FINITE else tree.tag if tree.tag[0] in "VT" else ""
        return f"{tree.label}:{verb}"
    if tree.label == "NP" and tree.tag == "POS":
        return "NP:owner"
    if tree.label == "NP" and not tree.children[tree.head].children:
        return "NP:plain"
    return tree.label


def _rules(tree: Tree, parent: str) -> Iterator[Rule]:
    top, chain = _symbol(tree, parent), [tree.label]
    while len(tree.children) == 1:
        tree, parent = tree.children[0], tree.label
        chain.append(tree.label)
    yield (top, _symbol(tree, parent)), " ".join(chain)
    if not tree.children:
        return
    children, head = tree.children, tree.head
    so_far, label = _symbol(children[head], tree.label), children[head].label
    places = [*range(head + 1, len(children)), *range(head - 1, -1, -1)]
    for place in places:
        child, side = children[place], LEFT if place < head else RIGHT
        own = _symbol(child, tree.label)
        if place == places[-1]:
            made, made_label = _symbol(tree, parent), tree.label
        else:
            made = f"{UNFINISHED}{_kind(tree)}{side}{child.label}"
            made_label = UNFINISHED + tree.label
            yield (made, made), made_label  # its empty chain
        if side == LEFT:
            yield (made, own, so_far), f"{made_label} {side} {child.label} {label}"
        else:
            yield (made, so_far, own), f"{made_label} {side} {label} {child.label}"
        so_far, label = made, made_label
    for child in children:
        yield from _rules(child, tree.label)
