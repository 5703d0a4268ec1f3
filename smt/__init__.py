"""Statistical machine translation from English to Traditional Chinese, with every step recorded.

>>> import smt
>>> trace = smt.translate("My cousin repairs old bicycles.", method="phrases", seed=0)
>>> trace.text, trace.passes  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from smt.api import load_model, score, translate, translate_all
from smt.decoding.plugins import batch_feature, left_to_right_feature, option_feature
from smt.errors import InputError
from smt.model.model import Model
from smt.result import Trace

if TYPE_CHECKING:
    from smt.evaluation.metrics import evaluate
    from smt.readings import annotate
    from smt.training.api import align, train

# These need libraries that are slow to import, so each is loaded when it is first asked for.
_LAZY = {
    "align": "smt.training.api",
    "annotate": "smt.readings",
    "evaluate": "smt.evaluation.metrics",
    "train": "smt.training.api",
}

__all__ = [
    "InputError",
    "Model",
    "Trace",
    "align",
    "annotate",
    "batch_feature",
    "evaluate",
    "left_to_right_feature",
    "load_model",
    "option_feature",
    "score",
    "train",
    "translate",
    "translate_all",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'smt' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return [*globals(), *_LAZY]
