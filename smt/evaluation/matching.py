"""Which parts of a translation earn it credit: the n-grams that BLEU finds in a reference."""

from collections import Counter

from smt.evaluation.metrics import BLEU_ORDER, english_words, fold
from smt.text.characters import characters


def longest_matches(translation: str, reference: str) -> list[int]:
    """For each of `characters(translation)`, the longest matching n-gram that it is in, or 0."""
    return _longest(_folded(translation), _folded(reference))


def english_matches(translation: str, reference: str) -> list[tuple[str, int]]:
    """Each English word, with the longest matching n-gram that it is in."""
    own, true = (tuple(english_words(text.lower())) for text in (translation, reference))
    return list(zip(english_words(translation), _longest(own, true), strict=False))


def _longest(own: tuple[str, ...], true: tuple[str, ...]) -> list[int]:
    """As in BLEU, an n-gram matches no more often than the reference has it."""
    longest = [0] * len(own)
    for n in range(BLEU_ORDER, 0, -1):
        unused = Counter(true[at : at + n] for at in range(len(true) - n + 1))
        # What is already inside a longer match has the first claim.
        for at in sorted(range(len(own) - n + 1), key=lambda at: -min(longest[at : at + n])):
            if unused[own[at : at + n]] > 0:
                unused[own[at : at + n]] -= 1
                longest[at : at + n] = [max(n, known) for known in longest[at : at + n]]
    return longest


def _folded(text: str) -> tuple[str, ...]:
    """Folded in context, unless that changes the number of characters, as … to ... does."""
    units, whole = characters(text), characters(fold(text))
    return tuple(whole if len(whole) == len(units) else map(fold, units))
