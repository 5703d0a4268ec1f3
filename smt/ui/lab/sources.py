"""The sentences that a page measures on: the current one, the built-in set, or the visitor's."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from smt.corpus.files import Limits, summarise
from smt.corpus.formats import FORMATS
from smt.corpus.pairs import Corpus, read_parallel
from smt.display.numbers import counted
from smt.errors import InputError
from smt.evaluation.sentences import Sentence, evenly, everyday
from smt.settings import MAX_CHARACTERS
from smt.ui import state
from smt.ui.choices import numbers
from smt.ui.examples import EXAMPLES
from smt.ui.markup import plain
from smt.ui.own import uploads

LIMITS = Limits(megabytes=2, rows=2_000)
OWN_SETS = {"pasted": "Pasted sentences", "file": "A file"}
_PASTED = "The pasted text"


class Source(NamedTuple):
    name: str  # says who wrote the references, where we know
    sentences: tuple[Sentence, ...]
    rows: tuple[Sentence | None, ...] = ()  # as in the visitor's file, with `None` where unused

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
    corpus = _pasted() if kind == "pasted" else _uploaded()
    if isinstance(corpus, InputError):
        uploads.show_problem(corpus)
    if not isinstance(corpus, Corpus):
        st.stop()
    for number, pair in enumerate(corpus.pairs, 1):
        if (longest := max(map(len, pair))) > MAX_CHARACTERS:
            raise InputError(
                f"Sentence {number:,} has {longest:,} characters; the limit is {MAX_CHARACTERS:,}."
            )
    if corpus.tables:
        st.caption(f"{plain(corpus.layout)}.")
    if corpus.skipped:
        st.warning("  \n".join(map(plain, summarise(corpus.skipped))), icon=":material/rule:")
    name = _PASTED if kind == "pasted" else corpus.name
    rows = tuple(Sentence(*pair) if pair else None for pair in corpus.rows)
    return Source(name, tuple(filter(None, rows)), rows)


def with_chinese(source: Source) -> Source:
    """The sentences that can be translated from Chinese."""
    if not source.has_references:
        raise InputError("To translate from Chinese, give each sentence in both languages.")
    if missing := sum(not sentence.reference for sentence in source.sentences):
        st.warning(f"Left out, for want of Chinese: {counted(missing, 'sentence')}.")
    rows = tuple(s if s and s.reference else None for s in source.rows or source.sentences)
    return Source(source.name, tuple(filter(None, rows)), rows)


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
    view = state.current_view()
    state.set_view(view.of(text, view.settings))


def _pasted() -> Corpus | InputError | None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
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
        st.button("Use these", type="primary")  # Leaving a box is what sends its text.
    # With a last line end, a last reference that was left blank counts as a line.
    first, second = (f"{text}\n".encode(errors="replace") for text in (english, chinese))
    if english.strip() and chinese.strip():
        boxes = [("The English", first), ("the Chinese", second)]
        read = partial(read_parallel, need_chinese=False)
        return uploads.read_once("lab_pasted", read, boxes, LIMITS)
    box = ("the pasted text", first) if english.strip() else None
    return uploads.read_columns("lab_pasted", box, LIMITS, need_chinese=False)


def _uploaded() -> Corpus | InputError | None:
    label = f"Up to {LIMITS.rows:,} sentences, with or without references, as text, {FORMATS}"
    file = uploads.uploader(label, "lab_file", LIMITS)
    return uploads.read_columns("lab_corpus", file, LIMITS, need_chinese=False)
