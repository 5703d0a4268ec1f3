"""Both versions of each notebook run, and the command hands them out."""

import ast
import json

import pytest

import smt
from smt import homework
from smt.cli import main
from smt.homework.notebooks import NAMES, YOUR_TURN, notebook


def code_of(text):
    return ["".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == "code"]


def run(sources):
    """As Jupyter would: all that the cells show, each of which must also draw."""
    shown = []
    names = {"display": shown.append}
    for source in sources:
        tree = ast.parse(source)
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "cell", "exec"), names)
        if last:
            shown.append(eval(ast.unparse(last), names))
    assert all(one._repr_html_() for one in shown if hasattr(one, "_repr_html_"))
    return list(map(repr, shown))


@pytest.fixture(scope="module")
def class_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "class.tsv"
    pairs = homework.load().training[::140]
    path.write_text("".join(f"{e}\t{c}\n" for e, c in pairs), encoding="utf-8")
    return path


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_runs_on_a_teachers_file(name, solved, class_file):
    first, *rest = code_of(notebook(name, solved))
    assert first.count("PAIRS = None") == 1
    shown = run([first.replace("PAIRS = None", f"PAIRS = {str(class_file)!r}"), *rest])
    marks = next(text for text in shown if "The code you were given" in text)
    if not solved:
        assert "The code you were given: tied" in marks
    elif name != "3-rerank":  # Eight sentences say nothing about a feature.
        assert "The code you were given: beaten" in marks


def test_the_rerank_solution_beats_its_baseline_on_the_built_in_pairs(monkeypatch):
    texts = homework.load()
    model = smt.train(texts.training[::3])
    monkeypatch.setattr(smt.api, "_built_in", lambda path: model)
    shown = run(code_of(notebook("3-rerank", solved=True)))
    assert any("The code you were given: beaten" in text for text in shown)


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_differs_only_in_the_students_cell(name):
    both = zip(code_of(notebook(name)), code_of(notebook(name, solved=True)), strict=True)
    (task,) = (own for own, solved in both if own != solved)
    assert task.startswith(YOUR_TURN)
    assert "A solution" not in notebook(name)


def test_the_command_writes_solutions_only_when_asked(tmp_path):
    folder = tmp_path / "new" / "作業"
    assert main(["homework", str(folder)]) == 0
    assert sorted(path.stem for path in folder.iterdir()) == list(NAMES)
    assert main(["homework", str(folder), "--solutions"]) == 0
    for name in NAMES:
        assert "A solution" in (folder / "solutions" / f"{name}.ipynb").read_text(encoding="utf-8")


def test_the_command_keeps_a_students_work(tmp_path, capsys):
    mine = tmp_path / "2-decode.ipynb"
    mine.write_text("three evenings")
    assert main(["homework", str(tmp_path)]) == 0
    assert mine.read_text() == "three evenings"
    output = capsys.readouterr()
    assert f"Kept {mine}" in output.err
    assert len(output.out.splitlines()) == 3
    assert main(["homework", str(mine)]) == 2
    assert "a file is in the way" in capsys.readouterr().err
