"""What training has to tell the owner of the text."""

from smt.model.model import Model
from smt.training.train import LONGEST_CHINESE, LONGEST_ENGLISH


def left_out(model: Model) -> list[str]:
    """A sentence for each source that had pairs too long to align."""
    return [
        f"{source['name']}: Left out {source['skipped']:,} of "
        f"{source['skipped'] + source['pairs']:,} pairs as too long (over {LONGEST_ENGLISH} "
        f"English words and marks, or {LONGEST_CHINESE} Chinese characters)."
        for source in model.about["sources"]
        if source.get("skipped")
    ]
