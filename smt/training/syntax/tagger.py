"""Fitting the tagger by AdaGrad, as in `smt.training.logistic` but with many answers.

Some clues are hidden at random, so that spelling and context learn to do without the word itself.
"""

from collections.abc import Sequence

import numpy as np

from smt.arrays import Arrays, Ints
from smt.model.clues import WEIGHT_UNIT
from smt.model.strings import pack
from smt.syntax.tagger import SLOTS, clues, softmax
from smt.text.trees import Tree

EPOCHS, BATCH, RATE, HIDDEN = 6, 128, 0.15, 0.25


def estimate(trees: Sequence[Tree], words: list[str], classes: Ints) -> Arrays:
    sentences = [tree.leaves for tree in trees]
    class_of = dict(zip(words, classes.tolist(), strict=True))
    slots = np.vstack([clues([leaf.word for leaf in leaves], class_of) for leaves in sentences])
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
