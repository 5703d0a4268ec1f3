"""Looking inside a model: an English word's translations, and what follows a Chinese context."""

from markupsafe import Markup

from smt.display.templating import macros
from smt.model.glossary import Word
from smt.model.model import Model
from smt.model.ngrams import END, START
from smt.model.queries import next_words, taught, translations
from smt.text.characters import FOREIGN_WORD, NUMBER

MOST_TRANSLATIONS, MOST_NEXT_WORDS = 6, 10
SYMBOLS = {START: "the start", END: "the end", NUMBER: "a number", FOREIGN_WORD: "a Latin word"}


def translations_html(model: Model, english: str) -> Markup:
    english, explain = english.strip(), model.glossary.explain
    terms = [explain(chinese, english) for chinese in taught(model, english)]
    tables = [
        (table, key, rows, [explain(row.chinese, key) for row in rows[:MOST_TRANSLATIONS]])
        for table, key, rows in translations(model, english)
    ]
    return macros("lookup.html").translations(english, terms, tables, MOST_TRANSLATIONS)


def next_words_html(model: Model, chinese: str) -> Markup:
    """A click on a word passes it on, as the hex of its UTF-8."""

    def shown(words: list[str]) -> list[str | list[Word]]:
        annotated = model.glossary.annotate(["" if word in SYMBOLS else word for word in words])
        return [SYMBOLS.get(word) or parts for word, parts in zip(words, annotated, strict=True)]

    context, predictions = next_words(model, chinese, MOST_NEXT_WORDS)
    rows = [(found, shown([*context, found.word])[-1]) for found in predictions]
    return macros("lookup.html").next_words(shown(context), rows, SYMBOLS)
