"""A file as tables. Libraries parse it: `csv`, `json`, expat for TMX and calamine for workbooks."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple
from xml.parsers import expat

from smt.corpus.columns import Choice, Row, Table, chinese_share, find_header, is_english, is_pair
from smt.corpus.files import File, Skipped, split_lines, tidy
from smt.errors import InputError
from smt.text.characters import has_chinese

FORMATS = "TSV, CSV, XLSX, XLS, ODS, JSON or TMX"
MOST_COLUMNS = 50
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 200
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROLOGUE = r"\A\s*+(<!--[\s\S]*?-->\s*|<[?!][^>]*>\s*)*+"  # what may precede XML's first tag
SUBTITLES = "a subtitle file"
# Formats that are not read, each by a mark near its start. As text they would pass for sentences.
_OTHER_FORMATS = {
    "a PDF": rb"\A%PDF-",
    "an RTF document": rb"\A\{\\rtf",
    "a tar archive": rb"(?s)\A.{257}ustar",
    "a gettext PO file": r'(?m)^msgid ".*+\s++(".*+\s++)*+msg(str|id_plural)',
    "an XLIFF file": rf"{_PROLOGUE}<xliff[\s>]",
    SUBTITLES: r"(?m)^[\d:]+[,.]\d+ *(--> *|,)\d+:[\d:]+[,.]\d|\A\s*(WEBVTT|\[Script Info\])",
    "a web page": rf"(?i){_PROLOGUE}<(html\b|meta\s|table\b[^>]*>\s*<)",
    "a CC-CEDICT dictionary": r"\A(#.*+\s++)*+\S++ \S++ \[++[^\]]*+\]+ /.+/",
}


def read_tables(file: File) -> list[Table]:
    kind = format_of(file)
    if kind == "a workbook":
        return _workbook(file)
    if kind == "XML":
        return [_tmx(file)]
    if kind == "JSON":
        return [_json(file)]
    if kind:
        raise InputError(f"{file.name} is {kind}, which is not read here. Convert it to {FORMATS}.")
    return [_delimited(file)]


def format_of(file: File) -> str:
    """Nothing for plain text, in columns or not."""
    if file.unpacked.startswith((_ZIP, _OLD_OFFICE)):
        return "a workbook"
    for name, mark in _OTHER_FORMATS.items():
        start = file.unpacked if isinstance(mark, bytes) else file.text
        if re.search(mark, start[:10_000]):  # type: ignore[call-overload]
            return name
    if re.match(rf"\s*<(\?xml|!DOCTYPE)|{_PROLOGUE}<tmx", file.text[:10_000]):
        return "XML"
    if file.suffix in (".json", ".jsonl", ".ndjson"):
        return "JSON"
    first_line = file.text[:10_000].strip().partition("\n")[0].strip()
    opens_a_record = re.match(r'[\s\[]*[{\[]\s*"', file.text[:99])
    return "JSON" if opens_a_record and first_line[-1] in '[]{},"' else ""


def _row(line: int, cells: list[str], place: int = 0) -> Row:
    # Excel's escape for a line break survives in whatever was exported from a workbook.
    cells = [re.sub("_x000[9ADad]_", " ", c) if "_x000" in c else c for c in cells[:MOST_COLUMNS]]
    return Row(line, [cell and tidy(cell) for cell in cells], place)


# Columns in plain text

_TAB, _BARS = "\t", "\x1f"  # `csv` needs a single character, so the second stands for "|||".
_SEPARATORS = {
    _TAB: "TSV",
    _BARS: 'Split at "|||"',
    "|": 'Split at "|"',
    "=": 'Split at "="',
    ";": "CSV with semicolons",
    ",": "CSV",
}
_ONE_COLUMN = "\x1e"  # a separator that no text holds
# Where a line that nobody quoted is cut: not at the comma of `Yes, please`, nor in `don&apos;t`.
_TYPED = {
    ",": re.compile(r"""(?!(?<=[A-Za-z]),["”’]? ["“]?[A-Za-z\d]),"""),
    ";": re.compile(
        r"(?!(?<=[A-Za-z]); [A-Za-z\d])(?<!apos|quot|#124)(?<!&amp|&#\d\d)(?<!&[lg]t);"
    ),
}


class _Record(NamedTuple):
    line: int
    place: int
    text: str
    cells: list[str] | None  # `None` if it has no quotation marks, or they are not CSV's

    @property
    def is_sound(self) -> bool:
        """Whether a program could have written its marks. `csv` lets one pass in mid-cell."""
        marked = [cell.replace('"', '""') for cell in self.cells or () if '"' in cell]
        return self.cells is not None and all(f'"{cell}"' in self.text for cell in marked)


def column_of_lines(file: File) -> list[str]:
    """A sentence a line, blank lines too. A spreadsheet quotes some when it saves them as CSV."""
    if file.suffix != ".csv":
        return list(map(tidy, file.lines()))
    records = _records(file, file.lines(), _ONE_COLUMN)
    texts = {r.place: tidy(r.cells[0] if r.cells else r.text) for r in records}
    return [texts.get(place, "") for place in range(1, max(texts, default=0) + 1)]


def _delimited(file: File) -> Table:
    separator = _separator(file)
    rows = _rows(file, separator, list(_records(file, split_lines(file.text), separator)))
    if separator == _ONE_COLUMN:
        return Table("Text", rows)
    return Table(_SEPARATORS[separator], rows, separator=separator.strip())


def _separator(file: File) -> str:
    """The one that gives a header, or fits the quotation marks, or best parts the two languages."""
    lines = split_lines(file.text[:_SAMPLE_CHARACTERS])
    is_csv = file.suffix == ".csv"
    samples, scores = {}, {}
    for each in _SEPARATORS:
        records = list(islice(_records(file, lines, each), _SAMPLE_ROWS))
        rows = samples[each] = _rows(file, each, records)
        header = find_header(rows)
        pairs = [row.cells for row in rows if is_pair(row.cells)]
        quoted = [record.is_sound for record in records if '"' in record.text]
        parted = sum(map(_contrast, pairs))
        scores[each] = (
            header is not None and sum(map(bool, header.cells)) > 1,
            any(quoted) and all(quoted) and 2 * len(pairs) > len(rows),
            2 * parted if each == _TAB and not is_csv else parted,  # A tab is seldom an accident.
            is_csv and each in _TYPED,
        )
    best = max(scores, key=scores.__getitem__)
    has_header, _, parted, _ = scores[best]
    # One sentence among many may quote some Chinese after a comma.
    least = len(samples[best]) / 5 if best in _TYPED and not is_csv else 0
    untranslated = sum(not row.cells[-1] for row in samples[best])
    if has_header or (parted and parted + untranslated > least):
        # The other separators are rare in prose, so one of those wins a tie.
        if best in _TYPED and scores[","] == scores[";"]:
            raise InputError(
                f'{file.name} splits into columns equally well at "," and at ";". Begin it '
                'with a header, such as "English,Chinese" or "English;Chinese", or save it as XLSX.'
            )
        return best
    if any(len(row.cells) > 1 for row in samples[_TAB]):
        return _TAB
    # In one language, a mark parts columns only if every row has it where no writer puts one.
    for each in _TYPED if is_csv else ():
        unwritten = re.compile(rf'{each}(?![ "”]|(?<=\d.)\d{{3}}\b)|{each}"\S')
        rows = samples[each][1:] or samples[each]  # The first may be a title.
        if all(len(row.cells) > 1 and unwritten.search(lines[row.line - 1]) for row in rows):
            return each
    return _ONE_COLUMN


def _contrast(cells: list[str]) -> float:
    shares = [chinese_share(cell) for cell in cells if has_chinese(cell) or is_english(cell)]
    return max(shares) - min(shares)


def _rows(file: File, separator: str, records: list[_Record]) -> list[Row]:
    if separator not in _TYPED and file.suffix != ".csv" and not _is_quoted(records):
        records = [
            _Record(number, number, line, None)
            for record in records
            for number, line in enumerate(record.text.split("\n"), record.line)
        ]

    def split(record: _Record) -> list[str]:
        return record.cells or record.text.split(separator, MOST_COLUMNS)

    header = find_header([_row(r.line, split(r)) for r in records[:100] if any(split(r))])
    rows = []
    for record in records:
        cells, text = split(record), record.text
        if separator in _TYPED and not record.is_sound:
            fits = header and len(cells) <= len(header.cells)
            spaced = text.count(f"{separator} ") == text.count(separator)
            if not fits and not (spaced and is_pair(cells)):
                cells = _TYPED[separator].split(text, MOST_COLUMNS)
        if any((row := _row(record.line, cells, record.place)).cells):
            rows.append(row)
    return rows


def _marked(line: str, separator: str) -> str:
    """With the separator in the one character that `csv` is told of."""
    if separator == "=" and "=" not in line:
        return line.replace("＝", "=")
    return line.replace("|||", _BARS) if separator == _BARS else line


def _records(file: File, lines: list[str], separator: str) -> Iterator[_Record]:
    """`csv` starts afresh at each record, so that a stray quotation mark costs no other row."""
    csv.field_size_limit(file.limits.size)
    if separator in ("=", _BARS):
        lines = [line and _marked(line, separator) for line in lines]
    resume = continued = lines_read = rows = 0
    for at, line in enumerate(lines):
        if not line or at < resume:
            continue
        cells, taken = None, 1
        if '"' in line:
            file.check_marks(line.count(separator), "cells in a row")
            # The second try is without the spaces that people put after a closing mark.
            for first in dict.fromkeys([line, re.sub(f'" +(?=[{separator}]|$)', '"', line)]):
                ahead = (f"{first if n == at else lines[n]}\n" for n in range(at, len(lines)))
                reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
                with suppress(csv.Error):
                    cells = next(reader)
                lines_read += reader.line_num
                if cells and not _joins_rows(cells, lines[at : at + reader.line_num], separator):
                    taken = reader.line_num
                    break
                cells = None
            if lines_read > 10 * (len(lines) + 10_000):  # Each such line is read to the file's end.
                raise InputError(f"{file.name}: quotation marks never close, as on line {at + 1}.")
        yield _Record(at + 1, at + 1 - continued, "\n".join(lines[at : at + taken]), cells)
        resume, continued, rows = at + taken, continued + taken - 1, rows + 1
        file.check_rows(rows)


def _joins_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Whether the marks are speech that opens in one row of pairs and closes in a later one."""
    rows = [line.split(separator) for line in lines if line]
    if len(rows) == 1:
        return separator == _TAB and is_pair(rows[0]) and not is_pair(cells)
    if any('""' in line or f'"{separator}"' in line for line in lines):
        return False
    opened = next(cell for cell in cells if "\n" in cell).split(separator)[0] if rows[1:] else ""
    return (separator == _TAB or is_english(opened)) and all(
        len(row) == len(cells) and is_pair(row) for row in rows
    )


def _is_quoted(records: list[_Record]) -> bool:
    """Corpora seldom quote, and then marks are speech. A program quotes by need, or every cell."""
    votes = 0
    for record in records:
        if '"' in record.text:
            # Excel also quotes a cell with a comma, when it saves columns with tabs.
            needs = '["\t\n|=,]' if _TAB in record.text else '["\n|=]'
            is_needed = any(re.search(needs, cell) for cell in record.cells or ())
            votes += 1 if record.is_sound and (is_needed or record.text.count('"') >= 4) else -1
    return votes > 0


# Workbooks


def _workbook(file: File) -> list[Table]:
    from smt.corpus import workbook  # Most files are not workbooks.

    kind = "XLS"
    if file.unpacked.startswith(_ZIP):
        members = []
        with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):  # as calamine will say
            members = zipfile.ZipFile(io.BytesIO(file.unpacked)).infolist()
        file.check_size(sum(member.file_size for member in members))
        names = [member.filename for member in members]
        if "word/document.xml" in names:
            raise InputError(f"{file.name} is a Word document. Paste its table into a spreadsheet.")
        kind = "ODS" if "content.xml" in names else "XLSX"
    command = [sys.executable, "-P", workbook.__file__, str(file.limits.size), str(MOST_COLUMNS)]
    child = subprocess.run(command, input=file.unpacked, capture_output=True)
    if child.returncode == workbook.TOO_LARGE or b"Cell limit" in child.stderr:
        raise InputError(
            f"{file.name} is over the limit of {file.limits.megabytes} MB unpacked. "
            "Delete any cells far from the rest, or save it as CSV."
        )
    if child.returncode:
        raise InputError(
            f"{file.name} is damaged, has a password, or is not an XLSX workbook, XLS or ODS. "
            "Save it as XLSX or CSV, or if it is a zip file, unzip it."
        )
    sheets = [sheet for sheet in json.loads(child.stdout) if sheet[2]]
    file.check_rows(sum(len(cells) for _, _, cells in sheets))
    tables = []
    for name, hidden, cells in sheets:
        rows = [row for line, texts in cells if any((row := _row(line, texts)).cells)]
        unread = [Skipped(row.line, f'on the hidden sheet "{name}"') for row in rows if hidden]
        tables.append(Table(kind, [] if hidden else rows, unread, name))
    return tables


# JSON Lines, or a JSON array. A record is a row, and its keys, nested or not, head the columns.


def _json(file: File) -> Table:
    file.check_marks(sum(map(file.text.count, "[{,")), "brackets and commas")
    whole = _as_records(_parsed(file.text), file)
    parts = whole.values() if isinstance(whole, dict) else [whole]  # as in {"data": [...]}
    arrays = [a for a in parts if isinstance(a, list) and a and isinstance(a[0], dict | list)]
    if arrays:
        file.check_rows(sum(map(len, arrays)))
        kind, records = "JSON", dict(enumerate((r for array in arrays for r in array), 1))
    else:
        lines = enumerate(file.lines(), 1)
        kind, records = "JSON Lines", {n: _parsed(line) for n, line in lines if line.strip()}
    rows = {n: dict(_fields(r)) for n, r in records.items() if isinstance(r, dict | list)}
    if 2 * len(rows) < len(records):  # It was meant as one document.
        if isinstance(whole, Exception):
            raise InputError(f"{file.name} is not well-formed JSON: {whole}.")
        raise InputError(f'{file.name} is JSON, but not records such as {{"en": …, "zh": …}}.')
    keys = list(dict.fromkeys(key for fields in rows.values() for key in fields))[:MOST_COLUMNS]
    body = [_row(n, [fields.get(key, "") for key in keys]) for n, fields in rows.items()]
    broken = [Skipped(n, "of broken JSON") for n in records if n not in rows]
    return Table(kind, [Row(0, keys), *body] if body else [], broken)


def _as_records(whole: object, file: File) -> object:
    """Records for an object of columns, as pandas writes, or for one from English to Chinese."""
    if not isinstance(whole, dict) or len(whole) < 2:
        return whole
    file.check_rows(len(whole))
    values = [[*v.values()] if isinstance(v, dict) and "0" in v else v for v in whole.values()]
    if all(isinstance(value, str) and chinese_share(value) >= 0.5 for value in values):
        return [[*pair] for pair in whole.items()]
    if all(isinstance(v, list) and v and not isinstance(v[0], dict | list) for v in values):
        file.check_rows(max(map(len, values)))
        rows = zip_longest(*values[:MOST_COLUMNS])
        return [dict(zip(whole, row, strict=False)) for row in rows]
    return whole


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return error


def _fields(value: object, key: str = "", depth: int = 3) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield tidy(key), value
    elif isinstance(value, dict | list) and depth:
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _fields(inner, f"{key} {name}", depth - 1)


# TMX, the XML in which translation tools exchange their memories. Each <tu> is a row.

_CODES = {"bpt", "ept", "it", "ph", "ut"}  # These hold the original's markup, and its footnotes.
_PREFERRED = (("eng?([-_].*)?",), ("(zh|cmn)[-_](tw|hant).*", "(zho?|cmn|chi)([-_].*)?"))


def _tmx(file: File) -> Table:
    file.check_marks(file.text.count("<"), "tags")
    parser = expat.ParserCreate()  # Unlike ElementTree, it knows its line.
    parser.buffer_text = True
    units: list[tuple[int, dict[str, list[str]]]] = []
    inside: list[str] = []
    segment: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal segment
        if not inside and tag != "tmx":
            raise InputError(f"{file.name} is XML, but not TMX. Convert it to {FORMATS}.")
        if tag == "tu":
            units.append((parser.CurrentLineNumber, {}))
            file.check_rows(len(units))
        elif tag == "tuv" and units:
            segment = []
            language = attributes.get("xml:lang", attributes.get("lang", ""))
            units[-1][1].setdefault(language, segment)
        elif tag == "ph" and inside[-1] == "seg":
            segment.append(" ")  # It stands for a line break, a picture or the like.
        # Highlighting is a part of what it is in, and so is all that is in a code.
        inherits = inside and (tag == "hi" or inside[-1] in _CODES)
        inside.append(inside[-1] if inherits else tag)

    def text(characters: str) -> None:
        if inside[-1] == "seg":
            segment.append(characters)
        elif inside[-1] in _CODES and re.match(r"</?(br|p|li|div|t[dr])\b", characters):
            segment.append(" ")

    def refuse_entity(*declaration: object) -> None:  # One can expand far past any size limit.
        raise InputError(f"{file.name} declares XML entities, which TMX does not use.")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: inside.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse_entity
    try:
        parser.Parse(file.text.lstrip(), True)
    except expat.ExpatError as error:
        raise InputError(f"{file.name} is not well-formed TMX: {error}.") from None
    if not any(any(parts) for _, segments in units for parts in segments.values()):
        raise InputError(f"{file.name} is a TMX file with no segments.")
    codes = list(dict.fromkeys(code for _, segments in units for code in segments))[:MOST_COLUMNS]
    columns = [
        list(dict.fromkeys(c for like in side for c in codes if re.fullmatch(like, c, re.I)))
        for side in _PREFERRED
    ]
    if not columns[0]:
        raise InputError(f"{file.name} has no English. Its languages are {tidy(', '.join(codes))}.")
    columns += [[code] for code in codes if [code] not in columns]
    rows = [_row(0, [" or ".join(column) for column in columns])]
    for line, segments in units:
        texts = {code: said for code in segments if (said := "".join(segments[code])).strip()}
        cells = [next(filter(None, map(texts.get, column)), "") for column in columns]
        rows.append(_row(line, cells, len(rows)))
    return Table("TMX", rows, stated=Choice(1, 2 if columns[1] else 0))
