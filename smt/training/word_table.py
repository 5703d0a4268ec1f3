"""The word table, by counting alignment points between English lemmas s and Chinese words t.

    P(t|s)     = count(s aligned to t) / count(s)
    P(empty|s) = count(s left unaligned) / count(s)
    P(s|t)     = count(s aligned to t) / count(t)

A word with several points shares its one occurrence among them, so each row sums to 1.
"""

import numpy as np
import pandas as pd

from smt.arrays import Floats
from smt.text.characters import has_chinese
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.training.alignment import Alignment
from smt.training.bitext import Bitext
from smt.training.sentences import Sentences
from smt.training.tables import best_rows

MOST_TRANSLATIONS = 12
LEAST_PROBABILITY = 0.002
IDIOM_WORDS, IDIOM_CHARACTERS = 3, 4  # the least, on each side
MOST_INSERTIONS = 30
LEAST_UNALIGNED = 0.2  # the share of its occurrences in which such a word translates nothing
INSERTION_DOUBT = 50  # imagined aligned occurrences, since a rare word is unaligned by accident


def count_alignments(
    english: Sentences, chinese: Sentences, alignment: Alignment, token_weights: Floats
) -> pd.DataFrame:
    """`count` by `english` and `chinese` id. The Chinese id -1 is the empty translation."""
    fertility = alignment.fertility(english)
    unaligned = np.flatnonzero(fertility == 0)
    tokens = np.concatenate((alignment.english, unaligned))
    seen = {
        "english": english.ids[tokens],
        "chinese": np.concatenate((chinese.ids[alignment.chinese], np.full(len(unaligned), -1))),
        "count": token_weights[tokens] / np.maximum(fertility[tokens], 1),
    }
    return pd.DataFrame(seen).groupby(["english", "chinese"], as_index=False).sum()


def estimate(bitext: Bitext) -> pd.DataFrame:
    english, chinese, weights = bitext.lemmas, bitext.words, bitext.weights
    alignment = bitext.word_alignment
    # In "will not" aligned to 不會, "will" is not evidence for what "will" means alone.
    negative = english.where(is_english_negative)
    negated = np.bincount(english.sentence_of, negative)[english.sentence_of] > 0
    fused = (
        chinese.where(is_chinese_negative)[alignment.chinese]
        & (negated & ~negative)[alignment.english]
    )
    token_weights = weights[english.sentence_of]
    # Nor is 井底之蛙, for "frog in a well", evidence for what "frog" means.
    is_shared = np.bincount(alignment.chinese)[alignment.chinese] >= IDIOM_WORDS
    fused |= is_shared & chinese.where(_may_be_an_idiom)[alignment.chinese]
    token_weights[alignment.english[fused]] = 0

    rows = count_alignments(english, chinese, alignment, token_weights).query("count > 0")
    chinese_counts = np.bincount(chinese.ids, weights[chinese.sentence_of])
    rows["english_count"] = rows.groupby("english")["count"].transform("sum")
    rows["forward"] = np.log(rows["count"] / rows["english_count"])
    backward = np.log(rows["count"] / chinese_counts[rows["chinese"]]).clip(upper=0)
    rows["backward"] = backward.where(rows["chinese"] >= 0, 0.0)
    rows["english"] = np.array(english.vocabulary, object)[rows["english"]]
    rows["chinese"] = np.array([*chinese.vocabulary, ""], object)[rows["chinese"]]
    plausible = list(
        map(_is_plausible, rows["english"].tolist(), rows["chinese"].tolist(), strict=True)
    )
    rows = rows[np.array(plausible, bool) & (rows["forward"] >= np.log(LEAST_PROBABILITY))]
    # Between equal counts, the Chinese word that is more particular to this English wins.
    rows = rows.sort_values("backward", ascending=False, kind="stable")
    return best_rows(rows, "english", "count", MOST_TRANSLATIONS)


def insertions(bitext: Bitext) -> pd.DataFrame:
    """The Chinese words that most often translate nothing, as the row of an empty English word.

    These are the particles and other function words, which usage may insert.
    """
    chinese, weights = bitext.words, bitext.weights[bitext.words.sentence_of]
    is_unaligned = np.bincount(bitext.word_alignment.chinese, minlength=len(chinese.ids)) == 0
    counts = np.bincount(chinese.ids, weights * is_unaligned, len(chinese.vocabulary))
    totals = np.bincount(chinese.ids, weights, len(chinese.vocabulary))
    rows = pd.DataFrame({"english": "", "chinese": chinese.vocabulary, "count": counts})
    rows = rows.assign(english_count=counts.sum(), share=counts / (totals + INSERTION_DOUBT))
    is_harmless = [has_chinese(w) and not is_chinese_negative(w) for w in chinese.vocabulary]
    rows = rows[np.array(is_harmless, bool) & (rows["share"] >= LEAST_UNALIGNED)]
    rows = rows.assign(forward=np.log(rows["share"]), backward=0.0)
    return rows.nlargest(MOST_INSERTIONS, "count")


def _may_be_an_idiom(chinese: str) -> bool:
    return len(chinese) >= IDIOM_CHARACTERS and has_chinese(chinese)


def _is_plausible(english: str, chinese: str) -> bool:
    """Words and marks stay words and marks, and no word turns into a number or a Latin word."""
    if not chinese or has_chinese(chinese):
        return not chinese or any(map(str.isalnum, english)) or english in "$€£¥%&?"
    if chinese[0].isalnum():
        return len(english) > 1 and chinese.isupper() and chinese.lower() == english  # DNA, DVD
    return not english[0].isalnum() or english == "and"
