"""The `smt` command, called in this process. Sentences are model-written."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock, Mock

import pytest

import smt
from smt.cli import main
from smt.cli.notes import Progress


@pytest.fixture
def run(capsys, monkeypatch, tmp_path, tiny_model, tiny_pairs):
    """Runs a command in a folder that has `tiny.smt` and `pairs.txt`."""
    monkeypatch.chdir(tmp_path)
    tiny_model.save("tiny.smt")
    write("pairs.txt", map("\t".join, tiny_pairs))

    def run(command, *more, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([*command.split(), *more])
        return status, *capsys.readouterr()

    return run


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def test_translate_prints_what_the_python_call_returns(run):
    text = "The heron stood in the river."
    expected = smt.translate(text, "words", empty=0.5, usage=0.2, seed=3).text
    status, out, _ = run("translate --method words --empty .5 --usage .2 --seed 3", text)
    assert (status, out) == (0, f"{expected}\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_every_line_read_gets_one_line(run, encoding):
    lines = [
        "The otter eats fish.",
        "",
        "?!",
        "水獺喜歡竹子",
        "otter\u2028panda\x0cfish",
        "😀",
        "  ",
    ]
    status, out, err = run("translate --model tiny.smt", stdin="\r\n".join(lines).encode(encoding))
    printed = out.splitlines()
    assert (status, len(printed)) == (0, len(lines))
    assert printed[:2] == ["水獺吃魚。", ""]
    assert printed[3] == lines[3]
    assert all(f"line {number}:" in err for number in (2, 3, 4))


def test_a_long_line_is_translated_in_parts_and_a_huge_one_is_refused(run):
    write("long.txt", ["The otter eats fish. " * 120, "x" * 20_001, "The otter eats fish."])
    status, out, err = run("translate --model tiny.smt --input long.txt")
    assert (status, out.splitlines()) == (0, ["水獺吃魚。" * 120, "", "水獺吃魚。"])
    assert "line 1: The line has 2,519 characters, over 2,000, so it was translated in parts" in err
    assert "line 2: The line has 20,001 characters, over the limit of 20,000" in err


def test_trace_prints_one_json_object_a_line(run):
    _, out, _ = run("translate --model tiny.smt --trace", "The otter eats fish.\n\nThe panda.")
    first, blank, _ = map(json.loads, out.splitlines())
    assert first["text"] == "水獺吃魚。"
    assert first["passes"]
    assert (blank["text"], blank["passes"]) == ("", [])


def test_nbest_prints_moses_format_with_a_line_for_every_line(run):
    status, out, _ = run("translate --nbest 3", stdin=b"I have a cat.\n\nx ||| y\n")
    rows = [line.split(" ||| ") for line in out.splitlines()]
    assert status == 0 and {len(row) for row in rows} == {4}
    assert [row[0] for row in rows[:5]] == ["0", "0", "0", "1", "2"]
    best = smt.translate("I have a cat.", nbest=3).nbest
    assert [row[1] for row in rows[:3]] == [one.text for one in best]
    names, values = rows[0][2].split()[::2], map(float, rows[0][2].split()[1::2])
    assert names == [f"{name}=" for name in best[0].names]
    assert [*values, float(rows[0][3])] == pytest.approx([*best[0].values, best[0].score], 1e-4)


def test_the_search_options_reach_the_settings(run):
    options = "--experiments keep --fluency 0.2 --stack-size 3 --distortion-limit 1"
    settings = json.loads(run(f"translate --trace {options} tea")[1])["settings"]
    names = ("experiments", "fluency", "stack_size", "distortion_limit")
    assert [settings[name] for name in names] == ["keep", 0.2, 3, 1]


def test_evaluate_scores_each_method(run):
    _, out, _ = run("evaluate pairs.txt --model tiny.smt --method greedy phrases --json")
    scores = json.loads(out)
    assert list(scores) == ["greedy", "phrases"]
    assert scores["phrases"] == pytest.approx({"accuracy": 100, "bleu": 100, "chrf": 100})
    table = run("evaluate pairs.txt --model tiny.smt")[1]
    assert table.splitlines()[2].split() == ["phrases", "100.0%", "100.0", "100.0"]


def test_evaluate_scores_hypotheses_by_row_or_by_usable_pair(run):
    write("gaps.txt", ["The otter eats fish.\t水獺吃魚。", "A lynx.\t", "", "The panda.\t熊貓。"])
    expected = smt.evaluate(["水獺吃竹子。", "熊貓。"], ["水獺吃魚。", "熊貓。"])._asdict()
    for lines in (["水獺吃竹子。", "熊貓。"], ["水獺吃竹子。", "猞猁。", "", "熊貓。"]):
        write("mine.txt", lines)
        status, out, _ = run("evaluate gaps.txt --hypotheses mine.txt --json")
        assert (status, json.loads(out)) == (0, {"hypotheses": expected})
    status, _, err = run("evaluate pairs.txt --hypotheses mine.txt")
    assert status == 2
    assert "mine.txt has 4 lines for the 6 rows of pairs.txt" in err


@pytest.mark.parametrize("pairs", ["rows.txt", "--parallel en.txt zh.txt"])
def test_align_prints_a_line_for_every_row(run, pairs):
    rows = [("otter", "水獺"), ("lynx", ""), ("", ""), ("panda otter", "熊貓 水獺")]
    rows += [("panda", "熊貓"), ("otter panda", "熊貓 水獺")]
    write("rows.txt", ["English\tChinese", *map("\t".join, rows)])
    write("en.txt", (english for english, _ in rows))
    write("zh.txt", (chinese for _, chinese in rows))
    status, out, _ = run(f"align {pairs} --tokenized")
    assert (status, out.splitlines()) == (0, ["0-0", "", "", "0-0 1-1", "0-0", "0-1 1-0"])


def test_align_says_which_tokens_it_counts_and_can_show_them(run):
    _, plain, err = run("align pairs.txt")
    assert "--show-tokens" in err
    shown = [line.split(" ||| ") for line in run("align pairs.txt --show-tokens")[1].splitlines()]
    assert shown[1][:2] == ["the panda eats bamboo .", "熊貓 吃 竹子 。"]
    assert [points for *_, points in shown] == plain.splitlines()


def test_train_takes_every_kind_of_source_and_reports_what_it_left_out(run):
    write("en.txt", ["The heron eats fish.", "A lynx.", "fish " * 200])
    write("zh.txt", ["蒼鷺吃魚。", "", "魚"])
    write("usage.txt", ["蒼鷺\u3000喜歡\u3000魚"])
    write("words.txt", ["猞猁 猞猁 [she1 li4] /lynx/"])
    status, out, err = run(
        "train pairs.txt --parallel en.txt zh.txt --usage-text usage.txt --dictionary words.txt "
        "--weight ./zh.txt 2 --weight usage.txt 0.5 --output tiny.smt"
    )
    assert (status, out) == (0, "")
    assert "Skipped 1 row with no Chinese: line 2." in err
    assert "en.txt + zh.txt: Left out 1 of 2 pairs as too long" in err
    assert "Aligning" in err
    assert [source["weight"] for source in smt.load_model("tiny.smt").about["sources"]] == [
        1,
        2,
        0.5,
    ]
    assert "猞猁" in smt.translate("lynx", model="tiny.smt").text


def test_a_model_on_top_knows_its_own_words_and_everyday_ones(run):
    write("own.txt", ["florp\t水獺"])
    assert run("train own.txt --on-top --output top.smt")[0] == 0
    out = run("translate --model top.smt", "My teacher likes the florp.")[1]
    assert "老師" in out
    assert "水獺" in out


def test_an_interrupted_training_leaves_the_earlier_model_whole(run, monkeypatch, tmp_path):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("os.fsync", interrupt)
    assert run("train pairs.txt --weight pairs.txt 3 --output tiny.smt")[0] == 130
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required: COMMAND"),
        ("translate a --empty 1.5", "from 0 to 1, not 1.5"),
        ("translate a --usage nan", "from 0 to 1, not nan"),
        ("translate a --seed x", "--seed"),
        ("translate a --method magic", "invalid choice"),
        ("translate a --model pairs.txt", "pairs.txt is damaged, or is not an SMT Lab model"),
        ("translate --input absent.txt", "Cannot read absent.txt"),
        ("translate a --input pairs.txt", "not allowed with"),
        ("evaluate tiny.smt", "not an XLSX workbook"),
        ("evaluate .", "Cannot read ."),
        ("evaluate pairs.txt --hypotheses pairs.txt --method words", "not allowed with"),
        ("evaluate pairs.txt --hypotheses pairs.txt --model tiny.smt", "takes no --model"),
        ("align absent.txt", "Cannot read absent.txt"),
        ("train --output new.smt", "Give a file of pairs"),
        ("train pairs.txt --output pairs.txt", "is not a model, so it was left alone"),
        ("train pairs.txt --output absent/new.smt", "Cannot write"),
        ("train pairs.txt --output new.smt --weight other.txt 2", "--weight names other.txt"),
        ("train pairs.txt --output new.smt --weight pairs.txt 0", "from 0.001 to 1000, not '0'"),
        ("train pairs.txt --output new.smt --weight pairs.txt x", "from 0.001 to 1000, not 'x'"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, tmp_path, command, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = run(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_closed_standard_input_is_named(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["translate"]) == 2
    assert "Standard input is closed" in capsys.readouterr().err


def test_a_terminal_gets_a_bar_for_each_stage(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with Progress() as progress:
        progress("Aligning", 0.5)
        progress("Counting", 0)
    bars = [line.rpartition("\r")[2] for line in capsys.readouterr().err.split("\n")[:-1]]
    assert [bar.split()[:2] for bar in bars] == [["Aligning", "100%"], ["Counting", "100%"]]


def test_translating_imports_none_of_the_slow_libraries(pytestconfig):
    script = "import sys, smt.cli; smt.cli.main(['translate', 'An otter.']); print(*sys.modules)"
    command = [sys.executable, "-c", script]
    loaded = subprocess.check_output(command, cwd=pytestconfig.rootpath, encoding="utf-8").split()
    assert "smt.cli.translate" in loaded
    assert not {"pandas", "streamlit", "jieba", "nltk", "sacrebleu", "opencc"} & set(loaded)


@pytest.mark.parametrize(
    "command", ["evaluate --model tiny.smt", "align", "train --output new.smt"]
)
def test_columns_in_doubt_are_asked_for_and_named(run, command):
    write("two.csv", ["Word,意思,Sentence,翻譯", "otter,水獺,The otter eats fish.,水獺在吃魚。"])
    status, _, notes = run(command, "two.csv")
    assert status == 2 and "could each be the English. Choose with --english-column" in notes
    status, _, notes = run(command, "two.csv", "--english-column", "Sentence")
    assert status == 0 and 'English in "Sentence", Chinese in "翻譯"' in notes


def test_a_chosen_column_is_used_in_the_files_that_have_it(run):
    write("two.csv", ["Word,意思,Sentence,翻譯", "otter,水獺,The otter eats fish.,水獺在吃魚。"])
    status, _, notes = run("train pairs.txt two.csv --output new.smt --english-column Word")
    assert status == 0 and "English in column 1" in notes and 'English in "Word"' in notes
    status, _, notes = run("train pairs.txt pairs.txt --output new.smt --english-column Word")
    assert status == 2 and 'no column "Word"' in notes


@pytest.mark.parametrize("command", ["train pairs.txt --output own.smt", "homework notebooks"])
def test_a_full_disk_is_a_failure_of_the_system(run, monkeypatch, command):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    status, _, said = run(command)
    assert status == 1 and said.endswith(": No space left on device.\n")
    assert {path.name for path in Path().rglob("*.*")} == {"pairs.txt", "tiny.smt"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_so_is_output_that_does_not_fit(run, pytestconfig):
    command = [
        sys.executable,
        "-m",
        "smt",
        "translate",
        "fish",
        "--model",
        Path("tiny.smt").resolve(),
    ]
    with Path("/dev/full").open("w") as full:
        buffered = os.environ | {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(command, cwd=pytestconfig.rootpath, env=buffered, stdout=full)
    assert done.returncode == 1


@pytest.mark.parametrize(("system", "keys"), [("win32", "Ctrl-Z, then Enter"), ("linux", "Ctrl-D")])
def test_the_keys_that_end_typing_are_the_systems_own(run, monkeypatch, system, keys):
    monkeypatch.setattr("smt.cli.translate.sys", Mock(platform=system, stdin=MagicMock()))
    assert keys in run("translate --model tiny.smt")[2]
