"""Writing one word for another in the training text, and the scripts that vet the lists."""

import runpy

import pytest

import smt
from smt.cli import main
from smt.corpus.dictionary import read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import read_replacements
from smt.errors import InputError
from smt.resources import ROOT
from smt.training.wording import Wording

DICTIONARY = """\
軟件 软件 [ruan3 jian4] /software/
軟體 软体 [ruan3 ti3] /software/
大夫 大夫 [dai4 fu5] /doctor/
士大夫 士大夫 [shi4 da4 fu1] /scholar officials/
寶貝 宝贝 [bao3 bei4] /darling/
商品 商品 [shang1 pin3] /goods/
菠蘿 菠萝 [bo1 luo2] /pineapple/
鳳梨 凤梨 [feng4 li2] /pineapple/
"""
ROWS = [
    ("軟件", "軟體"),
    ("的士", "計程車"),
    ("大夫", "醫生"),
    ("公交", "大眾運輸"),
    ("公交車", "公車"),
]


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return File.at(tmp_path / name)

    return save


def script(name):
    return runpy.run_path(str(ROOT / "data" / name))["main"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("我坐的士。", "我坐計程車。"),
        ("勇敢的士兵", "勇敢的士兵"),
        ("公交車來了", "公車來了"),
        ("軟件工程", "軟體工程"),
        ("士大夫", "士大夫"),
        ("新 軟件 Big Otter 臺北", "新 軟體 Big Otter 臺北"),
    ],
)
def test_only_whole_words_and_their_compounds_are_replaced(saved, line, expected):
    definitions = read_definitions(saved("dictionary.txt", DICTIONARY)).definitions
    assert Wording(ROWS, definitions)(line) == expected


def test_the_first_row_counts_so_a_word_for_itself_is_a_veto():
    assert Wording([("軟件", "軟件"), *ROWS])("新軟件") == "新軟件"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("軟件\t軟體\n菠蘿\t鳳梨\n", "utf-8"),
        ("軟件\t軟體\ta note\r\n\r\n菠蘿\t鳳梨", "utf-16"),
        ('"軟件","軟體"\n,\n菠蘿, 鳳梨\n', "utf-8-sig"),
        ("軟件;軟體\n菠蘿，鳳梨\n", "utf-8"),
        ("My list\nOld word\tNew word\n\t軟件\t軟體\n\t菠蘿\t鳳梨\n", "utf-8"),
    ],
)
def test_a_list_is_read_however_it_was_saved(saved, text, encoding):
    assert read_replacements(saved("list", text, encoding)) == [("軟件", "軟體"), ("菠蘿", "鳳梨")]


@pytest.mark.parametrize(
    ("text", "message"), [("軟件\t軟體\n菠蘿\n", "Line 2 of"), ("colour\tcolor\n", "no Chinese")]
)
def test_a_bad_list_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_replacements(saved("list", text))


def test_the_command_rewords_pairs_and_dictionary_but_only_if_asked(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("pairs.tsv", "I like software.\t我喜欢软件。\nI like tea.\t我喜欢茶。\n")
    saved("dictionary.txt", "菠蘿 菠萝 [bo1 luo2] /pineapple/\n")
    saved("list.tsv", "軟件\t軟體\n菠蘿\t鳳梨\n")
    for options, words in (([], ["軟件", "菠蘿"]), (["--replace", "list.tsv"], ["軟體", "鳳梨"])):
        main(
            ["train", "pairs.tsv", "--dictionary", "dictionary.txt", "--output", "m.smt", *options]
        )
        model = smt.load_model(tmp_path / "m.smt")
        texts = [
            smt.translate(word, "greedy", model=model).text for word in ("software", "pineapple")
        ]
        assert texts == words


def test_a_row_is_vetted_by_both_the_text_and_the_dictionary(saved, capsys):
    script("vet_wording.py")(
        saved("list.tsv", "軟件\t軟體\n寶貝\t商品\n菠蘿\t鳳梨\n"),
        saved("dictionary.txt", DICTIONARY),
        saved("taiwan.txt", "軟體，商品，鳳梨，菠蘿。\n" * 10),
    )
    assert capsys.readouterr().out == "軟件\t軟體\n"


def test_titles_of_ordinary_words_and_untranslated_words_are_left_out(saved, capsys):
    kept = "Okafor\t歐卡佛\nsea otter\t海獺\nOtters like Python.\t水獺喜歡 Python。\n"
    spoilt = "Little River\t小河之戀\nThe loop ends.\t這個 loop 結束了。\n"
    script("vet_pairs.py")(saved("pairs.tsv", kept + spoilt))
    assert capsys.readouterr().out == kept
