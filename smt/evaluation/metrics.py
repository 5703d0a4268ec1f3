"""Accuracy, BLEU and chrF, each from 0 to 100.

    accuracy = words that match the reference at the same position / words in the translation

BLEU (Papineni et al. 2002) and chrF (Popović 2015) come from sacrebleu, over characters. Both
sides are first folded to one script and one punctuation width, which are not errors.
"""

import re
import unicodedata
from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

import sacrebleu

from smt.text.chinese import segment, to_simplified


class Scores(NamedTuple):
    accuracy: float
    bleu: float
    chrf: float


def fold(text: str) -> str:
    text = to_simplified(unicodedata.normalize("NFKC", text)).lower().strip()
    text = re.sub(r"(?<=[\u4e00-\u9fff])\.$", "。", text)
    return re.sub(r"(?<![a-z0-9]) | (?![a-z0-9])", "", " ".join(text.split()))


def score(translations: Sequence[str], references: Sequence[str]) -> Scores:
    output, truth = list(map(fold, translations)), list(map(fold, references))
    words = list(map(segment, output))
    matches = sum(
        sum(map(eq, own, segment(other))) for own, other in zip(words, truth, strict=True)
    )
    return Scores(
        100 * matches / max(1, sum(map(len, words))),
        sacrebleu.corpus_bleu(output, [truth], tokenize="zh").score,
        sacrebleu.corpus_chrf(output, [truth]).score,
    )
