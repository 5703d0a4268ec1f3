"""HTML and SVG that can be clicked, which `st.html` cannot give."""

from collections.abc import Callable

import streamlit as st

from smt.resources import ASSETS

_SCRIPT = (ASSETS / "clickable.js").read_text(encoding="utf-8")


def clickable(html: str, key: str, on_action: Callable[[str], None], wait_ms: int = 0) -> None:
    """Show `html`, whose text the caller has escaped. A click passes on its `data-action`.

    With `wait_ms`, the action "waited" comes by itself once that time has gone by.
    """

    def report() -> None:
        if action := st.session_state[key].get("action"):
            on_action(action)

    component = st.components.v2.component(
        "clickable", html='<div class="clickable"></div>', js=_SCRIPT, isolate_styles=False
    )
    component(key=key, data={"html": str(html), "wait": wait_ms}, on_action_change=report)
