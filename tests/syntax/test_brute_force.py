"""On tiny grammars, both charts and the ranking against plain enumeration."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.decoding.budget import Budget
from smt.methods import default_weights
from smt.syntax import head_model, parser, to_chinese
from smt.syntax.channel_rules import SLOT, RuleTable, slot_tree, spell
from smt.syntax.chart import WRAPS, Beams, Chart, prune
from smt.syntax.tables import syntax_of
from smt.syntax.to_english import ByHeads, ByTrigram, best_readings
from smt.syntax.words import trigram_symbol
from smt.text.english import tokenize
from smt.text.trees import ROOT, Tree
from smt.training.syntax.channel import rule_arrays

leaf, S0, S1 = Tree.leaf, slot_tree(0), slot_tree(1)
# Category, pattern, English, count, log-probability in the channel.
RULES = [
    ("N", "魚", leaf("NN", "fish"), 9, -0.25),
    ("N", "獺", leaf("NN", "otter"), 5, -0.5),
    ("N", "獺 魚", leaf("NN", "panda"), 1, -3.0),
    ("V", "吃", leaf("VBZ", "eats"), 7, -0.125),
    ("V", "魚", leaf("VBZ", "sees"), 1, -2.0),
    ("NP", "[N]", Tree.over("NP", [S0], 0), 6, 0.0),
    ("NP", "[N]", Tree.over("NP", [leaf("DT", "the"), S0], 1), 8, -0.375),
    (
        "NP",
        "[NP] 的 [NP]",
        Tree.over("NP", [S1, Tree.over("PP", [leaf("IN", "with"), S0])], 0),
        2,
        -1,
    ),
    ("VP", "[V] [NP]", Tree.over("VP", [S0, S1], 0), 9, -0.125),
    ("VP", "[NP] [V]", Tree.over("VP", [S1, S0], 0), 2, -2.5),
    ("VP", "[V]", Tree.over("VP", [S0], 0), 3, 0.0),
    ("S", "[NP] [VP]", Tree.over("S", [S0, S1], 1), 9, -0.0625),
    ("S", "[VP]", Tree.over("S", [S0], 0), 1, 0.0),
    (ROOT, "[S]", Tree.over(ROOT, [S0], 0), 9, 0.0),
    (ROOT, "[NP]", Tree.over(ROOT, [S0], 0), 2, 0.0),
]
TABLE = RuleTable(
    rule_arrays(
        pd.DataFrame(
            [(c, f"{p} ", spell(english), n, log) for c, p, english, n, log in RULES],
            columns=["category", "pattern", "english", "count", "channel"],
        )
    )
)
EVERYTHING = Beams(1000, 1000, math.inf)
NOUN = "(魚|獺|獺魚)"
CHINESE = st.from_regex(f"{NOUN}?(吃{NOUN}(的{NOUN})?|魚{{1,3}}|的)", fullmatch=True)


def filled(fragment, parts):
    if fragment.label == SLOT:
        return parts[fragment.head]
    children = [filled(child, parts) for child in fragment.children]
    return Tree.over(fragment.label, children, fragment.head) if children else fragment


def every_tree(category, chinese, wraps):
    """Each (tree, log P(chinese | tree), guide score)."""
    for name, pattern, english, _, log in RULES:
        is_wrap = RuleTable.is_a_wrap(f"{pattern} ")
        if name != category or (is_wrap and not wraps):
            continue
        (guide,) = (r.guide for r in TABLE.matching(f"{pattern} ", name) if r.channel == log)
        for parts in every_match(pattern.split(), chinese, wraps - 1 if is_wrap else WRAPS):
            tree = filled(english, [part[0] for part in parts])
            yield tree, log + sum(p[1] for p in parts), guide + sum(p[2] for p in parts)


def every_match(symbols, chinese, wraps):
    if not symbols or not chinese:
        yield from [()] * (not symbols and not chinese)
    elif symbols[0] == chinese[0]:
        yield from every_match(symbols[1:], chinese[1:], wraps)
    elif symbols[0].startswith("["):
        for cut in range(1, len(chinese) - len(symbols) + 2):
            for rest in every_match(symbols[1:], chinese[cut:], wraps):
                yield from ((p, *rest) for p in every_tree(symbols[0][1:-1], chinese[:cut], wraps))


def words_of(tree):
    return tuple(leaf.word for leaf in tree.leaves)


@given(CHINESE, st.booleans(), st.sampled_from([0.0, 2.0, math.inf]))
@pytest.mark.filterwarnings("error")
def test_the_chart_finds_the_best_score_of_every_wording(
    tiny_syntax_model, chinese, by_trigram, margin
):
    syntax = syntax_of(tiny_syntax_model)
    trigrams, trees = syntax.trigrams, list(every_tree(ROOT, chinese, WRAPS + 1))
    chart = Chart(TABLE, chinese, lambda units: (), EVERYTHING, Budget())
    assert (ROOT in chart.phrases[0, len(chinese)][-1]) == bool(trees)
    if not trees:
        return

    def language(tree):
        if not by_trigram:
            return syntax.heads.score(head_model.events(tree))
        symbols = trigrams.encode(map(trigram_symbol, words_of(tree))) + trigrams.end
        return trigrams.score(trigrams.start, symbols)[0]

    judge = ByTrigram(trigrams) if by_trigram else ByHeads(syntax.heads)
    readings = best_readings(prune(chart, margin).root, judge, most=10_000)
    for reading in readings:
        assert reading.log_language == pytest.approx(language(reading.tree))
        assert (reading.tree, pytest.approx(reading.log_channel)) in [t[:2] for t in trees]
    # Pruning keeps every tree within the margin, and may keep others made of the same parts.
    least = max(guide for _, _, guide in trees) - margin
    best = max(channel + language(tree) for tree, channel, guide in trees if guide >= least)
    assert readings[0].log_product >= best - 1e-9
    if margin == math.inf:
        assert readings[0].log_product == pytest.approx(best)


def test_the_tiny_grammar_is_ambiguous_enough_to_test_with():
    assert len({tree for tree, _, _ in every_tree(ROOT, "獺魚吃魚的魚", WRAPS + 1)}) > 5


def every_derivation(grammar, words, symbol, start, end):
    """Each (probability, uses) of a symbol, with a chain on top."""
    for (parent, child), chance, step in zip(
        grammar.chains.symbols.T, *grammar.chains[1:], strict=True
    ):
        if parent != symbol:
            continue
        own = (grammar.steps[step], start, None, end)
        if end == start + 1 and child in grammar.tags:
            yield chance * words[start, list(grammar.tags).index(child)], [own]
        for (top, left, right), inner, pair in zip(
            grammar.pairs.symbols.T, *grammar.pairs[1:], strict=True
        ):
            for cut in range(start + 1, end) if top == child else ():
                lefts = every_derivation(grammar, words, left, start, cut)
                rights = every_derivation(grammar, words, right, cut, end)
                for (a, first), (b, second) in product(lefts, rights):
                    use = (grammar.steps[pair], start, cut, end)
                    yield chance * inner * a * b, [own, use, *first, *second]


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_inside_and_outside_equal_sums_over_every_tree(tiny_syntax_model, length):
    grammar = syntax_of(tiny_syntax_model).parser.grammar
    words = np.random.default_rng(length).random((length, len(grammar.tags)))
    derivations = list(every_derivation(grammar, words, 0, 0, length))
    total, uses = grammar.likely(words, 1e-15)
    assert total == pytest.approx(sum(chance for chance, _ in derivations)) and total > 0
    wanted, found = Counter(), Counter()
    for chance, used in derivations:
        wanted.update(dict.fromkeys(used, chance / total))
    for use in uses:
        found[use[:4]] += use.chance
    assert found == pytest.approx(wanted)


def test_the_parser_ranks_both_attachments_by_the_head_model(tiny_syntax_model, monkeypatch):
    monkeypatch.setattr(parser, "LEAST_USE", 1e-9)
    syntax = syntax_of(tiny_syntax_model)
    parses = syntax.parser.parse(["fish", "sees", "otter", "with", "bamboo"], most=50)
    scores = [syntax.heads.score(head_model.events(parse.tree)) for parse in parses]
    assert [parse.log_probability for parse in parses] == pytest.approx(sorted(scores)[::-1])
    frame = "(ROOT (S (NP (NN fish)) (VP (VBZ sees) {})))"
    otter, with_bamboo = "(NP (NN otter))", "(PP (IN with) (NP (NN bamboo)))"
    both = {frame.format(f"{otter} {with_bamboo}"), frame.format(f"(NP {otter} {with_bamboo})")}
    assert both <= {str(parse.tree) for parse in parses}


def every_output(node):
    """Each (score without the language model, symbols) in a forest of the tree channel."""
    for rule, parts in node.edges:
        for below in product(*map(every_output, parts)):
            output = (0,) if rule is None else rule.output
            symbols = sum((below[o][1] if isinstance(o, int) else o for o in output), ())
            yield (rule.score if rule else 0) + sum(score for score, _ in below), symbols


def test_tree_finds_the_best_of_all_its_translations(tiny_syntax_model, monkeypatch):
    monkeypatch.setattr(to_chinese, "ITEMS", 10_000)
    model, tokens = tiny_syntax_model, tokenize("The panda eats fish.")
    tree = syntax_of(model).parser.parse([token.text for token in tokens])[0].tree
    weights, ngrams = default_weights(model, "tree"), model.character_language_model
    search = to_chinese.Search(model, tokens, weights, Budget())
    scores = [
        score + weights["character_usage"] * ngrams.score(ngrams.start, symbols + ngrams.end)[0]
        for score, symbols in every_output(search.forest(tree))
    ]
    assert len(scores) > 5
    assert search.best(tree)[0][0].score == pytest.approx(max(scores))
