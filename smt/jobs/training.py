"""Training on a visitor's upload, as a function for a `Task`."""

from collections.abc import Callable

from smt.api import load_model
from smt.corpus.pairs import Corpus
from smt.corpus.usage import UsageText


def train_upload(
    corpus: Corpus,
    usage: UsageText | None,
    on_top: bool,
    report: Callable[[tuple[str, float]], None],
) -> bytes:
    """The new model's file. `report` is told the stage, and what share of it is done."""
    from smt.training.train import PairSource, UsageSource, train  # not in the server

    model = train(
        [PairSource(corpus.name, corpus.pairs)],
        [UsageSource(usage.name, usage.lines)] if usage else [],
        progress=lambda stage, share: report((stage, share)),
        **({"base": load_model()} if on_top else {}),
    )
    return model.to_bytes()
