"""Three features of the score that read the English sentence, each a logistic regression.

These are the examples that they learn from.

Order: for two aligned English words, whether the later one's Chinese comes first.
Wording: for a character that the English makes plausible, whether the translation has it.
Fit: for a translation of a common phrase, whether it was the one taken here.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from smt.arrays import Arrays, Flags, Floats, Ints, ranges
from smt.model import classifiers
from smt.model.chunks import Chunks, chunks_of, role_of
from smt.model.classifiers import NO_CLASS, Codes, code, pair_facts
from smt.model.strings import pack
from smt.model.table import LONGEST_PHRASE
from smt.training.bitext import Bitext
from smt.training.classes import word_classes
from smt.training.logistic import Examples, fit
from smt.training.phrase_table import Phrases
from smt.training.sentences import Sentences, hashes
from smt.training.tables import best_rows
from smt.training.word_table import count_alignments

EPOCHS = 2
ORDER_RATE = 0.06  # Its many features overlap, so each takes smaller steps.
ORDER_BITS, WORDING_BITS, FIT_BITS = 22, 23, 22  # each model has at most 2 ** bits weights
ORDER_REACH = 14  # words further apart than this are not studied
COMMON_CHARACTERS = 40  # plausible in every sentence
CHARACTERS_A_WORD = 12
LEAST_COUNT = 5  # of a phrase whose fit is studied
MOST_CANDIDATES = 10
_BATCH_PAIRS = 12_000  # pairs of words


def worth_studying(phrases: Phrases) -> Phrases:
    """The common phrases, each with its best translations."""
    rows = phrases.rows[phrases.rows["english_count"] >= LEAST_COUNT]
    return phrases._replace(rows=best_rows(rows, "english", "merit", MOST_CANDIDATES))


def estimate(bitext: Bitext, phrases: Phrases) -> Arrays:
    """`phrases` are those that are worth studying."""
    words, classes = word_classes(bitext.forms, bitext.weights)
    class_of = dict(zip(words, map(str, classes), strict=True))
    classed = bitext.forms.renamed(lambda word: class_of.get(word, NO_CLASS))
    codes = np.array([_codes(side)[side.ids] for side in (bitext.forms, bitext.lemmas, classed)])
    enough = (len(bitext.forms.ids) * 16).bit_length()
    return {
        "words": pack(words),
        "classes": classes,
        "chunks": np.ones(1, np.uint8),  # says that `order` was trained with them
        "fit": fit(_fit_examples(bitext, codes, phrases), 1 << min(enough, FIT_BITS)),
        "order": fit(_order_examples(bitext, codes), 1 << min(enough, ORDER_BITS), ORDER_RATE),
        "wording": fit(_wording_examples(bitext, codes), 1 << min(enough, WORDING_BITS)),
    }


def _order_examples(bitext: Bitext, codes: Codes) -> Iterator[Examples]:
    english, alignment = bitext.forms, bitext.character_alignments[0]
    roles = np.array(list(map(role_of, english.vocabulary)))[english.ids]
    chunked = chunks_of(codes, roles, np.diff(english.sentence_of, prepend=-1) > 0)
    aligned = alignment.fertility(english)
    place = np.bincount(alignment.english, alignment.chinese, len(english.ids)) / np.maximum(
        aligned, 1
    )
    for tokens in _batches(bitext):
        known = classifiers.word_facts(*codes[:, tokens]).reshape(tokens.size, -1)
        earlier, later = np.triu_indices(tokens.shape[1], 1)
        near = later - earlier <= ORDER_REACH
        firsts = np.arange(0, tokens.size, tokens.shape[1])[:, None]
        earlier, later, tokens = firsts + earlier[near], firsts + later[near], tokens.ravel()
        both = aligned[tokens[earlier]] * aligned[tokens[later]] > 0
        earlier, later = earlier[both], later[both]
        own = Chunks(chunked.facts[tokens], chunked.passed[:, tokens])
        found = classifiers.order_features(known, own, earlier, later)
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
        known = classifiers.word_facts(*codes[:, tokens])
        found = classifiers.wording_features(known, sentence, code_points[asked])
        yield Examples(found, present[sentence, asked])


def _fit_examples(bitext: Bitext, codes: Codes, phrases: Phrases) -> Iterator[Examples]:
    candidates, english = _Candidates(phrases, bitext.weights), phrases.english
    unaligned = bitext.character_alignments[0].fertility(english) == 0
    weights = bitext.weights[english.sentence_of]
    empty, aligned = (
        np.bincount(english.ids, weights * side) + 0.5 for side in (unaligned, ~unaligned)
    )
    empty_odds = np.log(empty / aligned).astype(np.float32)
    empty_facts = pair_facts(_text_codes(english.vocabulary), [""] * len(english.vocabulary))
    # A feature's hash is a sum, so a phrase pair's part and a place's part are each found once.
    no_pair, no_word = (
        np.zeros((1, 4), np.uint32),
        classifiers.word_facts(*codes[:, :1, None])[0] * 0,
    )
    of_pairs = classifiers.fit_features(no_word, np.array([0]), np.array([1]), candidates.facts)
    for tokens in _batches(bitext):
        known = classifiers.word_facts(*codes[:, tokens]).reshape(tokens.size, -1)
        starts, ends, sizes, rows, taken = candidates.at(tokens.ravel())
        found = classifiers.fit_features(known, starts, ends, no_pair).repeat(sizes, axis=0)
        found += of_pairs.take(rows, axis=0)
        yield Examples(found, taken, candidates.usual_odds[rows])
        # The empty translation is a candidate too, taken where a word is unaligned.
        tokens, each = tokens.ravel(), np.arange(tokens.size)
        words = english.ids[tokens]
        found = classifiers.fit_features(known, each, each + 1, empty_facts[words])
        yield Examples(found, unaligned[tokens], empty_odds[words])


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
    """[lemma, rank]: the characters most often aligned to it, or -1."""
    english = bitext.lemmas
    token_weights = bitext.weights[english.sentence_of]
    rows = count_alignments(
        english, bitext.characters, bitext.character_alignments[-1], token_weights
    )
    rows = best_rows(rows, "english", "count", CHARACTERS_A_WORD)
    likely = np.full((len(english.vocabulary), CHARACTERS_A_WORD), -1)
    likely[rows["english"], rows.groupby("english").cumcount()] = rows["chinese"]
    return likely


def _codes(text: Sentences) -> Codes:
    return np.array(list(map(code, text.vocabulary)), np.uint32)


class _Candidates:
    """Wherever a common English phrase stands: its translations, and which of them were taken.

    A row is one translation of one common phrase. A phrase's rows stand together.
    """

    def __init__(self, phrases: Phrases, weights: Floats) -> None:
        english, rows = phrases.english, phrases.rows
        keys = hashes(english, rows["english_start"].to_numpy(), rows["english_end"].to_numpy())
        rows, keys = rows.iloc[np.argsort(keys, kind="stable")], np.sort(keys)
        keys, self._first_row, self._sizes = np.unique(keys, return_index=True, return_counts=True)
        self.facts = pair_facts(_text_codes(rows["english"].tolist()), rows["chinese"].tolist())

        # [token, length - 1]: the common phrase that begins there, or -1.
        self._phrase_at = np.full((len(english.ids), LONGEST_PHRASE), -1, np.int32)
        room = english.starts[english.sentence_of + 1] - np.arange(len(english.ids))
        for length in range(1, LONGEST_PHRASE + 1):
            starts = np.flatnonzero(room >= length)
            found = pd.Index(keys).get_indexer(pd.Index(hashes(english, starts, starts + length)))
            self._phrase_at[starts, length - 1] = found

        # [token, length - 1]: bit n says that the phrase's n-th row was taken there.
        self._taken = np.zeros(self._phrase_at.shape, np.uint16)
        row = rows.index.get_indexer(pd.Index(phrases.seen_row))
        events = phrases.seen_at[row >= 0].astype(np.int64) * (len(rows) + 1) + row[row >= 0]
        tokens, row = np.divmod(pd.unique(events), len(rows) + 1)
        extents = (rows["english_end"] - rows["english_start"]).to_numpy()[row] - 1
        rank = row - self._first_row.repeat(self._sizes)[row]
        np.bitwise_or.at(self._taken, (tokens, extents), (1 << rank).astype(np.uint16))

        token_weights = weights[english.sentence_of]
        taken = np.bincount(row, token_weights[tokens], len(rows))
        tokens, extents = np.nonzero(self._phrase_at >= 0)
        met = np.bincount(self._phrase_at[tokens, extents], token_weights[tokens], len(keys))
        self.usual_odds = np.log(taken / (met.repeat(self._sizes) + 1 - taken)).astype(np.float32)

    def at(self, tokens: Ints) -> tuple[Ints, Ints, Ints, Ints, Flags]:
        """For each common phrase in `tokens`, its start, end and number of candidates. Then for
        each candidate, its row and whether it was taken."""
        starts, extents = np.nonzero(self._phrase_at[tokens] >= 0)
        phrases = self._phrase_at[tokens[starts], extents]
        sizes = self._sizes[phrases]
        rank = ranges(np.zeros_like(sizes), sizes)
        rows = self._first_row[phrases].repeat(sizes) + rank
        taken = self._taken[tokens[starts], extents].repeat(sizes) >> rank & 1 == 1
        return starts, starts + extents + 1, sizes, rows, taken


def _text_codes(texts: Sequence[str]) -> Codes:
    return np.array(list(map(code, texts)), np.uint32)
