"""Someone else's translation against the decoder's: is the search at fault, or the model?

If the model scores theirs higher, the search missed it. If it scores theirs lower, no search would
have chosen it, and only a better model could (Germann et al. 2001).
"""

from enum import StrEnum
from typing import NamedTuple

from smt.decoding.decode import scorer_for
from smt.decoding.forced import adopt
from smt.decoding.scorer import NO_EDIT
from smt.decoding.settings import Settings
from smt.decoding.trace import Candidate, Draft, SentenceTrace, gain
from smt.model.model import Model


class Verdict(StrEnum):
    SEARCH_ERROR = "search error"  # the attempt scores higher
    MODEL_PREFERENCE = "model preference"  # it scores lower
    TIE = "tie"
    OUT_OF_REACH = "out of reach"  # the model cannot write it at all


class Challenge(NamedTuple):
    verdict: Verdict
    decoder: Candidate
    attempt: Candidate | None  # with the same terms as the decoder's; None if out of reach
    chinese: tuple[str, ...] = ()  # the words that put it out of reach
    english: tuple[str, ...] = ()


def challenge(
    model: Model, sentence: SentenceTrace, settings: Settings, attempt: str | Draft
) -> Challenge:
    """Score `attempt`, typed Chinese or a draft, as the search that made `sentence` would have."""
    scorer, decoder = scorer_for(model, sentence.tokens, settings), sentence.final
    found = adopt(scorer, attempt, decoder.draft)
    if found.draft is None:
        return Challenge(Verdict.OUT_OF_REACH, decoder, None, found.chinese, found.english)
    scorer.hold(found.draft)
    theirs = scorer.explain(None, NO_EDIT)
    lead = gain(decoder.score, theirs.score)
    # The same words, cut up another way, are the same translation.
    if lead == 0 or (isinstance(attempt, str) and theirs.text == decoder.text):
        return Challenge(Verdict.TIE, decoder, theirs if lead == 0 else decoder)
    return Challenge(
        Verdict.SEARCH_ERROR if lead > 0 else Verdict.MODEL_PREFERENCE, decoder, theirs
    )
