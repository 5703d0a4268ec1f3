"""One word in place of another throughout the training text: Taiwan's 公車 for 公交車.

Converting the script does not do this. Nor may a listed word be replaced wherever its characters
stand: 的士 is a taxi, but 勇敢的士兵 is a brave soldier. So the line is cut into words first.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

from smt.corpus.dictionary import Definition
from smt.text.chinese import plain_tai, segment
from smt.training.dictionary import meanings_in

LONGEST_RUN = 3  # how many words the segmenter may have cut a listed one into


class Wording:
    """Call it on a line of Traditional Chinese. Of two rows for one word, the first counts."""

    def __init__(
        self,
        replacements: Iterable[tuple[str, str]] = (),
        definitions: Sequence[Definition] = (),
        has_plain_tai: bool = False,
    ) -> None:
        self._replacements = dict(reversed(list(replacements)))
        self._meanings = meanings_of(definitions if self._replacements else ())
        self._has_plain_tai = has_plain_tai
        longest_first = sorted(self._replacements, key=len, reverse=True)
        self._listed = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def __call__(self, line: str) -> str:
        line = plain_tai(line) if self._has_plain_tai else line
        if not self._listed.search(line):
            return line
        return " ".join("".join(self._reworded(segment(part))) for part in line.split(" "))

    def _reworded(self, words: Sequence[str]) -> Iterator[str]:
        at = 0
        while at < len(words):
            if found := list(listed_runs(words, at, self._replacements)):
                at, longest = found[-1]
                yield self._replacements[longest]
            else:
                yield self._listed.sub(self._within_a_word, words[at])
                at += 1

    def _within_a_word(self, part: re.Match[str]) -> str:
        """軟件工程 is still about software, but 士大夫 is no doctor."""
        ours, theirs = self._meanings.get(part[0], ()), self._meanings.get(part.string)
        is_alike = not theirs or any(own in other for own in ours for other in theirs)
        return self._replacements[part[0]] if is_alike else part[0]


def listed_runs(
    words: Sequence[str], start: int, listed: Container[str]
) -> Iterator[tuple[int, str]]:
    """The listed words that begin at `start` and end where a word ends, each after its end."""
    for end in range(start + 1, min(start + LONGEST_RUN, len(words)) + 1):
        if (run := "".join(words[start:end])) in listed:
            yield end, run


def meanings_of(definitions: Iterable[Definition]) -> dict[str, set[str]]:
    meanings: dict[str, set[str]] = defaultdict(set)
    for entry in definitions:
        for sense in entry.senses:
            meanings[plain_tai(entry.chinese)] |= {text.lower() for text, _ in meanings_in(sense)}
    return dict(meanings)
