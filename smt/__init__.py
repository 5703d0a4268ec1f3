"""Statistical machine translation from English to Traditional Chinese, with every step recorded.

>>> import smt
>>> trace = smt.translate("My cousin repairs old bicycles.", method="phrases", seed=0)
>>> trace.text, trace.passes  # doctest: +SKIP
"""

from smt.api import load_model, translate
from smt.decoding.trace import Trace
from smt.errors import InputError
from smt.model.model import Model

__all__ = ["InputError", "Model", "Trace", "load_model", "translate"]
