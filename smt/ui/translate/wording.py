"""A sentence's pieces as HTML: in English, as Chinese in a line of prose, or as large words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape

from smt.decoding.moves import move_named
from smt.display.words import NOTHING, word_html
from smt.model.glossary import Glossary, Word
from smt.model.table import Origin
from smt.result import Draft, SentenceTrace, TranslationOption
from smt.text.characters import join

_CLINGING = re.compile(r"[.,;:?!)]$|'\w|n't")  # written with no space before


@cache
def icon(move: str) -> str:
    look = move_named(move)
    return f'<img class="icon" src="{look.icon}" alt="" title="{look.label}">'


def badge(move: str) -> str:
    return f'<span class="badge">{icon(move)} {move_named(move).label}</span>'


@dataclass(frozen=True)
class Wording:
    """Writes about one sentence. All that it returns is escaped, except `source` and `words`."""

    glossary: Glossary
    sentence: SentenceTrace

    @property
    def began_as_yours(self) -> bool:
        """Whether the first draft is a visitor's, and not greedy's."""
        greedy = [choices[0][:3] for choices in self.sentence.choices]
        return [piece[:3] for piece in self.sentence.first.draft] != greedy

    @cached_property
    def _explain(self) -> Callable[[str], list[Word]]:
        """A table of swaps shows the same few pieces hundreds of times."""
        return cache(self.glossary.explain)

    def source(self, pieces: Iterable[TranslationOption]) -> str:
        """The English that these pieces translate, with … for whatever lies between them."""
        text, end = "", None
        for piece in sorted(pieces):
            text += " …" * (end not in (None, piece.start))
            for token in self.sentence.tokens[piece.start : piece.end]:
                text += " " * (not _CLINGING.match(token.text)) + token.text
            end = piece.end
        return text.lstrip()

    def english(self, *pieces: TranslationOption) -> str:
        return f"<q>{escape(self.source(pieces))}</q>"

    def is_unknown(self, piece: TranslationOption) -> bool:
        return piece.origin is Origin.UNKNOWN and self.sentence.tokens[piece.start].is_word

    def words(self, piece: TranslationOption) -> list[Word]:
        if not piece.target:
            return [Word(NOTHING, "", "nothing")]
        if self.is_unknown(piece):
            return [Word(piece.target, "", "unknown")]
        return self._explain(piece.target)

    def chinese(self, *pieces: TranslationOption) -> str:
        """Chinese for the middle of a sentence, with its pinyin and meaning after it."""
        words = [word for piece in pieces if piece.target for word in self.words(piece)]
        return _inline(words) if words else "nothing"

    def explained(self, chinese: str) -> str:
        return _inline(self.glossary.explain(chinese))

    def piece(self, piece: TranslationOption, moves: Sequence[str] = ()) -> str:
        kind = " unknown" * self.is_unknown(piece) + " nothing" * (not piece.target)
        marks = f'<span class="marks">{"".join(map(icon, moves))}</span>' if moves else ""
        colour = f' style="--move:{move_named(moves[0]).colour}"' if moves else ""
        words = self.words(piece)
        if not piece.target:
            words = [Word(NOTHING, "", self.source([piece]))]
        return (
            f'<span class="piece{kind}{" marked" * bool(moves)}"{colour} '
            f'title="{escape(self.source([piece]))}">{"".join(map(word_html, words))}{marks}</span>'
        )

    def large(
        self,
        draft: Draft,
        marks: Mapping[TranslationOption, Sequence[str]] | None = None,
        small: bool = False,
    ) -> str:
        pieces = "".join(self.piece(piece, (marks or {}).get(piece, ())) for piece in draft)
        return f'<div class="chinese{" small" * small}">{pieces}</div>'


def _inline(words: Sequence[Word]) -> str:
    chinese = escape(join(word.text for word in words))
    pinyin = escape(" ".join(word.pinyin for word in words).strip())
    gloss = escape(" · ".join(word.gloss for word in words if word.gloss))
    aside = f" <small>(<i>{pinyin}</i> {gloss})</small>" if pinyin else ""
    return f'<b lang="zh-Hant-TW">{chinese}</b>{aside}'
