"""English parse trees, in which every phrase knows its head: the word that it is about.

The head of "the old bicycle" is "bicycle". A table says which child to take it from, as in
Magerman 1995 and Collins 1999.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

ROOT, FRAGMENTS = "ROOT", "FRAG"
PUNCTUATION = frozenset((",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"))

_VERBS = "TO|MD|VBZ|VBP|VBD|VB|VBN|VBG"
# Look from the first or the last child for each group of labels in turn.
_HEADS = {
    "NP": "last POS NN|NNS|NNP|NNPS|NX|PRP|EX; first NP|NP-TMP; last CD|QP|JJ|JJR|JJS|ADJP|DT|RB",
    "VP": f"first {_VERBS} VP ADJP|JJ NP|NN",
    "S": "first VP S SBAR|SQ|SBARQ ADJP NP",
    "SQ": f"first {_VERBS} VP SQ",
    "SINV": f"first {_VERBS} VP S|SINV",
    "SBAR": "first IN|WHNP|WHADVP|WHADJP|WHPP S|SQ|SINV|SBAR",
    "SBARQ": "first SQ S|SINV|SBARQ|VP WHNP|WHADVP",
    "PP": "first IN|TO VBG|VBN|RP PP",
    "WHPP": "first IN|TO",
    "ADJP": "first JJ|JJR|JJS|VBN|VBG ADJP NN|NNS|QP RB",
    "ADVP": "last RB|RBR|RBS ADVP IN|JJ|JJR",
    "WHNP": "last NN|NNS|NNP WP|WDT|WP$ WHNP|WHADJP",
    "QP": "last CD",
}


class Tree(NamedTuple):
    """A phrase, or with no children a word, whose label is then its tag."""

    label: str
    children: tuple[Tree, ...]
    head: int  # which child the head comes from
    tag: str  # the head's part of speech
    word: str  # the head

    @classmethod
    def leaf(cls, tag: str, word: str) -> Tree:
        return cls(tag, (), 0, tag, word)

    @classmethod
    def over(cls, label: str, children: Sequence[Tree], head: int | None = None) -> Tree:
        if head is None:
            head = _find_head(label, [child.label for child in children])
        return cls(label, tuple(children), head, children[head].tag, children[head].word)

    @property
    def leaves(self) -> list[Tree]:
        return [node for node in self.nodes() if not node.children]

    def nodes(self) -> Iterator[Tree]:
        """Parents before their children, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def __str__(self) -> str:
        return f"({self.label} {' '.join(map(str, self.children)) or self.word})"


def _find_head(label: str, labels: list[str]) -> int:
    places = range(len(labels))
    for search in filter(None, _HEADS.get(label.removesuffix("-TMP"), "").split(";")):
        end, *groups = search.split()
        for group in groups:
            for place in places if end == "first" else reversed(places):
                if labels[place] in group.split("|"):
                    return place
    return next((place for place in places if labels[place] not in PUNCTUATION), 0)
