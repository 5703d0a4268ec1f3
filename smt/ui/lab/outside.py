"""Side A as someone else's translations: a chatbot's, a classmate's, or a homework's."""

import streamlit as st

from smt.corpus.formats import FORMATS
from smt.display.numbers import counted
from smt.errors import InputError
from smt.evaluation.outside import Outside, from_lines, from_pairs, given, lines_of
from smt.ui.downloads import download_button
from smt.ui.lab.sources import LIMITS, Source
from smt.ui.markup import plain
from smt.ui.own import uploads


def outside_translations(kind: str, source: Source, into_english: bool) -> Outside:
    """The page ends here until there is one for each sentence."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        upload = _pasted(source) if kind == "pasted" else _uploaded()
        with st.popover("Get the sentences", icon=":material/content_copy:"):
            text = "".join(f"{given(one, into_english)}\n" for one in source.sentences)
            download_button("Download", lambda: text, "sentences.txt", "text/plain")
            st.code(text, language=None, height=260)
    if not upload:
        st.info("Get the sentences, have them translated, and give the translations here.")
        st.stop()
    lines = uploads.read_once("outside_lines", lines_of, [upload], LIMITS)
    found = uploads.read_columns("outside_pairs", upload, LIMITS, False) if lines is None else lines
    if isinstance(found, InputError):
        uploads.show_problem(found)
    if isinstance(found, InputError | None):
        st.stop()
    if isinstance(found, list):
        outside = from_lines(upload[0], found, source.rows or source.sentences, into_english)
    else:
        outside = from_pairs(found, source.sentences, into_english)
    if outside.notes:
        st.warning("  \n".join(map(plain, outside.notes)), icon=":material/rule:")
    return outside


def _pasted(source: Source) -> uploads.Upload | None:
    text = st.text_area(
        f"Side A: translations of the {counted(len(source.sentences), 'sentence')}, one a line",
        key="lab_outside",
        height=68,
        placeholder="The lines may be numbered. Two columns copied from a spreadsheet work too.",
        persist_state="session",
    )
    st.button("Compare", type="primary")  # Leaving the box is what sends its text.
    return ("Pasted text", text.encode(errors="replace")) if text.strip() else None


def _uploaded() -> uploads.Upload | None:
    label = f"Side A: a translation a line, or each beside its sentence, as text, {FORMATS}"
    return uploads.uploader(label, "lab_outside_file", LIMITS)
