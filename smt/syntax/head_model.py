"""The probability of an English tree, with rules and words conditioned on heads (Charniak 1997).

    P(tree) = the product, over its phrases, of
              P(rule | label, head) * the product, over the other children, of P(their head | head)

A rule is written from its head child outwards, one label at a time until STOP (Charniak 2000), so
that one which the treebank lacks is unlikely but not impossible. The words are generated too,
which makes this a language model. Training counts the same events that scoring looks up.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from smt.model.conditional import Conditional, Context, Event
from smt.syntax.words import plain
from smt.text.trees import Tree

STOP = "STOP"
LEFT, RIGHT = "<", ">"
VERB_TAGS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "MD")
_BRANCHES = 12


def head_event(tree: Tree) -> Event:
    """The label of the head child."""
    return ("head", tree.label, tree.tag, tree.word), tree.children[tree.head].label


def label_context(tree: Tree, place: int) -> Context:
    """What the label at `place` depends on. Just beyond either end, that label is STOP."""
    label, children, head, tag, word = tree
    side, step = (LEFT, 1) if place < head else (RIGHT, -1)
    last = children[place + step].label if place + step != head else ""
    before = children[place + 2 * step].label if last and place + 2 * step != head else ""
    return f"label {label}{side}{last}", children[head].label, f"{tag} {before}", word


def dependent_events(tree: Tree, place: int) -> tuple[Event, ...]:
    """The label, the head's tag and the head of a child that is not the head child."""
    label, _, _, tag, word = tree.children[place]
    role = tree.label + (LEFT if place < tree.head else RIGHT)
    return (label_context(tree, place), label), *_word_events(
        label, tag, word, role, tree.tag, tree.word
    )


def stop_events(tree: Tree) -> tuple[Event, ...]:
    return (label_context(tree, -1), STOP), (label_context(tree, len(tree.children)), STOP)


def root_events(tree: Tree) -> tuple[Event, ...]:
    """The head of the whole sentence, which has no head above it."""
    return _word_events(tree.label, tree.tag, tree.word, "", "", "")


def rule_events(tree: Tree) -> Iterator[Event]:
    """All that one phrase decides."""
    yield head_event(tree)
    for place in range(len(tree.children)):
        if place != tree.head:
            yield from dependent_events(tree, place)
    yield from stop_events(tree)


def events(tree: Tree) -> Iterator[Event]:
    yield from root_events(tree)
    for node in tree.nodes():
        if node.children:
            yield from rule_events(node)


def _word_events(
    label: str, tag: str, word: str, role: str, tag_above: str, word_above: str
) -> tuple[Event, ...]:
    of_word = ("word", tag, label, f"{role} {tag_above}", word_above), word
    if label == tag:
        return (of_word,)
    return (("tag", label, role, tag_above, word_above), tag), of_word


class HeadModel:
    """Probabilities are natural logarithms."""

    def __init__(self, table: Conditional) -> None:
        self.table = table

    def score(self, some: Iterable[Event]) -> float:
        score, total = self.table.score, 0.0
        for context, outcome in some:
            total += score(context, outcome)
        return total

    def guess(self, tree: Tree) -> float:
        """What a phrase's head will cost, before it is known what the phrase depends on."""
        label, _, _, tag, word = tree
        of_tag = self.table.score(("tag", label), tag) if label != tag else 0.0
        return of_tag + self.table.score(("word", tag, label), word)


class Frame(NamedTuple):
    labels: tuple[str, ...]  # the phrases that follow the verb; there may be none
    probability: float


class Expectations:
    """What the model expects after a verb: the rule probabilities of a verb phrase with that head.

    P(VP -> verb NP NP | gave) = P(NP | gave) P(NP | gave, NP) P(STOP | gave, NP NP)
    """

    def __init__(self, heads: HeadModel, verb: str) -> None:
        self._table = heads.table
        word = plain(verb)
        seen = [tag for tag in VERB_TAGS if self._table.saw(("word", tag), word)]
        self.known = bool(seen)  # if not, these are the expectations after any verb
        phrases = [Tree.over("VP", [Tree.leaf(tag, word)]) for tag in seen or VERB_TAGS[:1]]
        self.verb = max(phrases, key=heads.guess).children[0]  # with its likeliest tag

    def probability(self, labels: Sequence[str]) -> float:
        """The chance that exactly these phrases follow."""
        steps = enumerate((*labels, STOP))
        return math.exp(sum(self._table.score(self._after(labels[:n]), x) for n, x in steps))

    def likeliest(self, most: int) -> list[Frame]:
        frames: list[Frame] = []
        waiting: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
        while waiting and len(frames) < most:
            cost, labels = heappop(waiting)
            if labels[-1:] == (STOP,):
                frames.append(Frame(labels[:-1], math.exp(-cost)))
                continue
            for label, log in self._table.likeliest(self._after(labels), _BRANCHES):
                heappush(waiting, (cost - log, (*labels, label)))
        return frames

    def _after(self, labels: Sequence[str]) -> Context:
        children = [self.verb, *(Tree.leaf(label, "") for label in labels)]
        return label_context(Tree.over("VP", children, 0), len(children))
