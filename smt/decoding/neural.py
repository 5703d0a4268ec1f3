"""The network alone writes the translation, a character at a time, by beam search.

Nothing ties its Chinese to the English but attention, so it can leave a word out, say one twice or
make one up. All that the search sees to is that each placeholder is written exactly once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from smt.arrays import Floats
from smt.decoding.budget import Budget
from smt.decoding.decode import Request, greedily, word_table_of
from smt.decoding.features import FEATURES, NETWORK_FLOOR
from smt.decoding.scorer import ScoredDraft
from smt.decoding.source import Source
from smt.model.table import Origin
from smt.neural.network import Prefix, Reading
from smt.neural.vocabulary import EDGE, PLACEHOLDER, RESERVED
from smt.result import SentenceTrace, Stop, TranslationOption, Written, distinct
from smt.text.characters import has_chinese

WIDTH = 4  # of the beam
RIVALS = 4  # how many other characters are recorded at each place
# Work is counted in steps of the beam. One costs twice as much after LONG characters.
STEPS_A_CHARACTER, LONG = 0.72, 40
STEPS_TO_READ = 2  # the English, and the first draft


class _Hypothesis(NamedTuple):
    score: float
    prefix: Prefix
    followings: tuple[Floats, ...] = ()  # before each character, the log-probabilities of all
    attentions: tuple[Floats, ...] = ()


def by_network(request: Request, first: ScoredDraft) -> SentenceTrace:
    scorer, source = first.scorer, first.scorer.source
    weights = request.weights["network"], request.weights["allowance"]
    budget, found = request.budget_for(source.tokens, STEPS_A_CHARACTER), {}
    budget.spend(STEPS_TO_READ)
    for hypothesis in _search(source.reading, len(source.tokens), budget, *weights):
        written = tuple(_written(source, hypothesis))
        # It is one option for the whole sentence, since no word of it belongs to any one token.
        chinese, size = _text_of(written), len(source.tokens)
        whole = TranslationOption(0, size, chinese, Origin.NETWORK, source.text(0, size))
        found[scorer.candidate((whole,))] = written
    if not found:  # Half a sentence would be worse than all of it word by word.
        return replace(greedily(request, first), stop=Stop.UNWRITTEN)
    final, *rivals = distinct(sorted(found, key=attrgetter("score"), reverse=True), request.nbest)
    return SentenceTrace(
        source.tokens,
        first.candidate,
        final,
        Stop.BUDGET if budget.ran_out else Stop.WRITTEN,
        tuple(rivals),
        characters=found[final],
        word_entries=word_table_of(request, source),
    )


def likeliest_text(source: Source) -> str:
    """What `neural` writes, at its own weights. Nothing, if its budget runs out first."""
    weights = (FEATURES[name].weights["neural"] for name in ("network", "allowance"))
    budget = Budget().open([token.text for token in source.tokens], STEPS_A_CHARACTER)
    found = _search(source.reading, len(source.tokens), budget, *weights)
    return _text_of(list(_written(source, max(found, key=attrgetter("score"))))) if found else ""


def _search(
    reading: Reading, size: int, budget: Budget, weight: float, allowance: float
) -> list[_Hypothesis]:
    beam, finished = [_Hypothesis(0.0, (EDGE,))], list[_Hypothesis]()
    longest = 3 * size + 8
    while beam and budget.allows():
        budget.spend(1 + len(beam[0].prefix) / LONG)
        longer = []
        rows = zip(beam, *reading.after([one.prefix for one in beam]), strict=True)
        for (score, prefix, followings, attentions), following, attention in rows:
            owed = len(reading.copies) - prefix.count(PLACEHOLDER)
            for character in _allowed(following, prefix, owed, len(prefix) + owed > longest):
                added = weight * max(float(following[character]), NETWORK_FLOOR)
                added += allowance if character != EDGE else 0
                record = (*followings, following), (*attentions, attention)
                longer.append(_Hypothesis(score + added, (*prefix, character), *record))
        best = sorted(longer, key=attrgetter("score"), reverse=True)[: WIDTH - len(finished)]
        finished += [one for one in best if one.prefix[-1] == EDGE]
        beam = [one for one in best if one.prefix[-1] != EDGE]
    return finished


def _allowed(following: Floats, prefix: Prefix, owed: int, must_end: bool) -> list[int]:
    """The likeliest characters, and a placeholder while one is `owed`, or else the end."""
    closing = PLACEHOLDER if owed else EDGE
    if must_end:
        return [closing]
    likeliest = _likeliest(following[len(RESERVED) :], WIDTH) + len(RESERVED)
    is_too_soon = closing == EDGE and len(prefix) == 1
    return likeliest.tolist() + ([] if is_too_soon else [closing])


def _likeliest(values: Floats, most: int) -> np.ndarray:
    best = np.argpartition(-values, min(most, len(values)) - 1)[:most]
    return best[np.argsort(-values[best])]


def _written(source: Source, hypothesis: _Hypothesis) -> Iterator[Written]:
    """A placeholder stands for the hidden token that it attended to most, of those still left."""
    tokens, characters = source.tokens, source.reading.vocabulary.chinese
    left = dict(source.reading.copies)
    rows = zip(hypothesis.prefix[1:], hypothesis.followings, hypothesis.attentions, strict=True)
    for number, following, attention in rows:
        text, copied = "" if number == EDGE else characters[number], None
        if number == PLACEHOLDER:
            copied = max(left, key=attention.__getitem__)
            if tokens[copied].keeps_its_place:
                copied = min(at for at in left if tokens[at].keeps_its_place)
            text = left.pop(copied)[0]
        rivals = tuple(
            ("" if other == EDGE else characters[other], float(np.exp(following[other])))
            for other in _likeliest(following, RIVALS + 1)
            if other != number
        )
        chance = float(np.exp(following[number]))
        yield Written(text, chance, rivals[:RIVALS], tuple(attention.tolist()), copied)


def _text_of(written: Sequence[Written]) -> str:
    """Just what it wrote, with a space where a copy would run into other letters or digits."""
    text = ""
    for one, following in pairwise(written):
        seam = one.text[-1] + following.text[:1]
        has_a_copy = one.copied is not None or following.copied is not None
        is_tight = has_a_copy and len(seam) == 2 and seam.isalnum() and not has_chinese(seam)
        text += one.text + (" " if is_tight else "")
    return text
