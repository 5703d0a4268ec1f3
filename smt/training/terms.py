"""Which rows of a file teach a term, and which are sentences to be aligned.

The aligner would cut "red panda 小熊貓" up, and learn that "red" is 小. So a term is set aside
whole for `smt.model.terms`, and the tables count it as one word on each side.

A term is a few words with no stop and no clause. A corpus has such rows too, as headings and as
sentences whose writer left out the stop, so the rest of the file has a say.
"""

import re
from collections import Counter
from collections.abc import Sequence

from smt.corpus.pairs import Pair
from smt.model.terms import LONGEST_CHINESE_TERM, LONGEST_TERM, Term
from smt.text.characters import characters, has_chinese
from smt.text.chinese import Script, normalize, script_of
from smt.text.names import is_common_word

LARGEST_SHEET = 1000  # sentences; a file with more, and fewer terms, is a corpus

_ASIDE = re.compile(r"\s*[(（][^()（）]*[)）]")
_WORDS = re.compile(rf"[\w+#&'’.-]+( [\w+#&'’.-]+){{0,{LONGEST_TERM - 1}}}")
_STOP = re.compile(r"[.?!。？！…]\W*$")
_ABBREVIATION = re.compile(r"(\w+\.){2,}")
_CLAUSE = re.compile(
    r"^(the|this|that|these|those|my|your|his|her|our|their) \S+ \S+"
    r"|^(i|you|he|she|it|we|they)[ '’]|\b(am|is|are|was|were|does|did)\b|n['’]t\b",
    re.IGNORECASE,
)


def terms_in(pairs: Sequence[Pair]) -> dict[int, list[Term]]:
    """By the row's number. A row such as "bug 錯誤；臭蟲" teaches several."""
    script = script_of([pair.chinese for pair in pairs])
    found = {n: terms for n, pair in enumerate(pairs) if (terms := _terms_of(pair, script))}
    capitalised = {number for number, terms in found.items() if terms[0].english[0].isupper()}
    if len(pairs) - len(found) > max(LARGEST_SHEET, len(found)):
        # There a row with a capital is a heading or a sentence.
        found = {number: found[number] for number in found if number not in capitalised}
    elif 2 * len(capitalised) > len(found):
        # Where nearly every row has a capital, it marks no name.
        found = {number: list(map(_uncapitalised, terms)) for number, terms in found.items()}
    unstopped = sum(not _STOP.search(pair.english) for pair in pairs)
    # Where sentences go without a stop, the lack of one says nothing.
    return found if 2 * len(found) >= unstopped else {}


def can_be_aligned(terms: Sequence[Term]) -> bool:
    """Whether most words recur, as in "big otter", "big panda", "small panda". Then the rows are
    also an exercise in alignment, which has the evidence to cut them up."""
    rows = [set(english.lower().split()) for english in {term.english for term in terms}]
    counts = Counter(word for row in rows for word in row)
    return 2 * sum(count for count in counts.values() if count > 1) > counts.total()


def _terms_of(pair: Pair, script: Script) -> list[Term]:
    if len(pair.english) > 100 or _STOP.search(pair.chinese):
        return []
    english = " ".join(_ASIDE.sub("", pair.english).split()).removeprefix("to ")
    if not _WORDS.fullmatch(english) or (" " in english and _CLAUSE.search(english)):
        return []
    if english.endswith(".") and not _ABBREVIATION.fullmatch(english):
        return []
    listed = normalize(_ASIDE.sub("", pair.chinese), script)
    translations = [part.strip() for part in re.split("[；、，/]", listed)]
    if any(len(characters(chinese)) > LONGEST_CHINESE_TERM for chinese in translations):
        return []
    return [Term(english, chinese) for chinese in translations if has_chinese(chinese)]


def _uncapitalised(term: Term) -> Term:
    lower = term.english.lower()
    is_plain = term.english == lower.capitalize() and is_common_word(lower.split()[0])
    return term._replace(english=lower) if is_plain else term
