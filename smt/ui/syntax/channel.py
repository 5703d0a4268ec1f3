"""The tree channel: an English tree goes through parse, reorder, insert and translate."""

from html import escape

import streamlit as st

from smt.display.numbers import from_log
from smt.model.glossary import Glossary
from smt.result import SentenceTrace
from smt.syntax.derivations import Operation, Parse, TreeDerivation
from smt.syntax.words import words_to_parse
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.clickable import clickable
from smt.ui.syntax import entry, stages
from smt.ui.syntax.answers import parsed
from smt.ui.syntax.decisions import decisions_html, runners_up_html
from smt.ui.syntax.drawing import Drawn, tree_html
from smt.ui.syntax.labels import show_key
from smt.ui.syntax.standing import parser_standing
from smt.ui.syntax.wording import card, spoken

STAGES = {
    "parse": "The parser finds the likeliest tree for the English.",
    "reorder": "Each phrase keeps or changes (⇄) its order, with probability <i>r</i>.",
    "insert": "Chinese words that no English word calls for are added (+), with probability "
    "<i>n</i>.",
    "translate": "Each box of English becomes Chinese, with probability <i>t</i>.",
}
_TABLES = {
    Operation.REORDER: "The reorder table, <i>r</i>(order | the labels in English order)",
    Operation.INSERT: "The insert table, <i>n</i>(Chinese word | the labels on either side)",
    Operation.TRANSLATE: "The translation table, <i>t</i>(Chinese | English)",
}
_REGROUPED = (
    '<p class="hint">A verb phrase may be opened into its clause, so that its words can move '
    "further. Words that will be translated together share a box.</p>"
)


def show_channel() -> None:
    sentence, by_phrases = entry.translations(entry.english(), "tree", "phrases")
    derivation, glossary = sentence.derivation, state.current_model().glossary
    assert isinstance(derivation, TreeDerivation)
    words = tuple(token.text for token in sentence.tokens)

    with st.container(horizontal=True, vertical_alignment="center"):
        names = {name: f"{number} {name.capitalize()}" for number, name in enumerate(STAGES, 1)}
        stage = choose(buttons, "Stage", "stage", names, label_visibility="collapsed")
        st.html(f'<p class="stage">{STAGES[stage]}</p>')
    picture = st.container()
    if stage == "parse":
        drawing, below = _choose_parse(derivation.parse, words, words_to_parse(sentence.tokens))
    else:
        operation = Operation(stage)
        drawing = stages.channel_drawing(derivation.root, words, glossary, operation)
        below = (
            _REGROUPED * (operation is Operation.REORDER)
            + f"<h4>{_TABLES[operation]}<span>✓ marks what was chosen</span></h4>"
            + decisions_html(derivation.root, words, glossary, operation)
        )
    with picture:
        clickable(tree_html(drawing, f"The tree at the stage “{stage}”"), "tree", lambda _: None)
    if stage == "translate":
        below = (
            _outputs(glossary, sentence, by_phrases) + below + runners_up_html(sentence, glossary)
        )
    st.html(below)
    show_key(drawing.labels)


def _outputs(glossary: Glossary, sentence: SentenceTrace, phrases: SentenceTrace) -> str:
    own = card("tree", "the boxes, from left to right", spoken(glossary, sentence), main=True)
    other = card("phrases", "with no tree", spoken(glossary, phrases))
    return f'<div class="outputs">{own}{other}</div>'


def _choose_parse(used: Parse, words: tuple[str, ...], heads: tuple[str, ...]) -> tuple[Drawn, str]:
    if not used.complete:
        about = "These fragments are a best effort, so there are no other trees to show."
        return stages.parse_drawing(used.tree, words), f'<p class="hint">{about}</p>'
    best, log_probability = parsed(heads)
    parses = [used, *(parse for parse in best if parse.tree != used.tree)]
    names = {
        rank: f"Tree {rank}: {from_log(parse.log_probability)}"
        for rank, parse in enumerate(parses, 1)
    }
    rank = choose(buttons, "The parser’s best trees, with their probabilities", "parse", names)
    marked = "Tree 1 is the one that is translated."
    if rank != 1:
        marked = "A heavy outline marks what differs from tree 1, the one that is translated."
    about = (
        f"<p>{marked} Summed over its likeliest trees, P(“{escape(' '.join(words))}”) = "
        f"<b>{from_log(log_probability)}</b>. That is how likely the parser thinks it that "
        "someone says these very words, so the parser is a language model too.</p>"
        f'<p class="hint">{parser_standing()}</p>'
    )
    return stages.parse_drawing(parses[rank - 1].tree, words, used.tree), about
