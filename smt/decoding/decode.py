"""From text to its trace: split it into sentences, and search for each one's translation."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from smt.decoding import beam
from smt.decoding.additive import AdditiveScorer
from smt.decoding.phrase_scorer import PhraseScorer
from smt.decoding.refine import refine
from smt.decoding.scorer import NO_EDIT, Scorer
from smt.decoding.settings import MAX_CHARACTERS, MOVES, Settings
from smt.decoding.terms import UNTUNED_WEIGHTS
from smt.decoding.trace import Draft, Pass, SentenceTrace, Stop, Trace
from smt.decoding.word_scorer import GreedyScorer, WordScorer
from smt.errors import InputError
from smt.model.model import Model
from smt.text.characters import has_chinese
from smt.text.english import Token, sentences

MAX_TOKENS = 100  # the search takes a longer sentence in parts

_SCORERS: dict[str, type[Scorer]] = {
    "greedy": GreedyScorer,
    "additive": AdditiveScorer,
    "words": WordScorer,
    "phrases": PhraseScorer,
    "beam": PhraseScorer,
}


def decode(
    model: Model,
    text: str,
    settings: Settings,
    record: bool = True,
    start: str | Draft | None = None,
) -> Trace:
    """`start` is a translation to improve on, in place of the greedy draft."""
    check_request(text, settings, start)
    weights = weights_for(model, settings)
    whole = sentences(text)
    scorers = [
        _SCORERS[settings.method](model, part, weights)
        for tokens in whole
        for part in in_parts(tokens)
    ]
    drafts = _given(scorers, start) if start else [s.greedy() for s in scorers]
    traces = tuple(
        search(scorer, settings, record, draft)
        for scorer, draft in zip(scorers, drafts, strict=True)
    )
    return Trace(text, settings, traces, tuple(english_notes(whole, traces)))


def check_request(text: str, settings: Settings, start: str | Draft | None) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    if start and settings.method not in MOVES:
        raise InputError(
            f"{settings.method} cannot improve on a translation; {', '.join(MOVES)} can."
        )


def default_weights(model: Model, method: str) -> dict[str, float]:
    """The weights that a user may adjust, as the model was tuned. `beam` shares `phrases`'s."""
    method = "phrases" if method == "beam" else method
    return UNTUNED_WEIGHTS.get(method, {}) | model.about["weights"].get(method, {})


def weights_for(model: Model, settings: Settings) -> dict[str, float]:
    weights = default_weights(model, settings.method)
    for name, _ in settings.weights:
        if name not in weights:
            known = f"Its weights are {', '.join(weights)}." if weights else "It has none."
            raise InputError(f"{settings.method} has no weight {name!r}. {known}")
    scorer = _SCORERS.get(settings.method)
    return dict.fromkeys(scorer.names if scorer else (), 1.0) | weights | dict(settings.weights)


def scorer_for(model: Model, tokens: Sequence[Token], settings: Settings) -> Scorer:
    return _SCORERS[settings.method](model, tokens, weights_for(model, settings))


def search(scorer: Scorer, settings: Settings, record: bool, draft: Draft) -> SentenceTrace:
    """Translate the scorer's sentence, with `draft` as the first draft."""
    scorer.hold(draft)
    first = scorer.explain(None, NO_EDIT)
    passes: tuple[Pass, ...] = ()
    stop = Stop.ONE_SHOT
    has_words = any(token.is_word for token in scorer.tokens)  # else a search would invent some
    if has_words and settings.method == "beam":
        assert isinstance(scorer, PhraseScorer)
        scorer.hold(beam.search(scorer))
    elif has_words and settings.method in MOVES:
        passes, stop = refine(scorer, settings, record)
    greedy = GreedyScorer(scorer.model, scorer.tokens, {"forward": 1.0})
    choices = tuple(map(greedy.choices, range(len(scorer.tokens)))) if record else ()
    final = scorer.explain(None, NO_EDIT)
    return SentenceTrace(tuple(scorer.tokens), first, passes, final, stop, choices)


def _given(scorers: list[Scorer], start: str | Draft) -> list[Draft]:
    from smt.decoding.forced import adopt  # It loads OpenCC, which plain translating never needs.

    attempts: list[Any] = [start]
    if isinstance(start, str) and len(scorers) > 1:
        attempts = re.findall("[^。！？!?]+[。！？!?」”]*", start.strip())
    if len(attempts) != len(scorers):
        raise InputError(
            f"The English has {len(scorers)} sentences, but the translation has {len(attempts)}."
        )
    drafts = []
    for scorer, attempt in zip(scorers, attempts, strict=True):
        draft, chinese, english = adopt(scorer, attempt)
        if draft is None:
            words = ", ".join(chinese + english)
            raise InputError(f"That translation is out of the model's reach, because of: {words}")
        drafts.append(draft)
    return drafts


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
    unknown = [word for trace in traces for word in trace.unknown if not has_chinese(word)]
    if unknown:
        yield f"Unknown, so left as typed: {', '.join(dict.fromkeys(unknown))}"
