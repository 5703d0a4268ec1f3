"""Widgets whose choice is in the URL, as a short word, and outlives a move between pages."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from smt.settings import MAX_CHARACTERS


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
    keys, wanted = list(options), _wanted(name)
    default = default or keys[0]
    key = f"lab_{name}_{hash(tuple(options.items()))}"  # Other options make another widget.
    chosen = wanted if wanted is not None and wanted in options else default
    if st.session_state.get(key, chosen) != chosen:  # The page itself has changed the choice.
        st.session_state[key] = chosen
    widget(
        label,
        keys,
        keys.index(chosen),
        format_func=options.__getitem__,
        key=key,
        on_change=lambda: remember(name, st.session_state[key]),
        **keywords,
    )
    write_parameter(name, None if chosen == default else chosen)
    return chosen


def remembered(name: str, default: str) -> str:
    """A choice that no `choose` shows, such as typed text."""
    value = default if (wanted := _wanted(name)) is None else wanted
    # Text past the limit is refused anyway, and browsers refuse a huge address.
    write_parameter(name, None if value == default else value[: MAX_CHARACTERS + 1])
    return value


def remember(name: str, value: str | None) -> None:
    """`None` goes back to the default."""
    st.session_state.setdefault("choices", {})[name] = value


def _wanted(name: str) -> str | None:
    return st.session_state.setdefault("choices", {}).setdefault(name, st.query_params.get(name))


def numbers(*values: int, pattern: str = "{0}") -> dict[str, str]:
    return {str(value): pattern.format(value) for value in values}


def write_parameter(name: str, value: str | None) -> None:
    """Touch the URL only to change it, since each change is an entry in the browser's history."""
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:
        st.query_params[name] = value
