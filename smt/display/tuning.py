"""A lesson in tuning: what one round's weights are, and what they make of a sentence."""

from markupsafe import Markup

from smt.display.templating import macros
from smt.display.words import words_of
from smt.model.glossary import Glossary
from smt.training.classroom_tuning import Tuning

MOST_MOVED = 7


def main_weights(tuning: Tuning) -> list[str]:
    """The weights that tuning starts from, and those that it changes most."""
    first, last = tuning.rounds[0].weights, tuning.rounds[-1].weights
    moved = sorted(first, key=lambda name: -abs(last[name] - first[name]))[:MOST_MOVED]
    return [name for name in first if name in moved or first[name]]


def round_html(glossary: Glossary, translations: dict[int, str]) -> Markup:
    """One sentence's translation, by the number of the round."""
    words = {number: words_of(glossary, text) for number, text in translations.items()}
    return macros("tuning.html").translations(words)


def weights_html(tuning: Tuning) -> Markup:
    return macros("tuning.html").weights(tuning)
