"""All the syntax tables, in order: a parser, then what its parses of the pairs teach.

The treebank has little everyday English. So the head model is counted twice: from the treebank
alone, and again with the pairs' trees added (self-training).
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from smt.arrays import Arrays
from smt.errors import InputError
from smt.syntax.words import trigram_symbol
from smt.text.trees import Tree
from smt.training import kneser_ney
from smt.training.bitext import Bitext, PreparedPair, Progress
from smt.training.sentences import Sentences
from smt.training.syntax import channel, parser
from smt.training.syntax.explain import parsed_pairs
from smt.training.syntax.parser import Weighted, Words

# Parsing is the slow part, so it is spent on the pairs that teach most.
LONGEST_PARSED = 25  # words and marks
LEAST_WEIGHT_SHARE = 0.1  # of the heaviest source's weight
ENOUGH_PAIRS = 50_000  # with so many, a lighter source would only add to the time and the file


def worth_parsing(pairs: Sequence[PreparedPair]) -> dict[int, Words]:
    """The English words of some pairs, by the pair's number. A taught term has no tree."""
    heaviest = sorted((pair.weight for pair in pairs), reverse=True)[:ENOUGH_PAIRS]
    least = max(LEAST_WEIGHT_SHARE * heaviest[0], heaviest[-1])
    return {
        number: tuple(token.text for token in pair.tokens)
        for number, pair in enumerate(pairs)
        if pair.weight >= least and len(pair.tokens) <= LONGEST_PARSED and not pair.tokens[0].taught
    }


def estimate(
    treebank: Sequence[Tree],
    english: dict[int, Words],
    bitext: Bitext,
    progress: Progress,
) -> dict[str, Arrays]:
    """The syntax sections of a model file."""
    progress("Learning to parse", 0)
    sections = parser.estimate(treebank, list(english.values()))
    parse = cache(parser.parser_of(sections).parse)
    trees = {}
    for done, (number, words) in enumerate(english.items()):
        if done % 200 == 0:
            progress("Parsing the pairs", done / len(english))
        if (best := parse(words)[0]).complete:
            trees[number] = parser.tidied(best.tree)

    counts = channel.Counts()
    for done, (pair, weight) in enumerate(parsed_pairs(bitext, trees)):
        if done % 1000 == 0:
            share = done / len(trees) / len(bitext.character_alignments)
            progress("Counting the tree channel", share)
        counts.add(pair, weight)
    if not counts.translate or not counts.rules:
        raise InputError(
            f"No pair of at most {LONGEST_PARSED} English words could be parsed and aligned. "
            "Give more pairs or a larger treebank."
        )
    every = [Weighted(parser.tidied(tree), 1.0) for tree in treebank]
    every += [Weighted(tree, bitext.weights[number]) for number, tree in trees.items()]
    language_models = {"heads": parser.estimate_heads(every), "trigrams": _trigrams(every)}
    return sections | channel.estimate(counts) | language_models


def _trigrams(trees: Sequence[Weighted]) -> Arrays:
    text = Sentences.of([trigram_symbol(leaf.word) for leaf in tree.leaves] for tree, _ in trees)
    return kneser_ney.estimate(text, np.array([weight for _, weight in trees]), (0, 0, 0))
