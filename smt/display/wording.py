"""A sentence's phrases as HTML: in English, as Chinese in a line of prose, or as large words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from smt.display.templating import macros
from smt.display.words import NOTHING, inline_html, word_html, words_of
from smt.model.glossary import Glossary, Word
from smt.model.table import Origin
from smt.result import Draft, SentenceTrace, TranslationOption

_CLINGING = re.compile(r"[.,;:?!)”’]$|'\w|n't")  # written with no space before

_html = macros("phrases.html")


class Mark(NamedTuple):
    """A step that left its trace on a phrase."""

    step: int
    move: str


@dataclass(frozen=True)
class Wording:
    """Writes about one sentence. A phrase is read and glossed as in the draft that it stands in."""

    glossary: Glossary
    sentence: SentenceTrace
    drafts: tuple[Draft, ...] = ()  # where to look for a phrase, before the output
    _annotated: dict[Draft, list[list[Word]]] = field(default_factory=dict, compare=False)

    def within(self, *drafts: Draft) -> Wording:
        return replace(self, drafts=drafts)

    def source(self, options: Iterable[TranslationOption]) -> str:
        """The English that these options translate, with … for whatever lies between them."""
        text, end = "", None
        for option in sorted(option for option in options if option.source):
            if end not in (None, option.start):
                text += " …"
            for token in option.source.split(" "):
                if not (_CLINGING.match(token) or text.endswith(("(", "“", "‘"))):
                    text += " "
                text += token
            end = option.end
        return text.lstrip()

    def words(self, draft: Draft) -> list[list[Word]]:
        """The words of each phrase of a draft, or of a part of one."""
        for whole in (*self.drafts, self.sentence.final.draft):
            if all(option in whole for option in draft):
                words = self._annotate(whole)
                return [words[whole.index(option)] for option in draft]
        return self._annotate(draft)

    def english(self, *options: TranslationOption) -> Markup:
        return _html.english(self.source(options))

    def chinese(self, *options: TranslationOption) -> Markup:
        """Chinese for the middle of a sentence, with its reading and gloss after it."""
        spoken = self._spoken_words(options)
        return inline_html(spoken) if spoken else Markup("nothing")

    def explained(self, chinese: str) -> Markup:
        return inline_html(words_of(self.glossary, chinese))

    def large(
        self,
        draft: Draft,
        marks: Mapping[TranslationOption, Sequence[Mark]] | None = None,
        small: bool = False,
    ) -> Markup:
        """Phrase by phrase. One that is in `marks` is shaded, and bears its steps' shapes."""
        phrases = []
        for option, words in zip(draft, self.words(draft), strict=True):
            if not option.target:
                words = [Word(NOTHING, "", option.source)]
            html = Markup().join(map(word_html, words))
            phrases.append(_html.phrase(option, kind_of(option), html, (marks or {}).get(option)))
        return _html.draft(phrases, small)

    def compared(self, draft: Draft, other: Draft) -> Markup:
        """A draft's Chinese alone, shaded where it differs from the other's."""
        words = self._spoken_words(draft)
        ours, theirs = ("".join(option.target for option in one) for one in (draft, other))
        differing: set[int] = set()
        gaps = set()
        for change, _, _, start, end in SequenceMatcher(None, theirs, ours, False).get_opcodes():
            if change == "delete":
                gaps.add(start)
            elif change != "equal":
                differing.update(range(start, end))
        shown, end = [], 0
        for word in words:
            start = ours.find(word.text, end)
            end = start + len(word.text)
            differs = bool(differing.intersection(range(start, end)))
            differs |= bool(gaps.intersection(range(start + 1, end)))
            shown.append((word_html(word), differs, start in gaps))
        return _html.compared(shown, len(ours) in gaps)

    def written_words(self) -> list[tuple[list[Word], range]]:
        """What the network wrote, each word with the numbers of its characters. Its sense is
        chosen by the English token that it attended to most."""
        written, tokens = self.sentence.characters[:-1], self.sentence.tokens
        spans: list[range] = []
        for is_copy, run in groupby(written, lambda one: one.copied is not None):
            texts = [one.text for one in run]
            sizes = [1] * len(texts) if is_copy else map(len, self.glossary.split("".join(texts)))
            for size in sizes:
                start = spans[-1].stop if spans else 0
                spans.append(range(start, start + size))
        chinese, english = [], []
        for span in spans:
            paid = [sum(written[n].attention[at] for n in span) for at in range(len(tokens))]
            chinese.append("".join(written[n].text for n in span))
            english.append(tokens[paid.index(max(paid))].text)
        return list(zip(self.glossary.annotate(chinese, english), spans, strict=True))

    def _spoken_words(self, draft: Draft) -> list[Word]:
        phrases = zip(draft, self.words(draft), strict=True)
        return [word for option, words in phrases if option.target for word in words]

    def _annotate(self, draft: Draft) -> list[list[Word]]:
        if self.sentence.characters and draft == self.sentence.final.draft:
            return [[word for words, _ in self.written_words() for word in words]]
        if draft not in self._annotated:
            # All of the English would be a poor guide to the sense of one word.
            english = ["" if o.origin is Origin.NETWORK else o.source for o in draft]
            phrases = self.glossary.annotate([o.target for o in draft], english)
            for at, option in enumerate(draft):
                if kind := kind_of(option):
                    word = Word(option.target.removeprefix(option.inserted) or NOTHING, "", kind)
                    phrases[at] = [*words_of(self.glossary, option.inserted), word]
            self._annotated[draft] = phrases
        return self._annotated[draft]


def kind_of(option: TranslationOption) -> str:
    """`nothing` for a dropped word, and `unknown` for one that is left as typed."""
    if not option.target:
        return "nothing"
    if option.origin is Origin.UNKNOWN and any(map(str.isalnum, option.target)):
        return "unknown"
    return ""
