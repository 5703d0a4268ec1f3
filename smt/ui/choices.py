"""Widgets that choose a field of the open page's own view."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from smt.ui import state


def buttons[Option](label: str, options: list[Option], index: int, **keywords: Any) -> Option:
    """A row of buttons that is called like `st.selectbox`."""
    return st.segmented_control(
        label, options, default=options[index], required=True, wrap=True, **keywords
    )


def choose[Option](
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Mapping[Option, str],
    default: Option | None = None,
    **keywords: Any,
) -> Option:
    """The field's value if it is a key of `options`, or else `default`, or else the first."""
    kind, keys = state.open_views()[-1], list(options)
    wanted: list[Any] = [getattr(state.current(kind), name), default, keys[0]]
    chosen = next(key for key in wanted if key in options)
    shown = state.bound(
        f"choice_{name}_{hash(tuple(options.items()))}",  # Other options make another widget.
        chosen,
        lambda new: state.change(kind, **{name: new}),
        index=keys.index(chosen),
    )
    widget(label, keys, format_func=options.__getitem__, **shown, **keywords)
    return chosen


def numbers(*values: int, pattern: str = "{0}") -> dict[str, str]:
    return {str(value): pattern.format(value) for value in values}
