"""What to draw: a parse, and the same tree after each of the channel's three operations."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from smt.model.glossary import Glossary
from smt.syntax.derivations import Branch, Operation
from smt.text.trees import ROOT, Tree
from smt.ui.syntax.drawing import Drawn
from smt.ui.syntax.wording import chance, words_of


def parse_drawing(tree: Tree, words: Sequence[str], unlike: Tree | None = None) -> Drawn:
    """Phrases and tags that the tree `unlike` does not have are marked."""
    usual = {node.key + node.label for node in _drawn(unlike or tree, words, 0, set()).nodes()}
    return _without_root(_drawn(tree, words, 0, usual))


def _drawn(tree: Tree, words: Sequence[str], start: int, usual: set[str]) -> Drawn:
    children, end = [], start
    for child in tree.children:
        children.append(_drawn(child, words, end, usual))
        end += len(child.leaves)
    key = _phrase_key(tree.label, start, end) if children else f"word {start}"
    kind = "" if key + tree.label in usual else "marked"
    return Drawn(key, tree.label, tuple(children), "" if children else words[start], kind=kind)


def channel_drawing(
    root: Branch, words: Sequence[str], glossary: Glossary, stage: Operation
) -> Drawn:
    """The tree once `stage` is done, with that stage's probabilities."""

    def is_shown(branch: Branch) -> bool:
        inserts = bool(branch.chinese) and stage is not Operation.REORDER
        return inserts or branch.operation is not Operation.INSERT

    def draw(branch: Branch) -> Drawn:
        operation, label, start, end = branch[:4]
        figure = chance(branch.probability) if operation is stage else ""
        chinese = words_of(glossary, branch.chinese)
        if operation is Operation.INSERT:
            key = f"gap {start} {label}"
            return Drawn(key, "added", (), "+", chinese, figure, "inserted")
        if operation is Operation.TRANSLATE:
            english = " ".join(words[start:end])
            return Drawn(f"word {start}", label, (), english, chinese if figure else (), figure)
        children = tuple(draw(child) for child in branch.children if is_shown(child))
        moved = bool(figure) and moves(branch)
        figure = ("⇄ " * moved + figure) * has_a_choice(branch)
        return Drawn(
            _phrase_key(label, start, end), label, children, "", (), figure, "marked" * moved
        )

    return _without_root(draw(root))


def branches(root: Branch) -> Iterator[Branch]:
    yield root
    for child in root.children:
        yield from branches(child)


def parts(phrase: Branch) -> list[Branch]:
    """Its children, without the insertions between them."""
    return [child for child in phrase.children if child.operation is not Operation.INSERT]


def moves(phrase: Branch) -> bool:
    return any(left.start > right.start for left, right in pairwise(parts(phrase)))


def has_a_choice(phrase: Branch) -> bool:
    """One child has only one order."""
    return len(phrase.chinese.split()) > 1


def _phrase_key(label: str, start: int, end: int) -> str:
    return f"{label.partition('-')[0]} {start} {end}"  # The channel calls a PP with "on" PP-on.


def _without_root(tree: Drawn) -> Drawn:
    return tree.children[0] if tree.label == ROOT and len(tree.children) == 1 else tree
