"""Which column of a table is the English and which the Chinese, and where the data begins.

What the cells hold decides. A header only settles a choice between columns of one language.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from smt.corpus.table import Row, is_english
from smt.errors import InputError
from smt.text.characters import has_chinese

_TITLE_ROWS, _SAMPLE_ROWS = 10, 500

_ENGLISH_NAME = re.compile(r"\b(english|eng?)\b|英[文語语]")
_CHINESE_NAME = re.compile(
    r"\b(chinese|mandarin|traditional|zh[ot]?|cmn|cn)\b|中文|[華华漢汉國国][語语]|繁[體体]"
)
_ROLE = "source|src|target|tgt|trg|sentences?|text|translations?|references?|ref|original"
_ROLE_NAME = re.compile(rf"\b({_ROLE})\b|原文|[譯译]文|翻[譯译]|句子|例句")
_DETAIL = re.compile(r"\b(id|no|simplified|us|gb|uk|tw|taiwan|han[st]|hk|data)\b|[簡简][體体]")
# Credits, addresses, identifiers, dates, language codes and pinyin are in Latin letters too.
_NOT_A_SENTENCE = re.compile(
    r"CC[- ]?(BY|0)|Attribution:|©|^https?:\S+$|^\S*[\d_@]\S*$|^\d+[/-]\d+[/-]\d"
    r"|^(eng?|cmn|zho?)(-\w+)?$|[āēīōūǎěǐǒǔǚǜ]|^([A-Za-z]+[1-5]\W*)+$"
)
_SENTENCE_END = re.compile(r"[.?!。？！][\"'”’」』]?$")


class Columns(NamedTuple):
    english: int
    chinese: int | None
    header: Row | None = None


def find_columns(rows: list[Row], name: str) -> Columns | None:
    """None if no column is English. `name` is for the message when the table is ambiguous."""
    header = next(filter(_is_header, rows[:_TITLE_ROWS]), None)
    body = rows[rows.index(header) + 1 :] if header else rows
    sample = body[:: 1 + len(body) // _SAMPLE_ROWS]
    # Titles and remarks have no say.
    sample = [row for row in sample if _looks_like_a_pair(row)] or sample
    chinese = _columns_of(sample, lambda cell: has_chinese(cell) and not is_english(cell))
    chinese = chinese or _columns_of(sample, has_chinese)[-1:]
    english = _columns_of(sample, lambda cell: is_english(cell) and not _is_label(cell))
    english = english or _columns_of(sample, is_english)
    if chinese and len(sample[0].cells) > 2:  # A topic or a status repeats, as sentences do not.
        least = max(_variety(sample, column) for column in chinese) / 3
        english = [
            column
            for column in english
            if _variety(sample, column) > least or _has_sentences(sample, column)
        ]
    if not english:
        return None
    first = _choose(english, sample, header, _ENGLISH_NAME, f"{name}: columns", "English")
    chinese = [column for column in chinese if column != first]
    if not chinese:
        return Columns(first, None, header)
    second = _choose(chinese, sample, header, _CHINESE_NAME, f"{name}: columns", "Chinese")
    return Columns(first, second, header)


def _variety(sample: list[Row], column: int) -> int:
    return len({row.cell(column) for row in sample})


def _has_sentences(sample: list[Row], column: int) -> bool:
    return 2 * sum(bool(_SENTENCE_END.search(row.cell(column))) for row in sample) > len(sample)


def _is_label(cell: str) -> bool:
    return _NOT_A_SENTENCE.search(cell[:200]) is not None


def _looks_like_a_pair(row: Row) -> bool:
    cells = list(filter(None, row.cells))
    return len(cells) > 1 and any(map(has_chinese, cells)) and any(map(is_english, cells))


def _words(cell: str) -> str:
    """`englishText`, `ENGLISH_TEXT` and `English (text)` as `english text`."""
    return re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", cell[:100]).lower().strip()


def _is_header(row: Row) -> bool:
    """`English, 中文` is a header, but `English, 英語` is a pair from a vocabulary list."""
    if row.line == 0:  # the keys of a format that has them
        return True
    cells = [cell for cell in row.cells if cell]
    if any(map(_SENTENCE_END.search, filter(has_chinese, cells))) or cells[0].isdigit():
        return False  # as in `1, eng, Go., cmn, 走。`
    # A row with no Chinese is no pair, so there it is safe to take "Your English" for a name.
    loose = len(cells) > 1 and not any(map(has_chinese, cells))
    names = [words for words in map(_words, cells) if words == "id" or _is_name(words, loose)]
    if len(cells) == 1:
        return len(names) == 1 and row.line == 1
    same_name = any(all(map(kind.search, names)) for kind in (_ENGLISH_NAME, _CHINESE_NAME))
    return len(names) > 1 and not same_name


def _is_name(words: str, loose: bool) -> bool:
    rest = words
    for known in (_ENGLISH_NAME, _CHINESE_NAME, _ROLE_NAME):
        rest = known.sub("", rest)
    return rest != words and (loose or not _DETAIL.sub("", rest).strip())


def _columns_of(sample: list[Row], test: Callable[[str], bool]) -> list[int]:
    width = max((len(row.cells) for row in sample), default=0)
    counts = [sum(test(row.cell(column)) for row in sample) for column in range(width)]
    return [column for column, count in enumerate(counts) if 2 * count > max(counts)]


def _choose(
    columns: list[int],
    sample: list[Row],
    header: Row | None,
    own_name: re.Pattern[str],
    where: str,
    language: str,
) -> int:
    """Narrow the columns by one sign after another, until one is left."""
    cells = {column: [row.cell(column) for row in sample] for column in columns}
    names = {column: _words(header.cell(column)) if header else "" for column in columns}
    signs: list[Callable[[int], object]] = [
        lambda column: own_name.search(names[column]),
        lambda column: 2 * _variety(sample, column) > max(_variety(sample, c) for c in cells),
        lambda column: _has_sentences(sample, column),
        lambda column: _ROLE_NAME.search(names[column]),
        lambda column: column < 2 and not _has_sentences(sample, column),  # a word list
    ]
    for sign in signs:
        columns = list(filter(sign, columns)) or columns
    # The same Chinese in two scripts has the same length, and either will do.
    if len({tuple(map(len, cells[column])) for column in columns}) > 1:
        raise InputError(
            f"{where} {' and '.join(str(column + 1) for column in columns)} could each be the "
            f'{language}. Add a header row with "English" and "Chinese" above the two to use.'
        )
    return columns[0]
