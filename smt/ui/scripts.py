"""The scripts that every page relies on. They reach the browser as one module."""

import streamlit as st

from smt.resources import ASSETS

_SCRIPTS = [
    (ASSETS / f"{name}.js").read_text(encoding="utf-8")
    for name in ("history", "export", "downloads")
]
_MODULE = "\n".join([*_SCRIPTS, "export default function () {}"])


def send_scripts() -> None:
    """Call it in every run. A slow browser skips a run's elements if the next run lacks them."""
    with st.container(key="scripts"):
        st.components.v2.component("scripts", js=_MODULE)()
