"""A tree as SVG: phrases from the top down, and the words in one row at the foot."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from smt.display.words import PADDING, chinese_svg, text_svg, text_width, word_width
from smt.model.glossary import Word
from smt.ui.syntax.labels import meaning

# In the drawing's own units, which are pixels when it has just enough room.
GAP, LEVEL, PILL = 6, 43, 26
LABEL_SIZE, TAG_SIZE, ENGLISH_SIZE = 17, 14, 20
ENGLISH_HEIGHT, CHINESE_HEIGHT, FIGURE_HEIGHT = 48, 92, 20
SMALLEST_SCALE, LARGEST_SCALE = 0.75, 1.5  # Past the smallest, the drawing scrolls.
ROOM_ACROSS, ROOM_DOWN = 1000, 400  # what a projector has for it, in pixels


class Drawn(NamedTuple):
    """A phrase, or with no children a box of words."""

    key: str  # Between two drawings, what has the same key glides.
    label: str
    children: tuple["Drawn", ...] = ()
    english: str = ""
    chinese: tuple[Word, ...] = ()
    figure: str = ""  # the probability that goes with it
    kind: str = ""  # a class for the style sheet

    def nodes(self) -> Iterator["Drawn"]:
        yield self
        for child in self.children:
            yield from child.nodes()

    @property
    def labels(self) -> list[str]:
        return [label for node in self.nodes() for label in node.label.split()]


def tree_html(tree: Drawn, description: str) -> str:
    leaves = [node for node in tree.nodes() if not node.children]
    box = ENGLISH_HEIGHT + CHINESE_HEIGHT * any(leaf.chinese for leaf in leaves)
    box += FIGURE_HEIGHT * any(leaf.figure for leaf in leaves)
    foot, width = _depth(tree) * LEVEL, sum(_room(tree))
    lines: list[str] = []
    shapes: list[str] = []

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
            path = f"M{centre:.0f} {top + PILL}V{bend}H{x:.0f}V{end}"
            lines.append(
                f'<path class="{child.kind}" d="{path}" style="d:path(\'{path}\')" '
                f'data-glide="line {escape(child.key)}"/>'
            )
        shapes.append(_pill(node, centre, top))
        return centre

    place(tree, 0, 0)
    is_wide = width * SMALLEST_SCALE > ROOM_ACROSS
    scale = min(max(1, ROOM_DOWN / (foot + box)), LARGEST_SCALE)
    return (
        f'<div class="scrolls" tabindex="0" role="img" aria-label="{escape(description)}">'
        f'<svg class="tree" viewBox="-2 -2 {width + 4:.0f} {foot + box + 4}" '
        f'style="min-width:{width * SMALLEST_SCALE:.0f}px;'
        f'max-width:{width * scale / 16:.1f}rem">{"".join(lines + shapes)}</svg></div>'
    ) + '<p class="hint key">Scroll sideways if the tree goes on.</p>' * is_wide


def _pill(node: Drawn, centre: float, top: int) -> str:
    width = _pill_width(node)
    figure = f'<tspan class="figure"> {escape(node.figure)}</tspan>' * bool(node.figure)
    return _group(
        node,
        "phrase",
        centre,
        top,
        f'<rect x="{-width / 2:.0f}" width="{width:.0f}" height="{PILL}" rx="{PILL / 2}"/>'
        f'<text y="19" font-size="{LABEL_SIZE}">{escape(node.label)}{figure}</text>',
    )


def _box(leaf: Drawn, left: float, top: int, height: int) -> str:
    width = sum(_room(leaf)) - GAP
    indent = (width - sum(map(word_width, leaf.chinese))) / 2 - PADDING
    return _group(
        leaf,
        "words",
        left,
        top,
        f'<rect width="{width:.0f}" height="{height}" rx="7"/>'
        f"{text_svg(leaf.label, width / 2, 16, TAG_SIZE, 'tag-name')}"
        f"{text_svg(leaf.english, width / 2, 39, ENGLISH_SIZE, 'source')}"
        f'<g transform="translate({indent:.0f} {ENGLISH_HEIGHT - 2})">'
        f"{chinese_svg(leaf.chinese)}</g>"
        f"{text_svg(leaf.figure, width / 2, height - 7, LABEL_SIZE, 'figure')}",
    )


def _group(node: Drawn, kind: str, left: float, top: int, inside: str) -> str:
    about = escape(" + ".join(map(meaning, node.label.split())))
    return (
        f'<g class="{kind} {node.kind}" style="transform:translate({left:.0f}px,{top}px)" '
        f'data-glide="{escape(node.key)}"><title>{about}</title>{inside}</g>'
    )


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
