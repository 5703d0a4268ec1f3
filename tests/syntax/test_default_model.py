"""The syntax methods with the built-in model."""

import json
import math
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

import smt
from smt.corpus.files import File
from smt.corpus.pairs import read_corpus
from smt.corpus.treebank import read_treebank
from smt.errors import InputError
from smt.evaluation.metrics import bracket_f1, score
from smt.methods import FROM_CHINESE, TREE_METHODS
from smt.model.table import Origin
from smt.resources import DEFAULT_MODEL
from smt.syntax import head_model
from smt.syntax.channel import numbered
from smt.syntax.derivations import Operation
from smt.syntax.head_model import Expectations
from smt.syntax.tables import syntax_of

ENGLISH = "My cousin did not repair the bicycle yesterday."


@pytest.mark.parametrize("chinese", ["你好嗎", "你好吗？", " 你好嗎?"])
def test_how_are_you_beats_the_others(chinese):
    (sentence,) = smt.translate(chinese, "charniak").sentences
    best, *others = sentence.derivation.readings
    assert sentence.text == best.text == "How are you?" and best.seen
    assert len(others) >= 3 and all(best.log_product > rival.log_product for rival in others)


def test_two_noun_phrases_are_likelier_after_gave_than_after_said(model):
    gave, said = (Expectations(syntax_of(model).heads, verb) for verb in ("gave", "said"))
    assert gave.probability(["NP", "NP"]) > 10 * said.probability(["NP", "NP"])
    for frame in said.likeliest(5):
        assert frame.probability == pytest.approx(said.probability(frame.labels))
    assert not Expectations(syntax_of(model).heads, "blorfed").known


def test_the_parser_prefers_english_to_a_jumble(model):
    parser = syntax_of(model).parser
    english, jumble = "she gave him a bicycle .", "him a gave bicycle she ."
    assert parser.log_probability(english.split()) > parser.log_probability(jumble.split()) + 10


def test_a_reading_shows_the_numbers_that_ranked_it(model):
    (sentence,) = smt.translate("我的表哥昨天沒有修理那輛腳踏車。", "charniak").sentences
    readings = sentence.derivation.readings
    assert not readings[0].seen and "n't" in readings[0].text.replace(" not", "n't")
    assert [r.log_product for r in readings] == sorted(r.log_product for r in readings)[::-1]
    for reading in readings:
        wanted = syntax_of(model).heads.score(head_model.events(reading.tree))
        assert reading.log_language == pytest.approx(wanted)
    assert sentence.final.score == pytest.approx(sum(t.score for t in sentence.final.terms))


def test_the_branches_of_tree_are_the_decisions_behind_its_score():
    (sentence,) = smt.translate(ENGLISH, "tree").sentences
    branches = list(sentence.derivation.root.branches())
    for branch in branches:
        assert branch.chosen in branch.alternatives
    values = {term.name: term.value for term in sentence.final.terms}
    for operation, total in [
        (Operation.REORDER, values["reorder"]),
        (Operation.INSERT, values["insert"]),
        (Operation.TRANSLATE, values["forward"] + values["empty"]),
    ]:
        logs = [math.log(b.probability) for b in branches if b.operation is operation]
        assert sum(logs) == pytest.approx(total)
    assert sentence.final.score == pytest.approx(sum(t.score for t in sentence.final.terms))
    covered = sorted(n for option in sentence.final.draft for n in range(option.start, option.end))
    assert covered == list(range(len(sentence.tokens)))
    assert sentence.text.index("昨天") < sentence.text.index("修")


def test_a_row_of_a_table_sums_to_at_most_one_and_its_entries_differ():
    text = "The horror film club met 3 zorbs near the lighthouse keeper."
    (sentence,) = smt.translate(text, "tree").sentences
    branches = list(sentence.derivation.root.branches())
    for branch in branches:
        own = [one.probability for one in branch.alternatives if not one.borrowed_from]
        assert sum(own) < 1.03  # Logarithms are stored rounded.
        assert len({one.text for one in branch.alternatives}) == len(branch.alternatives)
        assert list(branch.as_dict()["rivals"].values()) == own
    assert {b.chinese: b.borrowed_from for b in branches}["zorbs"] is Origin.UNKNOWN
    assert numbered(["DT", "N", "JJ", "N"]) == ["DT", "N₁", "JJ", "N₂"]


@pytest.mark.parametrize("method", TREE_METHODS)
def test_a_sentence_too_long_to_parse_gets_a_marked_best_effort(method):
    trace = smt.translate(", and ".join(["the otter eats 3 fish"] * 8) + ".", method)
    assert not trace.sentences[0].derivation.parse.complete
    assert "at most 40 words" in trace.notes[-1] and trace.text.count("3") == 8


def test_chinese_with_no_whole_tree_gets_a_marked_best_effort(tiny_syntax_model):
    trace = smt.translate("吃吃龘魚", "charniak", model=tiny_syntax_model)
    assert not trace.sentences[0].derivation.complete and "best effort" in trace.notes[0]
    assert "龘" in trace.text and "fish" in trace.text and "龘" in trace.notes[1]


@pytest.mark.parametrize("method", FROM_CHINESE)
def test_long_chinese_is_translated_in_parts_and_keeps_its_numbers(method):
    trace = smt.translate("，".join(f"我有{n}本書" for n in range(71, 78)), method)
    assert "in parts" in trace.notes[0]
    assert all(str(n) in trace.text for n in range(71, 78))


@pytest.mark.parametrize("method", [*TREE_METHODS, *FROM_CHINESE])
@pytest.mark.parametrize("text", ["", "?!", "[NP] | #0", "的", "。", "the", "Zoë 說 [好]"])
def test_odd_text_gets_an_answer_that_json_can_hold(method, text):
    trace = smt.translate(text, method)
    assert json.loads(json.dumps(trace.as_dict()))["text"] == trace.text
    assert bool(trace.text) == bool(text)


def test_what_a_syntax_method_cannot_do_is_refused():
    with pytest.raises(InputError, match="cannot improve"):
        smt.translate(ENGLISH, "tree", start="你好")
    with pytest.raises(InputError, match="limit"):
        smt.translate("好" * 2001, "charniak")


def test_the_syntax_tables_are_small_and_wait_until_they_are_used():
    syntax = ("tagger", "grammar", "heads", "trigrams", "reorder", "insert", "translate", "recipes")
    members = ZipFile(DEFAULT_MODEL).infolist()
    assert 0 < sum(m.compress_size for m in members if m.filename.startswith(syntax)) <= 15_000_000
    script = "import smt, sys; smt.translate('Hello.'); print('smt.syntax.tables' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_parser_agrees_with_the_treebank(model, shared):
    trees = read_treebank(File.at(shared / "corpus/treebank/dev.ptb")).trees[::5]
    parse = syntax_of(model).parser.parse
    short = [tree for tree in trees if len(tree.leaves) <= 25]
    assert bracket_f1((parse([w.word for w in t.leaves])[0].tree, t) for t in short) > 82


@pytest.mark.parametrize(("method", "least"), [("tree", 28), ("charniak", 20)])
def test_quality_on_some_of_the_dev_pairs(shared, method, least):
    english, chinese = zip(
        *read_corpus(File.at(shared / "corpus/tatoeba/dev.tsv")).pairs[:80], strict=True
    )
    sources, references = (chinese, english) if method in FROM_CHINESE else (english, chinese)
    output = [smt.translate(text, method).text for text in sources]
    assert score(output, references, method in FROM_CHINESE).bleu > least


@pytest.mark.parametrize("chinese", ["他不是來自屏東。", "我沒修理那輛腳踏車", "水獺不吃竹子。"])
def test_a_chinese_denial_stays_a_denial(chinese):
    english = smt.translate(chinese, "charniak").text
    assert re.search(r"n't| not | never ", english) and english.endswith(".")
