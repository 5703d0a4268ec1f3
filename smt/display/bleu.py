"""A lesson on BLEU: one translation's n-grams against a reference, and the sum that follows."""

from markupsafe import Markup

from smt.display.symbols import Row, in_words, row_of
from smt.display.templating import render
from smt.evaluation.metrics import worked_bleu
from smt.model.glossary import Glossary

_LABELS, _COLUMN = 170, 50  # widths


def bleu_html(glossary: Glossary, translation: str, reference: str, detail: bool) -> Markup:
    def row(tokens: list[str]) -> Row:
        return row_of(glossary, in_words(glossary, tokens), _LABELS, _COLUMN)

    worked = worked_bleu(translation, reference)
    own, theirs = row(worked.translation), row(worked.reference)
    return render("bleu.html", worked=worked, own=own, theirs=theirs, detail=detail)
