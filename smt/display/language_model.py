"""A lesson on the language model: a sentence symbol by symbol, and sentences that it makes up."""

import math
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from smt.display.lookup import SYMBOLS
from smt.display.symbols import in_words, row_of, whole_words
from smt.display.templating import render
from smt.model.glossary import Glossary, Word
from smt.model.model import Model
from smt.model.ngrams import END, START, NgramModel
from smt.model.queries import (
    CHARACTER_ORDER,
    WORD_ORDER,
    log_probability,
    perplexity,
    predict_each,
    sample,
)
from smt.text.characters import characters
from smt.text.chinese import normalize, segment

HIGHEST_ORDER = {"character": CHARACTER_ORDER, "word": WORD_ORDER}
LONGEST_SAMPLE = {"character": 14, "word": 9}
SAMPLES = 2
_EDGES = {START: "start", END: "end"}
_AXIS, _COLUMN = 64, 72  # widths


class Reader(NamedTuple):
    """One of a model's two language models, looking back `order` - 1 symbols."""

    model: Model
    unit: str
    order: int

    @property
    def ngrams(self) -> NgramModel:
        is_word = self.unit == "word"
        return self.model.word_language_model if is_word else self.model.character_language_model


def sentence_html(
    glossary: Glossary, reader: Reader, chinese: str, chosen: int | None, detail: bool
) -> Markup:
    """The `chosen` symbol, counted from 1, is worked through; or else the least likely."""
    symbols = (segment if reader.unit == "word" else characters)(normalize(chinese))
    predictions = predict_each(reader.ngrams, symbols, reader.order)
    chances = [one.probability for one in predictions]
    if chosen is None or chosen > len(chances):
        chosen = 1 + chances.index(min(chances))
    groups = [[START], *_groups(glossary, reader, symbols), [END]]
    orders = range(1, HIGHEST_ORDER[reader.unit] + 1) if detail else ()
    return render(
        "language_model.html",
        reader=reader,
        row=row_of(glossary, groups, _AXIS, _COLUMN, _EDGES),
        predictions=predictions,
        chosen=chosen,
        log_probability=log_probability(predictions),
        perplexity=perplexity(predictions),
        by_order={n: perplexity(predict_each(reader.ngrams, symbols, n)) for n in orders},
        decades=max(6, 2 * math.ceil(-math.log10(min(chances)) / 2)),
        log=math.log,
        names=_EDGES,
    )


def samples_html(glossary: Glossary, reader: Reader, draw: int) -> Markup:
    """The same `draw` always gives the same sentences."""
    chance, sentences = Random(draw), []
    for _ in range(SAMPLES):
        symbols = sample(reader.ngrams, reader.order, chance, LONGEST_SAMPLE[reader.unit])
        symbols = symbols[:-1] if symbols[-1] == END else [*symbols, "…"]
        texts = ["".join(group) for group in _groups(glossary, reader, symbols)]
        words = whole_words(glossary, texts)
        sentences.append(
            [Word("□", "", SYMBOLS[w.text]) if w.text in SYMBOLS else w for w in words]
        )
    return render("samples.html", sentences=sentences)


def _groups(glossary: Glossary, reader: Reader, symbols: list[str]) -> list[list[str]]:
    return [[word] for word in symbols] if reader.unit == "word" else in_words(glossary, symbols)
