"""Excel's XLSX: a table for each visible sheet."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from smt.corpus.files import File, tidy
from smt.corpus.table import MOST_COLUMNS, Row, Table
from smt.errors import InputError

_LAST_ROW = 1_048_576  # Excel's own limit


def read_workbook(file: File) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.unpacked)) as archive:
            file.check_size(sum(member.file_size for member in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return list(_sheets(file))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(
            f"{file.name} is damaged, or is a zip file but not an XLSX workbook. "
            "Unzip it, or save it again as XLSX or CSV."
        ) from None


def _sheets(file: File) -> Iterator[Table]:
    import openpyxl  # Slow to import, and most files are not workbooks.

    book: Any = openpyxl.load_workbook(io.BytesIO(file.unpacked), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    count = size = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs write wrong ones.
        rows = []
        found = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
        for line, values in enumerate(islice(found, _LAST_ROW), 1):
            if values.count(None) == len(values):
                continue
            cells = ["" if value is None else tidy(str(value)) for value in values]
            # A workbook stores a repeated text once, so it can hold more than its size.
            count, size = count + 1, size + sum(map(len, cells))
            file.check_rows(count)
            file.check_size(size)
            if any(cells):
                rows.append(Row(line, cells))
        yield Table("XLSX", rows, sheet=sheet.title if len(sheets) > 1 else "")
