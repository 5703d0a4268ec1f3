"""Three ways to score Chinese for the class's sentence: language model, noisy channel and BLEU."""

import streamlit as st

from smt.api import load_model
from smt.display.bleu import bleu_html
from smt.display.channel import rivals_html
from smt.display.language_model import HIGHEST_ORDER, Reader, samples_html, sentence_html
from smt.evaluation.channel import rivals
from smt.settings import Settings
from smt.ui import answers, state
from smt.ui.choices import buttons, choose
from smt.ui.clickable import clickable
from smt.ui.learn import sentence
from smt.ui.view import LearnView

_UNITS = {"character": "Characters", "word": "Words"}


def show_language_model() -> None:
    view, glossary = state.current(LearnView), load_model().glossary
    with st.sidebar:
        unit = choose(buttons, "Symbols", "unit", _UNITS)
        order = min(view.order or HIGHEST_ORDER[unit], HIGHEST_ORDER[unit])
        shown = state.bound(f"order_{unit}", order, lambda new: state.change(LearnView, order=new))
        st.slider("Order", 1, HIGHEST_ORDER[unit], **shown)
    with st.container(horizontal=True, key="boxes"):
        sentence.english_box()
        chinese = sentence.translation_box("Chinese: change it", state.current_view().settings)
    reader = Reader(state.current_model(), unit, order)
    html = sentence_html(glossary, reader, chinese, view.symbol, view.detail)
    clickable(html, "symbols", lambda number: state.change(LearnView, symbol=int(number)))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Samples:** the model makes up sentences, at order {order}", width="content")
        again = {"draw": view.draw + 1}
        st.button(
            "Sample again", on_click=state.change, args=(LearnView,), kwargs=again, size="small"
        )
    st.html(state.remembered(samples_html, glossary, reader, view.draw))


def show_channel() -> None:
    with st.container(horizontal=True, key="boxes"):
        sentence.english_box()
        typed = sentence.chinese_box("Your Chinese", "chinese", placeholder="Add a rival")
    found = answers.answer(rivals, state.current_model(), sentence.english(), typed)
    st.html(rivals_html(load_model().glossary, found, state.current(LearnView).detail))


def show_bleu() -> None:
    view, known = state.current(LearnView), sentence.known_reference()
    # Greedy's comes first, since it is seldom so good that every n-gram matches.
    settings = {"greedy": Settings("greedy"), "final": state.current_view().settings}
    with st.sidebar:
        names = {"greedy": "Greedy", "final": "Final"}
        about = "The Translate page's two outputs. Empty the translation's box to use them again."
        by = choose(
            buttons, "Translation", "by", names, help=about, disabled=bool(view.chinese.strip())
        )
    with st.container(horizontal=True, key="boxes"):
        sentence.english_box()
        is_known = known and not view.reference.strip()
        label = "Reference (model-written)" if is_known else "Reference"
        reference = sentence.chinese_box(label, "reference", known, "Type a good translation")
        translation = sentence.translation_box("Translation: change it", settings[by])
    if not reference:
        st.info("BLEU needs a reference. Type a good Chinese translation of this sentence.")
        return
    html = bleu_html(load_model().glossary, translation, reference, view.detail)
    clickable(html, "ngrams", lambda _: None)  # `st.html` would drop the SVG.
