"""The Jinja2 templates in templates/. They escape every value, so that typed text stays text.

A template is a page to `render`, or a set of macros: `macros("words.html").chinese(words)`.
Both give `Markup`, a string that the next template takes as it is.
"""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from smt.decoding.features import feature_named
from smt.decoding.moves import move_named
from smt.display import numbers
from smt.result import gain

environment = Environment(
    loader=PackageLoader("smt.display"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {
    "fixed": numbers.fixed,
    "exact": numbers.exact,
    "from_log": numbers.from_log,
    "chance": numbers.chance,
    "counted": numbers.counted,
    "rounded": numbers.rounded,
    "written": numbers.written,
}
environment.globals |= {
    "move_named": move_named,
    "feature_named": feature_named,
    "gain": gain,
    "parts": numbers.parts,
    "by_heading": numbers.by_heading,
    "widest_change": numbers.widest_change,
    "log_fluency": numbers.log_fluency,
    "adds_probabilities": numbers.adds_probabilities,
}


def render(template: str, /, **values: Any) -> Markup:
    return Markup(environment.get_template(template).render(values))


@cache
def macros(template: str, /, **names: Any) -> Any:
    """A template's macros, as functions. They can use `names`, which must be hashable."""
    return environment.get_template(template).make_module(names)
