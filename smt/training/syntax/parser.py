"""A parser learnt from a treebank: a tagger, a grammar and a head model.

The tagger is fitted by AdaGrad, as in `smt.training.logistic` but with many answers. Some features
are hidden at random, so that spelling and context learn to do without the word itself.

The grammar is read off the trees: P(rule) = count(rule) / count(its parent).

A phrase is built from its head outwards, right side first, and an unfinished one remembers only
its last child. A label also notes its parent's, and its kind of verb (Klein and Manning 2003).

Each rule carries a step, which tells the second pass what to build in plain labels:

    NP < DT @NP     an unfinished NP takes a DT on its left, and is finished
    S VP            a chain: an S whose only child is a VP
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Ints
from smt.model.classifiers import WEIGHT_UNIT
from smt.model.conditional import Conditional, Event
from smt.model.strings import pack
from smt.syntax import head_model
from smt.syntax.grammar import UNFINISHED, Grammar
from smt.syntax.head_model import LEFT, RIGHT
from smt.syntax.parser import Parser
from smt.syntax.tagger import SLOTS, Tagger, features, softmax
from smt.syntax.words import plain
from smt.text.trees import ROOT, Tree
from smt.training import conditional
from smt.training.classes import word_classes
from smt.training.sentences import Sentences

EPOCHS, BATCH, RATE, HIDDEN = 6, 128, 0.15, 0.25
_FINITE = {"VBZ", "VBP", "VBD", "MD"}

type Rule = tuple[tuple[str, ...], str]  # the symbols, parent first; the step
type Words = tuple[str, ...]


class Weighted(NamedTuple):
    tree: Tree
    weight: float


def estimate(treebank: Sequence[Tree], english: Sequence[Words]) -> dict[str, Arrays]:
    """From the treebank alone. More `english` only improves the tagger's word classes."""
    written = ([leaf.word for leaf in tree.leaves] for tree in treebank)
    text = Sentences.of([*english, *written]).renamed(plain)
    tagging = _tagger(treebank, *word_classes(text, np.ones(len(text))))
    return {
        "tagger": tagging,
        "grammar": _grammar(treebank, Tagger(tagging).tags),
        "heads": estimate_heads([Weighted(tidied(tree), 1.0) for tree in treebank]),
    }


def parser_of(sections: dict[str, Arrays]) -> Parser:
    heads = head_model.HeadModel(Conditional(sections["heads"]))
    return Parser(Tagger(sections["tagger"]), Grammar(sections["grammar"]), heads)


def tidied(tree: Tree) -> Tree:
    """With plain words, and the heads that the head table gives."""
    if not tree.children:
        return Tree.leaf(tree.tag, plain(tree.word))
    return Tree.over(tree.label, [tidied(child) for child in tree.children])


def estimate_heads(trees: Sequence[Weighted]) -> Arrays:
    counts: dict[Event, float] = defaultdict(float)
    for tree, weight in trees:
        for event in head_model.events(tree):
            counts[event] += weight
    return conditional.estimate(counts)


def _tagger(trees: Sequence[Tree], words: list[str], classes: Ints) -> Arrays:
    sentences = [tree.leaves for tree in trees]
    class_of = dict(zip(words, classes.tolist(), strict=True))
    slots = np.vstack([features([leaf.word for leaf in leaves], class_of) for leaves in sentences])
    tags, answers = np.unique(
        [leaf.tag for leaves in sentences for leaf in leaves], return_inverse=True
    )

    weights = np.zeros((SLOTS, len(tags)), np.float32)
    moved = np.full(SLOTS, 0.1, np.float32)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(slots)), len(slots) // BATCH + 1):
            shown = random.random(slots[batch].shape) >= HIDDEN
            errors = softmax((weights[slots[batch]] * shown[..., None]).sum(axis=1) / (1 - HIDDEN))
            errors[np.arange(len(batch)), answers[batch]] -= 1
            used, which = np.unique(slots[batch][shown], return_inverse=True)
            present = np.zeros((len(used), len(batch)), np.float32)
            present[which, np.nonzero(shown)[0]] = 1
            slope = present @ errors
            moved[used] += (slope**2).sum(axis=1)
            weights[used] -= RATE * slope / np.sqrt(moved[used, None])
    rounded = np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    return {"tags": pack(tags), "weights": rounded, "words": pack(words), "classes": classes}


def _grammar(trees: Iterable[Tree], tags: Sequence[str]) -> Arrays:
    counts = Counter(rule for tree in trees for rule in _rules(tree, ""))
    symbols = [ROOT, *tags, *(symbol for rule, _ in counts for symbol in rule)]
    number = {symbol: index for index, symbol in enumerate(dict.fromkeys(symbols))}
    steps = {step: index for index, step in enumerate(dict.fromkeys(step for _, step in counts))}
    arrays: dict[str, np.ndarray] = {
        "steps": pack(steps),
        "tags": np.array([number[tag] for tag in tags]),
    }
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
