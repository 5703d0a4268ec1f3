"""Training on a visitor's upload, as a function for a `Task`."""

import math
from collections.abc import Callable
from itertools import chain

from smt.corpus.pairs import Corpus, UsageText
from smt.errors import InputError
from smt.training.train import PairSource, UsageSource, train

MOST_MEGABYTES = 5  # Training takes about 140 times its text in memory.


def checked_size(corpus: Corpus, usage: UsageText | None) -> int:
    """The bytes of text to learn from, which must not be more than the app can afford."""
    texts = [*chain.from_iterable(corpus.pairs), *(usage.lines if usage else ())]
    size = len("".join(texts).encode(errors="replace"))
    if size > MOST_MEGABYTES * 1_000_000:
        raise InputError(
            f"That is {math.ceil(size / 100_000) / 10} MB of text, and the app trains on at most "
            f"{MOST_MEGABYTES} MB. Use less, or run smt train and load its model here."
        )
    return size


def train_upload(
    corpus: Corpus, usage: UsageText | None, report: Callable[[tuple[str, float]], None]
) -> bytes:
    """The new model's file. `report` is told the stage, and what share of it is done."""
    model = train(
        [PairSource(corpus.name, corpus.pairs)],
        [UsageSource(usage.name, usage.lines)] if usage else [],
        progress=lambda stage, share: report((stage, share)),
    )
    return model.to_bytes()
