"""Whole other drafts for `hybrid` to weigh, which no row of small gains would lead to.

To turn "the dog that chased the cat" round takes several steps, and the score dips between them.
The network writes such a sentence at once, but may add or lose a word. So its Chinese is only a
pattern: forced decoding finds the nearest draft that the tables can build, in which every English
word is accounted for. Beam search offers the counts' own favourite beside it.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from smt.decoding import beam
from smt.decoding.features import Feature, SentenceFeature
from smt.decoding.neural import likeliest_text
from smt.decoding.options import PhraseOptions
from smt.decoding.scorer import Scorer
from smt.decoding.source import Source
from smt.result import Draft, says_something
from smt.settings import Settings

BUDGET_A_TOKEN = 150  # for forced decoding
BEAM = Settings(stack_size=10)


class OptionsWithDrafts(PhraseOptions):
    def __init__(
        self, source: Source, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        super().__init__(source, features, weights)
        self._counts = [f for f in features if not isinstance(f, SentenceFeature)], weights

    @cached_property
    def whole_drafts(self) -> tuple[Draft, ...]:
        from smt.decoding.forced import nearest_draft  # It loads OpenCC, which is seldom needed.

        scorer = Scorer(self, *self._counts)
        budget = BUDGET_A_TOKEN * len(self.tokens)
        drafts = [nearest_draft(scorer, likeliest_text(self.source), budget)]
        drafts += [best.draft for best in beam.nbest(scorer, beam.search(scorer, BEAM, False), 1)]
        return tuple(dict.fromkeys(filter(says_something, drafts)))
