"""Widgets whose choice is in the URL, as a short word, and outlives a move between pages."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

buttons = partial(st.segmented_control, required=True)


def choose(
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Mapping[str, str],
    default: str | None = None,
    **keywords: Any,
) -> str:
    """One key of `options`, by default the first. `name` is its URL parameter."""
    key, default = f"lab_{name}", default or next(iter(options))
    if st.session_state.get(key) not in options:
        linked = st.query_params.get(name, default)
        st.session_state[key] = linked if linked in options else default
    chosen = widget(
        label,
        list(options),
        format_func=options.__getitem__,
        key=key,
        persist_state="session",
        **keywords,
    )
    write_parameter(name, None if chosen == default else chosen)
    return chosen


def numbers(*values: int, pattern: str = "{0}") -> dict[str, str]:
    return {str(value): pattern.format(value) for value in values}


def write_parameter(name: str, value: str | None) -> None:
    """Touch the URL only to change it, since each change is an entry in the browser's history."""
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:
        st.query_params[name] = value
