"""Forced decoding: the best-scoring draft that spells a given Chinese sentence.

This is stack decoding in which an option may be added only if its Chinese comes next. Any entry of
the tables may be used, with or without an inserted word. Stack n holds the hypotheses that have
spelt n characters. They are recombined but not pruned, so the result is exact, unless the budget of
work runs out. It is then a lower bound, and says so.

If the sentence cannot be built, a second search may skip characters and leave out English words,
each as a fault. The draft with the fewest faults is the nearest that the model can build.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush, nsmallest
from itertools import accumulate, count
from operator import attrgetter
from typing import NamedTuple

from smt.decoding.scorer import Scorer, States
from smt.result import Candidate, Draft, TranslationOption, text_of
from smt.text.chinese import normalize, segment, to_simplified

BUDGET = 120_000  # extensions of a hypothesis by an option
STACK_SHARE = 0.08  # of the budget. A search that needs more for one stack seldom ends in time.
LEAST_A_STACK = 2000
PRUNED_SHARE = 0.1  # for all the stacks after one that was pruned
NEAREST_SHARE = 0.25  # of the budget, for the search that allows faults
SLACK = 2  # It drops a hypothesis with this many more faults than the best in its stack.
FEW_OPTIONS = 30  # once the budget has run out: those for the earliest words


class Forced(NamedTuple):
    """The best derivation found, if any."""

    best: Candidate | None
    is_exact: bool  # If so, there is none better; or with no `best`, none at all.


class Nearest(NamedTuple):
    candidate: Candidate
    chinese: tuple[str, ...]  # the given words that it lacks
    english: tuple[str, ...]  # the words that nothing in the given Chinese translates


def as_typed(text: str) -> str:
    """Width, case and spaces never make a difference."""
    return "".join(unicodedata.normalize("NFKC", text).lower().split()).replace("。", ".")


def in_any_script(text: str) -> str:
    return "".join(map(_simplest, as_typed(text)))


def without_punctuation(text: str) -> str:
    letters = in_any_script(text)
    # A mark between digits is part of the number.
    return "".join(
        letter
        for at, letter in enumerate(letters)
        if letter not in ".,;:!?、…—「」『』“”‘’\"'"
        or re.fullmatch(r"\d.\d", letters[at - 1 : at + 2])
    )


@lru_cache(maxsize=20_000)
def _simplest(character: str) -> str:
    return to_simplified(to_simplified(character))[:1]  # twice, since 麼 is 么, and 么 is 幺


def force(
    scorer: Scorer, chinese: str, known: Sequence[Draft] = (), budget: int = BUDGET
) -> Forced:
    """The best derivation of `chinese` as typed; or else in another script; or else with other
    punctuation. `known` are drafts that other searches found, whose options may be used too."""
    is_exact = True
    for spell in (as_typed, in_any_script, without_punctuation):
        search = _Search(scorer, chinese, spell, known)
        drafts = search.run(budget)
        budget, is_exact = max(0, budget - search.work), is_exact and not search.has_pruned
        drafts += [draft for draft in known if spell(text_of(draft)) == spell(chinese)]
        if drafts:
            return Forced(max(map(scorer.candidate, drafts), key=attrgetter("score")), is_exact)
    return Forced(None, is_exact)


def nearest(
    scorer: Scorer, chinese: str, known: Sequence[Draft] = (), budget: int = BUDGET
) -> Nearest:
    search = _Search(scorer, chinese, without_punctuation, known, allows_faults=True)
    (draft,) = search.run(int(budget * NEAREST_SHARE))
    last = search.finished[0]
    unsaid = search.needed[-1] & ~last.coverage
    english = (token.text for at, token in enumerate(scorer.source.tokens) if unsaid >> at & 1)
    words = segment(normalize(chinese))
    ends = list(accumulate(len(without_punctuation(word)) for word in words))
    spans = zip(words, [0, *ends], ends, strict=False)
    lacking = (word for word, start, end in spans if any(start <= at < end for at in last.skipped))
    return Nearest(scorer.candidate(draft), *(tuple(dict.fromkeys(w)) for w in (lacking, english)))


def nearest_draft(scorer: Scorer, chinese: str, budget: int) -> Draft:
    return _Search(scorer, chinese, as_typed, (), allows_faults=True).run(budget)[0]


class _Hypothesis(NamedTuple):
    faults: int  # characters skipped, and words that nothing later can translate
    cost: float  # minus its score and its future cost, so that the best sorts first
    number: int  # between equals, the earlier
    score: float
    coverage: int
    states: States
    draft: Draft
    skipped: tuple[int, ...]


class _Search:
    def __init__(
        self,
        scorer: Scorer,
        chinese: str,
        spell: Callable[[str], str],
        known: Sequence[Draft],
        allows_faults: bool = False,
    ) -> None:
        self._scorer, self._allows_faults = scorer, allows_faults
        self._wanted, self._size = spell(chinese), len(scorer.source.tokens)
        self._spell, self._numbers = cache(spell), count()
        self.work, self.has_pruned = 0, False
        self.finished: list[_Hypothesis] = []

        # Options that spell nothing, such as empty ones, fit anywhere.
        table = scorer.options
        offered = [o for at in range(self._size) for to in table.ends(at) for o in table.of(at, to)]
        used = [option for draft in known for option in draft]
        empties = filter(None, map(table.empty, range(self._size)))
        self._silent = [o for o in _once(*empties, *offered, *used) if not spell(o.target)]
        listed = list(table.every())
        self._fitting = self._fitting_options(_once(*listed, *self._with_insertions(listed), *used))

        # For each place, the words that must be covered by then, since nothing later can do it.
        self.needed = [(1 << self._size) - 1 & ~_coverage(self._silent)]
        for options in reversed(self._fitting[:-1]):
            self.needed.insert(0, self.needed[0] & ~_coverage(options))
        self._worth = self._worth_of_words()

    def run(self, budget: int) -> list[Draft]:
        """Whole drafts, among which is the best that was found."""
        if self._wanted and not self._fitting[0] and not self._allows_faults:
            return []
        places = len(self._wanted) + 1
        self._stacks: list[list[_Hypothesis]] = [[] for _ in range(places)]
        self._best: list[dict[object, _Hypothesis]] = [{} for _ in range(places)]
        self._push(0, 0.0, 0.0, 0, self._scorer.start, (), ())
        wide, narrow = max(LEAST_A_STACK, STACK_SHARE * budget), PRUNED_SHARE * budget / places
        for at, stack in enumerate(self._stacks):
            # Half of the budget is shared out evenly, and the other half goes where it is needed.
            limit = budget - (places - 1 - at) * budget // (2 * places)
            if not self._allows_faults:  # Once it can prove nothing, a narrow search does as well.
                limit = min(limit, self.work + int(narrow if self.has_pruned else wide))
            most_faults = stack[0].faults + SLACK if stack else 0
            has_extended = False
            while stack and stack[0].faults <= most_faults:
                if self.work >= limit and has_extended:
                    self.has_pruned = True
                    break
                hypothesis = heappop(stack)
                if self._best[at][self._key(hypothesis)] is hypothesis:
                    self._extend(at, hypothesis, is_hurried=self.work >= limit)
                    has_extended = True
            if at < places - 1:
                self._stacks[at], self._best[at] = [], {}
        return self._finish()

    def _extend(self, at: int, hypothesis: _Hypothesis, is_hurried: bool) -> None:
        _, cost, _, score, covered, states, draft, skipped = hypothesis
        if self._allows_faults and at < len(self._wanted):
            self._push(at + 1, score, cost, covered, states, draft, (*skipped, at))
        options = [o for o in (*self._fitting[at], *self._silent) if not covered & o.coverage]
        if is_hurried and len(options) > FEW_OPTIONS and not self._allows_faults:
            options, self.has_pruned = nsmallest(FEW_OPTIONS, options, attrgetter("start")), True
        self.work += 1 + len(options) + (len(self._fitting[at]) + len(self._silent)) // 10
        extensions = self._scorer.extensions(states, options)
        for option, (added, after) in zip(options, extensions, strict=True):
            loss = self._worth[option.end] - self._worth[option.start] - added
            onto, coverage = at + len(self._spell(option.target)), covered | option.coverage
            self._push(onto, score + added, cost + loss, coverage, after, (*draft, option), skipped)

    def _push(
        self,
        at: int,
        score: float,
        cost: float,
        coverage: int,
        states: States,
        draft: Draft,
        skipped: tuple[int, ...],
    ) -> None:
        faults = len(skipped) + (self.needed[at] & ~coverage).bit_count()
        if faults and not self._allows_faults:
            return
        new = _Hypothesis(
            faults, cost, next(self._numbers), score, coverage, states, draft, skipped
        )
        key = self._key(new)
        rival = self._best[at].get(key)
        if rival is None or (faults, -score) < (rival.faults, -rival.score):  # recombination
            self._best[at][key] = new
            heappush(self._stacks[at], new)

    def _key(self, hypothesis: _Hypothesis) -> object:
        if not (features := self._scorer.of_sentence):
            return hypothesis.coverage, hypothesis.states
        if all(feature.reads_only_the_text for feature in features):
            return hypothesis.coverage, hypothesis.states, text_of(hypothesis.draft)
        return hypothesis.draft, hypothesis.skipped  # It can tell any two drafts apart.

    def _finish(self) -> list[Draft]:
        self.finished = sorted(self._best[-1].values())
        if self._allows_faults:
            return [self._completed(self.finished[0])]
        whole = [h for h in self.finished if h.coverage.bit_count() == self._size]
        if not self._scorer.of_sentence:
            whole = sorted(whole, key=lambda h: -h.score - self._scorer.closing(h.states))[:1]
        drafts = [hypothesis.draft for hypothesis in whole]
        if self.has_pruned and self.finished:  # There may have been no time to drop the last words.
            drafts.append(self._completed(self.finished[0]))
        return [draft for draft in drafts if self._spell(text_of(draft)) == self._wanted]

    def _completed(self, hypothesis: _Hypothesis) -> Draft:
        """Each word that is left follows the English word before it: silently, if it can."""
        draft = list(hypothesis.draft)
        for word in range(self._size):
            if not hypothesis.coverage >> word & 1:
                silent = [option for option in self._silent if option[:2] == (word, word + 1)]
                option = (silent or self._scorer.options.of(word, word + 1))[0]
                place = next((at + 1 for at, old in enumerate(draft) if old.end == word), 0)
                if word == self._size - 1 and not self._scorer.source.tokens[word].is_word:
                    place = len(draft)
                draft.insert(place, option)
        return tuple(draft)

    def _with_insertions(self, options: Sequence[TranslationOption]) -> Iterator[TranslationOption]:
        """Each option after each function word that stands before it in the Chinese."""
        if "inserted" not in self._scorer.names:
            return
        spell, wanted = self._spell, self._wanted
        present = [word for word in self._scorer.source.model.insertions if spell(word) in wanted]
        for option in options:
            if spell(option.target) in wanted:
                words = [word for word in present if spell(word) + spell(option.target) in wanted]
                yield from self._scorer.options.inserting(words, option)

    def _fitting_options(self, options: Iterable[TranslationOption]) -> list[Draft]:
        """For each place in the Chinese, the options that spell what comes next."""
        by_spelling: dict[str, list[TranslationOption]] = {}
        for option in options:
            by_spelling.setdefault(self._spell(option.target), []).append(option)
        lengths = sorted({len(spelling) for spelling in by_spelling if spelling})
        size = len(self._wanted)
        fitting: list[Draft] = [()] * (size + 1)
        for at in reversed(range(size)):
            for end in (at + length for length in lengths if at + length <= size):
                if end == size or fitting[end] or self._allows_faults:  # else it is a dead end
                    fitting[at] += tuple(by_spelling.get(self._wanted[at:end], ()))
        return fitting

    def _worth_of_words(self) -> list[float]:
        """Running totals of each word's future cost: its share of the best option that fits."""
        best = [float("-inf")] * self._size
        usable = {id(o): o for options in (*self._fitting, self._silent) for o in options}
        for option in usable.values():
            for word in range(option.start, option.end):
                best[word] = max(best[word], option.score / (option.end - option.start))
        return list(accumulate((0.0 if n == float("-inf") else n for n in best), initial=0.0))


def _once(*options: TranslationOption) -> list[TranslationOption]:
    return list({(option[:4], option.inserted): option for option in options}.values())


def _coverage(options: Iterable[TranslationOption]) -> int:
    covered = 0
    for option in options:
        covered |= option.coverage
    return covered
