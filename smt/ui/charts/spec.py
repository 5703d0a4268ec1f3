"""Charts whose spec is built once. Altair takes about 45 ms to build and check a layered chart.

@built_once
def _spec() -> alt.Chart:
    return alt.Chart(alt.NamedData("scores")).mark_bar().encode(x="score:Q", y="method:N")

draw(_spec(), scores=frame)
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

type Spec = dict[str, Any]

BLUE, GREY = "#3b7ddd", "#8a8f98"
INK = "currentColor"  # the page's own text colour, in either theme
# Legible from the back of a classroom, and growing with the window as the page's type does.
TEXT_SIZE = alt.ExprRef("clamp(windowSize()[0] / 100, 14, 18)")
IS_PHONE = "windowSize()[0] <= 640"  # where Streamlit stacks its columns
_LEGIBLE = dict.fromkeys(("labelFontSize", "titleFontSize"), TEXT_SIZE.to_dict())


def built_once(build: Callable[..., alt.TopLevelMixin]) -> Callable[..., Spec]:
    """Turn a function that makes a chart into one that remembers its spec, by its arguments."""

    @lru_cache(maxsize=64)
    def spec(*arguments: Any, **keywords: Any) -> Spec:
        built = build(*arguments, **keywords).to_dict()
        config = {key: value for key, value in built.get("config", {}).items() if key != "view"}
        for guide in ("axis", "legend", "header"):
            config[guide] = _LEGIBLE | config.get(guide, {})
        return built | {"config": config}

    return spec


def draw(spec: Spec, options: dict[str, Any] | None = None, /, **tables: pd.DataFrame) -> Any:
    """Show a spec with a table for each `alt.NamedData`. `options` go to `st.vega_lite_chart`."""
    datasets = spec.get("datasets", {}) | tables
    return st.vega_lite_chart(spec=spec | {"datasets": datasets}, **(options or {}))
