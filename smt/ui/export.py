"""Every figure saves as SVG or PNG. The browser does it all, by assets/export.js.

A figure needs no call: any `<svg>`, chart, `<figure>` or heat map is one. To save more as one
picture, such as a chart with its title, wrap it in `figure(name)`, or in HTML give the whole
`data-figure="name"`. What has `data-figure="skip"` is left out of the picture.
"""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def figure(name: str, **layout: Any) -> DeltaGenerator:
    """A container that is saved whole, as `name`.svg or `name`.png."""
    return st.container(key=f"figure_{name}", **layout)
