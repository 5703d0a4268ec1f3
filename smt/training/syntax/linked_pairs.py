"""Each parsed pair on its own, with its links and the phrase pairs that agree with them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from smt.arrays import Ints
from smt.syntax.channel import LONGEST_RUN
from smt.text.negation import is_english_negative
from smt.text.trees import Tree
from smt.training.alignment import Links
from smt.training.bitext import Bitext
from smt.training.extraction import extract
from smt.training.phrase_evidence import is_faithful, unlinked_share
from smt.training.phrase_table import LONGEST_CHINESE

MOST_UNLINKED = 1  # characters at each edge of a phrase's Chinese
LEAST_DROPPED = 0.1  # a word can become nothing if it is this often unlinked

Span = tuple[int, int]


class LinkedPair(NamedTuple):
    tree: Tree
    forms: Sequence[str]
    chinese: Sequence[str]  # characters
    links: Sequence[Span]  # (English word, Chinese character)
    phrases: Mapping[Span, Sequence[Span]]  # from English to Chinese
    droppable: Sequence[bool]


def linked_pairs(bitext: Bitext, trees: Mapping[int, Tree]) -> Iterator[tuple[LinkedPair, float]]:
    """Once for each of the aligner's opinions, which share the pair's weight."""
    english, chinese = bitext.forms, bitext.characters

    def by_sentence(rows: Ints) -> list[Ints]:
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        return np.split(rows, np.searchsorted(rows[:, 0], english.starts[1:-1]))

    for links in bitext.character_links:
        parsed = np.isin(english.sentence_of[links.english], list(trees))
        own = Links(links.english[parsed], links.chinese[parsed])
        spans = extract(english, chinese, own, LONGEST_RUN, LONGEST_CHINESE, MOST_UNLINKED)
        all_phrases = by_sentence(np.array(spans).T[is_faithful(bitext, links, spans)])
        all_links = by_sentence(np.array(own).T)
        droppable = unlinked_share(bitext, links) >= LEAST_DROPPED
        droppable &= ~english.where(is_english_negative)
        for number, tree in trees.items():
            words, letters = (
                slice(*text.starts[number : number + 2]) for text in (english, chinese)
            )
            origin = np.array([words.start, letters.start])
            phrases = defaultdict(list)
            for start, end, low, high in (all_phrases[number] - origin.repeat(2)).tolist():
                phrases[start, end].append((low, high))
            pair = LinkedPair(
                tree,
                [english.vocabulary[word] for word in english.ids[words]],
                [chinese.vocabulary[letter] for letter in chinese.ids[letters]],
                (all_links[number] - origin).tolist(),
                phrases,
                droppable[words].tolist(),
            )
            yield pair, float(bitext.weights[number]) / len(bitext.character_links)
