"""Taking in a visitor's text. Each file is read once, as it arrives, and kept in their session."""

from collections.abc import Callable

import streamlit as st

from smt.corpus.files import BROWSER_LIMITS, File
from smt.corpus.pairs import Corpus, read_corpus, read_parallel
from smt.corpus.usage import UsageText, read_usage
from smt.errors import InputError
from smt.ui.own.allowance import account, reading_turn, supersede

_UPLOADERS = ("pair_file", "english_file", "chinese_file", "usage_file")
_MEMORY_A_BYTE = 7  # what a byte of text takes, as the file and as Python's strings
_FORMS = ("One file", "Two parallel files", "Paste")
# Model-written.
SAMPLE = """\
The pangolin sleeps in a burrow. = 穿山甲睡在洞穴裡。
The pangolin eats termites. = 穿山甲吃白蟻。
The muntjac eats ferns. = 山羌吃蕨類。
The muntjac sees the pangolin. = 山羌看見穿山甲。
The macaque sees the muntjac. = 獼猴看見山羌。
The macaque sleeps in a tree. = 獼猴睡在樹上。
Termites live in a tree. = 白蟻住在樹上。
The macaque eats guavas. = 獼猴吃芭樂。"""


def corpus() -> Corpus | InputError | None:
    return st.session_state.get("own_corpus")


def usage() -> UsageText | InputError | None:
    return st.session_state.get("own_usage")


def inputs() -> None:
    form = st.segmented_control(
        "Form of the pairs",
        _FORMS,
        default=st.session_state.get("own_form", _FORMS[0]),
        required=True,
        key="own_form",
        label_visibility="collapsed",
        width="stretch",
        persist_state="session",
    )
    if form == _FORMS[0]:
        label = "Pairs as TSV, CSV, XLSX, JSON Lines or TMX, gzipped or not"
        _upload(label, "pair_file", "own_corpus", read_corpus, "pair_file")
    elif form == _FORMS[1]:
        both = "english_file", "chinese_file"
        _upload("English, one sentence a line", both[0], "own_corpus", read_parallel, *both)
        _upload("Chinese, line for line", both[1], "own_corpus", read_parallel, *both)
    else:
        st.text_area(
            "Two spreadsheet columns, or English = Chinese; then Ctrl+Enter",
            st.session_state.get("pasted_pairs", ""),
            key="pasted_pairs",
            height=170,
            on_change=_read_pasted,
            persist_state="session",
        )
    label = "Optional: more Chinese text, raw or segmented, to learn usage from"
    _upload(label, "usage_file", "own_usage", read_usage, "usage_file")


def use_sample() -> None:
    st.session_state.update(own_form=_FORMS[2], pasted_pairs=SAMPLE)
    _read_pasted()


def forget() -> None:
    st.session_state["pasted_pairs"] = ""
    for slot in ("own_corpus", "own_usage"):
        _keep(slot, None)
    for uploader in _UPLOADERS:
        supersede(uploader, None)
    # An uploader can be emptied only by giving it a new key.
    st.session_state["own_round"] = st.session_state.get("own_round", 0) + 1


def _upload(label: str, key: str, slot: str, read: Callable[..., object], *keys: str) -> None:
    """When this file changes, `slot` gets what `read` makes of the files under `keys`."""
    suffix = f"_{st.session_state.get('own_round', 0)}"

    def changed() -> None:
        supersede(key, st.session_state[key + suffix])
        uploads = [st.session_state.get(name + suffix) for name in keys]
        files = [File(file.name, file.getvalue(), BROWSER_LIMITS) for file in uploads if file]
        _keep(slot, read if len(files) == len(keys) else None, *files)

    limit = BROWSER_LIMITS.megabytes
    st.file_uploader(label, key=key + suffix, on_change=changed, max_upload_size=limit)


def _read_pasted() -> None:
    text = st.session_state["pasted_pairs"]
    file = File("the pasted text", text.encode(errors="replace"), BROWSER_LIMITS)
    _keep("own_corpus", read_corpus if text.strip() else None, file)


def _keep(slot: str, read: Callable[..., object] | None, *files: File) -> None:
    """Put in `slot` what `read` makes of the files, or why it cannot, or with no `read` nothing."""
    st.session_state[slot] = None
    account().hold(slot, 0)
    if read:
        try:
            with reading_turn:
                found = read(*files)
            account().hold(slot, _MEMORY_A_BYTE * sum(len(file.unpacked) for file in files))
        except InputError as error:
            found = InputError(str(error))  # without the traceback, which holds on to the file
        st.session_state[slot] = found
