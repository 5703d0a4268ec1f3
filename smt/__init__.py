"""Statistical machine translation from English to Traditional Chinese, with every step recorded.

>>> import smt
>>> trace = smt.translate("My cousin repairs old bicycles.", method="phrases", seed=0)
>>> trace.text, trace.passes  # doctest: +SKIP
"""

from smt.api import load_model, score, translate, translate_all
from smt.decoding.plugins import batch_feature, left_to_right_feature, option_feature
from smt.errors import InputError
from smt.model.model import Model
from smt.result import Trace

__all__ = [
    "InputError",
    "Model",
    "Trace",
    "batch_feature",
    "left_to_right_feature",
    "load_model",
    "option_feature",
    "score",
    "translate",
    "translate_all",
]
