import math
from math import sumprod

import pytest

import smt
from smt.corpus.files import File
from smt.corpus.pairs import Pair
from smt.corpus.treebank import read_treebank
from smt.errors import InputError
from smt.evaluation.metrics import bracket_f1
from smt.model.conditional import Conditional
from smt.model.model import Model
from smt.model.strings import pack, unpack
from smt.syntax.channel_rules import _read, slot_tree, spell
from smt.syntax.words import write
from smt.text.trees import Tree
from smt.training import conditional, tuning
from smt.training.syntax.channel import Counts
from smt.training.syntax.explain import ParsedPair
from smt.training.train import PairSource, train


def trees(text):
    return read_treebank(File("t.ptb", text.encode())).trees


def test_a_conditional_sums_to_one_and_backs_off():
    events = {(("V", "gave"), "NP"): 9, (("V", "gave"), "PP"): 1, (("V", "said"), "S"): 5}
    table = Conditional(conditional.estimate(events))
    for context in [("V", "gave"), ("V", "said"), ("V", "sang"), ("N",)]:
        chances = [math.exp(table.score(context, x)) for x in ("NP", "PP", "S", "unseen")]
        assert sum(chances) == pytest.approx(1, abs=0.02)
    # (9 - 0.8 + (2 + 0.8 * 2) * P(NP | V)) / (10 + 2), where P(NP | V) = (0.2 + 4.4 / 4) / 5.
    assert math.exp(table.score(("V", "gave"), "NP")) == pytest.approx(0.7613, rel=0.02)
    assert table.score(("V", "sang"), "S") == table.score(("V",), "S")
    assert [label for label, _ in table.likeliest(("V", "gave"), 2)] == ["NP", "PP"]


def test_the_alignment_explains_reordering_insertion_and_dropping():
    (tree,) = trees("(S (NP (DT the) (NN otter)) (VP (VBD swam) (NP-TMP (NN today))) (. .))")
    phrases = {(1, 2): [(0, 2)], (2, 3): [(4, 5)], (3, 4): [(2, 4)], (4, 5): [(6, 7)]}
    points = [(word, c) for (word, _), (span,) in phrases.items() for c in range(*span)]
    forms = [leaf.word for leaf in tree.leaves]
    counts = Counts()
    counts.add(ParsedPair(tree, forms, "水獺今天游了。", points, phrases, [True] + [False] * 4), 1)
    assert counts.reorder[("2", "V NP-TMP", "VP"), "1 0"] == 1
    assert counts.reorder[("4", "NP V NP-TMP .", "S"), "0 2 1 3"] == 1  # flattened
    assert counts.insert[("gap", ".", "VP", "S"), "了"] == 1
    assert counts.translate["the", ""] == counts.translate["otter", "水獺"] == 1
    patterns = {(rule.category, rule.pattern) for rule in counts.rules}
    assert {("VP", "[NP-TMP] [V] "), ("S", "[NP] [VP] 了 [.] "), ("NP", "[N] ")} <= patterns


def test_a_treebank_reads_the_same_as_people_save_it():
    one_line = "(ROOT (S (NP-SBJ-1 (NN Rain)) (VP (VBD fell) (NP (-NONE- *)) (-LRB- -LRB-))))"
    penn = "\ufeff( (S\r\n    (NP-SBJ (NN Rain) )\r\n\r\n\t(VP (VBD fell) (-LRB- -LRB-)) ))\r\n"
    (tree,) = trees(one_line)
    assert trees(penn) == [tree] == trees(penn.replace("( (S", "(TOP (S"))
    assert str(tree) == "(ROOT (S (NP (NN Rain)) (VP (VBD fell) (-LRB- ())))"
    assert tree.word == "fell"


@pytest.mark.parametrize("bad", ["(S (NN rain)", "(S rain fell)", "rain", "(S (NN a)))", "()"])
def test_a_bad_tree_is_skipped_by_its_line(bad):
    good = "(NP (JJ cold) (NN rain))"
    treebank = read_treebank(File("t.ptb", f"{good}\n{bad}\n{good}\n".encode()))
    assert len(treebank.trees) == 2 and [row.line for row in treebank.skipped] == [2]
    with pytest.raises(InputError, match=r"no tree in t\.ptb"):
        trees(bad)


def test_bracket_f1_counts_labels_and_spans_but_not_punctuation():
    wanted, found = trees(
        "(S (NP (NN a)) (VP (VB b) (NP (NN c) (NN d))) (. .))\n"
        "(S (NP (VB a)) (VP (VB b) (NP (NN c)) (NP (NN d)) (. .)))"
    )
    assert bracket_f1([(found, wanted)]) == pytest.approx(100 * 2 * 3 / (5 + 4))


def test_english_is_written_with_its_capitals_and_contractions():
    tagged = "MD/will RB/n't NNP/ann VB/say ``/\" PRP/i VBP/'m JJ/late ''/\" ./?"
    leaves = [Tree.leaf(*word.split("/")) for word in tagged.split()]
    assert write(leaves) == "Won't Ann say \"I'm late\"?"


@pytest.mark.parametrize(
    ("tagged", "written"),
    [
        ("NN/teacher RB/n't VB/come", "Teacher not come"),
        ("RB/n't VB/go", "Not go"),
        ("PRP/i VBP/am RB/n't", "I am not"),
        ("VBP/do RB/n't RB/n't", "Don't not"),
        ("NN/teacher VBP/'m JJ/late", "Teacher am late"),
        ("PRP/he VBP/'re RB/n't", "He aren't"),
        ("NN/today MD/'ll VB/rain", "Today will rain"),
        ("NNS/dogs VBD/'d VBN/gone", "Dogs had gone"),
        ("PRP/i VBZ/'s ,/, VBZ/'s", "I is, is"),
        ("PRP/it VBZ/'s NNP/ann POS/'s", "It's Ann's"),
    ],
)
def test_a_contraction_is_written_only_onto_a_word_that_takes_it(tagged, written):
    assert write([Tree.leaf(*word.split("/")) for word in tagged.split()]) == written


def test_a_sentence_is_parsed_once_for_any_method_and_weights(tiny_syntax_model):
    first, second = (
        smt.translate("The otter sleeps.", method, fluency=0.8, model=tiny_syntax_model)
        for method in ("tree", "rules")
    )
    assert first.sentences[0].derivation.parse is second.sentences[0].derivation.parse


@pytest.mark.parametrize("word", ["tea", "7", "one hundred", "47 mbps", "march 22, 1962"])
def test_a_rules_english_is_read_back_whatever_spaces_its_words_hold(word):
    tree = Tree.over("NP", [Tree.leaf("CD", word), slot_tree(0)], 1)
    assert _read(iter(spell(tree).split("\t"))) == tree


def test_a_tiny_model_translates_both_ways_after_saving(tiny_syntax_model):
    model = Model.from_bytes(tiny_syntax_model.to_bytes(), "tiny")
    assert smt.translate("The panda eats fish.", "tree", model=model).text == "熊貓吃魚。"
    assert smt.translate("熊猫吃鱼。", "charniak", model=model).text == "The panda eats fish."
    assert model.about["treebank"] == {"name": "tiny.ptb", "trees": 5}


def test_a_model_with_no_parser_says_so_and_one_on_top_borrows_it(
    tiny_model, tiny_syntax_model, tiny_pairs
):
    with pytest.raises(InputError, match="no parser"):
        smt.translate("The otter eats.", "tree", model=tiny_model)
    on_top = train([PairSource("own", tiny_pairs)], base=tiny_syntax_model)
    assert smt.translate("The panda eats fish.", "tree", model=on_top).text == "熊貓吃魚。"


def test_pairs_too_long_to_parse_are_refused_clearly(tiny_treebank):
    pairs = [Pair("fish " * 30, "魚" * 30)]
    with pytest.raises(InputError, match="could be parsed"):
        train([PairSource("long", pairs)], treebank=tiny_treebank)


def test_rules_that_do_not_fit_their_patterns_are_reported_as_damage(tiny_syntax_model):
    sections = dict(tiny_syntax_model.sections)
    english = pack(unpack(sections["recipes"]["english"])[::-1])
    sections["recipes"] = {**sections["recipes"], "english": english}
    model = Model(tiny_syntax_model.about, sections, "mine.smt")
    with pytest.raises(InputError, match=r"mine\.smt is damaged"):
        smt.translate("熊貓吃魚。", "charniak", model=model)


def test_terms_are_not_parsed_but_serve_the_syntax_methods(tiny_pairs, tiny_treebank):
    pairs = [*tiny_pairs * 5, Pair("red panda", "小貓熊")]
    model = train([PairSource("own", pairs)], treebank=tiny_treebank)
    assert smt.translate("The red panda eats fish.", "tree", model=model).text == "小貓熊吃魚。"
    assert (
        "red panda eats fish" in smt.translate("小貓熊吃魚。", "charniak", model=model).text.lower()
    )


def test_tuning_pairs_each_weight_with_its_own_feature(tiny_syntax_model, tiny_pairs, monkeypatch):
    """A tree's candidates list their features in another order than the method does."""
    pools = []
    monkeypatch.setattr(tuning, "_climb", lambda start, filled: pools.extend(filled) or start)
    weights = tuning.tune(tiny_syntax_model, "tree", tiny_pairs[:1], lambda share: None)
    best = smt.translate(tiny_pairs[0].english, "tree", model=tiny_syntax_model)
    scores = [sumprod(weights.values(), values) for values in pools[0].drafts]
    assert max(scores) == pytest.approx(best.score, abs=0.01)
