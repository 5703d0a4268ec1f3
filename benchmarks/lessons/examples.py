"""What each example must show. A lesson takes the first candidate that shows it.

An example is a function of a candidate. It returns what the lesson quotes, or None to pass it over.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.lessons.evidence import Evidence
from smt.decoding.beam import Cause, where_lost
from smt.decoding.challenge import Verdict
from smt.display.network import votes
from smt.display.numbers import parts
from smt.display.timeline import moments_of
from smt.errors import InputError
from smt.evaluation.channel import Rival, rivals
from smt.evaluation.metrics import evaluate
from smt.methods import request_for
from smt.result import SentenceTrace
from smt.settings import Settings
from smt.syntax.derivations import Operation

Found = dict[str, Any] | None
LONGEST = 8  # words, of a built-in sentence that is to be read from the back row
CLOSER = 20  # points of sentence BLEU, by which a better output is closer to the reference


class Candidate(NamedTuple):
    english: str
    reference: str = ""
    right: str = ""  # a pattern that right translations match
    wrong: str = ""  # one that finds the mistake which the lesson names
    word: str = ""  # the English that the lesson is about
    chinese: str = ""  # a pattern that finds that word's translations

    def is_right(self, trace: SentenceTrace | Rival) -> bool:
        return bool(re.fullmatch(self.right or re.escape(self.reference), trace.text))

    def is_better(self, one: SentenceTrace, other: SentenceTrace) -> bool:
        if self.right:
            return self.is_right(one) and not self.is_right(other)
        near, far = (evaluate(trace.text, self.reference).bleu for trace in (one, other))
        return near > far + CLOSER


def differ_in_order(one: SentenceTrace, other: SentenceTrace) -> bool:
    """Whether the characters that they share stand in another order, as no synonym would cause."""
    if one.text[0] != other.text[0]:
        return False  # Chinese may open with the time or with the subject, and both are right.
    texts = one.text, other.text
    shared = [c for c in one.text if all(text.count(c) == 1 for text in texts)]
    return shared != sorted(shared, key=other.text.index)


def climb(evidence: Evidence, one: Candidate) -> Found:
    """Refinement mends greedy's draft in a few steps, of which one is a trade."""
    trace = evidence.trace(one.english)
    steps = {number: trace.steps[number - 1] for number in trace.lineage}
    if not one.is_right(trace) or len(steps) > 9 or any(step.forced for step in steps.values()):
        return None
    for number, step in steps.items():
        before, after = parts(step.current), parts(step.offers[0])
        changes = {heading: after[heading] - before[heading] for heading in before}
        if min(changes.values()) < -0.5:
            return {"trace": trace, "steps": steps, "trade": number, "changes": changes}
    return None


def verb_last(evidence: Evidence, one: Candidate) -> Found:
    """The original rule swaps the verb to the end."""
    trace = evidence.trace(one.english, "additive")
    words = [option.source for option in trace.final.draft if option.target.isalpha()]
    return {"trace": trace} if words[-1] == one.word and len(words) > 2 else None


def experiment(evidence: Evidence, one: Candidate) -> Found:
    """An experiment wins, after a dip, and the output is the better for it."""
    reject = evidence.trace(one.english, usage=1, experiments="reject")
    if one.is_right(reject):
        return None
    follow = evidence.trace(one.english, usage=1)
    won = [tried for tried in follow.experiments if tried.won]
    if won and follow.final.score > reject.final.score and one.is_better(follow, reject):
        return {"follow": follow, "reject": reject, "won": won[-1]}
    return None


def tilt(evidence: Evidence, one: Candidate) -> Found:
    """Meaning alone and fluency alone both spoil a right translation, each in its own way."""
    meaning, both, fluency = (evidence.trace(one.english, fluency=at) for at in (0, 0.5, 1))
    spoilt = not (one.is_right(meaning) or one.is_right(fluency))
    if one.is_right(both) and spoilt and meaning.text != fluency.text:
        return {"meaning": meaning, "both": both, "fluency": fluency}
    return None


def channel(evidence: Evidence, one: Candidate) -> Found:
    """P(s|t), P(t) and their product have three winners, and only the last is right."""
    found = rivals(evidence.model, one.english)
    winners = {}
    for factor in ("channel", "language_model", "product"):
        best, second, *_ = sorted(found, key=lambda rival: -getattr(rival, factor)) * 2
        if getattr(best, factor) - getattr(second, factor) < 0.01:
            return None
        winners[factor] = best
    differ = len({rival.text for rival in winners.values()}) == 3
    are_right = [one.is_right(rival) for rival in winners.values()]
    return winners if differ and are_right == [False, False, True] else None


def search_error(evidence: Evidence, one: Candidate) -> Found:
    """Beam search finds a higher score than refinement, and a much better translation."""
    stuck, beam = evidence.trace(one.english), evidence.trace(one.english, "beam")
    if not (one.is_better(beam, stuck) and differ_in_order(beam, stuck)):
        return None
    challenge = evidence.challenge(one.english, beam.text)
    if challenge.verdict is Verdict.SEARCH_ERROR and challenge.is_exact:
        return {"stuck": stuck, "beam": beam, "challenge": challenge}
    return None


def pruned(evidence: Evidence, one: Candidate) -> Found:
    """A stack of one has no room for the start of a much better translation."""
    wide, narrow = (evidence.trace(one.english, "beam", stack_size=size) for size in (20, 1))
    is_better = one.is_better(wide, narrow) and differ_in_order(wide, narrow)
    if not is_better or wide.final.score <= narrow.final.score:
        return None
    settings = Settings("beam", stack_size=1)
    best = evidence.challenge(one.english, wide.text, method="beam", stack_size=1).attempt
    options = request_for(evidence.model, settings).scorer(narrow.tokens).options
    loss = best and where_lost(narrow, best.draft, options, settings)
    if not loss or loss.cause is not Cause.PRUNED:
        return None
    stack = narrow.stacks[loss.stack]
    rank = 1 + (stack.kept + stack.pruned).index(loss.hypothesis)
    return {"wide": wide, "narrow": narrow, "stack": loss.stack, "rank": rank}


def monotone(evidence: Evidence, one: Candidate) -> Found:
    """With no reordering, a right translation is lost."""
    free, bound = (evidence.trace(one.english, "beam", distortion_limit=most) for most in (8, 0))
    lost = one.is_better(free, bound) and differ_in_order(free, bound)
    return {"free": free, "bound": bound} if lost else None


def model_preference(evidence: Evidence, one: Candidate) -> Found:
    """The model can write the reference, and scores it lower."""
    challenge = evidence.challenge(one.english, one.reference)
    is_lower = challenge.verdict is Verdict.MODEL_PREFERENCE
    return {"challenge": challenge} if is_lower and challenge.text == one.reference else None


def out_of_reach(evidence: Evidence, one: Candidate) -> Found:
    """The tables lack one word of the reference."""
    challenge = evidence.challenge(one.english, one.reference)
    lacks_a_word = [len(word) > 1 for word in challenge.missing] == [True]
    is_out = challenge.verdict is Verdict.OUT_OF_REACH
    return {"challenge": challenge} if is_out and lacks_a_word else None


def reordered(evidence: Evidence, one: Candidate) -> Found:
    """The tree channel is right, by a decision that moves the word ahead."""
    trace = evidence.trace(one.english, "tree")
    if not one.is_right(trace):
        return None
    at = [token.text for token in trace.tokens].index(one.word)
    for branch in trace.derivation.root.branches():
        children = [child for child in branch.children if child.operation is not Operation.INSERT]
        holders = [n for n, child in enumerate(children) if child.start <= at < child.end]
        if holders and any(child.end <= at for child in children[holders[0] :]):
            return {"trace": trace, "decision": branch}
    return None


def measure_word(evidence: Evidence, one: Candidate) -> Found:
    """The written rules count with 個, where the tree channel has learnt the noun's own word."""
    rules, tree = (evidence.trace(one.english, method) for method in ("rules", "tree"))
    if "一個" in rules.text and f"一{one.chinese}" in tree.text:
        return {"rules": rules, "tree": tree}
    return None


def network_wins(evidence: Evidence, one: Candidate) -> Found:
    """The network is right where Phrases is not."""
    phrases, neural = (evidence.trace(one.english, method) for method in ("phrases", "neural"))
    if one.is_better(neural, phrases) and re.search(one.wrong, phrases.text):
        return {"phrases": phrases, "neural": neural}
    return None


def network_omits(evidence: Evidence, one: Candidate) -> Found:
    """The network loses a word that Phrases translates."""
    phrases, neural = (evidence.trace(one.english, method) for method in ("phrases", "neural"))
    kept = re.search(one.chinese, phrases.text)
    if kept and not set(neural.text) & set(one.chinese) and one.word not in neural.text:
        return {"phrases": phrases, "neural": neural, "kept": kept[0]}
    return None


def outvoted(evidence: Evidence, one: Candidate) -> Found:
    """The network outvotes the counts, and so mends what Phrases writes."""
    phrases = evidence.trace(one.english)
    if one.is_right(phrases):
        return None
    hybrid = evidence.trace(one.english, "hybrid")
    if one.is_better(hybrid, phrases) and votes(moments_of(hybrid)):
        return {"phrases": phrases, "hybrid": hybrid}
    return None


_LISTS = tomllib.loads(Path(__file__).with_name("candidates.toml").read_text(encoding="utf-8"))
BUILT_IN = "everyday.tsv"
# The lists of candidates that each example tries, in turn.
_TRIES: dict[Callable[[Evidence, Candidate], Found], tuple[str, ...]] = {
    climb: ("order",),
    verb_last: ("order",),
    experiment: (BUILT_IN, "order", "grammar", "time", "short"),
    tilt: ("order", "short", BUILT_IN),
    channel: ("order", "short", BUILT_IN),
    search_error: (BUILT_IN, "order", "grammar"),
    pruned: (BUILT_IN, "order", "grammar"),
    monotone: ("order",),
    model_preference: (BUILT_IN,),
    out_of_reach: (BUILT_IN,),
    reordered: ("time",),
    measure_word: ("counted",),
    network_wins: ("grammar",),
    network_omits: ("rare",),
    outvoted: ("grammar", "order", BUILT_IN),
}


def first_example(evidence: Evidence, name: str) -> dict[str, Any]:
    """The candidate's own fields, and what the function of that name found in it."""
    shows = next(function for function in _TRIES if function.__name__ == name)
    for candidate in _candidates(evidence, _TRIES[shows]):
        if found := shows(evidence, candidate):
            return candidate._asdict() | found
    raise InputError(
        f"No candidate shows `{name}`: {shows.__doc__} "
        f"Add one to benchmarks/lessons/candidates.toml. It tries: {', '.join(_TRIES[shows])}."
    )


def _candidates(evidence: Evidence, lists: tuple[str, ...]) -> Iterator[Candidate]:
    for name in lists:
        if name == BUILT_IN:
            # The sentences that come out best make the clearest examples.
            rows = evidence.compare(Settings("phrases"), Settings("beam")).rows
            for row in sorted(rows, key=lambda row: -round(row.scores[1]["bleu"])):
                if row.sentence.words <= LONGEST:
                    yield Candidate(row.sentence.english, row.sentence.reference)
        else:
            yield from (Candidate(**row) for row in _LISTS[name])
