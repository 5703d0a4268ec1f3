"""Accuracy, BLEU and chrF, each from 0 to 100.

    accuracy = words that match the reference at the same position / words in the translation
    BLEU     = brevity penalty × geometric mean of the 1- to 4-gram precisions (Papineni 2002)
    chrF     = F₂ of the mean 1- to 6-gram precision and recall (Popović 2015)

BLEU and chrF count characters, and equal sacrebleu's. Both sides are first folded to one script
and one punctuation width, which are not errors. With `english=True` both sides are put in lower
case instead, and BLEU counts words, as sacrebleu does by default.

Each metric is a formula over counts that add up from sentence to sentence. So a sentence is
counted once, and any subset or resample of a test set is then scored with a sum.

After the metrics come the n-grams that earn a translation its BLEU, and a metric for parses.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import eq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

from smt.errors import InputError
from smt.text.characters import characters
from smt.text.chinese import segment, to_simplified
from smt.text.trees import ROOT, Tree

LABELS = {"accuracy": "Accuracy", "bleu": "BLEU", "chrf": "chrF"}
BLEU_ORDER, CHRF_ORDER = 4, 6

type Counts = NDArray[np.float64]
"""A sentence has one row for accuracy, then one for each n-gram order of BLEU and of chrF. A row
holds how many matched, how many the translation has, and how many the reference has. Axes before
these two run over sentences or resamples."""

type Texts = str | Iterable[object]

_MARK_TAGS = {",", ".", ":", "``", "''"}
_tokenize_chinese, _tokenize_english = TokenizerZh(), Tokenizer13a()


class Scores(NamedTuple):
    accuracy: float
    bleu: float
    chrf: float

    def __repr__(self) -> str:
        return f"BLEU = {self.bleu:.1f}, chrF = {self.chrf:.1f}, accuracy = {self.accuracy:.1f}%"

    def _repr_html_(self) -> str:
        heads = "".join(f"<th>{label}</th>" for label in LABELS.values())
        cells = "".join(f"<td>{value:.1f}</td>" for value in self)
        return f"<table><tr>{heads}</tr><tr>{cells}</tr></table>"


def evaluate(hypotheses: Texts, references: Texts, *, english: bool = False) -> Scores:
    """Score translations against one reference each. With `english`, both sides are English.

    Each side is one sentence, or any iterable of sentences or of what `smt.translate` returns.
    """
    return score(_texts(hypotheses, "hypotheses"), _texts(references, "references"), english)


def score(translations: Sequence[str], references: Sequence[str], english: bool = False) -> Scores:
    """The scores of a whole test set, which may be one sentence."""
    return Scores(*measure(count_all(translations, references, english).sum(axis=0)).tolist())


def fold(text: str) -> str:
    text = to_simplified(unicodedata.normalize("NFKC", text)).lower().strip()
    text = re.sub(r"(?<=[\u4e00-\u9fff])\.$", "。", text)
    return re.sub(r"(?<![a-z0-9]) | (?![a-z0-9])", "", " ".join(text.split()))


def count_all(
    translations: Sequence[str], references: Sequence[str], english: bool = False
) -> Counts:
    if len(translations) != len(references) or not references:
        raise InputError(
            f"Cannot score {len(translations):,} translations against "
            f"{len(references):,} references."
        )
    return np.array([count(*pair, english) for pair in zip(translations, references, strict=True)])


def english_words(text: str) -> list[str]:
    """The words and marks that BLEU counts, in their own case."""
    return _tokenize_english(text).split()


def count(translation: str, reference: str, english: bool = False) -> Counts:
    both = [text.lower() if english else fold(text) for text in (translation, reference)]
    words, true_words = map(english_words if english else segment, both)
    tokenize = _tokenize_english if english else _tokenize_chinese
    tokens = [tuple(tokenize(text).split()) for text in both]
    letters = [tuple("".join(text.split())) for text in both]
    rows = [(sum(map(eq, words, true_words, strict=False)), len(words), len(true_words))]
    rows += [_overlap(tokens, n) for n in range(1, BLEU_ORDER + 1)]
    for n in range(1, CHRF_ORDER + 1):
        matched, own, true = _overlap(letters, n)
        rows.append((matched, own if true else 0, true))  # A short reference cannot judge these.
    return np.array(rows, dtype=float)


def measure(counts: Counts) -> NDArray[np.float64]:
    """Accuracy, BLEU and chrF along the last axis."""
    words, tokens, letters = np.split(np.moveaxis(counts, -1, 0), [1, 1 + BLEU_ORDER], axis=-1)
    accuracy = _ratio(words[0], words[1])[..., 0]
    return 100 * np.stack([accuracy, _bleu(*tokens), _chrf(*letters)], axis=-1)


def _texts(given: Texts, name: str) -> list[str]:
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    texts = []
    for number, item in enumerate(items, 1):
        text = getattr(item, "text", item)
        if not isinstance(text, str):
            raise InputError(f"Item {number:,} of the {name} is {type(item).__name__}, not text.")
        texts.append(text.encode(errors="replace").decode())  # OpenCC needs whole characters.
    return texts


def _ngrams(tokens: tuple[str, ...], n: int) -> list[tuple[str, ...]]:
    return [tokens[at : at + n] for at in range(len(tokens) - n + 1)]


def _overlap(both: Sequence[tuple[str, ...]], n: int) -> tuple[int, int, int]:
    own, true = (Counter(_ngrams(side, n)) for side in both)
    return (own & true).total(), own.total(), true.total()


def _bleu(matched: Counts, own: Counts, true: Counts) -> Counts:
    return _brevity_penalty(own, true) * _mean_precision(matched, own)


def _mean_precision(matched: Counts, own: Counts) -> Counts:
    # Only orders that the translation is long enough for count, or a perfect 謝謝 would score 0.
    present = own > 0
    logs = np.log(_smoothed(matched) / np.maximum(own, 1)) * present
    return np.exp(_ratio(logs.sum(-1), present.sum(-1))) * (matched[..., 0] > 0)


def _smoothed(matched: Counts) -> Counts:
    """An order with no match gets half a match, the next a quarter (Chen and Cherry 2014)."""
    return np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=-1))


def _brevity_penalty(own: Counts, true: Counts) -> Counts:
    return np.exp(np.minimum(0, 1 - _ratio(true[..., 0], own[..., 0])))


def _chrf(matched: Counts, own: Counts, true: Counts) -> Counts:
    orders = (own > 0).sum(-1)
    precision, recall = (_ratio(_ratio(matched, size).sum(-1), orders) for size in (own, true))
    return _ratio(5 * precision * recall, 4 * precision + recall)


def _ratio(above: Counts, below: NDArray[np.number]) -> Counts:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)


class WorkedBleu(NamedTuple):
    """One sentence's BLEU, step by step, in the orders that the translation is long enough for."""

    translation: list[str]  # the tokens that are counted, as they were typed
    reference: list[str]
    matches: list[list[bool]]  # for each order, whether the n-gram that starts at each token does
    credits: list[float]  # for each order, its matches after smoothing
    precision: float
    brevity: float
    bleu: float


def worked_bleu(translation: str, reference: str) -> WorkedBleu:
    counts = count(translation, reference)
    matched, own, true = counts[1 : 1 + BLEU_ORDER].T
    ours, theirs = (tuple(_tokenize_chinese(fold(t)).split()) for t in (translation, reference))
    matches = [_matches(ours, theirs, n) for n in range(1, min(BLEU_ORDER, len(ours)) + 1)]
    return WorkedBleu(
        _as_typed(translation, ours),
        _as_typed(reference, theirs),
        matches,
        _smoothed(matched)[: len(matches)].tolist(),
        float(_mean_precision(matched, own)),
        float(_brevity_penalty(own, true)),
        Scores(*measure(counts).tolist()).bleu,
    )


def _matches(own: tuple[str, ...], true: tuple[str, ...], n: int) -> list[bool]:
    """Each of the reference's n-grams goes to the first that claims it."""
    unused, matches = Counter(_ngrams(true, n)), []
    for ngram in _ngrams(own, n):
        matches.append(unused[ngram] > 0)
        unused[ngram] -= 1
    return matches


def _as_typed(text: str, folded: tuple[str, ...]) -> list[str]:
    """The tokens before folding, unless that changed the number of characters."""
    letters = "".join(text.split())
    cuts = list(accumulate(map(len, folded), initial=0))
    return [letters[a:b] for a, b in pairwise(cuts)] if cuts[-1] == len(letters) else list(folded)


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
        unused = Counter(_ngrams(true, n))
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


def bracket_f1(pairs: Iterable[tuple[Tree, Tree]]) -> float:
    """Labelled bracket F1 (Black et al. 1991), from 0 to 100, over (found, wanted) trees.

    A bracket is a label and a span of words. As in EVALB, tags, the root and marks do not count.
    """
    matched = total = 0
    for found, wanted in pairs:
        counts = [leaf.tag not in _MARK_TAGS for leaf in wanted.leaves]
        ours, theirs = _brackets(found, counts), _brackets(wanted, counts)
        matched += (ours & theirs).total()
        total += ours.total() + theirs.total()
    return 200 * matched / max(total, 1)


def _brackets(tree: Tree, counts: list[bool]) -> Counter[tuple[str, int, int]]:
    brackets: Counter[tuple[str, int, int]] = Counter()
    start = 0
    for node in tree.nodes():
        if not node.children:
            start += 1
        elif node.label != ROOT and (size := sum(counts[start : start + len(node.leaves)])):
            label = node.label.removesuffix("-TMP").replace("PRT", "ADVP")
            brackets[label, sum(counts[:start]), size] += 1
    return brackets
