"""The visitor's own model: keeping it, using it, describing it, saving and loading it."""

from typing import NamedTuple

import streamlit as st

from smt.api import load_model
from smt.display.templating import macros
from smt.errors import InputError
from smt.model.file import Archive, reading
from smt.model.layers import TOP_WEIGHT
from smt.model.model import Model
from smt.training.train import left_out
from smt.ui import state, visitors
from smt.ui.downloads import download_button
from smt.ui.markup import plain
from smt.ui.own import uploads
from smt.ui.own.allowance import account, reading_turn

BUILT_IN, ON_TOP, ALONE = "The built-in model", "Yours on top of it", "Yours alone"
MOST_UNPACKED_MB = 400
_MEMORY_A_BYTE = 3  # of its arrays, which are indexed, and sent to workers too


class Kept(NamedTuple):
    ways: dict[str, Model]  # how it can be used. A file that holds two models cannot be parted
    example: str  # a sentence to try it on


def kept() -> Kept | None:
    return st.session_state.get("kept_model")


def keep(model: Model, example: str, way: str) -> None:
    # Every visitor's model lies on the one built-in model in memory.
    ways = (
        {ON_TOP: model} if model.beneath else {ON_TOP: model.on_top_of(load_model()), ALONE: model}
    )
    if kept():
        visitors.collect_garbage_soon()
    st.session_state["kept_model"] = Kept(ways, example)
    state.use_model(ways[way])


def in_use() -> str:
    ways = own.ways if (own := kept()) else {}
    return next((name for name in ways if ways[name] is state.own_model()), BUILT_IN)


def models_sidebar() -> None:
    own, model = kept(), state.own_model()
    ways = own.ways if own else {}
    names = [BUILT_IN, *(ways or (ON_TOP, ALONE))]
    using = in_use()
    chosen = state.bound(
        "model", using, lambda name: state.use_model(ways.get(name)), index=names.index(using)
    )
    with st.sidebar:
        st.radio("**Every page uses**", names, disabled=not own, **chosen)
        download_button(
            "Download your model",
            model.to_bytes if model else bytes,
            "my-model-on-top.smt" if using == ON_TOP else "my-model.smt",
            "application/octet-stream",
            disabled=not model,
            icon=":material/download:",
            width="stretch",
        )
        st.caption("Reloading this tab forgets your model.")
        about = f"From this page or `smt train`. At most {MOST_UNPACKED_MB} MB unpacked."
        key = uploads.uploader_key("model_file")
        st.file_uploader("Load a model again", key=key, on_change=_load, help=about)
        if problem := st.session_state.pop("model_problem", None):
            st.error(plain(problem))
        st.html(summary_html(state.current_model()))


def summary_html(model: Model) -> str:
    sizes = {
        "word translations": len(model.words),
        "phrase translations": len(model.phrases),
        "Chinese n-grams": len(model.word_language_model),
    }
    return macros("own.html").summary(model, sizes, TOP_WEIGHT)


def _load() -> None:
    """If the file is refused, the model before it stays."""
    if file := st.session_state[uploads.uploader_key("model_file")]:
        uploads.supersede("model_file", file.file_id)
        uploads.empty("model_file")  # A name left there would outlast the model that it gave.
        try:
            with reading_turn:
                model, size = _checked(file.getvalue(), file.name)
            account().hold("model", size)
            keep(model, state.current_view().text, ON_TOP if model.beneath else ALONE)
        except InputError as error:
            st.session_state["model_problem"] = str(error)


def _checked(data: bytes, name: str) -> tuple[Model, int]:
    """The model, and about how much memory it takes."""
    model = Model.from_bytes(data, name, MOST_UNPACKED_MB * 1_000_000)
    with reading(name):  # Its list of sources is as easily damaged as its tables.
        summary_html(model)
        left_out(model)
    if not model.beneath:
        return model, _memory_of(model)
    beneath = model.beneath.to_bytes()
    if beneath != load_model().to_bytes():
        return model, _memory_of(model) + _memory_of(model.beneath)
    # The built-in model is shared, in place of the file's copy of it.
    with reading(name):
        own = {part: model.sections[part] for part in model.sections if part != "beneath"}
    shared = Model(model.about, own, name).on_top_of(load_model())
    return shared.with_weights(model.about["weights"]), _memory_of(model, less=len(beneath))


def _memory_of(model: Model, less: int = 0) -> int:
    assert isinstance(model.sections, Archive)
    return _MEMORY_A_BYTE * (model.sections.unpacked_size - less)
