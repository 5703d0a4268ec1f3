"""The features, whose weighted sum is a translation's score (Och and Ney 2002).

    score(t) = sum over k of weight_k * feature_k(t, s)        s is the source and t the target

There are three kinds, from the cheapest to the dearest:

    OptionFeature        looks at one translation option, and is worked out before the search
    LeftToRightFeature   looks at an option and a small state, which sums up all before it
    SentenceFeature      looks at whole drafts, a batch at a time

Each feature is defined once, below: what it is called, what it measures, which scores use it,
and how its value is found.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smt.arrays import Flags, Floats
from smt.decoding.faithful import enclosing_tags, is_denial, times_asked
from smt.decoding.phrasebook import character_symbols, word_symbols
from smt.decoding.source import Batch, Source
from smt.model.ngrams import END, START, NgramModel
from smt.model.table import Entries, Origin
from smt.result import Draft, TranslationOption, text_of

MEANING, FLUENCY, ORDER, LENGTH, YOURS = "Meaning", "Fluency", "Order", "Length", "Your own"
NETWORK = "Network"
HEADINGS = (MEANING, FLUENCY, ORDER, LENGTH, NETWORK, YOURS)

type State = Any
type Extend = Callable[[State, TranslationOption], tuple[float, State]]
"""Adds one option after a state: gives what that adds to the feature, and the next state.
The last option of every draft is the end of the sentence, whose target is `END`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Feature:
    name: str
    heading: str
    label: str
    formula: str
    explanation: str
    # The scores that use it, each with the weight that it has until a model is tuned.
    weights: Mapping[str, float] = field(default_factory=dict)
    is_guard: bool = False  # against a fault that BLEU hardly sees, so tuning leaves it alone


@dataclass(frozen=True, eq=False, kw_only=True)
class OptionFeature(Feature):
    values: Callable[[Source, Batch], ArrayLike]
    """Its value for each entry, at that entry's span of the sentence."""


@dataclass(frozen=True, eq=False, kw_only=True)
class LeftToRightFeature(Feature):
    begin: Callable[[Source], tuple[Hashable, Extend] | None]
    """The state before the first option, and how to extend. None if it is 0 all through."""
    estimate: Callable[[Entries], Floats] | None = None
    """A guess at its value with no neighbours, for ranking options and for the future cost."""


@dataclass(frozen=True, eq=False, kw_only=True)
class SentenceFeature(Feature):
    values: Callable[[Source, Sequence[Draft]], Iterable[float]]
    reads_only_the_text: bool = False  # and not how it was cut up or aligned
    batch: int | None = None
    """If it is costly: only so many drafts at a time reach it, the best by the other features."""
    margin: float = math.inf
    """The most that one edit is likely to add to its value. An edit that needs more is not shown
    to it."""


FEATURES: dict[str, Feature] = {}


def built_in[Kind: Feature](feature: Kind) -> Kind:
    FEATURES[feature.name] = feature
    return feature


def features_of(*scores: str) -> tuple[Feature, ...]:
    return tuple(f for f in FEATURES.values() if not f.weights.keys().isdisjoint(scores))


def feature_named(name: str) -> Feature:
    """Any name that is not built in is that of a user's own function."""
    return FEATURES.get(name) or Feature(
        name=name, heading=YOURS, label=name, formula=f"{name}()", explanation="Your own feature."
    )


def tilted(
    weights: Mapping[str, float], features: Iterable[Feature], fluency: float
) -> dict[str, float]:
    """Weights that lean from meaning alone, at 0, through no change, to fluency alone, at 1.

    The reward for length is there to make up for what each character costs in fluency, so it
    fades with fluency. Otherwise meaning alone would only mean the longest translation.
    """
    meaning, sound = min(1.0, 2 * (1 - fluency)), min(1.0, 2 * fluency)
    shares = {MEANING: meaning, FLUENCY: sound, LENGTH: sound}
    return {
        f.name: weights[f.name] * (1 if f.is_guard else shares.get(f.heading, 1)) for f in features
    }


def each(value: Callable[[Entries], ArrayLike]) -> Callable[[Source, Batch], ArrayLike]:
    """The values of a feature that needs nothing but the tables' entries."""
    return lambda source, batch: value(batch.entries)


# The translation model


def _translate(entries: Entries) -> Flags:
    return ~(entries.are(Origin.EMPTY) | entries.are(Origin.INSERTED))


built_in(
    OptionFeature(
        name="forward",
        heading=MEANING,
        label="Translation",
        formula="log P(t|s)",
        explanation="How often this English became this Chinese.",
        weights={"greedy": 1.0, "words": 0.57, "phrases": 2.3, "tree": 1.5},
        values=each(lambda entries: entries.forward * _translate(entries)),
    )
)
built_in(
    OptionFeature(
        name="backward",
        heading=MEANING,
        label="Back-translation",
        formula="log P(s|t)",
        explanation="How often this Chinese came from this English.",
        weights={"words": 0.13, "phrases": 0.45, "tree": 0.5},
        values=each(lambda entries: entries.backward * ~entries.are(Origin.EMPTY)),
    )
)
built_in(
    OptionFeature(
        name="empty",
        heading=MEANING,
        label="Empty words",
        formula="log P(empty|s)",
        explanation="How often the words that were dropped had no Chinese in training.",
        weights={"words": 1.9, "phrases": 1.7, "tree": 1.2},
        values=each(lambda entries: entries.forward * entries.are(Origin.EMPTY)),
    )
)
built_in(
    OptionFeature(
        name="insert",
        heading=MEANING,
        label="Insert",
        formula="log n",
        explanation="How often training saw such Chinese put in for no English word.",
        weights={"words": 1.0, "phrases": 1.5, "tree": 1.0},
        values=each(lambda entries: entries.forward * entries.are(Origin.INSERTED)),
    )
)
built_in(
    OptionFeature(
        name="rarity",
        heading=MEANING,
        label="Rarity",
        formula="1 / (count + 1)",
        explanation="How little evidence there is for each phrase.",
        weights={"phrases": -1.2, "tree": -0.5},
        values=each(lambda entries: _translate(entries) / (entries.count + 1)),
    )
)
built_in(
    OptionFeature(
        name="from_lemma",
        heading=MEANING,
        label="Guessed from the lemma",
        formula="words",
        explanation="Translations seen only with another inflection.",
        weights={"phrases": -1.55},
        values=each(lambda entries: entries.are(Origin.LEMMA)),
    )
)
built_in(
    OptionFeature(
        name="from_dictionary",
        heading=MEANING,
        label="Dictionary only",
        formula="words",
        explanation="Translations that only the dictionary gives.",
        weights={"phrases": -1.0},
        values=each(lambda entries: entries.are(Origin.DICTIONARY)),
    )
)
built_in(
    OptionFeature(
        name="listed",
        heading=MEANING,
        label="Dictionary agrees",
        formula="phrases",
        explanation="Learnt translations that the dictionary confirms.",
        weights={"phrases": 0.45},
        values=each(attrgetter("listed")),
    )
)
built_in(
    OptionFeature(
        name="fit",
        heading=MEANING,
        label="English neighbours",
        formula="log odds",
        explanation="How much the English words on either side favour each phrase's translation.",
        weights={"phrases": 1.25},
        values=Source.fit,
    )
)
built_in(
    OptionFeature(
        name="wording",
        heading=MEANING,
        label="Whole English sentence",
        formula="log odds",
        explanation="How strongly the English as a whole calls for each of these characters.",
        weights={"phrases": 0.8},
        values=Source.wording,
    )
)


@lru_cache(maxsize=2000)
def _asked_after(tail: str, target: str) -> tuple[float, str]:
    return times_asked(tail + target), (tail + target)[-2:]


def _doubted(source: Source) -> tuple[str, Extend] | None:
    return (
        ("", lambda tail, option: _asked_after(tail, option.target))
        if is_denial(source.tokens)
        else None
    )


built_in(
    LeftToRightFeature(
        name="doubted",
        heading=MEANING,
        label="Denial as a question",
        formula="times",
        explanation="Chinese asks by saying “is not is”, so a denial must not fall into that.",
        weights={"phrases": -20.0},
        is_guard=True,
        begin=_doubted,
    )
)


def _displaced(source: Source) -> tuple[int, Extend] | None:
    """The state is how many tags, brackets, quotation marks and placeholders have been written."""
    fixed = [at for at, token in enumerate(source.tokens) if token.keeps_its_place]
    if not fixed:
        return None
    tags = enclosing_tags(source.tokens)
    within = [-1, *(tags[at] for at in fixed)]
    before = [bisect_left(fixed, at) for at in range(len(source.tokens) + 1)]

    def extend(written: int, option: TranslationOption) -> tuple[float, int]:
        if option.target in ("", END) or option.start >= option.end:
            return 0, written
        if held := before[option.end] - before[option.start]:
            return int(before[option.start] != written), written + held
        return int(tags[option.start] != within[written]), written

    return 0, extend


built_in(
    LeftToRightFeature(
        name="displaced",
        heading=ORDER,
        label="Markup out of place",
        formula="times",
        explanation="Brackets, tags and placeholders keep their order, and words stay within them.",
        weights={"words": -50.0, "phrases": -50.0},
        is_guard=True,
        begin=_displaced,
    )
)


# The language models. A state is a node in the tree of n-grams: all the context that can matter.


def _language_model(ngrams: NgramModel, symbols_of: Callable[[str], Any]) -> tuple[State, Extend]:
    known: dict[tuple[State, str], tuple[float, State]] = {}

    def extend(context: State, option: TranslationOption) -> tuple[float, State]:
        found = known.get(key := (context, option.target))
        if found is None:
            found = known[key] = ngrams.score(context, symbols_of(option.target))
        return found

    return ngrams.start, extend


def _word_language_model(source: Source) -> tuple[State, Extend]:
    return _language_model(source.model.word_language_model, source.model.cached(word_symbols))


def _character_language_model(source: Source) -> tuple[State, Extend]:
    return _language_model(
        source.model.character_language_model, source.model.cached(character_symbols)
    )


built_in(
    LeftToRightFeature(
        name="word_usage",
        heading=FLUENCY,
        label="Word language model",
        formula="log P(t)",
        explanation="How likely each Chinese word is after the two before it.",
        weights={"words": 0.56},
        begin=_word_language_model,
    )
)
built_in(
    LeftToRightFeature(
        name="character_usage",
        heading=FLUENCY,
        label="Character language model",
        formula="log P(t)",
        explanation="How likely each Chinese character is after the five before it.",
        weights={"phrases": 1.45, "tree": 1.4},
        begin=_character_language_model,
        estimate=attrgetter("alone"),
    )
)
built_in(
    OptionFeature(
        name="alone",
        heading=FLUENCY,
        label="Allowance for rare words",
        formula="log P(phrase)",
        explanation="Gives back part of what a phrase costs anywhere, or rare words would lose.",
        weights={"phrases": -0.45, "tree": -0.3},
        values=each(attrgetter("alone")),
    )
)


# Reordering


def _distortion(source: Source) -> tuple[int, Extend]:
    return 0, lambda last_end, option: (abs(option.start - last_end), option.end)


built_in(
    LeftToRightFeature(
        name="distance",
        heading=ORDER,
        label="Distortion",
        formula="words jumped",
        explanation="How far the translation jumps about in the English.",
        weights={"words": -0.32},
        begin=_distortion,
    )
)


def _word_order(source: Source) -> tuple[int, Extend]:
    """The state is the coverage. An option goes ahead of all earlier words that are not in it."""
    overtaking = source.overtaking

    def extend(coverage: int, option: TranslationOption) -> tuple[float, int]:
        start, end = option.start, option.end
        skipped = ~coverage & ((1 << start) - 1)
        coverage |= (1 << end) - (1 << start)
        if not skipped:
            return 0.0, coverage
        totals = overtaking[skipped]
        return totals[end] - totals[start], coverage

    return 0, extend


built_in(
    LeftToRightFeature(
        name="order",
        heading=ORDER,
        label="Reversed pairs",
        formula="log odds",
        explanation="For each two English words that changed places, how usual that is in Chinese.",
        weights={"phrases": 1.4},
        begin=_word_order,
    )
)

MONOTONE, SWAP, DISCONTINUOUS = range(3)
NO_REORDERING = (0.0,) * 6  # of the start and the end of the sentence


def _lexicalised_reordering(state: State, option: TranslationOption) -> tuple[float, State]:
    """Both phrases have their say on how they meet (Tillmann 2004)."""
    last_start, last_end, last = state
    start, end, own = state = option.start, option.end, option.reordering
    if start == last_end:
        return own[MONOTONE] + last[3 + MONOTONE], state
    orientation = SWAP if end == last_start else DISCONTINUOUS
    return own[orientation] + last[3 + orientation], state


built_in(
    LeftToRightFeature(
        name="joins",
        heading=ORDER,
        label="Lexicalised reordering",
        formula="log P(orientation|phrase)",
        explanation="How often each phrase meets its neighbours this way: in English order "
        "(monotone), swapped, or apart (discontinuous).",
        weights={"phrases": 0.62},
        begin=lambda source: ((0, 0, NO_REORDERING), _lexicalised_reordering),
    )
)


# Length

built_in(
    OptionFeature(
        name="length",
        heading=LENGTH,
        label="Length",
        formula="characters",
        explanation="A reward for each character, or saying less would always win.",
        weights={"words": 1.3, "phrases": 3.1, "tree": 2.5},
        values=each(attrgetter("length")),
    )
)
built_in(
    OptionFeature(
        name="pieces",
        heading=LENGTH,
        label="Phrases",
        formula="phrases",
        explanation="How many phrases the sentence is cut into.",
        weights={"phrases": 0.25, "tree": 0.0},
        values=each(_translate),
    )
)
built_in(
    OptionFeature(
        name="dropped",
        heading=LENGTH,
        label="Dropped words",
        formula="words",
        explanation="How many words became nothing.",
        weights={"phrases": -1.5, "tree": -1.0},
        values=each(lambda entries: entries.are(Origin.EMPTY)),
    )
)
built_in(
    OptionFeature(
        name="inserted",
        heading=LENGTH,
        label="Inserted words",
        formula="words",
        explanation="How many Chinese words were put in for no English word.",
        weights={"words": -2.0, "phrases": -4.0, "tree": 0.0},
        values=each(lambda entries: entries.are(Origin.INSERTED) & (entries.length > 0)),
    )
)


# The neural network

NETWORK_FLOOR = -6.0  # or one character that it has never met would outweigh all else


def _network(source: Source, drafts: Sequence[Draft]) -> list[float]:
    spelt = [source.reading.spelt(text_of(draft)) for draft in drafts]
    return [
        sum(max(value, NETWORK_FLOOR) for value in characters)
        for characters in source.reading.log_probabilities(spelt)
    ]


built_in(
    SentenceFeature(
        name="network",
        heading=NETWORK,
        label="Neural network",
        formula="log P(t|s)",
        explanation="How likely the network finds each character, given the whole English and "
        "the Chinese before it.",
        weights={"neural": 1.0, "hybrid": 3.0},
        values=_network,
        reads_only_the_text=True,
        batch=4,
        margin=3.0,
    )
)
built_in(
    SentenceFeature(
        name="allowance",
        heading=NETWORK,
        label="Allowance for length",
        formula="characters",
        explanation="Gives back what the network charges for a character, or short would win.",
        weights={"neural": 0.9, "hybrid": 3.0},
        values=lambda source, drafts: [len(source.reading.spelt(text_of(d))) - 2 for d in drafts],
        reads_only_the_text=True,
    )
)


# The original rule, which adds plain probabilities: see `smt.decoding.additive`.

built_in(
    OptionFeature(
        name="translation_probability",
        heading=MEANING,
        label="Translation",
        formula="P(t|s)",
        explanation="How often this English word became this Chinese word.",
        weights={"additive": 1.0},
        values=each(lambda entries: np.exp(entries.forward)),
    )
)


def _trigrams(source: Source) -> tuple[State, Extend]:
    """Each word between its neighbours, and for each dropped word the neighbours alone.

    The state is the last two words, and how many have been dropped since.
    """
    chance = source.joint_probability

    def extend(state: State, option: TranslationOption) -> tuple[float, State]:
        before, last, dropped = state
        if not option.target:
            return 0.0, (before, last, dropped + 1)
        value = chance((before, last, option.target)) if before else 0.0
        if dropped:
            value += dropped * chance((last, option.target))
        return value, (last, option.target, 0)

    return ("", START, 0), extend


built_in(
    LeftToRightFeature(
        name="trigram_probability",
        heading=FLUENCY,
        label="Trigram",
        formula="P(t₋₁, t, t₊₁)",
        explanation="The chance of meeting the word between these two neighbours in Chinese text.",
        weights={"additive": 1.0},
        begin=_trigrams,
    )
)
built_in(
    Feature(
        name="bigram_probability",
        heading=FLUENCY,
        label="Bigram",
        formula="P(t, t₊₁)",
        explanation="The chance of meeting these two words, in this order, in Chinese text.",
    )
)


# The syntax methods. A plain `Feature` is one of a tree, and `smt.syntax` finds its value.

built_in(
    Feature(
        name="reorder",
        heading=ORDER,
        label="Reorder",
        formula="log r",
        explanation="How often these children of a phrase took this order.",
        weights={"tree": 1.0},
    )
)
built_in(
    OptionFeature(
        name="borrowed",
        heading=MEANING,
        label="Borrowed",
        formula="words",
        explanation="Translations from outside the tree channel's own table.",
        weights={"tree": -1.0},
        values=each(attrgetter("borrowed")),
    )
)
built_in(
    Feature(
        name="channel",
        heading=MEANING,
        label="Channel",
        formula="log P(s|t)",
        explanation="How likely this English tree is to become the Chinese.",
    )
)
built_in(
    Feature(
        name="english_usage",
        heading=FLUENCY,
        label="English language model",
        formula="log P(t)",
        explanation="How likely the English is, whatever the Chinese.",
    )
)

# P(s|t) P(t) for `words`. An empty translation has no t, so P(empty|s) stands in for P(s|t).
NOISY_CHANNEL = {feature.name: 0.0 for feature in features_of("words")} | {
    "backward": 1.0,
    "empty": 1.0,
    "word_usage": 1.0,
}
