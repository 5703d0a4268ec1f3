"""Statistical machine translation from English to Traditional Chinese, with every step recorded.

>>> import smt
>>> trace = smt.translate("My cousin repairs old bicycles.", method="phrases", seed=0)
>>> trace.text, trace.passes  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from smt.api import load_model, score, search, translate, translate_all
from smt.decoding.plugins import batch_feature, left_to_right_feature, option_feature
from smt.errors import InputError
from smt.model.model import Model
from smt.result import Trace

if TYPE_CHECKING:
    from smt.evaluation.metrics import evaluate
    from smt.homework.alignments import alignment_error_rate
    from smt.homework.preferences import agreement
    from smt.homework.reranking import rerank, tune_weight
    from smt.readings import annotate
    from smt.training.api import align, train

# These need libraries that are slow to import, so each is loaded when it is first asked for.
_LAZY = {
    "agreement": "smt.homework.preferences",
    "align": "smt.training.api",
    "alignment_error_rate": "smt.homework.alignments",
    "annotate": "smt.readings",
    "evaluate": "smt.evaluation.metrics",
    "rerank": "smt.homework.reranking",
    "train": "smt.training.api",
    "tune_weight": "smt.homework.reranking",
}

__all__ = [
    "InputError",
    "Model",
    "Trace",
    "agreement",
    "align",
    "alignment_error_rate",
    "annotate",
    "batch_feature",
    "evaluate",
    "left_to_right_feature",
    "load_model",
    "option_feature",
    "rerank",
    "score",
    "search",
    "train",
    "translate",
    "translate_all",
    "tune_weight",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'smt' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return [*globals(), *_LAZY]
