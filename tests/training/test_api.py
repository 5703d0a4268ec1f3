"""`smt.train`, `smt.align` and `smt.evaluate`. Sentences are model-written."""

import subprocess
import sys

import openpyxl
import pytest

import smt
from smt.training.aligned_pair import AlignedPair

BIRDS = [("heron", "蒼鷺"), ("owl", "貓頭鷹")]


def written(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def test_a_file_and_an_iterable_train_the_same_tables(tiny_pairs, tiny_model, tmp_path):
    for pairs in (written(tmp_path / "a.tsv", tiny_pairs), map(list, tiny_pairs)):
        model = smt.train(pairs)
        assert smt.Model(tiny_model.about, model.sections).to_bytes() == tiny_model.to_bytes()


def test_train_takes_what_the_command_does(tiny_pairs, tiny_model, tmp_path):
    model = smt.train(
        {written(tmp_path / "birds.tsv", BIRDS): 2},
        usage_text=["蒼鷺喜歡魚。"],
        dictionary=written(tmp_path / "words.txt", [["猞猁 猞猁 [she1 li4] /lynx/"]]),
        dev=tiny_pairs,
        on_top=tiny_model,
    )
    sources = [(source["name"], source["weight"]) for source in model.about["sources"]]
    assert sources == [("birds.tsv", 2), ("usage text", 1)]
    assert set(model.about["weights"]) == {"words", "phrases"}
    for english, chinese in {"heron": "蒼鷺", "lynx": "猞猁", "bamboo": "竹子"}.items():
        assert smt.translate(english, "greedy", model=model).text == chinese


def test_what_training_leaves_out_is_a_warning():
    with pytest.warns(UserWarning) as caught:
        smt.train([*BIRDS, ("lynx", " "), ("owl " * 70, "貓頭鷹")])
    empty, long = (str(warning.message) for warning in caught)
    assert "1 row with an empty side: line 3" in empty
    assert "Left out 1 of 3 pairs as too long" in long


@pytest.mark.parametrize(("alignment", "otter"), [("0-0 1-1", "水獺"), ([(0, 1), (1, 0)], "游泳")])
def test_given_alignments_decide_the_tables(alignment, otter):
    model = smt.train([("otter swims", "水獺 游泳")], tokenized=True, alignments=[alignment])
    for table in (model.words, model.phrases):
        assert [entry.chinese for entry in table.lookup("otter")] == [otter]


def test_alignments_with_no_points_still_make_a_model():
    model = smt.train(BIRDS, alignments=["", ""])
    assert "lynx" in smt.translate("lynx", model=model).text


@pytest.mark.filterwarnings("ignore:.*Skipped")
def test_training_takes_back_what_align_gives(tiny_pairs, tmp_path):
    path = written(tmp_path / "a.tsv", [tiny_pairs[0], ("lynx", ""), *tiny_pairs[1:]])
    given, learnt = smt.train(path, alignments=smt.align(path)), smt.train(path)
    assert given.words.lookup("otter") == learnt.words.lookup("otter") != ()


@pytest.mark.parametrize(
    ("pairs", "keywords", "cause"),
    [
        (3, {}, "a path or an iterable, not int"),
        ([], {}, "No pair has Chinese"),
        ([("蒼鷺", "heron")], {}, "No pair has Chinese as its second"),
        ([("owl", "貓頭鷹"), "ab"], {}, "Pair 2 is not two strings"),
        ([("owl", float("nan"))], {}, "Pair 1 is not two strings"),
        (dict(BIRDS), {}, "give its .items"),
        ("absent.tsv", {}, "Cannot read absent.tsv"),
        (BIRDS, {"dictionary": ["owl"]}, "by its path, not as list"),
        (BIRDS, {"alignments": ["0-0"]}, "1 alignments for 2 pairs"),
        (BIRDS, {"alignments": ["0-0", "0:0"]}, "Alignment 2 is not like"),
        (BIRDS, {"alignments": ["0-0", "1-0"]}, "pair “owl” has 1-0"),
    ],
)
def test_bad_training_input_is_named(pairs, keywords, cause):
    with pytest.raises(smt.InputError, match=cause):
        smt.train(pairs, **keywords)


def test_align_gives_points_with_the_tokens_that_they_count(tiny_pairs):
    pair = smt.align(tiny_pairs)[1]
    assert pair.english == ("the", "panda", "eats", "bamboo", ".")
    words = {(pair.english[i], pair.chinese[j]) for i, j in pair}
    assert {("eats", "吃"), ("bamboo", "竹子"), (".", "。")} <= words


def test_a_pair_too_long_to_train_on_is_aligned_and_a_huge_one_keeps_its_place():
    words = [(f"w{n}", chr(ord("一") + n)) for n in range(150)]
    sentence = [" ".join(side) for side in zip(*words, strict=True)]
    pairs = [sentence, ("owl " * 1001, "貓頭鷹"), *words * 3]
    with pytest.warns(UserWarning, match="over 1,000 tokens on a side: line 2"):
        long, huge, short, *_ = smt.align(pairs, tokenized=True)
    assert long.points == tuple((n, n) for n in range(150))
    assert (str(huge), str(short)) == ("", "0-0")


def test_a_workbooks_unusable_rows_keep_their_places(tmp_path):
    book = openpyxl.Workbook()
    for row in [("English", "Chinese"), BIRDS[0], ("lynx",), (), BIRDS[1]]:
        book.active.append(row)
    book.save(tmp_path / "birds.xlsx")
    with pytest.warns(UserWarning, match="no Chinese"):
        aligned = smt.align(tmp_path / "birds.xlsx")
    assert [pair.english for pair in aligned] == [("heron",), (), (), ("owl",)]


def test_an_alignment_is_one_line_and_its_text_stays_text():
    pair = AlignedPair(("<b>", "|||"), ("<i>",), ((1, 0),))
    assert (str(pair), repr(pair)) == ("1-0", "<b> &#124;&#124;&#124; ||| <i> ||| 1-0")
    html = pair._repr_html_()
    assert ("&lt;b&gt;" in html, "<i>" in html, html.count("●")) == (True, False, 1)


def test_evaluate_takes_texts_or_translations_and_prints_one_line(tiny_model):
    trace = smt.translate("The otter eats fish.", model=tiny_model)
    scores = smt.evaluate([trace], iter(["水獺吃魚。"]))
    assert scores == smt.evaluate("水獺吃魚。", "水獺吃魚。")
    assert str(scores) == "BLEU = 100.0, chrF = 100.0, accuracy = 100.0%"
    assert "<th>BLEU</th>" in scores._repr_html_()
    with pytest.raises(smt.InputError, match="Item 1 of the references is list, not text"):
        smt.evaluate(["魚"], [["魚"]])
    with pytest.raises(smt.InputError, match="2 translations against 1 references"):
        smt.evaluate(["魚", "魚"], ["魚"])


def test_importing_smt_loads_neither_training_nor_evaluation(pytestconfig):
    command = [sys.executable, "-c", "import sys, smt; print(*sys.modules, *dir(smt))"]
    names = set(subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True).split())
    assert {"align", "evaluate", "train"} <= names
    assert not {"smt.training", "smt.evaluation"} & names
