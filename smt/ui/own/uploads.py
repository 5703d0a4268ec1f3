"""A visitor's files and their choice of columns, for every page that takes them.

What is on screen is what is used: a page draws these widgets, and reads what they return.
"""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from smt.corpus.columns import Choice, Layout
from smt.corpus.files import File, Limits
from smt.corpus.pairs import ColumnError, Corpus, read_corpus
from smt.errors import InputError
from smt.ui.markup import plain
from smt.ui.own.allowance import account, reading_turn

type Upload = tuple[str, bytes]  # a name and what it holds
_MEMORY_A_BYTE = 7  # what a byte of text takes, as the file and as Python's strings
_MOST_SHEETS = 12  # to offer a choice for


def uploader(label: str, key: str, limits: Limits) -> Upload | None:
    """Streamlit empties an uploader that leaves the screen, so its file is kept under `key`."""

    def changed() -> None:
        file = st.session_state[uploader_key(key)]
        st.session_state[key] = file and (file.name, file.getvalue())
        supersede(key, file and file.file_id)

    most = limits.megabytes
    shown = st.file_uploader(label, key=uploader_key(key), on_change=changed, max_upload_size=most)
    kept = st.session_state.get(key)
    if kept and not shown:
        with st.container(horizontal=True, vertical_alignment="center", key=f"kept_{key}"):
            st.markdown(f":material/description: Using **{plain(kept[0])}**", width="content")
            st.button("Remove", key=f"remove_{key}", type="tertiary", on_click=empty, args=(key,))
    return kept


def uploader_key(key: str) -> str:
    return f"{key}_{st.session_state.get(f'{key}_round', 0)}"


def empty(key: str) -> None:
    st.session_state[key] = None
    supersede(key, None)
    # An uploader can be emptied only by giving it a new key.
    st.session_state[f"{key}_round"] = st.session_state.get(f"{key}_round", 0) + 1


def supersede(key: str, file_id: str | None) -> None:
    """Drop the uploader's earlier file, which Streamlit would keep until the session ends."""
    earlier, st.session_state[f"{key}_id"] = st.session_state.get(f"{key}_id"), file_id
    if earlier and (context := get_script_run_ctx()):
        context.uploaded_file_mgr.remove_file(context.session_id, earlier)  # type: ignore[attr-defined]


def read_once[Found](
    slot: str, read: Callable[..., Found], uploads: Sequence[Upload | None], limits: Limits
) -> Found | InputError | None:
    """What `read` makes of the files, or why it cannot. Nothing until they are all there."""
    if st.session_state.get(slot, (None,))[0] == uploads:
        return st.session_state[slot][1]
    release(slot)
    files = [File(*upload, limits) for upload in uploads if upload]
    found: Found | InputError | None = None
    if len(files) == len(uploads):
        try:
            with reading_turn:
                found = read(*files)
            account().hold(slot, _MEMORY_A_BYTE * sum(len(file.unpacked) for file in files))
        except InputError as error:
            # A copy has no traceback, which would hold on to all that was unpacked.
            found = type(error)(*error.args)
    st.session_state[slot] = uploads, found
    return found


def release(slot: str) -> None:
    st.session_state[slot] = [], None
    account().hold(slot, 0)


def read_columns(
    slot: str, upload: Upload | None, limits: Limits, need_chinese: bool
) -> Corpus | InputError | None:
    """The file's pairs, with menus that show the columns in use and let others be chosen."""
    if st.session_state.get(slot, (None,))[0] not in (None, [upload]):  # It is another file.
        st.session_state[f"{slot}_choices"] = {}
    choices = [*st.session_state.setdefault(f"{slot}_choices", {}).values()]
    found = read_once(slot, lambda file: read_corpus(file, need_chinese, choices), [upload], limits)
    tables = found.tables if isinstance(found, Corpus | ColumnError) else ()
    if choices or len(tables) > 1 or any(len(table.titles) > 1 for table in tables):
        # If there are too many sheets to show, those in doubt come first.
        shown = sorted(tables, key=lambda t: not t.doubt) if tables[_MOST_SHEETS:] else tables
        with st.container(horizontal=True):
            for table in shown[:_MOST_SHEETS]:
                _menus(slot, table, tables)
    return found


def _menus(slot: str, table: Layout, tables: Sequence[Layout]) -> None:
    def choose(side: str, key: str) -> None:
        choices, number = st.session_state[f"{slot}_choices"], st.session_state[key]
        for each in tables:
            choices.setdefault(each.sheet, Choice(sheet=each.sheet))
        # The other side keeps its choice, unless this one takes its column.
        kept = [None if earlier == number else earlier for earlier in choices[table.sheet][:2]]
        choices[table.sheet] = Choice(kept[0], kept[1], table.sheet)._replace(**{side: number})
        st.session_state.pop(slot, None)  # so that the file is read again

    titles = {number: title.replace('"', "") for number, title in table.titles.items()}
    titles[0] = "None"
    sheet = f" on {plain(table.sheet)}" if len(tables) > 1 else ""
    with st.container(horizontal=True, width="content"):
        for side, numbers in (("english", table.english), ("chinese", table.chinese)):
            key = f"{slot}_{side}_{hash((table.sheet, *titles.items()))}"
            st.session_state[key] = numbers[0] if len(numbers) == 1 else None  # blank if in doubt
            st.selectbox(
                f"{side.title()} column{sheet}",
                titles,
                format_func=titles.__getitem__,
                key=key,
                placeholder="Choose",
                on_change=choose,
                args=(side, key),
                width=200,
            )


def show_problem(problem: InputError) -> None:
    if isinstance(problem, ColumnError):
        st.warning(f"{plain(problem.cause)} Choose the columns.", icon=":material/help:")
    else:
        st.error(plain(str(problem)), icon=":material/error:")
