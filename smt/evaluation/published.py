"""The built-in model's scores on public test sets, as benchmarks/results.py measured them."""

import json
from functools import cache
from typing import Any

from smt.decoding.settings import FROM_CHINESE
from smt.resources import DATA

RESULTS = DATA / "results.json"


@cache
def published() -> dict[str, Any]:
    """`published()["sets"]["tatoeba"]["systems"]["greedy"]["bleu"]` is [value, low, high]."""
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def published_scores(method: str) -> dict[str, Any]:
    """On Tatoeba, the scores of every system that translates in this method's direction."""
    if method in FROM_CHINESE:
        return published().get("from_chinese", {})
    return published()["sets"]["tatoeba"]["systems"]
