"""Rival translations of one sentence, judged by the noisy channel (Brown et al. 1990).

    best t = argmax over t of P(s|t) P(t)           s is the English and t the Chinese

It is the score of `phrases` with three weights at 1 and the rest at 0. P(s|t) is the product over
the phrases of a translation's best alignment, which forced decoding finds. A dropped word has no t,
so P(empty|s) stands in. P(t) is the character language model's.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from smt.decoding.challenge import adopted, check_length
from smt.decoding.decode import Request
from smt.decoding.features import features_of
from smt.decoding.forced import force
from smt.methods import request_for, translate
from smt.model.model import Model
from smt.model.queries import CHARACTER_ORDER, log_probability, predict_each
from smt.result import Candidate, TranslationOption, distinct
from smt.settings import Settings
from smt.text.characters import characters
from smt.text.chinese import normalize

METHOD = "phrases"
CHANNEL, LANGUAGE_MODEL = {"backward": 1.0, "empty": 1.0}, {"character_usage": 1.0}
_SILENT = {feature.name: 0.0 for feature in features_of(METHOD) if not feature.is_guard}
WEIGHTS = _SILENT | CHANNEL | LANGUAGE_MODEL
_REFINEMENT = Settings(METHOD)
# P(s|t) ignores order and neighbours, so one narrow sweep from left to right finds its best.
_IN_ORDER = Settings("beam", stack_size=2, distortion_limit=0)
RIVALS = 4
BUDGET = 4000  # of forced decoding, for each rival


class Rival(NamedTuple):
    text: str
    phrases: tuple[tuple[TranslationOption, float], ...]  # each with its log P(s|t)
    language_model: float  # log P(t)
    is_exact: bool  # If not, the budget ran out, and a better alignment may exist.
    is_tuned_choice: bool = False  # whether the tuned weights choose it
    is_typed: bool = False

    @property
    def channel(self) -> float:
        """log P(s|t). With no alignment, the probability is 0."""
        return sum(log for _, log in self.phrases) if self.phrases else -math.inf

    @property
    def product(self) -> float:
        return self.channel + self.language_model


def rivals(model: Model, sentence: str, typed: str = "") -> list[Rival]:
    """What the search finds by each factor alone, by both, and by the tuned weights; and `typed`.

    The highest product comes first.
    """

    def request(weights: Mapping[str, float], how: Settings = _REFINEMENT) -> Request:
        settings = replace(how, weights=tuple(weights.items()))
        return request_for(model, settings, record=False)

    def search(request: Request) -> Candidate:
        return translate(request, sentence).sentences[0].final

    both = translate(replace(request(WEIGHTS), nbest=RIVALS), sentence).sentences[0]
    faithful = search(request(_SILENT | CHANNEL, _IN_ORDER))
    fluent, tuned = search(request(_SILENT | LANGUAGE_MODEL)), search(request({}))
    found = distinct([both.final, faithful, fluent, tuned, *both.rivals], RIVALS)
    scorer = request(WEIGHTS).scorer(both.tokens)
    # Each draft again in the scorer's own options, which are valued by the channel's weights.
    drafts = (adopted(scorer, [option[:3] for option in one.draft]) for one in found)
    known = list(filter(None, drafts))

    def judged(text: str) -> Rival:
        best, is_exact = force(scorer, text, known, BUDGET)
        if best is None:
            symbols = characters(normalize(text))
            each = predict_each(model.character_language_model, symbols, CHARACTER_ORDER)
            return Rival(normalize(text), (), log_probability(each), is_exact, text == tuned.text)
        fluency = best.features["character_usage"]
        return Rival(best.text, _phrases(best), fluency, is_exact, best.text == tuned.text)

    by_text = {candidate.text: judged(candidate.text) for candidate in found}
    if typed:
        check_length(scorer, typed)
        own = judged(typed)
        by_text[own.text] = own._replace(is_typed=True)
    return sorted(by_text.values(), key=lambda rival: -rival.product)


def _phrases(candidate: Candidate) -> tuple[tuple[TranslationOption, float], ...]:
    columns = [candidate.names.index(name) for name in CHANNEL]
    shares = zip(candidate.draft, candidate.shares, strict=False)  # The last share is the end's.
    return tuple((option, sum(share[at] for at in columns)) for option, share in shares)
