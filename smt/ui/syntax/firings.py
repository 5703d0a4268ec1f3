"""The transfer rules, firing one by one, beside what the tree channel gives."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from smt.display.words import word_html, words_html
from smt.model.glossary import Glossary, Word
from smt.model.table import Origin
from smt.result import SentenceTrace
from smt.syntax.transfer import Firing, RuleDerivation, Slot
from smt.syntax.transfer_file import RULE_FILE, read_rules
from smt.ui import state
from smt.ui.choices import buttons, choose
from smt.ui.clickable import clickable
from smt.ui.markup import plain
from smt.ui.syntax import entry
from smt.ui.syntax.drawing import tree_html
from smt.ui.syntax.labels import show_key
from smt.ui.syntax.stages import parse_drawing
from smt.ui.syntax.wording import card, glossed, spoken

_SOURCES = {
    Origin.INSERTED: "inserted",
    Origin.TAUGHT: "taught",
    Origin.RULE: "rule",
    Origin.DICTIONARY: "dictionary",
    Origin.TABLE: "word table",
    Origin.UNKNOWN: "as typed",
}
_NOTATION = (
    "Read a line as: inside this phrase, find these children, and write them in this order. "
    "A number that is left out is dropped. “...” is any run of children, | is “or”, @ names a list "
    "of words or labels, PP/of is a PP whose main word is “of”, and NP&lt;no begins with “no”."
)


def show_firings() -> None:
    sentence, by_tree = entry.translations(entry.english(), "rules", "tree")
    derivation, glossary = sentence.derivation, state.current_model().glossary
    assert isinstance(derivation, RuleDerivation)
    words, firings = [token.text for token in sentence.tokens], derivation.firings

    own = card("rules", "rules and a dictionary", spoken(glossary, sentence), main=True)
    other = card("tree", "learnt from translations", spoken(glossary, by_tree))
    st.html(f'<div class="outputs">{own}{other}</div>')
    titles = [*(firing.rule for firing in firings), "Dictionary"]
    steps = {n: plain(f"{n} {title}") for n, title in enumerate(titles, 1)}
    step = choose(buttons, "Step", "fired", steps, label_visibility="collapsed") - 1
    if step < len(firings):
        before = firings[step - 1].after if step else [Slot(n, "") for n in range(len(words))]
        st.html(_firing_html(firings[step], before, words, glossary))
    else:
        st.html(_dictionary_html(sentence, glossary))

    drawing = parse_drawing(derivation.parse.tree, words)
    st.html("<h4>The parse that the rules work on</h4>")
    clickable(tree_html(drawing, "The parse tree"), "parse_tree", lambda _: None)
    show_key(drawing.labels)
    _show_rulebook({firing.rule for firing in firings}, glossary)


def _firing_html(
    firing: Firing, before: Sequence[Slot], words: Sequence[str], glossary: Glossary
) -> str:
    numbers = {token: n for n, tokens in enumerate(firing.matched, 1) for token in tokens}

    def row(slots: Sequence[Slot], kinds: Sequence[str]) -> str:
        shown = []
        for (token, chinese, _), kind in zip(slots, kinds, strict=True):
            english = Word("" if token is None else words[token], "", "")
            inside = words_html(glossary, chinese) if chinese else word_html(english)
            number = f'<i class="number">{numbers[token]}</i>' if token in numbers else ""
            shown.append(f'<span class="slot {kind}">{inside}{number}</span>')
        return f'<div class="chinese mixed">{"".join(shown)}</div>'

    was = [
        "found" * (s.token in numbers) + " dropped" * (s.token in firing.dropped) for s in before
    ]
    now = ["found" * slot.changed for slot in firing.after]
    return (
        f'<section class="firing"><p class="why"><b>{escape(firing.rule)}.</b> '
        f'{glossed(glossary, firing.why)}</p><div class="rows">'
        f"<span>Before</span>{row(before, was)}"
        f'<span>Rule</span><div class="line">{glossed(glossary, firing.line)}</div>'
        f'<span>After</span>{row(firing.after, now)}</div><p class="hint">{_NOTATION}</p></section>'
    )


def _dictionary_html(sentence: SentenceTrace, glossary: Glossary) -> str:
    tiles = []
    for piece in filter(lambda piece: piece.target, sentence.final.draft):
        english = " ".join(token.text for token in sentence.tokens[piece.start : piece.end])
        source = _SOURCES[piece.origin] if any(map(str.isalnum, piece.target)) else ""
        tiles.append(
            f'<div class="tile"><b>{escape(english) or "+"}</b><div class="chinese">'
            f"{words_html(glossary, piece.target)}</div><small>{source}</small></div>"
        )
    return (
        '<section class="firing"><p class="why"><b>Dictionary.</b> Each word that is still English '
        "takes its first translation, whatever its neighbours: from the rule file’s own word list, "
        f'or else from the dictionary.</p><div class="tiles">{"".join(tiles)}</div></section>'
    )


def _show_rulebook(fired: set[str], glossary: Glossary) -> None:
    rules = read_rules().rules
    panel = st.expander(f"All {len(rules)} rules", key="rulebook", on_change="rerun")
    if not panel.open:
        return
    listed = "".join(
        f'<li><p class="why"><b>{escape(rule.name)}{" ✓ fired" * (rule.name in fired)}.</b> '
        f"{glossed(glossary, rule.why)}</p>"
        + "".join(f'<div class="line">{glossed(glossary, line.text)}</div>' for line in rule.lines)
        + "</li>"
        for rule in rules
    )
    panel.html(
        f'<p class="hint">They are model-written, and run in this order. To change them, edit '
        f'data/{RULE_FILE.name} and restart the app.</p><ol class="rulebook">{listed}</ol>'
    )
