"""JSON Lines, or one JSON array. Each record is a row, and its keys name the columns.

Nested records, such as `{"translation": {"en": ..., "zh": ...}}`, are flattened.
"""

import json
from collections.abc import Iterator
from typing import TypeGuard

from smt.corpus.files import File, tidy
from smt.corpus.skipped import Skipped
from smt.corpus.table import MOST_COLUMNS, Row, Table
from smt.errors import InputError


def read_records(file: File) -> Table:
    whole = _parsed(file.text)
    if isinstance(whole, dict):  # as in {"data": [...]}
        whole = next(filter(_is_array_of_records, whole.values()), None)
    if _is_array_of_records(whole):
        file.check_rows(len(whole))
        kind, records = "JSON", dict(enumerate(whole, 1))
    else:
        lines = enumerate(file.lines(), 1)
        kind, records = "JSON Lines", {n: _parsed(line) for n, line in lines if line.strip()}
        if 2 * sum(isinstance(record, dict | list) for record in records.values()) < len(records):
            _report_damage(file)
    fields = {n: dict(_fields(record)) for n, record in records.items() if record is not None}
    keys = list(dict.fromkeys(key for found in fields.values() for key in found))[:MOST_COLUMNS]
    rows = [Row(n, [found.get(key, "") for key in keys]) for n, found in fields.items()]
    skipped = tuple(Skipped(n, "of broken JSON") for n in records if n not in fields)
    return Table(kind, [Row(0, keys), *rows] if rows else [], skipped)


def _is_array_of_records(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def _report_damage(file: File) -> None:
    """Most lines are no record, so the file was meant as one document. Say where that breaks."""
    try:
        json.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not well-formed JSON: {error}.") from None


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
