"""What one visitor has chosen: their views, which the URL mirrors, and their model."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from smt.api import load_model
from smt.model.model import Model
from smt.settings import Settings
from smt.ui.markup import plain
from smt.ui.url import decode, encode, parameters_of
from smt.ui.view import PAGE_VIEWS, View
from smt.ui.visitors import visitor

PAGES = Path(__file__).resolve().parent / "pages"
FIRST_PAGE = PAGES / "translate.py"


def current[State](kind: type[State]) -> State:
    """This visitor's view of that kind. It outlives a move between pages."""
    if _key(kind) not in st.session_state:
        st.session_state[_key(kind)] = kind()
    return st.session_state[_key(kind)]


def set_view(view: object) -> None:
    st.session_state[_key(type(view))] = view
    st.session_state["view_is_new"] = True
    _write_url()


def change(kind: type, **changes: Any) -> None:
    set_view(replace(current(kind), **changes))


def current_view() -> View:
    return current(View)


def change_view(**changes: Any) -> None:
    change(View, **changes)


def open_views() -> list[type]:
    """The kinds of view that are in the URL: the shared one, then the open page's, if any."""
    own = PAGE_VIEWS.get(st.session_state.get("page", ""))
    return [View, own] if own else [View]


def set_settings(settings: Settings) -> None:
    """Other settings make another trace, so the step goes back to the end."""
    change_view(settings=settings, step=None)


def bound(name: str, value: Any, changed: Callable[[Any], None], **default: Any) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and pass a visitor's change to `changed`.

    `value` is the widget's default too: one that the browser draws late starts from its default,
    and would report that as a change. A widget with no `value=` needs it as `index=` or the like.
    """
    key = f"shown_{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    reporting = {"key": key, "on_change": lambda: changed(st.session_state[key])}
    return reporting | (default or {"value": value})


def remembered[Answer](
    work: Callable[..., Answer], *arguments: Any, slot: Hashable = None
) -> Answer:
    """`work(*arguments)`, done again for this visitor only when the arguments have changed.

    To keep several answers of one function, give each a `slot`.
    """
    last, key = st.session_state.setdefault("remembered", {}), (work, slot)
    if key not in last or last[key][0] != arguments:
        last[key] = arguments, work(*arguments)
    return last[key][1]


def open_translation(text: str, settings: Settings) -> None:
    """Go to the first page, showing this. Call it from a page's script, not from a callback."""
    set_view(current_view().of(text, settings))
    st.switch_page(FIRST_PAGE, query_params=current_view().parameters())


def keep_settings_for_return() -> None:
    """The open page gets these settings back, whatever is done to them on other pages."""
    st.session_state[f"settings_of_{st.session_state['page']}"] = current_view().settings


def open_page(name: str) -> None:
    if kept := st.session_state.pop(f"settings_of_{name}", None):
        st.session_state[_key(View)] = replace(current_view(), settings=kept, step=None)
    st.session_state["page"] = name
    follow_url()


def follow_url() -> None:
    """Take the views from a link. A move between pages clears the URL, so then put it back."""
    given = _in_url()
    # A click can arrive before the browser has the last URL, and then the click is the newer.
    clicked = st.session_state.pop("view_is_new", False)
    if given and not clicked and given != _parameters():
        for kind in open_views():
            st.session_state[_key(kind)], problems = decode(kind, given)
            for problem in problems:
                st.warning(plain(problem))
    _write_url()


def own_model() -> Model | None:
    return st.session_state.get("own_model")


def use_model(model: Model | None) -> None:
    """Make every page use this model, for this visitor alone. `None` is the built-in one."""
    st.session_state["own_model"] = model
    st.session_state.pop("remembered", None)  # It would keep the model before this one alive.
    visitor().files.clear()  # So would these.


def current_model() -> Model:
    return own_model() or load_model()


def _key(kind: type) -> str:
    return kind.__name__.lower()


def _parameters() -> dict[str, str]:
    parameters = current_view().parameters()
    for kind in open_views():
        parameters |= encode(current(kind))
    return parameters


def _in_url() -> dict[str, str]:
    ours = {name for kind in open_views() for name in parameters_of(kind)}
    return {name: value for name, value in st.query_params.items() if name in ours}


def _write_url() -> None:
    """Touch the URL only to change it, since each change is an entry in the browser's history."""
    given, wanted = _in_url(), _parameters()
    if given != wanted:
        others = {name: value for name, value in st.query_params.items() if name not in given}
        st.query_params.from_dict(wanted | others)
