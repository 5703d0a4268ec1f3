"""Someone else's translation against the decoder's: is the search at fault, or the model?

If the model scores theirs higher, the search missed it. If even its best derivation scores lower,
no search would have chosen it, and only a better model could (Germann et al. 2001).
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from itertools import accumulate, pairwise

from smt.decoding import beam
from smt.decoding.forced import BUDGET, as_typed, force, nearest
from smt.decoding.options import PhraseOptions
from smt.decoding.scorer import Scorer
from smt.errors import InputError
from smt.result import Candidate, Displayable, Draft, gain
from smt.settings import Settings

LEAST_BUDGET = BUDGET // 20  # for each of many sentences


class Verdict(StrEnum):
    SEARCH_ERROR = "search error"  # the attempt scores higher
    MODEL_PREFERENCE = "model preference"  # it scores lower
    TIE = "tie"  # it scores the same, or is the decoder's own text
    OUT_OF_REACH = "out of reach"  # the model cannot write it at all
    UNDECIDED = "undecided"  # the budget ran out before any of these was proved


@dataclass(frozen=True, repr=False)
class Challenge(Displayable):
    decoder: Candidate
    attempt: Candidate | None  # its best derivation that was found
    is_exact: bool  # If not, a better one may exist, and its score is a lower bound.
    # With no derivation: the nearest translation that has one, and what stood in the way.
    nearest: Candidate | None = None
    missing: tuple[str, ...] = ()  # Chinese words that no English word could become there
    untranslated: tuple[str, ...] = ()  # English words that nothing in the Chinese stands for

    @property
    def score(self) -> float:
        """With no derivation its probability is 0, so this is minus infinity."""
        return self.attempt.score if self.attempt else float("-inf")

    @property
    def features(self) -> dict[str, float]:
        return self.attempt.features if self.attempt else {}

    @property
    def text(self) -> str:
        """What was scored, which may differ from what was given in script and punctuation."""
        return self.attempt.text if self.attempt else ""

    @property
    def verdict(self) -> Verdict:
        if self.attempt is None:
            return Verdict.OUT_OF_REACH if self.is_exact else Verdict.UNDECIDED
        if self.attempt.text == self.decoder.text:
            return Verdict.TIE
        lead = gain(self.decoder.score, self.attempt.score)
        if lead > 0:
            return Verdict.SEARCH_ERROR
        if not self.is_exact:
            return Verdict.UNDECIDED
        return Verdict.MODEL_PREFERENCE if lead < 0 else Verdict.TIE

    def __repr__(self) -> str:
        if self.attempt is None:
            lacking = ", ".join(self.missing + self.untranslated)
            closest = self.nearest.text if self.nearest else ""
            return f"<Challenge {self.verdict}: missing {lacking}; nearest {closest}>"
        own = f"score{'=' if self.is_exact else '≥'}{self.score:.2f}"
        return f"<Challenge {self.verdict}: {self.text} {own} decoder={self.decoder.score:.2f}>"


def challenge(
    scorer: Scorer, decoder: Candidate, chinese: str, also: Draft = (), budget: int = BUDGET
) -> Challenge:
    """Score one sentence. `also` is a derivation of `chinese` that is already known."""
    check_length(scorer, chinese)
    known = [decoder.draft, also] if also else [decoder.draft]
    best, is_exact = force(scorer, chinese, known, budget)
    if not is_exact and isinstance(scorer.options, PhraseOptions):
        # A lower bound must not fall below what the page says that beam search found.
        known += [
            found.draft for found in beam.nbest(scorer, beam.search(scorer, Settings(), False), 1)
        ]
        best = force(scorer, chinese, [*known, best.draft] if best else known, budget=0).best
    if best:
        return Challenge(decoder, best, is_exact)
    return Challenge(decoder, None, is_exact, *nearest(scorer, chinese, known, budget))


def challenge_all(
    scorers: Iterable[Scorer], decoded: Sequence[Candidate], chinese: str
) -> Challenge:
    """Score a text of several sentences, each against its own part of the Chinese."""
    parts, is_sure = _cut(chinese, [candidate.text for candidate in decoded])
    budget = max(LEAST_BUDGET, BUDGET // len(parts))
    each = [
        challenge(*sentence, budget=budget)
        for sentence in zip(scorers, decoded, parts, strict=True)
    ]
    decoder = reduce(Candidate.followed_by, decoded)
    whole = reduce(Candidate.followed_by, filter(None, (c.attempt or c.nearest for c in each)))
    if all(one.attempt for one in each):
        return Challenge(decoder, whole, is_sure and all(one.is_exact for one in each))
    missing = tuple(word for one in each for word in one.missing)
    untranslated = tuple(word for one in each for word in one.untranslated)
    is_exact = is_sure and any(one.verdict is Verdict.OUT_OF_REACH for one in each)
    return Challenge(decoder, None, is_exact, whole, missing, untranslated)


def first_drafts(scorers: Sequence[Scorer], chinese: str) -> list[Draft]:
    """A given translation as a draft of each sentence, for refinement to start from."""
    parts = _sentences(chinese) if len(scorers) > 1 else [chinese]
    if len(parts) != len(scorers):
        raise _miscounted(len(scorers), chinese)
    drafts, budget = [], max(LEAST_BUDGET, BUDGET // len(parts))
    for scorer, part in zip(scorers, parts, strict=True):
        check_length(scorer, part)
        best, is_exact = force(scorer, part, budget=budget)
        if best is None:
            _, missing, untranslated = nearest(scorer, part, budget=budget)
            found = "is out of the model's reach" if is_exact else "could not be built in time"
            cause = ", ".join(missing + untranslated)
            raise InputError(f"That translation {found}, because of: {cause}")
        drafts.append(best.draft)
    return drafts


def adopted(scorer: Scorer, pieces: Sequence[tuple[int, int, str]], also: Draft = ()) -> Draft:
    """The draft of these (start, end, Chinese), or none if the model lacks one of them."""
    words = sorted(word for start, end, _ in pieces for word in range(start, end))
    if words != list(range(len(scorer.source.tokens))):
        raise InputError("A draft must translate each English word exactly once.")
    empties = filter(None, map(scorer.options.empty, words))
    own = {option[:3]: option for option in (*also, *empties, *scorer.options.every())}
    return tuple(own[piece] for piece in pieces) if own.keys() >= set(pieces) else ()


def check_length(scorer: Scorer, chinese: str) -> None:
    longest = 40 + 2 * sum(len(token.text) for token in scorer.source.tokens)
    if not 0 < len(chinese.strip()) <= longest:
        raise InputError(f"A translation of this sentence must have 1 to {longest} characters.")


def _sentences(chinese: str) -> list[str]:
    return re.findall("[^。！？!?]+[。！？!?」”]*", chinese.strip())


def _cut(chinese: str, decoded: Sequence[str]) -> tuple[Sequence[str], bool]:
    """A part of the Chinese for each sentence, and whether that is plainly where they end."""
    if len(decoded) == 1:
        return [chinese], True
    if as_typed(chinese) == as_typed("".join(decoded)):
        return decoded, True
    if len(parts := _sentences(chinese)) == len(decoded):
        return parts, True
    # People join and split sentences. Take the pauses that are nearest to the decoder's stops.
    chinese = chinese.strip()
    pauses = [
        found.end() for found in re.finditer(r"[。！？!?，,；;：:、…]+[」”]*(?=\w|「)", chinese)
    ]
    ends = list(accumulate(map(len, decoded)))
    cuts = {
        min(pauses, key=lambda pause: abs(pause - end * len(chinese) / ends[-1]), default=0)
        for end in ends[:-1]
    } - {0}
    if len(cuts) != len(decoded) - 1:
        raise _miscounted(len(decoded), chinese)
    return [chinese[start:end] for start, end in pairwise([0, *sorted(cuts), None])], False


def _miscounted(sentences: int, chinese: str) -> InputError:
    return InputError(
        f"The English has {sentences} sentences, but the translation has "
        f"{len(_sentences(chinese))}."
    )
