"""Every figure saves as SVG or PNG. The browser does it all, by assets/export.js.

A figure needs no call: any `<svg>`, chart, `<figure>` or heat map is one. To save more as one
picture, such as a chart with its title, wrap it in `figure(name)`, or in HTML give the whole
`data-figure="name"`. What has `data-figure="skip"` is left out of the picture.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.resources import ASSETS


def figure(name: str, **layout: Any) -> DeltaGenerator:
    """A container that is saved whole, as `name`.svg or `name`.png."""
    return st.container(key=f"figure_{name}", **layout)


@contextmanager
def saving_figures() -> Iterator[None]:
    """Goes round the page. The script stays in the browser, so a visitor is sent it only once."""
    slot = st.container(key="export")  # always there, or all that follows would move
    if "can_save_figures" not in st.session_state:
        script = (ASSETS / "export.js").read_text(encoding="utf-8")
        with slot:
            st.components.v2.component("export", js=script)()
    yield
    st.session_state["can_save_figures"] = True  # A run that was cut short may have sent nothing.
