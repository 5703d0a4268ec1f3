"""The sidebar's tiny corpus."""

import streamlit as st

from smt.training.classroom import (
    MOST_PAIRS,
    SentencePair,
    read_typed,
)
from smt.training.ibm3 import MOST_WORDS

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
    text = st.session_state.setdefault("tiny_corpus", CORPORA["Animals"])
    st.session_state["tiny_name"] = {known: name for name, known in CORPORA.items()}.get(text)
    with st.sidebar:
        st.selectbox(
            "Tiny corpus", CORPORA, None, key="tiny_name", on_change=_load, placeholder="Your own"
        )
        text = st.text_area(
            "Edit it: English = Chinese",
            text,
            key="tiny_corpus",
            height="content",
            max_chars=2000,
            persist_state="session",
            help=f"Up to {MOST_PAIRS} pairs of {MOST_WORDS} words. Chinese with no spaces is "
            "segmented for you. Ctrl+Enter applies. The three corpora are model-written.",
        )
        use_null = st.toggle(
            "Allow NULL",
            value=True,
            key="use_null",
            persist_state="session",
            help="NULL is an unseen extra word, to blame for words that translate nothing.",
        )
    return read_typed(text), use_null


def _load() -> None:
    if name := st.session_state["tiny_name"]:
        st.session_state.update(tiny_corpus=CORPORA[name], iteration=1)
