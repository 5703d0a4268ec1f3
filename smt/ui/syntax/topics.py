"""The Syntax page's four topics: their widgets, and the order of their drawings."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from smt.display import syntax
from smt.display.labels import key_html
from smt.display.numbers import from_log
from smt.display.syntax import Output
from smt.display.templating import macros
from smt.display.trees import Drawn, channel_drawing, parse_drawing, tree_html
from smt.methods import FROM_CHINESE
from smt.result import SentenceTrace
from smt.syntax.derivations import ForestDerivation, Operation, Parse, TreeDerivation
from smt.syntax.head_model import Expectations
from smt.syntax.tables import syntax_of
from smt.syntax.transfer import RuleDerivation
from smt.syntax.transfer_file import read_rules
from smt.syntax.words import words_to_parse
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.clickable import clickable
from smt.ui.markup import plain
from smt.ui.syntax import entry
from smt.ui.view import SyntaxView

STAGES = {
    name: f"{n} {name.capitalize()}" for n, name in enumerate(("parse", *map(str, Operation)), 1)
}


def show_channel() -> None:
    sentence, by_phrases = entry.translations(entry.english(), "tree", "phrases")
    derivation, glossary = sentence.derivation, state.current_model().glossary
    assert isinstance(derivation, TreeDerivation)
    words = [token.text for token in sentence.tokens]

    with st.container(horizontal=True, vertical_alignment="center"):
        stage = choose(buttons, "Stage", "stage", STAGES, label_visibility="collapsed")
        st.html(macros("channel.html").stage(stage))
    picture = st.container()
    if stage == "parse":
        drawing, below = _choose_parse(sentence, derivation.parse)
    else:
        drawing = channel_drawing(glossary, derivation.root, words, Operation(stage))
        below = syntax.decisions_html(glossary, derivation.root, words, Operation(stage))
    if stage == Operation.TRANSLATE:
        own = Output("tree", "the boxes, from left to right", sentence)
        outputs = syntax.outputs_html(glossary, own, Output("phrases", "with no tree", by_phrases))
        below = outputs + below + syntax.nbest_html(glossary, sentence)
    with picture:
        clickable(tree_html(drawing, f"The tree at the stage “{stage}”"), "tree", lambda _: None)
    st.html(below)
    _show_key(drawing.labels)


def _choose_parse(sentence: SentenceTrace, used: Parse) -> tuple[Drawn, Markup]:
    words, html = [token.text for token in sentence.tokens], macros("channel.html")
    if not used.complete:
        return parse_drawing(used.tree, words), html.fragments()
    parsed = words_to_parse(sentence.tokens)
    best, log_probability = entry.parses(parsed)
    parses = [used, *(parse for parse in best if parse.tree != used.tree)]
    names = {n: f"Tree {n}: {from_log(parse.log_probability)}" for n, parse in enumerate(parses, 1)}
    rank = choose(buttons, "The parser’s best trees, with their probabilities", "parse", names)
    standing = "" if state.own_model() else syntax.parser_standing_html()
    drawing = parse_drawing(parses[rank - 1].tree, words, used.tree)
    return drawing, html.parse(rank, parsed, log_probability, standing)


def show_firings() -> None:
    sentence, by_tree = entry.translations(entry.english(), "rules", "tree")
    derivation, glossary = sentence.derivation, state.current_model().glossary
    assert isinstance(derivation, RuleDerivation)
    words, firings = [token.text for token in sentence.tokens], derivation.firings

    own = Output("rules", "rules and a dictionary", sentence)
    st.html(syntax.outputs_html(glossary, own, Output("tree", "learnt from translations", by_tree)))
    fired = [firing.rule for firing in firings]
    steps = {n: plain(f"{n} {title}") for n, title in enumerate([*fired, "Dictionary"], 1)}
    step = choose(buttons, "Step", "fired", steps, label_visibility="collapsed") - 1
    if step < len(firings):
        st.html(syntax.firing_html(glossary, firings, step, words))
    else:
        st.html(syntax.dictionary_html(glossary, sentence))

    drawing = parse_drawing(derivation.parse.tree, words)
    st.html("<h4>The parse that the rules work on</h4>")
    clickable(tree_html(drawing, "The parse tree"), "parse_tree", lambda _: None)
    _show_key(drawing.labels)
    panel = st.expander(f"All {len(read_rules().rules)} rules", key="rulebook", on_change="rerun")
    if panel.open:
        panel.html(syntax.rulebook_html(glossary, fired))


def show_forest() -> None:
    glossary = state.current_model().glossary
    sentences = entry.translations(entry.chinese(), *FROM_CHINESE)
    forest, reranked = (sentence.derivation for sentence in sentences[:2])
    assert isinstance(forest, ForestDerivation) and isinstance(reranked, ForestDerivation)
    shown, rank = forest.readings[: syntax.READINGS_SHOWN], state.current(SyntaxView).reading
    chosen = shown[rank - 1] if rank <= len(shown) else shown[0]

    outputs = map(
        Output, FROM_CHINESE, ("parser as P(t)", "trigram as P(t)", ""), sentences, strict=True
    )
    st.html(syntax.given_html(glossary, forest, syntax.outputs_html(glossary, *outputs)))
    clickable(
        syntax.readings_html(forest, chosen),
        "readings",
        lambda action: state.change(SyntaxView, reading=int(action)),
    )
    st.html(syntax.reranked_html(glossary, reranked, chosen))
    _show_key([*parse_drawing(chosen.tree).labels, *(use.category for use in chosen.uses)])


def show_verbs() -> None:
    heads, typed = syntax_of(state.current_model()).heads, entry.verbs()
    verbs = [Expectations(heads, verb) for verb in typed]
    frames = syntax.frames_of(verbs)
    st.html(syntax.frames_html(typed, verbs, frames))
    _show_key(label for labels in frames for label in labels)


def _show_key(labels: Iterable[str]) -> None:
    st.sidebar.html(key_html(labels))
