"""What the links inside and around one occurrence of a phrase pair say about it."""

import numpy as np

from smt.arrays import Flags, Floats, Ints, offsets
from smt.model.hashing import code
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.training.alignment import Links
from smt.training.bitext import Bitext
from smt.training.extraction import Spans, reach
from smt.training.sentences import Sentences
from smt.training.spans import sums

LEAST_LOOSE = 0.45  # a phrase may begin or end with an unlinked word that is this often unlinked


def is_faithful(bitext: Bitext, links: Links, spans: Spans) -> Flags:
    """False for a pair that would lose or invent a number, a negation, or a word at its edge."""
    english, chinese = bitext.lemmas, bitext.characters
    start, end = spans.english_start, spans.english_end
    faithful = sums(_numbers(english), start, end) == sums(_numbers(chinese), *spans[2:])

    negative = english.where(is_english_negative)
    negated = (np.bincount(english.sentence_of, negative) > 0)[english.sentence_of[start]]
    chinese_negative = sums(chinese.where(is_chinese_negative), *spans[2:]) > 0
    faithful &= ~negated | ((sums(negative, start, end) > 0) == chinese_negative)

    unlinked = np.bincount(links.english, minlength=len(english.ids)) == 0
    missed = unlinked & (unlinked_share(bitext, links) < LEAST_LOOSE)
    return faithful & ~missed[start] & ~missed[end - 1]


def unlinked_share(bitext: Bitext, links: Links) -> Floats:
    """For each English token, how often its lemma has no link. A rare one is given the doubt."""
    lemmas, weights = bitext.lemmas.ids, bitext.weights[bitext.lemmas.sentence_of]
    unlinked = np.bincount(links.english, minlength=len(lemmas)) == 0
    return (np.bincount(lemmas, weights * unlinked) / (np.bincount(lemmas, weights) + 5))[lemmas]


def joins(bitext: Bitext, links: Links, spans: Spans) -> tuple[Ints, Ints]:
    """How each pair stands to the Chinese before and after it: 0 in order, 1 swapped, 2 apart."""
    english, chinese = bitext.lemmas, bitext.characters
    first, end = reach(links.chinese, links.english, len(chinese.ids))
    linked, linked_before = np.append(np.flatnonzero(end), 0), offsets(end > 0)
    # English places are counted in linked words, so that an unlinked one parts no neighbours.
    rank = offsets(np.bincount(links.english, minlength=len(english.ids)) > 0)
    own_start, own_end = rank[spans.english_start], rank[spans.english_end]
    sentence = english.sentence_of[spans.english_start]

    def neighbour(index: Ints, edge: Ints) -> tuple[Ints, Ints]:
        token = linked[index]
        real = (index >= 0) & (index < len(linked) - 1) & (chinese.sentence_of[token] == sentence)
        return rank[np.where(real, first[token], edge)], rank[np.where(real, end[token], edge)]

    low, high = neighbour(linked_before[spans.chinese_start] - 1, english.starts[sentence])
    before = np.select([high == own_start, low == own_end], [0, 1], 2)
    low, high = neighbour(linked_before[spans.chinese_end], english.starts[sentence + 1])
    return before, np.select([low == own_end, high == own_start], [0, 1], 2)


def _numbers(text: Sentences) -> Ints:
    """A code for each number, so that 3 million does not pair with 300萬; 0 for other tokens."""
    return np.array([code(word) * word[0].isdigit() for word in text.vocabulary], np.int64)[
        text.ids
    ]
