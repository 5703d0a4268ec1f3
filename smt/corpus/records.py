"""JSON Lines, or one JSON array. Each record is a row, and its keys name the columns.

Nested records, such as `{"translation": {"en": ..., "zh": ...}}`, are flattened.
"""

import json
from collections.abc import Iterator

from smt.corpus.files import File, tidy
from smt.corpus.skipped import Skipped
from smt.corpus.table import MOST_COLUMNS, Row, Table


def read_records(file: File) -> Table:
    whole = _parsed(file.text)
    if isinstance(whole, list) and whole and isinstance(whole[0], dict | list):
        file.check_rows(len(whole))
        kind, records = "JSON", dict(enumerate(whole, 1))
    else:
        lines = enumerate(file.lines(), 1)
        kind, records = (
            "JSON Lines",
            {n: _parsed(line) for n, line in lines if line.strip()},
        )
    fields = {n: dict(_fields(record)) for n, record in records.items() if record is not None}
    keys = list(dict.fromkeys(key for found in fields.values() for key in found))[:MOST_COLUMNS]
    rows = [Row(n, [found.get(key, "") for key in keys]) for n, found in fields.items()]
    skipped = tuple(Skipped(n, "of broken JSON") for n in records if n not in fields)
    return Table(kind, [Row(0, keys), *rows] if rows else [], skipped)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fields(value: object, key: str = "", depth: int = 3) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield tidy(key), tidy(value)
    elif isinstance(value, dict | list) and depth:
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _fields(inner, f"{key} {name}", depth - 1)
