"""What is typed on the Syntax page, and the model's answers. The examples are model-written."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from smt.display.documents import handout_html
from smt.display.outputs import notes_html
from smt.errors import InputError
from smt.result import SentenceTrace, Trace
from smt.settings import Settings
from smt.syntax.derivations import Parse
from smt.text.characters import has_chinese, join
from smt.ui import answers, state
from smt.ui.choices import choose
from smt.ui.downloads import download_button
from smt.ui.markup import plain
from smt.ui.syntax.parses import best_parses
from smt.ui.view import SyntaxView, View

ENGLISH = (
    "Her brother bought a guitar yesterday.",
    "She reads novels on the train.",
    "Did your sister feed the cat?",
    "The cake that my aunt made is delicious.",
    "This bridge is longer than that road.",
    "The thief was caught by my neighbor.",
    "I watched the bird with a telescope.",
)
# Each with its meaning, for the menu. The first is the classic example.
CHINESE = {
    "你好嗎": "How are you?",
    "我的老師不喜歡咖啡。": "My teacher does not like coffee.",
    "她昨天在公園看見了一隻貓。": "She saw a cat in the park yesterday.",
    "你哥哥会开车吗？": "Can your brother drive? (Simplified script)",
}
VERBS = {"verb": "A verb", "rival": "Another verb"}
LONGEST_CHINESE, LONGEST_VERB = 100, 30  # characters
_POSITIONS = ("part", "parse", "fired", "reading")  # These mean nothing for another sentence.


def english() -> str:
    """It opens on the other pages' sentence, once the visitor has chosen one there."""
    shared = state.current_view().text
    text = _text_box("english", ENGLISH[0] if shared == View.text else shared, ENGLISH, plain)
    if not any(map(str.isalnum, text)):
        raise InputError("There are no words to translate. Type an English sentence.")
    return text


def chinese() -> str:
    examples = list(CHINESE)
    text = _text_box("chinese", examples[0], examples, lambda one: f"{one} :gray[{CHINESE[one]}]")
    if len(text) > LONGEST_CHINESE:
        raise InputError(
            f"The text has {len(text):,} characters; the limit here is {LONGEST_CHINESE}."
        )
    if not has_chinese(text):
        raise InputError("Type or paste some Chinese, in either script, or choose an example.")
    return text


def verbs() -> list[str]:
    typed = []
    with st.container(horizontal=True, key="verbs"):
        for name, label in VERBS.items():
            verb = getattr(state.current(SyntaxView), name)
            shown = state.bound(name, verb, partial(_take_verb, name))
            st.text_input(label, autocomplete="off", **shown)
            typed.append(verb.strip())
    if any(len(verb.split()) != 1 or len(verb) > LONGEST_VERB for verb in typed):
        raise InputError("Type one English verb in each box, such as “told” or “slept”.")
    return typed


def translations(text: str, *methods: str) -> list[SentenceTrace]:
    """One of the text's sentences, by each method. The first gives the notes and the handout."""
    model = state.current_model()
    traces = [answers.translation(model, text, Settings(name), record=True) for name in methods]
    handout = partial(handout_html, model.glossary, traces[0])
    with st.sidebar:
        icon = ":material/download:"
        download_button("Handout (HTML)", handout, "handout.html", "text/html", icon=icon)
    at = _which_sentence(traces[0])
    return [trace.sentences[at] for trace in traces]


def parses(words: tuple[str, ...]) -> tuple[list[Parse], float]:
    return answers.answer(best_parses, state.current_model(), words)


def _which_sentence(trace: Trace) -> int:
    if trace.notes:
        st.html(notes_html(trace))
    if not trace.sentences:
        st.stop()
    if len(trace.sentences) == 1:
        return 0
    parts = {
        n: f"Sentence {n} of {len(trace.sentences)}: {join(t.text for t in one.tokens)}"
        for n, one in enumerate(trace.sentences, 1)
    }
    return choose(st.selectbox, "Sentence", "part", parts, label_visibility="collapsed") - 1


def open_syntax(topic: str, language: str, text: str) -> None:
    """Go to the Syntax page, showing this. Call it from a page's script, not from a callback."""
    state.change(SyntaxView, topic=topic)
    _take(language, text)
    st.switch_page(state.PAGES / "syntax.py")


def _take(language: str, text: str) -> None:
    state.change(SyntaxView, **{language: text}, **dict.fromkeys(_POSITIONS, 1))


def _take_verb(name: str, verb: str) -> None:
    state.change(SyntaxView, **{name: verb})


def _text_box(
    language: str, default: str, examples: Sequence[str], describe: Callable[[str], str]
) -> str:
    typed, menu = getattr(state.current(SyntaxView), language), f"examples_{language}"
    text = default if typed is None else typed
    with st.container(horizontal=True, vertical_alignment="center", key="typed"):
        st.text_input(
            language.capitalize(),
            placeholder=f"Type {language.capitalize()} and press Enter",
            autocomplete="off",
            label_visibility="collapsed",
            **state.bound(language, text, partial(_take, language)),
        )
        st.menu_button(
            "Examples",
            examples,
            key=menu,
            format_func=describe,
            on_click=lambda: _take(language, st.session_state[menu]),
        )
    return text
