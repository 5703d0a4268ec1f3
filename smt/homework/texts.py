"""A homework's sentence pairs: some to learn from, and others that are kept unseen."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from smt.corpus.files import File, summarise
from smt.corpus.pairs import Pair, read_corpus, read_pairs
from smt.errors import InputError
from smt.evaluation.sentences import everyday
from smt.resources import DATA
from smt.text.characters import has_chinese
from smt.text.chinese import normalize, script_of

FEWEST_PAIRS = 20
# These keep a notebook under a minute, whatever the file.
MOST_WORDS, MOST_CHARACTERS = 40, 100  # in a sentence
TRAINING_WORDS, WORDS_AN_UNSEEN_PAIR = 40_000, 10


class Texts(NamedTuple):
    training: list[Pair]
    unseen: list[Pair]
    about: str

    def __repr__(self) -> str:
        sizes = f"{len(self.training):,} training pairs and {len(self.unseen):,} unseen pairs"
        return f"{sizes}, {self.about}."


def load(path: str | Path | None = None, unseen: int = 300) -> Texts:
    """A pair file split in two, or else the built-in pairs and the built-in test set."""
    if not (isinstance(unseen, int) and unseen > 0):
        raise InputError(f"unseen must be a whole number from 1, not {unseen!r}.")
    if path is None:
        pairs = [pair for file in sorted(DATA.glob("pairs/*.tsv")) for pair in read_pairs(file)]
        candidates = [Pair(one.english, one.reference) for one in everyday()]
        about = "all model-written"
    else:
        pairs, total = _usable(Path(path).expanduser())
        candidates = pairs[1::2]
        about = f"out of the {total:,} in {Path(path).name}"
    held_out = _sample(candidates, unseen, unseen * WORDS_AN_UNSEEN_PAIR)
    taken = {side for pair in held_out for side in pair}  # One sentence may be in several pairs.
    others = [pair for pair in pairs if taken.isdisjoint(pair)]
    if not others:
        raise InputError(f"{path} repeats its sentences so much that none is left to train on.")
    return Texts(_sample(others, len(others), TRAINING_WORDS), held_out, about)


def _usable(path: Path) -> tuple[list[Pair], int]:
    """The different pairs that are short enough, in the model's script, and the file's size."""
    corpus = read_corpus(File.at(path))
    for sentence in summarise(corpus.skipped):
        warnings.warn(f"{path.name}: {sentence}", stacklevel=3)
    pairs = [
        pair
        for pair in dict.fromkeys(corpus.pairs)
        if _words(pair) <= MOST_WORDS
        and len(pair.chinese) <= MOST_CHARACTERS
        and has_chinese(pair.chinese)
    ]
    if len(pairs) < FEWEST_PAIRS:
        raise InputError(
            f"Homework needs {FEWEST_PAIRS} different pairs of at most {MOST_WORDS} English words "
            f"and {MOST_CHARACTERS} Chinese characters, and {path.name} has {len(pairs)}."
        )
    pairs = _sample(pairs, len(pairs), 2 * TRAINING_WORDS)
    script = script_of([pair.chinese for pair in pairs])
    return [Pair(pair.english, normalize(pair.chinese, script)) for pair in pairs], len(
        corpus.pairs
    )


def _sample(pairs: Sequence[Pair], most: int, most_words: int) -> list[Pair]:
    """Evenly spaced, so that every part of a sorted file has its share."""
    size = min(most, len(pairs), len(pairs) * most_words // sum(map(_words, pairs)) or 1)
    return [pairs[index * len(pairs) // size] for index in range(size)]


def _words(pair: Pair) -> int:
    return len(pair.english.split())
