"""Widgets whose choice is in the URL, as a short word, and outlives a move between pages."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st


def buttons(label: str, options: list[str], index: int, **keywords: Any) -> str:
    """A row of buttons that is called like `st.selectbox`."""
    return st.segmented_control(
        label, options, default=options[index], required=True, wrap=True, **keywords
    )


def choose(
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Mapping[str, str],
    default: str | None = None,
    **keywords: Any,
) -> str:
    """One key of `options`, by default the first. `name` is its URL parameter."""
    keys, made = list(options), st.session_state.setdefault("choices", {})
    default = default or keys[0]
    wanted = made.setdefault(name, st.query_params.get(name))
    key = f"lab_{name}_{hash(tuple(options.items()))}"  # Other options make another widget.
    chosen = widget(
        label,
        keys,
        keys.index(wanted if wanted in options else default),
        format_func=options.__getitem__,
        key=key,
        on_change=lambda: made.update({name: st.session_state[key]}),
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
