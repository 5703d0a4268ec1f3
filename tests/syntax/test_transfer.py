"""The transfer rules, on given trees, so that no test depends on what the parser would say."""

import json

import pytest
from nltk import Tree as Brackets

import smt
from smt.errors import InputError
from smt.evaluation.metrics import score
from smt.evaluation.sentences import evenly, everyday
from smt.model.table import Origin
from smt.syntax.derivations import Parse
from smt.syntax.transfer import translate
from smt.syntax.transfer_file import read_rules
from smt.text.characters import join
from smt.text.english import tokenize
from smt.text.trees import Tree

READS = (
    "(S (NP (PRP she)) (VP (VBZ reads) (NP (NNS novels))"
    " (PP (IN on) (NP (DT the) (NN train)))) (. .))"
)


def given(brackets):
    def convert(node):
        if isinstance(node[0], str):
            return Tree.leaf(node.label(), node[0])
        return Tree.over(node.label(), [convert(child) for child in node])

    tree = Tree.over("ROOT", [convert(Brackets.fromstring(brackets))])
    return tokenize(" ".join(leaf.word for leaf in tree.leaves)), Parse(tree, 0.0)


def written(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return read_rules(tmp_path / "mine.toml")


def one_rule(*lines):
    return f'[[rule]]\nname = "Mine"\nwhy = "To try."\nlines = {json.dumps(lines)}\n'


@pytest.mark.parametrize(
    ("brackets", "chinese"),
    [
        (READS, "她在火車上讀小說。"),
        ("(SQ (VBP do) (NP (PRP you)) (VP (VB like) (NP (NNS pandas))) (. ?))", "你喜歡熊貓嗎？"),
        (
            "(SBARQ (WHNP (WP what)) (SQ (VBZ does) (NP (DT the) (NN panda)) (VP (VB eat))) (. ?))",
            "熊貓吃什麼？",
        ),
        (
            "(S (NP (PRP we)) (VP (VBD did) (RB not) (VP (VB buy) (NP (CD 3) (NNS novels))"
            " (NP-TMP (NN yesterday)))) (. .))",
            "我們昨天沒買3本小說。",
        ),
        (
            "(S (NP (DT the) (NN panda)) (VP (VBZ is) (ADJP (ADJP (JJR bigger))"
            " (PP (IN than) (NP (PRP$ my) (NN dog))))) (. .))",
            "熊貓比我的狗大。",
        ),
        ("(S (NP (EX there)) (VP (VBP are) (NP (DT no) (NNS pandas))) (. .))", "沒有熊貓。"),
        (
            "(NP (NP (DT the) (NN tea)) (SBAR (WHNP (WDT that))"
            " (S (NP (PRP they)) (VP (VBP drink)))))",
            "他們喝的茶",
        ),
        ("(NP (DT the) (DT the))", "那那"),
        ("(S (NP (NNS zorbs)) (VP (VBP like) (NP (NN ice) (NN cream))))", "zorbs喜歡冰淇淋"),
    ],
)
def test_the_rules_give_chinese_order(model, brackets, chinese):
    assert translate(model, *given(brackets))[0].text == chinese


def test_each_firing_records_what_it_matched_and_the_sentence_after_it(model):
    tokens, parse = given(READS)
    final, derivation = translate(model, tokens, parse)
    moved, placed, dropped = derivation.firings
    assert (moved.rule, moved.matched) == ("Where before what", ((1,), (2,), (3, 4, 5)))
    assert [slot.token for slot in moved.after if slot.changed] == [3, 4, 5]
    after = join(slot.chinese or tokens[slot.token].text for slot in placed.after)
    assert after == "she在the train上reads novels."
    assert dropped.dropped == (4,)
    (inserted,) = (option for option in final.draft if option.origin is Origin.INSERTED)
    assert (inserted.target, inserted.start) == ("上", inserted.end)
    assert json.loads(json.dumps(derivation.as_dict()))["firings"][0]["line"] == moved.line


def test_a_word_that_an_earlier_rule_inserted_is_not_marked_again(model):
    brackets = "(S (NP (PRP we)) (VP (VBD bought) (NP (NNS pandas)) (NP-TMP (NN today))))"
    firings = translate(model, *given(brackets))[1].firings
    marked = [[slot[:2] for slot in firing.after if slot.changed] for firing in firings]
    assert marked == [[(None, "了")], [(3, "")]]


def test_on_parsed_sentences_every_word_is_accounted_for_and_the_rules_help(model):
    sentences, bare = evenly(everyday(), 45), read_rules()._replace(rules=())
    with_rules, without = [], []
    for english, *_ in sentences:
        trace = smt.translate(english, "rules")
        for one in trace.sentences:
            covered = sorted(
                n for option in one.final.draft for n in range(option.start, option.end)
            )
            assert covered == list(range(len(one.tokens)))
        with_rules.append(trace.text)
        again = (translate(model, s.tokens, s.derivation.parse, bare) for s in trace.sentences)
        without.append(join(final.text for final, _ in again))
    references = [sentence.reference for sentence in sentences]
    assert score(with_rules, references).bleu > score(without, references).bleu + 3


def test_with_no_dictionary_the_word_table_stands_in(tiny_model):
    brackets = "(S (NP (DT the) (NN otter)) (VP (VBZ likes) (NP (NN bamboo))) (. .))"
    assert translate(tiny_model, *given(brackets))[0].text == "水獺喜歡竹子。"


def test_an_edited_file_is_followed(model, tmp_path):
    lines = "NP: PRP -> 1", "NP: ^ PRP|NNS $ -> 1 們", "PP: on NP<the -> 2 1=裡"
    book = written(tmp_path, one_rule(*lines) + '[words]\nshe = "妳"\nthe = "那"\nread = "唸"')
    final, derivation = translate(model, *given(READS), book)
    assert final.text == "妳唸小說們那火車裡。"
    assert [firing.line for firing in derivation.firings] == list(lines[1:])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[rule]\n", "line 1"),
        ("[[rules]]", "“rules” is not one of"),
        ("[rule]", r"must begin with \[\[rule"),
        ("words = 3", "must be a table"),
        ("[words]\notter = 3", "“otter” in .words. must be text"),
        ('[[rule]]\nname = "Mine"', "rule 1 must have a name, a why"),
        (one_rule("NP DT NN 2"), "“Mine”, “NP DT NN 2” is not of the form"),
        (one_rule("NP: DT NN -> 3"), "number 3, but looks for only 2"),
        (one_rule("NP: DT NN -> 2 2"), "twice"),
        (one_rule("NP: @animal -> 1"), "@animal, which is not in"),
        (one_rule("NP: DT NN -> NN"), "where a number or Chinese belongs"),
        (one_rule("NP: ... -> 1 的"), "must look for something"),
        (one_rule("NP: DT ... -> 2=的"), "gives a translation to"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        written(tmp_path, text)
