"""The examples from which the three models of `smt.model.clues` learn.

Order: for two linked English words, whether the later one's Chinese comes first.
Wording: for a character that the English makes plausible, whether the translation has it.
Fit: for a translation of a common phrase, whether it was the one taken here.
"""

from collections.abc import Iterator

import numpy as np

from smt.arrays import Arrays, Ints, ranges
from smt.model import hashing
from smt.model.clues import NO_CLASS
from smt.model.hashing import Codes, code
from smt.model.strings import pack
from smt.training.bitext import Bitext
from smt.training.classes import word_classes
from smt.training.logistic import Examples, fit
from smt.training.phrase_table import Phrases
from smt.training.rivals import Rivals
from smt.training.sentences import Sentences
from smt.training.tables import best_rows
from smt.training.word_table import count_links

EPOCHS = 2
ORDER_BITS, WORDING_BITS, FIT_BITS = 20, 22, 21  # each model has at most 2 ** bits weights
ORDER_REACH = 14  # words further apart than this are not studied
COMMON_CHARACTERS = 40  # plausible in every sentence
CHARACTERS_A_WORD = 12
_BATCH_PAIRS = 12_000  # pairs of words


def estimate(bitext: Bitext, phrases: Phrases) -> Arrays:
    words, classes = word_classes(bitext.forms, bitext.weights)
    class_of = dict(zip(words, map(str, classes), strict=True))
    classed = bitext.forms.renamed(lambda word: class_of.get(word, NO_CLASS))
    codes = np.array([_codes(side)[side.ids] for side in (bitext.forms, bitext.lemmas, classed)])
    enough = (len(bitext.forms.ids) * 16).bit_length()
    return {
        "words": pack(words),
        "classes": classes,
        "fit": fit(_fit_examples(bitext, codes, phrases), 1 << min(enough, FIT_BITS)),
        "order": fit(_order_examples(bitext, codes), 1 << min(enough, ORDER_BITS)),
        "wording": fit(_wording_examples(bitext, codes), 1 << min(enough, WORDING_BITS)),
    }


def _order_examples(bitext: Bitext, codes: Codes) -> Iterator[Examples]:
    english, links = bitext.forms, bitext.character_links[0]
    pauses = english.where(lambda word: not any(map(str.isalnum, word)))
    linked = np.bincount(links.english, minlength=len(english.ids))
    place = np.bincount(links.english, links.chinese, len(english.ids)) / np.maximum(linked, 1)
    for tokens in _batches(bitext):
        known = hashing.word_facts(*codes[:, tokens]).reshape(tokens.size, -1)
        earlier, later = np.triu_indices(tokens.shape[1], 1)
        near = later - earlier <= ORDER_REACH
        firsts = np.arange(0, tokens.size, tokens.shape[1])[:, None]
        earlier, later, tokens = firsts + earlier[near], firsts + later[near], tokens.ravel()
        both = linked[tokens[earlier]] * linked[tokens[later]] > 0
        earlier, later = earlier[both], later[both]
        found = hashing.order_clues(known, pauses[tokens].cumsum(), earlier, later)
        yield Examples(found, place[tokens[later]] < place[tokens[earlier]])


def _wording_examples(bitext: Bitext, codes: Codes) -> Iterator[Examples]:
    english, chinese = bitext.lemmas, bitext.characters
    likely = _likely_characters(bitext)
    # Numbers and Latin words are copied, not chosen, so they share a code that nothing asks for.
    code_points = np.array(
        [ord(unit) if len(unit) == 1 else 0 for unit in chinese.vocabulary], np.uint32
    )
    counts = np.bincount(chinese.ids, bitext.weights[chinese.sentence_of])
    common = np.argsort(-counts, kind="stable")[:COMMON_CHARACTERS]
    for tokens in _batches(bitext):
        rows = english.sentence_of[tokens[:, 0]]
        asked = likely[english.ids[tokens]].reshape(len(rows), -1)
        asked = np.sort(np.hstack((asked, np.tile(common, (len(rows), 1)))), axis=1)
        sentence, place = np.nonzero(np.diff(asked, axis=1, prepend=-1))  # each character once
        asked = asked[sentence, place]
        present = np.zeros((len(rows), len(chinese.vocabulary)), bool)
        sizes = chinese.lengths[rows]
        written = chinese.ids[ranges(chinese.starts[rows], sizes)]
        present[np.arange(len(rows)).repeat(sizes), written] = True
        known = hashing.word_facts(*codes[:, tokens])
        found = hashing.wording_clues(known, sentence, code_points[asked])
        yield Examples(found, present[sentence, asked])


def _fit_examples(bitext: Bitext, codes: Codes, phrases: Phrases) -> Iterator[Examples]:
    rivals, english = Rivals(phrases, bitext.weights), phrases.english
    unlinked = np.bincount(bitext.character_links[0].english, minlength=len(english.ids)) == 0
    weights = bitext.weights[english.sentence_of]
    empty, linked = (
        np.bincount(english.ids, weights * side) + 0.5 for side in (unlinked, ~unlinked)
    )
    empty_odds = np.log(empty / linked).astype(np.float32)
    empty_facts = np.array([hashing.pair_facts(word, "") for word in english.vocabulary], np.uint32)
    for tokens in _batches(bitext):
        known = hashing.word_facts(*codes[:, tokens]).reshape(tokens.size, -1)
        starts, ends, rows, taken = rivals.at(tokens.ravel())
        found = hashing.fit_clues(known, starts, ends, rivals.facts[rows])
        yield Examples(found, taken, rivals.usual_odds[rows])
        # The empty translation is a rival too, taken where a word has no link.
        tokens, each = tokens.ravel(), np.arange(tokens.size)
        words = english.ids[tokens]
        found = hashing.fit_clues(known, each, each + 1, empty_facts[words])
        yield Examples(found, unlinked[tokens], empty_odds[words])


def _batches(bitext: Bitext) -> Iterator[Ints]:
    """[sentence, word] token numbers, shuffled. A pair of weight 0.1 is drawn one time in ten."""
    text, random = bitext.forms, np.random.default_rng(0)
    for _ in range(EPOCHS):
        drawn = random.random(len(text)) < bitext.weights / bitext.weights.max()
        rows = random.permutation(np.flatnonzero(drawn))
        batches = []
        for length in np.unique(text.lengths[rows]):
            tokens = text.starts[rows[text.lengths[rows] == length], None] + np.arange(length)
            count = min(len(tokens), 1 + tokens.size * length // _BATCH_PAIRS)
            batches += np.array_split(tokens, count)
        yield from (batches[n] for n in random.permutation(len(batches)))


def _likely_characters(bitext: Bitext) -> Ints:
    """[lemma, rank]: the characters most often linked to it, or -1."""
    english = bitext.lemmas
    token_weights = bitext.weights[english.sentence_of]
    rows = count_links(english, bitext.characters, bitext.character_links[1], token_weights)
    rows = best_rows(rows, "english", "count", CHARACTERS_A_WORD)
    likely = np.full((len(english.vocabulary), CHARACTERS_A_WORD), -1)
    likely[rows["english"], rows.groupby("english").cumcount()] = rows["chinese"]
    return likely


def _codes(text: Sentences) -> Codes:
    return np.array(list(map(code, text.vocabulary)), np.uint32)
