"""How far two parses agree: labelled bracket F1 (Black et al. 1991), by EVALB's usual rules.

A bracket is a label and a span of words. Tags, the root and punctuation do not count.
"""

from collections import Counter
from collections.abc import Iterable

from smt.text.trees import ROOT, Tree

_IGNORED = {",", ".", ":", "``", "''"}


def bracket_f1(pairs: Iterable[tuple[Tree, Tree]]) -> float:
    """From 0 to 100, over (found, wanted) trees."""
    matched = total = 0
    for found, wanted in pairs:
        counts = [leaf.tag not in _IGNORED for leaf in wanted.leaves]
        ours, theirs = _brackets(found, counts), _brackets(wanted, counts)
        matched += (ours & theirs).total()
        total += ours.total() + theirs.total()
    return 200 * matched / max(total, 1)


def _brackets(tree: Tree, counts: list[bool]) -> Counter[tuple[str, int, int]]:
    brackets: Counter[tuple[str, int, int]] = Counter()
    start = 0
    for node in tree.nodes():
        if not node.children:
            start += 1
        elif node.label != ROOT and (size := sum(counts[start : start + len(node.leaves)])):
            label = node.label.removesuffix("-TMP").replace("PRT", "ADVP")
            brackets[label, sum(counts[:start]), size] += 1
    return brackets
