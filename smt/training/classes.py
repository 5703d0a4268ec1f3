"""Word classes without a grammar: group the words that keep the same company (Schütze 1995).

A word is described by which common words stand just before and after it. k-means then gathers
similar descriptions, and classes such as "past-tense verb" or "day of the week" fall out.
"""

import numpy as np

from smt.arrays import Floats, Ints
from smt.training.sentences import Sentences

MOST_CLASSES = 80
LANDMARKS = 250  # the common words that describe the others
LEAST_COUNT = 2
ITERATIONS = 12


def word_classes(text: Sentences, weights: Floats) -> tuple[list[str], Ints]:
    """The words common enough to have a class, in sorted order, and the class of each."""
    token_weights = weights[text.sentence_of]
    counts = np.bincount(text.ids, token_weights)
    by_count = np.argsort(-counts, kind="stable")
    words = by_count[: max(1, np.count_nonzero(counts >= LEAST_COUNT))]
    rank = np.argsort(by_count)[text.ids]

    # Across a sentence boundary the neighbour is a full stop, which is just as telling.
    company = np.zeros((len(words), 2, LANDMARKS + 1))
    listed = rank < len(words)
    for side, step in enumerate((1, -1)):
        neighbours = np.minimum(np.roll(rank, step), LANDMARKS)
        np.add.at(company[:, side], (rank[listed], neighbours[listed]), token_weights[listed])
    points = np.sqrt(company / company.sum(axis=2, keepdims=True)).reshape(len(words), -1)

    pull = np.log1p(counts[words])
    # The first centres are words: all of the commonest, then ever fewer.
    seeds = np.unique(np.geomspace(1, min(len(words), 1500), MOST_CLASSES).astype(int)) - 1
    centres = points[seeds]
    for _ in range(ITERATIONS):
        classes = (points @ centres.T).argmax(axis=1)
        centres = ((classes == np.arange(len(centres))[:, None]) * pull) @ points
        centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-9
    named = sorted(zip((text.vocabulary[word] for word in words), classes, strict=True))
    return [word for word, _ in named], np.array([c for _, c in named], np.uint8)
