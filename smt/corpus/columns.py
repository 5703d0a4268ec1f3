"""Which column of a table is the English, and which the Chinese.

The user's choice comes first. Otherwise the cells say which language a column is in, and the header
and the lengths of the texts choose among the columns of one language. What is left is a doubt.
"""

import re
from collections.abc import Callable, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from smt.corpus.files import Skipped, tidy
from smt.text.characters import HAN, has_chinese

_TITLE_ROWS, _SAMPLE_ROWS = 10, 500
_LETTERS_A_CHARACTER = 1.2, 7  # A translation has about 3 letters for each Chinese character.

# What a heading can say of its column.
_HEADINGS = {
    "english": r"\b(english|eng?)\b|英[文語语]",
    "chinese": r"\b(chinese|mandarin|zh[ot]?|cmn|cn)\b|中文|[華华漢汉國国][語语文]|中[譯译]",
    "traditional": r"\b(traditional|tw|taiwan|hant)\b|[繁正][體体中]",
    "variety": r"\b(simplified|hans|hk|us|gb|uk)\b|[簡简][體体中]",
    "source": r"\b(source|src|original|front|question)\b|原文|[題题]目",
    "target": r"\b(target|tgt|trg|translations?|references?|ref|meaning|back|answer)\b"
    r"|[譯译]文|翻[譯译]|意思|解[釋释]|答案|[參参]考",
    "text": r"\b(sentences?|text|words?|terms?|phrases?|vocab\w*|data)\b"
    r"|句子|[單单生][字詞词]|[詞词][彙汇]",
    "example": r"\b(examples?|definitions?)\b|例句",
    "aside": r"\b(id|no|number|names?|pupil|student|author|translator|speaker|class|group|notes?"
    r"|comments?|remarks?|feedback|topic|category|tags?|unit|level|status|date|timestamp|score"
    r"|pinyin|zhuyin|pos|part of speech)\b|姓名|名字|[學学]生|作者|[譯译]者|班[級级]"
    r"|[座學学編编序題题][號号]|[組组類类][別别]|[備备][註注]|[說说]明|[評评][語语]|主[題题]|分[類类數数]"
    r"|[單单]元|日期|[拼注]音|[詞词]性|出[處处]",
}
_ROLES = {"source", "target", "text"}
_LANGUAGES = {"english", "chinese", "traditional"}
_SAME_LANGUAGE = ("(?i)english|英", "(?i)chinese|mandarin|[中華华漢汉國国普]")
# Credits, addresses, identifiers, dates, language codes and pinyin are in Latin letters too.
_LABEL = re.compile(
    r"CC[- ]?(BY|0)|Attribution:|©|^https?:\S+$|^\S*[\d_@]\S*$|^\d+[/-]\d+[/-]\d"
    r"|^(eng?|cmn|zho?)(-\w+)?$|[āēīōūǎěǐǒǔǚǜ]|^([A-Za-z]+[1-5]\W*)+$"
)
_PERSON = re.compile(
    "[陳陈林黃黄張张李王吳吴劉刘蔡楊杨許许鄭郑謝谢洪郭邱曾廖賴赖徐周葉叶蘇苏莊庄呂吕江何蕭萧羅罗高"
    f"潘簡简朱鍾钟游彭詹胡施沈余盧卢梁趙赵顏颜柯翁魏孫孙戴范方宋鄧邓杜傅侯曹薛丁馬马唐][{HAN}]{{1,2}}"
)
_SHORT = re.compile(r"\w{1,3}")
SENTENCE_END = re.compile(r"[.?!。？！][\"'”’」』]?$")
ESCAPE = re.compile(r"&(?:amp;)?(?:[a-z]{2,6}|#\d{1,7}|#x[\dA-Fa-f]{1,6});")
_HAN, _LATIN_WORD = re.compile(f"[{HAN}]"), re.compile("[A-Za-zＡ-Ｚａ-ｚ]+")


class Row(NamedTuple):
    line: int  # 0 for the keys of a format that has them
    cells: list[str]
    place: int = 0  # among the rows, blank ones too, if that is not its line

    def cell(self, column: int) -> str:
        """Columns count from 1, and 0 is none."""
        return self.cells[column - 1] if 0 < column <= len(self.cells) else ""


class Choice(NamedTuple):
    """Columns by heading or number. `None` leaves it to the reader, and 0 is no column."""

    english: str | int | None = None
    chinese: str | int | None = None
    sheet: str | None = None  # `None` is every sheet


class Table(NamedTuple):
    kind: str  # such as "CSV"
    rows: list[Row]  # none of them empty
    skipped: Sequence[Skipped] = ()
    sheet: str = ""
    separator: str = ""  # if it is one that a sentence may hold
    stated: Choice = Choice()  # by the format itself

    @property
    def header(self) -> Row | None:
        return find_header(self.rows)

    @property
    def body(self) -> list[Row]:
        header = self.header
        return self.rows[self.rows.index(header) + 1 :] if header else self.rows


class Layout(NamedTuple):
    """The columns that could be each language: one, unless there is doubt. 0 is no column."""

    sheet: str
    titles: dict[int, str]  # of the columns that hold anything
    english: list[int]
    chinese: list[int]

    @property
    def is_paired(self) -> bool:
        return any(self.english) and any(self.chinese)

    @property
    def description(self) -> str:
        chinese = f"Chinese in {self._named(self.chinese)}" if any(self.chinese) else "no Chinese"
        return f"English in {self._named(self.english)}, {chinese}"

    @property
    def doubt(self) -> str:
        for language, numbers in (("English", self.english), ("Chinese", self.chinese)):
            candidates = [number for number in numbers if number]
            if len(candidates) > 1:
                return f"{self._named(candidates)} could each be the {language}"
        if len(self.chinese) > 1:
            return f"{self._named(self.chinese[:1])} may not be the translations"
        return ""

    def _named(self, numbers: list[int]) -> str:
        named = " and ".join(self.titles[number] for number in numbers)
        if re.fullmatch(r"column \d+( and column \d+)+", named):
            return "columns " + named.replace("column ", "")
        return named


def chinese_share(text: str) -> float:
    """Chinese characters as a share of those and the words in Latin letters."""
    han = len(_HAN.findall(text))
    return han / (han + len(_LATIN_WORD.findall(ESCAPE.sub("", text)))) if han else 0


def is_english(text: str) -> bool:
    """An English sentence may quote some Chinese."""
    return _LATIN_WORD.search(text) is not None and chinese_share(text) < 0.5


def is_pair(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and any(map(has_chinese, filled)) and any(map(is_english, filled))


def find_header(rows: list[Row]) -> Row | None:
    """It may stand under a title, but not under rows of pairs."""
    pairs_above = 0
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        beside = (rows[index + 1 : index + 2] or rows[index - 1 : index] or [Row(0, [])])[0]
        if row.line == 0 or _is_header(row, beside.cells, must_name_language=pairs_above > 0):
            return row
        pairs_above += is_pair(row.cells)
    return None


def _is_header(row: Row, beside: list[str], must_name_language: bool) -> bool:
    """`English, 中文` is a header, but `English, 英語` and `word, 單字` are pairs."""
    cells = [cell for cell in row.cells if cell]
    says = [_heading(cell) for cell in cells]
    known = [kinds for kinds in says if "other" not in kinds]
    if any(cell.isdigit() or (has_chinese(cell) and cell.endswith("。")) for cell in cells):
        return False
    if any(a == b and _heading(a) & _LANGUAGES for a, b in zip(row.cells, beside, strict=False)):
        return False  # a column of language codes
    if len(cells) == 1:
        return row.line == 1 and any(kinds & (_LANGUAGES | _ROLES) for kinds in known)
    if any(all(re.search(same, cell) for cell in cells) for same in _SAME_LANGUAGE):
        return False
    if any(kinds & {"english", "chinese"} for kinds in known):
        return not must_name_language or len(known) > 1
    if is_pair(cells):
        return not must_name_language and len(set(map(frozenset, known))) > 1
    named = [kinds for kinds in says if kinds - {"other"}]
    sentences = sum(bool(SENTENCE_END.search(cell)) for cell in cells)
    return not must_name_language and len(named) > 1 and 2 * sentences <= len(cells)


def _heading(cell: str) -> set[str]:
    """The kinds of `_HEADINGS` in it, and "other" if there is more. `englishText` has two."""
    rest = re.sub(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", " ", cell[:100]).lower()
    kinds = set()
    for kind, pattern in _HEADINGS.items():
        rest, found = re.subn(pattern, " ", rest)
        if found:
            kinds.add(kind)
    return kinds | {"other"} if rest.strip() or not kinds else kinds


class _Column(NamedTuple):
    number: int
    heading: set[str]
    cells: list[str]  # a sample, empty ones too

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def variety(self) -> float:
        return len(set(self.filled)) / len(self.filled) if self.filled else 1

    @property
    def has_sentences(self) -> bool:
        return self.share(SENTENCE_END.search) > 0.5

    @property
    def has_names(self) -> bool:
        return self.share(str.istitle) > 0.8 and not self.has_sentences

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.filled) / max(1, len(self.filled))

    def is_headed(self, *languages: str) -> bool:
        """As `English text` is, but not `English example` or `English name`."""
        allowed = {*languages, *_ROLES, "variety"}
        return bool(self.heading & {*languages}) and self.heading <= allowed


def find_layout(table: Table, choice: Choice, need_chinese: bool) -> Layout:
    """Raises `LookupError` if the table lacks a column that was chosen."""
    header, body = table.header, table.body
    sample = body[:: 1 + len(body) // _SAMPLE_ROWS]
    titles = _titles(header, sample)
    english, chinese = (
        stated if name is None else _number(name, header, titles)
        for name, stated in zip(choice[:2], table.stated, strict=False)
    )
    # Titles and remarks have no say.
    sample = [row for row in sample if is_pair(row.cells)] or sample
    columns = [
        _Column(n, _heading(header.cell(n) if header else ""), [row.cell(n) for row in sample])
        for n in range(max([2, *titles]) + 1)
    ]
    sources, targets = _candidates([columns[n] for n in titles if n not in (english, chinese)])
    sources = sources if english is None else [columns[int(english)]]
    targets = targets if chinese is None else [columns[int(chinese)]]
    if sources and targets and 0 not in (english, chinese):
        found = _likeliest(sources, targets, header is not None)
        # Under a strange heading, or where there may be none, translations must look the part.
        source, target = columns[found[0][0]], columns[found[1][0]]
        is_named = chinese or target.heading & {"chinese", "traditional", *_ROLES}
        is_label = source.has_sentences and target.share(_SHORT.fullmatch) == 1
        is_odd = is_label or not (need_chinese or _lengths_agree(source, target))
        if is_odd and not is_named and (header or not need_chinese):
            found[1].append(0)
        return Layout(table.sheet, titles, *found)
    sources = _narrow(sources, lambda source: source.heading & {"english", *_ROLES})
    if need_chinese:  # There are no pairs, whichever it is.
        sources, targets = sources[:1], targets[:1]
    english_only, chinese_only = ([c.number for c in side] or [0] for side in (sources, targets))
    return Layout(table.sheet, titles, english_only, chinese_only)


def _titles(header: Row | None, body: list[Row]) -> dict[int, str]:
    rows = [header, *body] if header else body
    filled = {number for row in rows for number, cell in enumerate(row.cells, 1) if cell}
    headings = [heading[:40] for heading in header.cells] if header else []
    titles = {number: f"column {number}" for number in sorted(filled)}
    for number, heading in enumerate(headings, 1):
        if heading:
            is_unique = headings.count(heading) == 1
            titles[number] = f'"{heading}"' if is_unique else f'"{heading}" (column {number})'
    return titles


def _number(name: str | int, header: Row | None, titles: dict[int, str]) -> int:
    """Of the column with this heading, number or letter."""
    headings = header.cells if header and isinstance(name, str) else []
    known = [(heading, number) for number, heading in enumerate(headings, 1)]
    known += [(str(number), number) for number in (0, *titles)]
    known += [(chr(ord("a") + number - 1), number) for number in titles]
    for text, number in known:
        if text.lower() == tidy(str(name)).lower():
            return number
    raise LookupError(f'has no column "{name}", only {", ".join(titles.values())}')


def _likeliest(
    sources: list[_Column], targets: list[_Column], has_header: bool
) -> tuple[list[int], list[int]]:
    """Narrow the pairs of columns by one sign after another: a word goes with a word."""
    pairs = list(product(sources, targets))
    pairs = _narrow(pairs, lambda pair: _lengths_agree(*pair))
    pairs = _narrow(pairs, lambda pair: pair[0].has_sentences == pair[1].has_sentences)
    if not has_header and any(source.has_sentences for source, _ in pairs):
        pairs = _narrow(pairs, lambda pair: not pair[0].has_names)
    for kinds in (_LANGUAGES, _ROLES):
        best = max(sum(bool(c.heading & kinds) for c in pair) for pair in pairs)
        pairs = [pair for pair in pairs if sum(bool(c.heading & kinds) for c in pair) == best]
    source, target = pairs[0]
    is_word_list = source.share(str.islower) > 0.5 and not source.has_sentences
    if (
        is_word_list
        and not has_header
        and len(targets) == 1
        and (source.number, target.number) == (1, 2)
    ):
        pairs = [pair for pair in pairs if pair[0] is source]  # What follows is about the word.
    # The same Chinese in two scripts has the same length, and either will do.
    twins = [other for other in targets if [*map(len, other.cells)] == [*map(len, target.cells)]]
    pairs = [pair for pair in pairs if pair[1] is target or pair[1] not in twins]
    numbers = {pair[1].number for pair in pairs}
    if not has_header and any(other.number == target.number - 1 for other in targets):
        numbers.add(target.number - 1)  # It may be the first half of a sentence with a comma.
    return sorted({pair[0].number for pair in pairs}), sorted(numbers)


def _candidates(columns: list[_Column]) -> tuple[list[_Column], list[_Column]]:
    """The columns of English and of Chinese, less those of names, topics, labels and notes."""
    in_chinese = [c for c in columns if c.share(lambda cell: chinese_share(cell) >= 0.5) > 0.5]
    in_chinese = in_chinese or [c for c in columns if c.share(has_chinese) > 0.5][-1:]
    in_english = [c for c in columns if c.share(is_english) >= 0.5 and c not in in_chinese]
    # A column under a clear heading counts however little it holds.
    named_english = [c for c in columns if c.is_headed("english") and c not in in_chinese]
    named_chinese = [c for c in columns if c.is_headed("chinese", "traditional")]
    named_chinese = [c for c in named_chinese if c.share(has_chinese) or not c.filled]
    named_chinese = named_chinese or [
        c for c in columns if c.heading == {"target"} and (c in in_chinese or not c.filled)
    ]
    variety = max((c.variety for c in in_english + in_chinese if c.filled), default=0)
    lists_names = all(column.has_names for column in in_english)

    def is_text(column: _Column) -> bool:
        if "aside" in column.heading:
            return bool(column.heading & _LANGUAGES) and lists_names
        if column.has_sentences or column.heading & {"chinese", "english", "target"}:
            return True
        if column.share(_PERSON.fullmatch) > 0.7 and len({*column.filled}) > 1 and not lists_names:
            return False
        return len(columns) <= 2 or 3 * column.variety > variety

    in_english = _narrow(in_english, lambda c: c.share(_is_label) < 0.5)
    in_english = _narrow(in_english, lambda c: 2 * len(c.filled) > len(c.cells))
    in_chinese = _narrow(in_chinese, lambda c: 2 * len(c.filled) > len(c.cells) or not c.filled)
    sources = _narrow(named_english, lambda c: c.filled) or list(filter(is_text, in_english))
    targets = _narrow(named_chinese, lambda c: c.filled) or list(filter(is_text, in_chinese))
    return sources, _narrow(targets, lambda c: "traditional" in c.heading)


def _lengths_agree(source: _Column, target: _Column) -> bool:
    ratios = [
        sum(map(str.isalnum, english)) / len(_HAN.findall(chinese))
        for english, chinese in zip(source.cells, target.cells, strict=True)
        if english and has_chinese(chinese)
    ]
    least, most = _LETTERS_A_CHARACTER
    return not ratios or least <= median(ratios) <= most


def _is_label(cell: str) -> bool:
    return _LABEL.search(cell[:200]) is not None


def _narrow[Item](items: list[Item], test: Callable[[Item], object]) -> list[Item]:
    """Those that pass, or all if none does."""
    return list(filter(test, items)) or items
