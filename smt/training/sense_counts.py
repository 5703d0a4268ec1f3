"""How common each sense of a word is, and what marks it.

The pairs label the senses, as in Gale, Church and Yarowsky (1992): where 長 is aligned to "grow",
it has the sense "grow". Counting the labels gives P(sense | word). Counting them beside each
neighbour gives the cues. A cue's weight is how much it raises the log odds of its sense against
the word's commonest one.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from smt.arrays import Floats, Ints, ranges
from smt.model.glossary import BEFORE, COUNT, EDGE, Sense, cue_after, cue_before, stem
from smt.training.bitext import Bitext
from smt.training.senses import MEASURE_WORD, Candidate, Senses
from smt.training.sentences import Sentences

UNLABELLED = -1
ANYWHERE = ""  # the cue that every occurrence has
LEAST_COUNT = 2  # to believe in a cue
MOST_SENSES, MOST_SENSES_IF_UNSEEN = 24, 4
NAME_WEIGHT = 0.3  # A name is sure to be aligned, where a common sense often is not.
UNLABELLED_WEIGHT = 0.25  # of an occurrence whose English shows none of the senses
GIVEN_CUE_WEIGHT = 3  # by which a listed cue puts its sense ahead of the commonest
RAREST = 0.01  # against the commonest: a sense in real use stays within reach of its English

type Labels = Mapping[str, Mapping[int, float]]
"""For one word: by cue, how often each of its senses was seen with it."""


def count_labels(
    bitext: Bitext, senses: Senses, cut: Callable[[str], Sequence[str]]
) -> Mapping[str, Labels]:
    """`cut` gives the glossary's words for one of the segmenter's."""
    words, begins = bitext.words.split(cut)
    label, sureness = _label(bitext, words, begins, senses)
    is_ambiguous = words.where(lambda word: len(senses.get(word, ())) > 1)
    weights = sureness * bitext.weights[words.sentence_of]
    occurrences = pd.DataFrame({"word": words.ids, "sense": label, "count": weights})
    with_edge = words.extended([[EDGE]])
    labels: defaultdict[str, defaultdict[str, dict[int, float]]]
    labels = defaultdict(lambda: defaultdict(dict))
    for cues, shift, at_edge in (
        (with_edge.renamed(lambda word: ANYWHERE), 0, words.starts[:0]),
        (with_edge.renamed(cue_before), 1, words.starts[:-1]),
        (with_edge.renamed(cue_after), -1, words.starts[1:] - 1),
    ):
        neighbours = np.roll(cues.ids[:-1], shift)
        neighbours[at_edge] = cues.ids[-1]
        rows = occurrences.assign(cue=neighbours)[is_ambiguous]
        rows = rows.groupby(["word", "cue", "sense"], as_index=False).sum()
        for word, cue, sense, count in rows[rows["count"] >= 0.1].itertuples(index=False):
            labels[words.vocabulary[word]][cues.vocabulary[cue]][sense] = count
    return labels


def _label(bitext: Bitext, words: Sentences, begins: Ints, senses: Senses) -> tuple[Ints, Floats]:
    """For each token, the sense that its aligned English shows most of, and how surely."""
    stems = bitext.lemmas.renamed(stem)
    stem_ids = {text: n for n, text in enumerate(stems.vocabulary)}
    signs = [
        (word, stem_ids[text], number, len(sense.gloss), share)
        for word, spelling in enumerate(words.vocabulary)
        for number, sense in enumerate(senses.get(spelling, ()))
        for text, share in sense.signs.items()
        if text in stem_ids
    ]
    label, sureness = np.full(len(words.ids), UNLABELLED), np.ones(len(words.ids))
    if not signs:
        return label, sureness
    english, chinese = bitext.word_alignment
    sizes = np.diff(begins)[chinese]
    tokens, english = ranges(begins[chinese], sizes), english.repeat(sizes)
    points = pd.DataFrame(
        {"english": english, "token": tokens, "word": words.ids[tokens], "stem": stems.ids[english]}
    )
    found = points.merge(pd.DataFrame(signs, columns=["word", "stem", "sense", "length", "share"]))
    # In 這本, "this" is the first sense of 這, and so no evidence about 本.
    rank = found.groupby(["english", "token"])["sense"].transform("min")
    found = found[rank == rank.groupby(found["english"]).transform("min")]
    found = found.groupby(["token", "sense", "length"], as_index=False)[["share"]].sum()
    found["share"] = found["share"].clip(upper=1)
    best = found[found["share"] >= 0.5].sort_values(["share", "length"], ascending=[False, True])
    best = best.drop_duplicates("token")
    label[best["token"]], sureness[best["token"]] = best["sense"], best["share"] ** 2
    return label, sureness


def weigh(candidates: Sequence[Candidate], labels: Labels) -> list[Sense]:
    """The senses worth keeping, the commonest first, with their probabilities and cues."""
    if len(candidates) == 1:
        return [Sense(candidates[0].pinyin, candidates[0].gloss)]
    seen = labels.get(ANYWHERE, {})
    counts = _smoothed(candidates, seen, labels.get(BEFORE + COUNT, {}).get(UNLABELLED, 0))
    order = sorted(range(len(counts)), key=lambda n: -counts[n])
    top, most = order[0], MOST_SENSES if seen else MOST_SENSES_IF_UNSEEN
    senses: list[Sense] = []
    for rank, n in enumerate(order):
        pinyin, gloss = candidates[n][:2]
        is_new_reading = all(sense.pinyin != pinyin for sense in senses)
        if rank < most or is_new_reading or gloss == MEASURE_WORD or candidates[n].is_listed:
            behind = math.log(counts[top] / counts[n])
            odds = _log_odds(candidates[n], n, top, labels)
            cues = {cue: behind + ahead for cue, ahead in odds.items() if behind + ahead > 0}
            senses.append(Sense(pinyin, gloss, math.log(counts[n] / sum(counts)), cues))
    return senses


def _smoothed(
    candidates: Sequence[Candidate], seen: Mapping[int, float], counted: float
) -> list[float]:
    """Each sense's labels, its made-up count, and that count's share of the unlabelled.

    `counted` of the unlabelled stand after a number, and speak for a measure word.
    """
    counts = [sense.prominence for sense in candidates]
    is_listed, unlabelled = candidates[0].is_listed, seen.get(UNLABELLED, 0)
    if not seen and not is_listed:
        return counts
    scale = 1 if is_listed else 1 + UNLABELLED_WEIGHT * unlabelled / sum(counts)
    for n, sense in enumerate(candidates):
        counts[n] = scale * counts[n] + seen.get(n, 0) * (NAME_WEIGHT if sense.is_name else 1)
        if sense.gloss == MEASURE_WORD:
            counts[n] += counted / 2
    if is_listed:  # The first is the usual one, and is often aligned to nothing.
        counts[0] = max(counts[0] + unlabelled, 2 * max(counts[1:]))
    least = RAREST * max(counts)
    return [
        max(count, least) if is_listed or seen.get(n, 0) >= LEAST_COUNT else count
        for n, count in enumerate(counts)
    ]


def _log_odds(sense: Candidate, number: int, top: int, labels: Labels) -> dict[str, float]:
    """This sense against the commonest, given each cue that speaks for it."""
    odds = {}
    for cue, seen in labels.items():
        if cue != ANYWHERE and number != top and seen.get(number, 0) >= LEAST_COUNT:
            unlabelled = seen.get(UNLABELLED, 0) * (1 if sense.is_listed else UNLABELLED_WEIGHT)
            against = seen.get(top, 0) + unlabelled + 1
            if seen[number] > against:
                odds[cue] = math.log(seen[number] / against)
    if sense.gloss == MEASURE_WORD and number != top:
        # English has no measure words, so after a number no label is the label.
        seen = labels.get(BEFORE + COUNT, {})
        against = seen.get(top, 0) + 0.5
        odds[BEFORE + COUNT] = math.log((seen.get(UNLABELLED, 0) + 1) / against) - number / 10
    # Between senses that are both cued, the one listed earlier wins.
    return odds | dict.fromkeys(sorted(sense.cues), GIVEN_CUE_WEIGHT - number / 4)
