"""From a text to its trace: split it into sentences, and search for each one's translation."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from smt.decoding import beam
from smt.decoding.budget import Budget
from smt.decoding.features import Feature
from smt.decoding.moves import Move
from smt.decoding.options import Options
from smt.decoding.phrasebook import word_entries
from smt.decoding.recording import Recorder
from smt.decoding.refine import Plan, refine, refinement_rate
from smt.decoding.scorer import ScoredDraft, Scorer
from smt.decoding.source import Source
from smt.model.model import Model
from smt.model.table import Entry
from smt.result import SentenceTrace, Stop, Trace
from smt.settings import Settings
from smt.text.characters import has_chinese
from smt.text.english import Token, sentences

MAX_TOKENS = 100  # the search takes a longer sentence in parts


@dataclass(frozen=True)
class Request:
    """All that a search needs but the text. `smt.methods` makes one from a user's settings."""

    model: Model
    settings: Settings
    features: tuple[Feature, ...]
    weights: Mapping[str, float]
    moves: tuple[Move, ...]
    option_table: type[Options]
    scoring: type[Scorer]
    record: bool = True
    nbest: int = 1
    start: str | None = None  # a translation to improve on, in place of the greedy draft
    budget: Budget | None = None  # which the sentences of one text share

    def budget_for(self, tokens: Sequence[Token], rate: float, most: float = inf) -> Budget:
        return (self.budget or Budget()).open([token.text for token in tokens], rate, most)

    def scorer(self, tokens: Sequence[Token]) -> Scorer:
        options = self.option_table(Source(self.model, tokens), self.features, self.weights)
        return self.scoring(options, self.features, self.weights)


type Search = Callable[[Request, ScoredDraft], SentenceTrace]
"""Translates one sentence, given its first draft."""


def decode(search: Search, request: Request, text: str) -> Trace:
    request = replace(request, budget=Budget(len(text)))
    whole = list(map(request.model.terms.marked, sentences(text)))
    # One at a time, since a scorer remembers much.
    scorers = (request.scorer(part) for tokens in whole for part in in_parts(tokens))
    firsts: Iterable[ScoredDraft]
    if request.start:
        from smt.decoding.challenge import first_drafts  # It loads OpenCC, which is seldom needed.

        every = list(scorers)
        drafts = first_drafts(every, request.start)
        firsts = (scorer.scored(draft) for scorer, draft in zip(every, drafts, strict=True))
    else:
        firsts = (scorer.scored(scorer.options.greedy()) for scorer in scorers)
    traces = tuple(decode_sentence(search, request, first) for first in firsts)
    notes = tuple(english_notes(whole, traces))
    if "network" in request.weights and request.model.borrows_the_network:
        notes += ("The neural network is the built-in one. It was not trained with this model.",)
    return Trace(text, request.settings, traces, notes, nbest_size=request.nbest)


def decode_sentence(search: Search, request: Request, first: ScoredDraft) -> SentenceTrace:
    source = first.scorer.source
    has_words = any(token.is_word for token in source.tokens)  # else a search would invent some
    trace = search(request, first) if has_words else greedily(request, first)
    source.forget_reading()
    return trace


def word_table_of(request: Request, source: Source) -> tuple[Sequence[Entry], ...]:
    """What greedy chose from, for the record."""
    look_up = source.model.cached(word_entries)
    return tuple([tuple(look_up(token)) for token in source.tokens]) if request.record else ()


def greedily(request: Request, first: ScoredDraft) -> SentenceTrace:
    source, candidate = first.scorer.source, first.candidate
    entries = word_table_of(request, source)
    return SentenceTrace(source.tokens, candidate, candidate, word_entries=entries)


def by_refinement(request: Request, first: ScoredDraft) -> SentenceTrace:
    tokens = first.scorer.source.tokens
    budget = request.budget_for(
        tokens, *refinement_rate(request.settings, request.moves, first.scorer)
    )
    plan = Plan(request.settings, request.moves, first.scorer.options, budget)
    recorder = Recorder(first, keeps_steps=request.record, keeps_offers=request.nbest > 1)
    best, stop = refine(first, plan, recorder)
    return SentenceTrace(
        tokens,
        first.candidate,
        best.candidate,
        stop,
        tuple(recorder.runners_up(best, request.nbest - 1)) if request.nbest > 1 else (),
        passes=tuple(recorder.passes),
        experiments=tuple(recorder.experiments),
        word_entries=word_table_of(request, first.scorer.source),
    )


def by_beam(request: Request, first: ScoredDraft) -> SentenceTrace:
    scorer = first.scorer
    needs_paths = request.record or request.nbest > 1 or bool(scorer.of_sentence)
    budget = request.budget_for(scorer.source.tokens, *beam.rate(request.settings))
    stacks = beam.search(scorer, request.settings, needs_paths, budget)
    final, *rivals = beam.nbest(scorer, stacks, request.nbest) or [first.candidate]
    return SentenceTrace(
        scorer.source.tokens,
        first.candidate,
        final,
        Stop.BUDGET if budget.ran_out else Stop.COVERED,
        tuple(rivals),
        stacks=stacks if request.record else (),
        word_entries=word_table_of(request, scorer.source),
    )


def in_parts(tokens: tuple[Token, ...]) -> Iterator[tuple[Token, ...]]:
    while len(tokens) > MAX_TOKENS:
        pauses = (at + 1 for at in range(MAX_TOKENS) if tokens[at].form in (",", ";", ":"))
        cut = max(pauses, default=MAX_TOKENS)
        yield tokens[:cut]
        tokens = tokens[cut:]
    yield tokens


def english_notes(whole: list[tuple[Token, ...]], traces: Sequence[SentenceTrace]) -> Iterator[str]:
    words = [token.text for tokens in whole for token in tokens if token.is_word]
    if not whole:
        yield "There is no text to translate."
    elif not words:
        yield "There are no words to translate, only punctuation or symbols."
    if any(map(has_chinese, words)):
        yield "This method translates English; the Chinese in the text was left as typed."
    if len(traces) > len(whole):
        yield f"A sentence of over {MAX_TOKENS} words and marks was translated in parts."
    for stop in (Stop.BUDGET, Stop.UNWRITTEN):
        if any(trace.stop is stop for trace in traces):
            yield stop.value
    unknown = [word for trace in traces for word in trace.unknown if not has_chinese(word)]
    if unknown:
        yield f"Unknown, so left as typed: {', '.join(dict.fromkeys(unknown))}"
