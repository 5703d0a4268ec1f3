"""All the syntax tables, in order: a parser, then what its parses of the pairs teach.

The treebank has little everyday English. So the head model is counted twice: from the treebank
alone, and again with the pairs' trees added (self-training).
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays
from smt.errors import InputError
from smt.model.conditional import Conditional, Event
from smt.syntax import head_model
from smt.syntax.grammar import Grammar
from smt.syntax.parser import Parser
from smt.syntax.tagger import Tagger
from smt.syntax.words import plain, trigram_symbol
from smt.text.trees import Tree
from smt.training import conditional, kneser_ney
from smt.training.bitext import Bitext, PreparedPair
from smt.training.classes import word_classes
from smt.training.sentences import Sentences
from smt.training.syntax import channel, grammar, tagger
from smt.training.syntax.linked_pairs import linked_pairs

# Parsing is the slow part, so it is spent on the pairs that teach most.
LONGEST_PARSED = 25  # words and marks
LEAST_WEIGHT_SHARE = 0.1  # of the heaviest source's weight

Words = tuple[str, ...]


class Weighted(NamedTuple):
    tree: Tree
    weight: float


def worth_parsing(pairs: Sequence[PreparedPair]) -> dict[int, Words]:
    """The English words of some pairs, by the pair's number."""
    least = LEAST_WEIGHT_SHARE * max(pair.weight for pair in pairs)
    return {
        number: tuple(token.text for token in pair.tokens)
        for number, pair in enumerate(pairs)
        if pair.weight >= least and len(pair.tokens) <= LONGEST_PARSED
    }


def estimate(
    treebank: Sequence[Tree],
    english: dict[int, Words],
    bitext: Bitext,
    progress: Callable[[str, float], None],
) -> dict[str, Arrays]:
    """The syntax sections of a model file."""
    progress("Learning to parse", 0)
    sections = estimate_parser(treebank, list(english.values()))
    parse = cache(parser_of(sections).parse)
    trees = {}
    for done, (number, words) in enumerate(english.items()):
        if done % 200 == 0:
            progress("Parsing the pairs", done / len(english))
        if (best := parse(words)[0]).complete:
            trees[number] = _tidied(best.tree)

    counts = channel.Counts()
    for done, (pair, weight) in enumerate(linked_pairs(bitext, trees)):
        if done % 1000 == 0:
            progress("Counting the tree channel", done / len(trees) / len(bitext.character_links))
        counts.add(pair, weight)
    if not counts.translate or not counts.recipes:
        raise InputError(
            f"No pair of at most {LONGEST_PARSED} English words could be parsed and linked. "
            "Give more pairs or a larger treebank."
        )
    every = [Weighted(_tidied(tree), 1.0) for tree in treebank]
    every += [Weighted(tree, bitext.weights[number]) for number, tree in trees.items()]
    return (
        sections | channel.estimate(counts) | {"heads": _heads(every), "trigrams": _trigrams(every)}
    )


def estimate_parser(treebank: Sequence[Tree], english: Sequence[Words]) -> dict[str, Arrays]:
    """From the treebank alone. More `english` only improves the tagger's word classes."""
    written = ([leaf.word for leaf in tree.leaves] for tree in treebank)
    text = Sentences.of([*english, *written]).renamed(plain)
    tagging = tagger.estimate(treebank, *word_classes(text, np.ones(len(text))))
    return {
        "tagger": tagging,
        "grammar": grammar.estimate(treebank, Tagger(tagging).tags),
        "heads": _heads([Weighted(_tidied(tree), 1.0) for tree in treebank]),
    }


def parser_of(sections: dict[str, Arrays]) -> Parser:
    heads = head_model.HeadModel(Conditional(sections["heads"]))
    return Parser(Tagger(sections["tagger"]), Grammar(sections["grammar"]), heads)


def _tidied(tree: Tree) -> Tree:
    """With plain words, and the heads that the head table gives."""
    if not tree.children:
        return Tree.leaf(tree.tag, plain(tree.word))
    return Tree.over(tree.label, [_tidied(child) for child in tree.children])


def _heads(trees: Sequence[Weighted]) -> Arrays:
    counts: dict[Event, float] = defaultdict(float)
    for tree, weight in trees:
        for event in head_model.events(tree):
            counts[event] += weight
    return conditional.estimate(counts)


def _trigrams(trees: Sequence[Weighted]) -> Arrays:
    text = Sentences.of([trigram_symbol(leaf.word) for leaf in tree.leaves] for tree, _ in trees)
    return kneser_ney.estimate(text, np.array([weight for _, weight in trees]), (0, 0, 0))
