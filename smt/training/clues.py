"""Learning the weights of `smt.model.clues`, by logistic regression with AdaGrad (Duchi 2011).

    P(yes | clues) = 1 / (1 + exp(-sum of the clues' weights))

After each batch of examples every weight steps against its share of the error. A weight that has
already moved a lot takes smaller steps, so common and rare clues learn at their own pace.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Flags, Floats, Ints
from smt.model import clues
from smt.model.clues import Codes, code
from smt.model.strings import pack
from smt.training.alignment import Links
from smt.training.classes import word_classes
from smt.training.sentences import Sentences

ORDER_EPOCHS, WORDING_EPOCHS = 2, 2
ORDER_RATE, WORDING_RATE = 0.1, 0.1
ORDER_REACH = 14  # pairs further apart than this are not studied
BATCH_WORDS = 1500
COMMON_CHARACTERS = 30  # asked about in every sentence
CHARACTERS_A_WORD = 8
BITS = 20


class _Examples(NamedTuple):
    clues: Codes  # [example, clue]
    answers: Flags


def estimate(
    forms: Sentences, lemmas: Sentences, chinese: Sentences, links: Links, weights: Floats
) -> Arrays:
    """`chinese` is in characters. A sentence of weight 0.1 is studied one time in ten."""
    words, classes = word_classes(forms, weights)
    class_of = dict(zip(words, map(str, classes), strict=True))
    sides = (forms, lemmas, forms.renamed(lambda word: class_of.get(word, "rare")))
    codes = [_codes(side)[side.ids] for side in sides]
    pause = forms.where(lambda word: not any(map(str.isalnum, word)))
    linked = np.bincount(links.english, minlength=len(forms.ids))
    place = np.bincount(links.english, links.chinese, len(forms.ids)) / np.maximum(linked, 1)
    place[linked == 0] = np.nan
    likely = _likely_characters(lemmas, chinese, links, weights)
    common = np.argsort(-np.bincount(chinese.ids, weights[chinese.sentence_of]), kind="stable")
    common = common[:COMMON_CHARACTERS]
    character_codes = _codes(chinese)

    def order(tokens: Ints) -> _Examples:
        known = clues.facts(*(column[tokens] for column in codes))
        earlier, later = np.triu_indices(tokens.shape[1], 1)
        near = later - earlier <= ORDER_REACH
        rows = np.arange(0, tokens.size, tokens.shape[1])[:, None]
        earlier, later = (rows + earlier[near]).ravel(), (rows + later[near]).ravel()
        places = place[tokens.ravel()]
        both = ~np.isnan(places[earlier] + places[later])
        earlier, later = earlier[both], later[both]
        found = clues.order_clues(
            known.reshape(tokens.size, -1), pause[tokens].cumsum(), earlier, later
        )
        return _Examples(found, places[later] < places[earlier])

    def wording(tokens: Ints) -> _Examples:
        known = clues.facts(*(column[tokens] for column in codes))
        rows = forms.sentence_of[tokens[:, 0]]
        asked = likely[lemmas.ids[tokens]].reshape(len(rows), -1)
        asked = np.sort(np.hstack((asked, np.tile(common, (len(rows), 1)))), axis=1)
        fresh = np.diff(asked, axis=1, prepend=-1) > 0
        present = np.zeros((len(rows), len(chinese.vocabulary)), bool)
        from smt.arrays import ranges

        sizes = chinese.lengths[rows]
        present[
            np.repeat(np.arange(len(rows)), sizes), chinese.ids[ranges(chinese.starts[rows], sizes)]
        ] = True
        found = clues.wording_clues(known, character_codes[asked])
        return _Examples(found[fresh], np.take_along_axis(present, asked, axis=1)[fresh])

    size = 1 << min(BITS, int(len(forms.ids) * 16).bit_length())
    return {
        "words": pack(words),
        "classes": classes,
        "order": _fit(order, _batches(forms, weights, ORDER_EPOCHS), size, ORDER_RATE),
        "wording": _fit(wording, _batches(forms, weights, WORDING_EPOCHS), size * 2, WORDING_RATE),
    }


def _fit(
    examples: Callable[[Ints], _Examples], batches: Iterator[Ints], size: int, rate: float
) -> Floats:
    weights, moved = np.zeros(size, np.float32), np.full(size, 1.0, np.float32)
    for tokens in batches:
        found, answers = examples(tokens)
        slots = clues.slots(found, weights).astype(np.intp)
        odds = weights.take(slots).sum(axis=1).clip(-20, 20)
        errors = np.repeat(1 / (1 + np.exp(-odds)) - answers, slots.shape[1])
        slots = slots.ravel()
        np.add.at(moved, slots, errors * errors)
        np.subtract.at(weights, slots, rate * errors / np.sqrt(moved.take(slots)))
    return (np.round(weights * 64) / 64).astype(np.float16)


def _batches(text: Sentences, weights: Floats, epochs: int) -> Iterator[Ints]:
    """[sentence, word] token numbers, each batch of one length, in a fixed shuffled order."""
    random = np.random.default_rng(0)
    for _ in range(epochs):
        rows = random.permutation(np.flatnonzero(random.random(len(text)) < weights))
        batches = []
        for length in np.unique(text.lengths[rows]):
            starts = text.starts[rows[text.lengths[rows] == length]]
            tokens = starts[:, None] + np.arange(length)
            batches += np.array_split(tokens, 1 + tokens.size * length // (8 * BATCH_WORDS))
        yield from (batches[n] for n in random.permutation(len(batches)) if len(batches[n]))


def _likely_characters(
    lemmas: Sentences, chinese: Sentences, links: Links, weights: Floats
) -> Ints:
    """[lemma, rank]: the characters most often linked to it, or -1."""
    import pandas as pd

    seen = pd.DataFrame(
        {
            "lemma": lemmas.ids[links.english],
            "character": chinese.ids[links.chinese],
            "count": weights[lemmas.sentence_of[links.english]],
        }
    )
    seen = (
        seen.groupby(["lemma", "character"], as_index=False)
        .sum()
        .sort_values("count", ascending=False, kind="stable")
    )
    rank = seen.groupby("lemma").cumcount().to_numpy()
    likely = np.full((len(lemmas.vocabulary), CHARACTERS_A_WORD), -1)
    top = rank < CHARACTERS_A_WORD
    likely[seen["lemma"][top], rank[top]] = seen["character"][top]
    return likely


def _codes(text: Sentences) -> Codes:
    return np.array(list(map(code, text.vocabulary)), np.uint32)
