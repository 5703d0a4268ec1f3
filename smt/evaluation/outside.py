"""Someone else's translations, lined up with the sentences that they translate.

One line out of step would spoil every score after it. So each sentence must get its own line, by
position, by its number, or by standing beside it in a table; and whatever is left over is named.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from smt.corpus.columns import Row, find_header, is_english, is_pair
from smt.corpus.files import File, Skipped, summarise
from smt.corpus.formats import column_of_lines, format_of, read_tables
from smt.corpus.pairs import Corpus
from smt.errors import InputError
from smt.evaluation.sentences import Sentence
from smt.settings import MAX_CHARACTERS
from smt.text.characters import has_chinese

_NUMBERED = re.compile(r"(\d{1,4})(?:[.)、．）]\s*|[:：]?\s+|$)(.*)")  # as a chatbot answers
_FENCE = "```"  # round a chatbot's answer
_NAMED = 8  # sentences, in a message


class Outside(NamedTuple):
    name: str
    texts: tuple[str, ...]  # one for each sentence
    notes: tuple[str, ...]  # on what was left out, and on what is scored but looks wrong


def lines_of(file: File) -> list[str] | None:
    """Its translations, with the blank ones in place. `None` if it is a table of both languages."""
    tables = [table for table in read_tables(file) if table.rows]
    rows = [row for table in tables for row in table.rows]
    if not rows:
        raise InputError(f"{file.name} is empty.")
    if _most([is_pair(row.cells) for row in rows]):
        return None
    if not format_of(file) and not _most([len(row.cells) > 1 for row in rows]):
        return [line for line in column_of_lines(file) if not line.startswith(_FENCE)]
    columns = {
        number
        for row in tables[0].body
        for number, cell in enumerate(row.cells, 1)
        if any(map(str.isalpha, cell))
    }
    if not columns:
        raise InputError(f"Found no translations in {file.name}.")
    if len(tables) > 1 or len(columns) != 1:
        raise InputError(
            f"{file.name} must have one sheet with one column of text, or else each sentence "
            "beside its translation."
        )
    (column,) = columns
    header = tables[0].header
    above = header.place or header.line if header else 0
    texts = {(row.place or row.line) - above: row.cell(column) for row in tables[0].body}
    return [texts.get(place, "") for place in range(1, max(texts) + 1)]


def from_lines(
    name: str, lines: Sequence[str], rows: Sequence[Sentence | None], into_english: bool = False
) -> Outside:
    """`rows` has `None` where the sentences' own file had a row that is not used."""
    sentences = [row for row in rows if row]
    if _is_numbered(lines) and not _is_numbered([given(one, into_english) for one in sentences]):
        texts, skipped = _by_number(name, lines, len(sentences))
    else:
        texts, skipped = _by_position(name, lines, rows)
    return _checked(name, texts, summarise(skipped), into_english)


def from_pairs(
    corpus: Corpus, sentences: Sequence[Sentence], into_english: bool = False
) -> Outside:
    """The rows may be in any order."""
    waiting: dict[str, deque[str]] = defaultdict(deque)
    for english, chinese in corpus.pairs:
        source, text = (chinese, english) if into_english else (english, chinese)
        waiting[_bare(source)].append(text)
    texts, missing, notes = [], [], summarise(corpus.skipped)
    for number, sentence in enumerate(sentences, 1):
        if found := waiting[_bare(given(sentence, into_english))]:
            texts.append(found.popleft())
        else:
            missing.append(number)
    if missing:
        first = given(sentences[missing[0] - 1], into_english)
        cause = (
            f"{corpus.name} has rows for {len(texts):,} of the {len(sentences):,} sentences. "
            f"There is none for {_sentences(missing)}, starting with “{first}”"
        )
        raise InputError(" ".join([cause, *notes]))
    if extra := sum(map(len, waiting.values())):
        notes.append(f"Rows left out, since they are not for these sentences: {extra:,}.")
    return _checked(corpus.name, texts, notes, into_english)


def given(sentence: Sentence, into_english: bool) -> str:
    """The text that is to be translated."""
    return sentence.reference if into_english else sentence.english


def _by_position(
    name: str, lines: Sequence[str], rows: Sequence[Sentence | None]
) -> tuple[list[str], list[Skipped]]:
    count, numbered, skipped = sum(map(bool, rows)), list(enumerate(lines, 1)), []
    if len(lines) > 1 and find_header([Row(1, [lines[0]])]):
        numbered, skipped = numbered[1:], [Skipped(1, "with a heading")]
    filled = [(number, line) for number, line in numbered if line]
    used = max((at for at, (_, line) in enumerate(numbered, 1) if line), default=0)
    needed = max(at for at, row in enumerate(rows, 1) if row)
    # Blank lines at the end do not count, or one would hide a line that is missing further up.
    if needed <= used <= len(rows):
        both = list(zip(numbered, rows, strict=False))
        reason = "whose sentence is not used"
        skipped += [Skipped(number, reason) for (number, line), row in both if line and not row]
        return [line for (_, line), row in both if row], skipped
    if len(filled) == count:  # Any blank lines only part the others.
        return [line for _, line in filled], skipped
    if used == count:
        return [line for _, line in numbered[:count]], skipped
    blank = f" ({used - len(filled):,} blank)" if used > len(filled) else ""
    heading = ", under a heading" if skipped else ""
    raise InputError(
        f"The counts differ. Lines in {name}: {used:,}{blank}{heading}. Sentences: {count:,}. "
        "Give one translation a line, in the same order, and a dash where there is none."
    )


def _by_number(name: str, lines: Sequence[str], count: int) -> tuple[list[str], list[Skipped]]:
    texts: dict[int, str] = {}
    skipped = []
    for at, line in enumerate(lines, 1):
        if not (match := _NUMBERED.fullmatch(line)):
            skipped += [Skipped(at, "with no number")] if line else []
        elif (number := int(match[1])) in texts:
            raise InputError(f"Line {at:,} of {name} is the second with the number {number}.")
        else:
            texts[number] = match[2]
    wanted = range(1, count + 1)
    if texts.keys() != set(wanted):
        missing, extra = sorted(wanted - texts.keys()), sorted(texts.keys() - wanted)
        cause = f"no line for {_sentences(missing)}" if missing else f"no {_sentences(extra)}"
        raise InputError(
            f"The numbers differ. Numbered lines in {name}: {len(texts):,}. "
            f"Sentences: {count:,}. There is {cause}."
        )
    return [texts[number] for number in wanted], skipped


def _checked(name: str, texts: list[str], notes: list[str], into_english: bool) -> Outside:
    language, is_in_it = ("English", is_english) if into_english else ("Chinese", has_chinese)
    if not any(map(is_in_it, texts)):
        raise InputError(f"Found no {language} in {name}. Side B translates into {language}.")
    numbered = list(enumerate(texts, 1))
    if long := [number for number, text in numbered if len(text) > MAX_CHARACTERS]:
        raise InputError(
            f"The translation of {_sentences(long)} is over the limit of {MAX_CHARACTERS:,} "
            "characters."
        )
    if blank := [number for number, text in numbered if not text]:
        notes.append(f"No translation, so scored as empty: {_sentences(blank)}.")
    if other := [number for number, text in numbered if text and not is_in_it(text)]:
        notes.append(f"No {language}, but scored as given: {_sentences(other)}.")
    return Outside(name, tuple(texts), tuple(notes))


def _is_numbered(lines: Sequence[str]) -> bool:
    matches = [_NUMBERED.fullmatch(line) for line in lines if line]
    numbers = [int(match[1]) for match in matches if match]
    return len(numbers) > 1 and min(numbers) <= 2 and 2 * len(numbers) >= len(matches)


def _most(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _bare(text: str) -> str:
    """A copy of a sentence often has other quotation marks or spaces."""
    return "".join(filter(str.isalnum, text.casefold()))


def _sentences(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - _NAMED:,} more" if numbers[_NAMED:] else ""
    noun = "sentences" if numbers[1:] else "sentence"
    return f"{noun} {', '.join(map(str, numbers[:_NAMED]))}{more}"
