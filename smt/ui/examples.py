"""The example sentences of data/examples.toml, grouped by what they teach."""

import tomllib
from typing import Any, NamedTuple

from smt.resources import DATA


class Example(NamedTuple):
    group: str
    english: str
    reference: str  # model-written
    lesson: str  # true of the built-in model at default settings
    shows: dict[str, Any]  # what the lesson claims, for the tests to check


EXAMPLES = {
    entry["english"]: Example(**entry)
    for entry in tomllib.loads((DATA / "examples.toml").read_text(encoding="utf-8"))["example"]
}
OPENING = next(iter(EXAMPLES.values()))
