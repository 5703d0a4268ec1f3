"""The changes in docs/extending.md, made in a copy of the package, do what the page says."""

import re
import shutil
import subprocess
import sys

from smt.resources import ROOT

PAGE = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
CHECKS = """
from streamlit.testing.v1 import AppTest
from smt.resources import APP_SCRIPT

(sentence,) = trace.sentences
number = next(n for n, step in enumerate(sentence.steps, 1) if step.move == "mirror" and step.kept)
app = AppTest.from_file(str(APP_SCRIPT), default_timeout=60)
app.query_params.update(text=trace.source, step=str(number))
assert not app.run().exception
assert "Mirror" in [toggle.label for toggle in app.toggle]
shown = "".join(str(e.proto) for kind in ("html", "bidi_component") for e in app.get(kind))
assert "Mirrored" in shown and "Copied words" in shown

terms = smt.translate("Zorblat swims.").sentences[0].final.terms
assert ("copied", -1.0, 1.0) in terms
"""


def test_the_worked_move_and_term_reach_the_page(tmp_path):
    shutil.copytree(ROOT / "smt", tmp_path / "smt")
    for name in ("data", "assets", "streamlit_app.py"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / name)
    for name, change in re.findall(r"```diff\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        lines = change.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        source = (tmp_path / name).read_text(encoding="utf-8")
        assert source.count(f"\n{old}") == 1, f"{name} has no single place for {old}"
        (tmp_path / name).write_text(source.replace(f"\n{old}", f"\n{new}"), encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    command = [sys.executable, "-X", "utf8", "-c", example + CHECKS]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert "秘魯的首都很大。']" in run.stdout
