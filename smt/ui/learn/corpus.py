"""The sidebar's tiny corpus."""

import streamlit as st

from smt.errors import InputError
from smt.settings import MAX_CHARACTERS
from smt.training.classroom import (
    MOST_PAIRS,
    SentencePair,
    read_typed,
)
from smt.training.ibm3 import MOST_WORDS
from smt.ui import state
from smt.ui.view import LearnView

# Model-written. "Three pairs" has the shape of Koehn's example, and without NULL his numbers.
CORPORA = {
    "Animals": (
        "the panda eats bamboo = 熊貓 吃 竹子\n"
        "the otter eats fish = 水獺 吃 魚\n"
        "the otter sees the panda = 水獺 看見 熊貓\n"
        "the panda sees fish = 熊貓 看見 魚"
    ),
    "Word order": (
        "pandas sleep here = 熊貓 在 這裡 睡覺\n"
        "otters swim here = 水獺 在 這裡 游泳\n"
        "otters sleep today = 水獺 今天 睡覺\n"
        "pandas swim today = 熊貓 今天 游泳"
    ),
    "Three pairs": "big otter = 大 水獺\nbig panda = 大 熊貓\nsmall panda = 小 熊貓",
}


def corpus_sidebar() -> tuple[tuple[SentencePair, ...], bool]:
    """The pairs, and whether NULL is allowed."""
    view = state.current(LearnView)
    text = CORPORA.get(view.corpus, view.corpus)
    name = view.corpus if view.corpus in CORPORA else None
    index = list(CORPORA).index(name) if name else None
    with st.sidebar:
        shown = state.bound("tiny_name", name, _load, index=index)
        st.selectbox("Tiny corpus", CORPORA, placeholder="Your own", **shown)
        st.text_area(
            "Edit it: English = Chinese",
            height="content",
            help=f"Up to {MOST_PAIRS} pairs of {MOST_WORDS} words. Chinese with no spaces is "
            "segmented for you. Ctrl+Enter applies. The corpora in the menu are model-written.",
            **state.bound("corpus", text, _take),
        )
        st.toggle(
            "Allow NULL",
            help="NULL is an unseen extra word, to blame for words that translate nothing.",
            **state.bound("null", view.null, lambda new: state.change(LearnView, null=new)),
        )
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The corpus is too long. The limit is {MAX_CHARACTERS:,} characters.")
    return read_typed(text), view.null


def _load(name: str | None) -> None:
    if name:
        state.change(LearnView, corpus=name, iteration=None, pair=1, follow="")


def _take(text: str) -> None:
    names = {known: name for name, known in CORPORA.items()}
    state.change(LearnView, corpus=names.get(text, text))
