"""A script: a workbook (XLSX, XLS or ODS) on standard input, its sheets as JSON on standard output.

calamine lays a whole sheet out in memory, so a tiny file with one far cell, or one long text in
many cells, can ask for gigabytes. Hence a process of its own, which ends itself past a limit.
"""

import io
import json
import os
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any

import psutil
from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

TOO_LARGE = 3  # an exit status
_MEMORY_A_BYTE, _MEMORY_TO_START = 10, 200_000_000


def main(most_bytes: int, most_columns: int) -> None:
    most_memory = _MEMORY_TO_START + _MEMORY_A_BYTE * most_bytes
    threading.Thread(target=_end_beyond, args=(most_memory,), daemon=True).start()
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, size = [], 0
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        margin = [""] * (sheet.start[1] if sheet.start else 0)
        rows = []
        found: Iterable[Any] = sheet.iter_rows(preserve_errors=True)
        for line, values in enumerate(found, 1):
            if values.count("") < len(values):
                cells = [*margin, *map(_text, values[:most_columns])][:most_columns]
                rows.append((line, cells))
                size += sum(map(len, cells))
                if size > most_bytes:
                    sys.exit(TOO_LARGE)
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, rows))
    print(json.dumps(sheets))


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _end_beyond(most_memory: int) -> None:
    while psutil.Process().memory_info().rss < most_memory:
        time.sleep(0.01)
    os._exit(TOO_LARGE)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
