"""The scripts that every page relies on. They stay in the browser, so each is sent only once."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from smt.resources import ASSETS


@contextmanager
def page_scripts() -> Iterator[None]:
    """Goes round the page."""
    slot = st.container(key="scripts")  # always there, or all that follows would move
    if "has_scripts" not in st.session_state:
        with slot:
            for name in ("history", "export", "downloads"):
                script = (ASSETS / f"{name}.js").read_text(encoding="utf-8")
                st.components.v2.component(name, js=script)()
    yield
    st.session_state["has_scripts"] = True  # A run that was cut short may have sent nothing.
