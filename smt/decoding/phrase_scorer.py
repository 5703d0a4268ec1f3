"""The score of `phrases` and `beam`, and the phrases on offer for one sentence.

A piece brings its own terms from the phrasebook, and two from the sentence's clues. Linking it to
what came before adds four more: usage, the English words that it overtook, the kind of join, and
whether 是 has met 不是 and turned a denial into the question 是不是.
"""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter, mul

from smt.decoding.faithful import is_denial, times_asked
from smt.decoding.log_linear import LogLinearScorer
from smt.decoding.phrasebook import Phrase, Values, describe, look_up
from smt.decoding.scorer import Link
from smt.decoding.trace import Draft, Origin, Piece
from smt.decoding.vocabulary import Choice, empty_choice
from smt.decoding.word_order import WordOrder
from smt.model.model import Model
from smt.model.table import LONGEST_PHRASE
from smt.text.english import Token

MOST_OPTIONS = 6
OPTION_MARGIN = 6.0  # an option that promises this much less than its span's best is not offered
_NO_JOINS = (0.0,) * 6


State = tuple[int, int, int, int, tuple[float, ...], str]
"""The usage model's context, a bit for each English word done, the last piece's span and joins,
and in a denial the last two characters."""


class PhraseScorer(LogLinearScorer):
    names = (
        *Values._fields,
        "fit",
        "wording",
        "character_usage",
        "order",
        "joins",
        "doubted",
    )

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        self._usage = model.character_usage
        self._usage_weight, self.order_weight, self._join_weight = self.weights[-4:-1]
        self._denies = is_denial(tokens)
        self.start = (self._usage.start, 0, 0, 0, _NO_JOINS, "")
        self.end = self.end._replace(linking=(self._usage.end, _NO_JOINS))
        self._usages: dict[tuple[int, tuple[int, ...]], tuple[float, int]] = {}
        self._covers: dict[tuple[int, int], tuple[float, Draft]] = {}

        tokens, find = tuple(tokens), model.cached(look_up)
        self._phrases = {
            (start, end): found
            for start in range(len(tokens))
            for end in range(start + 1, min(len(tokens), start + LONGEST_PHRASE) + 1)
            if (found := find(tokens[start:end]))
        }
        self.phrase_ends: list[list[int]] = [[] for _ in tokens]  # by start, shortest first
        for start, end in self._phrases:
            self.phrase_ends[start].append(end)

        self._known = model.clues.read(tokens)
        self.order = WordOrder(model.clues.order(tokens, self._known))
        listed = [(span, p) for span, found in self._phrases.items() for p in found.values()]
        for word, token in enumerate(tokens):
            if choice := model.cached(empty_choice)(token):
                listed.append(((word, word + 1), model.cached(describe)(choice, token.form)))
        self._clues: dict[tuple[int, int], list[tuple[Phrase, tuple[float, ...]]]] = {}
        for (span, phrase), values in zip(listed, self._read_clues(listed), strict=True):
            self._clues.setdefault(span, []).append((phrase, values))
        self._options = {span: self._rank(*span) for span in self._phrases}

    def piece(self, start: int, end: int, choice: Choice) -> Piece:
        for phrase, clues in self._clues.get((start, end), ()):
            if phrase.choice[0].chinese == choice[0].chinese:
                return self._piece(start, end, phrase, clues)
        phrase = self.model.cached(describe)(choice, self.tokens[start].form)
        return self._piece(start, end, phrase, self._read_clues([((start, end), phrase)])[0])

    def options(self, start: int, end: int) -> Draft:
        return self._options.get((start, end), (0.0, ()))[1]

    def every_piece(self) -> Iterator[Piece]:
        for span, phrases in self._clues.items():
            yield from (self._piece(*span, phrase, clues) for phrase, clues in phrases)

    def cover(self, start: int, end: int) -> tuple[float, Draft]:
        """The most promising pieces that translate a span in English order, and their promise."""
        if start >= end:
            return 0.0, ()
        if (start, end) not in self._covers:
            ways = []
            for cut in self.phrase_ends[start]:
                if cut <= end:
                    promise, options = self._options[start, cut]
                    rest, pieces = self.cover(cut, end)
                    ways.append((promise + rest, (options[0], *pieces)))
            self._covers[start, end] = max(ways, key=itemgetter(0))
        return self._covers[start, end]

    def link(self, state: State, piece: Piece) -> Link:
        context, covered, last_start, last_end, last_joins, tail = state
        start, end, chinese, _, _, _, _, _, score, (symbols, joins) = piece
        known = self._usages.get((context, symbols))
        if known is None:
            known = self._usages[context, symbols] = self._usage.score(context, symbols)
        usage, context = known
        skipped = ~covered & ((1 << start) - 1)
        order = self.order.overtaking(skipped, start, end) if skipped else 0.0
        way = 0 if start == last_end else 1 if end == last_start else 2
        join = joins[way] + last_joins[3 + way]
        score += self._usage_weight * usage + self.order_weight * order + self._join_weight * join
        covered |= (1 << end) - (1 << start)
        doubted = 0
        if self._denies:
            doubted, tail = times_asked(tail + chinese), (tail + chinese)[-2:]
            score += self.weights[-1] * doubted
        return (
            score,
            (context, covered, start, end, joins, tail),
            (usage, order, join, doubted),
        )

    def _piece(self, start: int, end: int, phrase: Phrase, clues: tuple[float, ...]) -> Piece:
        linking = (phrase.symbols, phrase.joins)
        return self.weigh(start, end, phrase.choice, phrase.values + clues, linking)

    def _read_clues(self, phrases: list[tuple[tuple[int, int], Phrase]]) -> list[tuple[float, ...]]:
        """The fit and the wording of each phrase at its span. A copied word has no wording."""
        clues = self.model.clues
        fits = clues.fit(self._known, [span + phrase.facts for span, phrase in phrases])
        texts = [p.choice[0].chinese * (p.choice[1] is not Origin.UNKNOWN) for _, p in phrases]
        return list(zip(fits, clues.wording(self._known, texts), strict=True))

    def _rank(self, start: int, end: int) -> tuple[float, Draft]:
        """A span's best promise and its options. A promise guesses usage from the phrase alone."""
        weights, usage_weight = self.weights, self._usage_weight
        ranked = [
            (
                sum(map(mul, weights, p.values + clues)) + usage_weight * p.values.alone,
                p,
                clues,
            )
            for p, clues in self._clues[start, end]
            if p.symbols
        ]
        ranked.sort(key=itemgetter(0), reverse=True)
        best = ranked[0][0]
        close = [option for option in ranked[:MOST_OPTIONS] if option[0] >= best - OPTION_MARGIN]
        return best, tuple([self._piece(start, end, phrase, clues) for _, phrase, clues in close])
