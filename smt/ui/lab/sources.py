"""The sentences that a page measures on: the current one, the built-in set, or the visitor's."""

from typing import NamedTuple

import streamlit as st

from smt.corpus.files import File, Limits
from smt.corpus.pairs import read_corpus, read_parallel
from smt.corpus.skipped import summarise
from smt.display.numbers import counted
from smt.errors import InputError
from smt.evaluation.sentences import Sentence, evenly, everyday
from smt.settings import MAX_CHARACTERS
from smt.ui import state
from smt.ui.choices import numbers
from smt.ui.examples import EXAMPLES
from smt.ui.markup import plain
from smt.ui.view import View

LIMITS = Limits(megabytes=2, rows=2_000)
OWN_SETS = {"pasted": "Pasted sentences", "file": "A file"}
_PASTED = "The pasted text"


class Source(NamedTuple):
    name: str  # says who wrote the references, where we know
    sentences: tuple[Sentence, ...]
    notes: tuple[str, ...] = ()

    @property
    def has_references(self) -> bool:
        return any(sentence.reference for sentence in self.sentences)

    @property
    def description(self) -> str:
        count, scored = len(self.sentences), sum(bool(s.reference) for s in self.sentences)
        references = f", {scored:,} with a reference" if 0 < scored < count else ""
        return f"{self.name}: {count:,} sentences{references}" if count > 1 else self.name


def built_in_sets(*sizes: int) -> dict[str, str]:
    """Samples of these sizes, and the whole set."""
    return numbers(*sizes, len(everyday()), pattern="{0} built-in sentences")


def set_source(kind: str) -> Source:
    """So many built-in sentences, or one of `OWN_SETS`: the page ends here until it is given."""
    if kind not in OWN_SETS:
        return Source("Built-in set (model-written)", evenly(everyday(), int(kind)))
    source = _pasted() if kind == "pasted" else _uploaded()
    if source is None:
        st.stop()
    for note in source.notes:
        st.warning(plain(note))
    return source


def with_chinese(source: Source) -> Source:
    """The sentences that can be translated from Chinese."""
    if not source.has_references:
        raise InputError("To translate from Chinese, give each sentence in both languages.")
    if missing := sum(not sentence.reference for sentence in source.sentences):
        st.warning(f"Left out, for want of Chinese: {counted(missing, 'sentence')}.")
    return source._replace(sentences=tuple(s for s in source.sentences if s.reference))


def sentence_source(with_reference: bool) -> Source:
    """The sentence that every page shares, and a reference for it."""
    view = state.current_view()
    english, chinese = st.columns([2, 1], gap="medium")
    english.text_input("English", **state.bound("lab_text", view.text, _take_text))
    if not view.text.strip():
        raise InputError("There is no text to translate.")
    if not with_reference:
        return Source("This sentence", (Sentence(view.text),))
    known = next((s.reference for s in everyday() if s.english == view.text), "")
    known = EXAMPLES[view.text].reference if view.text in EXAMPLES else known
    reference = chinese.text_input(
        "Reference, for accuracy, BLEU and chrF",
        known,
        max_chars=MAX_CHARACTERS,
        key=f"reference of {view.text}",
        placeholder="A right translation, if you have one",
        persist_state="session",
    ).strip()
    written = " (model-written reference)" if known and reference == known else ""
    return Source(f"This sentence{written}", (Sentence(view.text, reference),))


def _take_text(text: str) -> None:
    state.set_view(View(text, state.current_view().settings))


def _pasted() -> Source | None:
    with st.form("paste", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        english = st.text_area(
            f"English, a sentence a line (up to {LIMITS.rows:,})",
            key="lab_english",
            placeholder="Two columns copied from a spreadsheet work too.",
            persist_state="session",
        )
        chinese = st.text_area(
            "Chinese references, line for line (optional)",
            key="lab_chinese",
            persist_state="session",
        )
        st.form_submit_button("Use these", type="primary")
    if not english.strip():
        return None
    boxes = [("The English", english), ("the Chinese", chinese)] if chinese.strip() else []
    files = [(name, text.encode(errors="replace")) for name, text in boxes or [(_PASTED, english)]]
    return _read(*files)._replace(name=_PASTED)


def _uploaded() -> Source | None:
    # Streamlit empties an uploader when the visitor leaves the page, so the file is kept here.
    def keep() -> None:
        upload = st.session_state["lab_uploader"]
        st.session_state["lab_file"] = upload and (upload.name, upload.getvalue())

    st.file_uploader(
        "English sentences, with or without Chinese references, as text, CSV, XLSX, JSON Lines or "
        f"TMX (up to {LIMITS.rows:,} sentences)",
        key="lab_uploader",
        on_change=keep,
        max_upload_size=LIMITS.megabytes,
    )
    kept = st.session_state.get("lab_file")
    return _read(kept) if kept else None


@st.cache_data(scope="session", max_entries=2, show_spinner=False)
def _read(*named: tuple[str, bytes]) -> Source:
    """One file, or English and Chinese in two."""
    files = [File(name, data, LIMITS) for name, data in named]
    corpus = read_parallel(*files) if files[1:] else read_corpus(files[0], need_chinese=False)
    for number, pair in enumerate(corpus.pairs, 1):
        if (longest := max(map(len, pair))) > MAX_CHARACTERS:
            raise InputError(
                f"Sentence {number:,} has {longest:,} characters; the limit is {MAX_CHARACTERS:,}."
            )
    sentences = tuple(Sentence(*pair) for pair in corpus.pairs)
    return Source(corpus.name, sentences, tuple(summarise(corpus.skipped)))
