"""The notebooks, made from their sources in data/homework/.

A source is Markdown, and each block of Python in it is a code cell. A solution holds only what
replaces the cell that the student edits, so the two versions cannot drift apart.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from smt.errors import InputError
from smt.resources import DATA

FOLDER = DATA / "homework"
_NOTEBOOK_OF = {  # by the function that the student improves
    "align": "1-align",
    "search": "2-decode",
    "feature": "3-rerank",
    "metric": "4-evaluate",
}
NAMES = tuple(_NOTEBOOK_OF.values())
YOUR_TURN = "# YOUR TURN"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Cell(NamedTuple):
    is_code: bool
    source: str


def cells(name: str, solved: bool = False) -> list[Cell]:
    found = _read(name)
    if solved:
        task = _task_among(found)
        found[task : task + 1] = _read(f"solutions/{name}")
    return found


def baseline(function: str) -> Callable[..., Any]:
    """The student's function as it was handed out, so that it can be the first mark to beat."""
    if function not in _NOTEBOOK_OF:
        raise InputError(f"There is no baseline {function!r}. Choose {', '.join(_NOTEBOOK_OF)}.")
    found = cells(_NOTEBOOK_OF[function])
    defined: dict[str, Callable[..., Any]] = {}
    exec(found[_task_among(found)].source, defined)
    return defined[function]


def notebook(name: str, solved: bool = False) -> str:
    """The text of an .ipynb file, with nothing run yet."""
    whole = {
        "cells": [_as_json(number, cell) for number, cell in enumerate(cells(name, solved))],
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def _task_among(found: list[Cell]) -> int:
    return next(at for at, cell in enumerate(found) if cell.source.startswith(YOUR_TURN))


def _read(name: str) -> list[Cell]:
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    parts = re.split(r"^```python\n(.*?)^```$", text, flags=re.DOTALL | re.MULTILINE)
    return [Cell(at % 2 == 1, part.strip()) for at, part in enumerate(parts) if part.strip()]


def _as_json(number: int, cell: Cell) -> dict[str, Any]:
    common = {"id": f"cell-{number}", "metadata": {}, "source": cell.source.splitlines(True)}
    if cell.is_code:
        return {"cell_type": "code", "execution_count": None, "outputs": []} | common
    return {"cell_type": "markdown"} | common
