"""How Compare and Explore name a parameter and write a measure."""

from smt.decoding.features import feature_named
from smt.evaluation.sweep import CHANCES, WEIGHT


def parameter_name(parameter: str) -> str:
    if parameter in CHANCES:
        return f"{parameter.capitalize()} probability"
    return f"{feature_named(parameter.removesuffix(WEIGHT)).label} weight"


def number(value: float, measure: str, sign: str = "") -> str:
    digits = 2 if measure in ("score", "passes", "length") else 1
    # A difference keeps its sign however small it is: an interval may end just short of 0.
    return f"{value:{sign if sign and value else 'z'}.{digits}f}".replace("-", "−")
