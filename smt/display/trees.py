"""A tree as SVG: phrases from the top down, and the words in one row at the foot.

A parse, or the tree channel after one of its operations, first becomes a tree of `Drawn` nodes.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from smt.display.labels import meaning
from smt.display.numbers import chance
from smt.display.templating import macros
from smt.display.words import NOTHING, PADDING, chinese_svg, text_svg, text_width, word_width
from smt.model.glossary import Glossary, Word
from smt.result import SentenceTrace
from smt.syntax.derivations import Branch, ForestDerivation, Operation, TreeDerivation
from smt.syntax.transfer import RuleDerivation
from smt.text.trees import ROOT, Tree

# In the drawing's own units, which are pixels when it has just enough room.
GAP, LEVEL, PILL = 6, 43, 26
LABEL_SIZE, TAG_SIZE, ENGLISH_SIZE = 17, 14, 20
ENGLISH_HEIGHT, CHINESE_HEIGHT, FIGURE_HEIGHT = 48, 92, 20
SMALLEST_SCALE, LARGEST_SCALE = 0.75, 1.5  # Past the smallest, the drawing scrolls.
ROOM_ACROSS, ROOM_DOWN = 1000, 400  # what a projector has for it, in pixels

NO_WORD = Word(NOTHING, "", "nothing")


class Drawn(NamedTuple):
    """A phrase, or with no children a box of words."""

    key: str  # Between two drawings, what has the same key glides.
    label: str
    children: tuple[Drawn, ...] = ()
    english: str = ""
    chinese: tuple[Word, ...] = ()
    figure: str = ""  # the probability that goes with it
    kind: str = ""  # a class for the style sheet

    def nodes(self) -> Iterator[Drawn]:
        yield self
        for child in self.children:
            yield from child.nodes()

    @property
    def labels(self) -> list[str]:
        return [label for node in self.nodes() for label in node.label.split()]

    @property
    def meaning(self) -> str:
        return " + ".join(map(meaning, self.label.split()))


# What to draw


def derivation_html(glossary: Glossary, sentence: SentenceTrace) -> Markup:
    """The one tree that says most about a sentence's translation, if its method has one."""
    words = [token.text for token in sentence.tokens]
    match sentence.derivation:
        case TreeDerivation(root=root):
            tree = channel_drawing(glossary, root, words, Operation.TRANSLATE)
            return tree_html(tree, "The English tree, reordered and translated")
        case RuleDerivation(parse=parse):
            return tree_html(parse_drawing(parse.tree, words), "The parse tree")
        case ForestDerivation(readings=readings):
            return tree_html(parse_drawing(readings[0].tree), "The tree of the English")
    return Markup()


def parse_drawing(tree: Tree, words: Sequence[str] = (), unlike: Tree | None = None) -> Drawn:
    """`words` are shown for the tree's own. Phrases and tags that `unlike` lacks are marked."""
    words = words or [leaf.word for leaf in tree.leaves]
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
    glossary: Glossary, root: Branch, words: Sequence[str], stage: Operation
) -> Drawn:
    """The tree once `stage` is done, with that stage's probabilities."""
    chinese_of = leaf_words(glossary, root, words)

    def is_shown(branch: Branch) -> bool:
        inserts = bool(branch.chinese) and stage is not Operation.REORDER
        return inserts or branch.operation is not Operation.INSERT

    def draw(branch: Branch) -> Drawn:
        operation, label, start, end = branch[:4]
        figure = chance(branch.probability) if operation is stage else ""
        if operation is Operation.INSERT:
            key = f"gap {start} {label}"
            return Drawn(key, "added", (), "+", chinese_of[branch], figure, "inserted")
        if operation is Operation.TRANSLATE:
            chinese = chinese_of[branch] if figure else ()
            if figure and branch.borrowed_from:
                figure += "*"
            return Drawn(f"word {start}", label, (), " ".join(words[start:end]), chinese, figure)
        children = tuple(draw(child) for child in branch.children if is_shown(child))
        key = _phrase_key(label, start, end)
        if figure and is_reordered(branch):
            return Drawn(key, label, children, figure=f"⇄ {figure}", kind="marked")
        return Drawn(key, label, children, figure=figure if has_a_choice(branch) else "")

    return _without_root(draw(root))


def leaf_words(
    glossary: Glossary, root: Branch, words: Sequence[str]
) -> dict[Branch, tuple[Word, ...]]:
    """The Chinese of each insertion and translation, as it is read in the whole sentence."""
    leaves = [branch for branch in root.branches() if not branch.children]
    english = [" ".join(words[leaf.start : leaf.end]) for leaf in leaves]
    annotated = glossary.annotate([leaf.chinese for leaf in leaves], english)
    return {leaf: tuple(found or [NO_WORD]) for leaf, found in zip(leaves, annotated, strict=True)}


def is_reordered(phrase: Branch) -> bool:
    parts = [child for child in phrase.children if child.operation is not Operation.INSERT]
    return any(left.start > right.start for left, right in pairwise(parts))


def has_a_choice(phrase: Branch) -> bool:
    """One child has only one order."""
    return len(phrase.chinese.split()) > 1


def _phrase_key(label: str, start: int, end: int) -> str:
    return f"{label.partition('-')[0]} {start} {end}"  # The channel calls a PP with "on" PP-on.


def _without_root(tree: Drawn) -> Drawn:
    return tree.children[0] if tree.label == ROOT and len(tree.children) == 1 else tree


# Where to draw it


def tree_html(tree: Drawn, description: str) -> Markup:
    svg = macros("tree.html")
    leaves = [node for node in tree.nodes() if not node.children]
    box = ENGLISH_HEIGHT
    if any(leaf.chinese for leaf in leaves):
        box += CHINESE_HEIGHT
    if any(leaf.figure for leaf in leaves):
        box += FIGURE_HEIGHT
    foot, width = _depth(tree) * LEVEL, sum(_room(tree))
    lines: list[Markup] = []
    shapes: list[Markup] = []

    def place(node: Drawn, left: float, top: int) -> float:
        """Draw a subtree, and return where its top is across the page."""
        if not node.children:
            shapes.append(_box(node, left + GAP / 2, foot, box))
            return left + sum(_room(node)) / 2
        margin, inner = _room(node)
        left, across = left + margin / 2, []
        for child in node.children:
            across.append(place(child, left, top + LEVEL))
            left += sum(_room(child))
        half, start = _pill_width(node) / 2, left - inner - margin / 2
        centre = min(max((across[0] + across[-1]) / 2, start + half), left + margin / 2 - half)
        for child, x in zip(node.children, across, strict=True):
            bend, end = top + (PILL + LEVEL) / 2, top + LEVEL if child.children else foot
            lines.append(svg.line(child, f"M{centre:.0f} {top + PILL}V{bend}H{x:.0f}V{end}"))
        shapes.append(svg.pill(node, round(centre), top, round(2 * half), PILL, LABEL_SIZE))
        return centre

    place(tree, 0, 0)
    scale = min(max(1, ROOM_DOWN / (foot + box)), LARGEST_SCALE)
    return svg.tree(
        lines + shapes,
        description,
        round(width),
        foot + box,
        narrowest=round(width * SMALLEST_SCALE),
        widest=round(width * scale / 16, 1),
        scrolls=width * SMALLEST_SCALE > ROOM_ACROSS,
        borrows=any(leaf.figure.endswith("*") for leaf in leaves),
    )


def _box(leaf: Drawn, left: float, top: int, height: int) -> Markup:
    width = sum(_room(leaf)) - GAP
    texts = (
        text_svg(leaf.label, width / 2, 16, TAG_SIZE, "tag-name"),
        text_svg(leaf.english, width / 2, 39, ENGLISH_SIZE, "source"),
        text_svg(leaf.figure, width / 2, height - 7, LABEL_SIZE, "figure"),
    )
    indent = (width - sum(map(word_width, leaf.chinese))) / 2 - PADDING
    chinese = chinese_svg(leaf.chinese), round(indent), ENGLISH_HEIGHT - 2
    return macros("tree.html").box(leaf, round(left), top, round(width), height, texts, *chinese)


def _depth(node: Drawn) -> int:
    return max((1 + _depth(child) for child in node.children), default=0)


def _pill_width(node: Drawn) -> float:
    return text_width(node.label, LABEL_SIZE + 3) + text_width(node.figure, LABEL_SIZE) + 20


def _room(node: Drawn) -> tuple[float, float]:
    """The width that a node's own label adds, and the width of what is under it."""
    if node.children:
        inner = sum(sum(_room(child)) for child in node.children)
        return max(0, _pill_width(node) + GAP - inner), inner
    widths = (
        text_width(node.label, TAG_SIZE + 3),
        text_width(node.english, ENGLISH_SIZE),
        text_width(node.figure, LABEL_SIZE),
        sum(map(word_width, node.chinese)),
    )
    return 0, max(widths) + 2 * PADDING + GAP
