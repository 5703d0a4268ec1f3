"""Training on a visitor's upload, as a function for a `Task`."""

from collections.abc import Callable

from smt.corpus.pairs import Corpus
from smt.corpus.usage import UsageText
from smt.training.train import PairSource, UsageSource, train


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
