"""Any method by its name: those that refine a draft, and those that work on trees."""

from smt.decoding import decode as drafts
from smt.decoding.settings import METHODS, Settings
from smt.decoding.trace import Draft, Trace
from smt.model.model import Model


def run(
    model: Model,
    text: str,
    settings: Settings,
    record: bool = True,
    start: str | Draft | None = None,
) -> Trace:
    """`start` is a translation to improve on, in place of the greedy draft."""
    if settings.method in METHODS:
        return drafts.decode(model, text, settings, record, start)
    from smt.syntax.decode import decode  # Only now, so that the other methods start sooner.

    drafts.check_request(text, settings, start)
    return decode(model, text, settings)
