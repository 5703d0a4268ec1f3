"""A visitor's own translation as it is held in a URL: typed Chinese, or a draft made by clicking.

`0-1:我|2-4:喝茶|1-2:` gives each phrase's English tokens and its Chinese, in Chinese order. One
line is about the sentence on show. Several lines are about the text's sentences in turn.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from smt.decoding.challenge import Challenge, adopted, challenge
from smt.decoding.decode import decode_sentence
from smt.decoding.scorer import Scorer
from smt.errors import InputError
from smt.methods import METHODS, request_for, run
from smt.model.model import Model
from smt.result import Candidate, Draft, SentenceTrace, Trace
from smt.settings import Settings
from smt.text.characters import join
from smt.text.english import Token

_PHRASE = re.compile(r"(\d{1,3})-(\d{1,3}):(.*?)(?:\|(?=\d+-\d+:)|$)")


def by_sentence(written: str, shown: int) -> dict[int, str]:
    """Each attempt under its sentence's number, from 1."""
    lines = written.split("\n")
    return {n: line for n, line in enumerate(lines, 1 if len(lines) > 1 else shown) if line}


def write_attempts(attempts: Mapping[int, str], shown: int) -> str:
    numbers = {number for number, attempt in attempts.items() if attempt}
    if numbers <= {shown}:
        return attempts.get(shown, "")
    return "".join(f"{attempts.get(number, '')}\n" for number in range(1, max(numbers) + 1))


def with_attempt(written: str, shown: int, attempt: str) -> str:
    """`written`, with this attempt at the sentence on show."""
    return write_attempts(by_sentence(written, shown) | {shown: attempt}, shown)


def write_draft(draft: Draft) -> str:
    return "|".join(f"{option.start}-{option.end}:{option.target}" for option in draft)


def _phrases(written: str) -> list[tuple[int, int, str]]:
    found = _PHRASE.findall(written) if _PHRASE.match(written) else []
    return [(int(start), int(end), chinese) for start, end, chinese in found]


def chinese_of(written: str) -> str:
    phrases = _phrases(written)
    return join(chinese for _, _, chinese in phrases) if phrases else written


def scorer_for(model: Model, sentence: SentenceTrace, settings: Settings) -> Scorer:
    return request_for(model, settings).scorer(sentence.tokens)


class Ruling(NamedTuple):
    challenge: Challenge  # on the best derivation of the text, however it was cut into phrases
    clicked: Candidate | None  # the visitor's own cut


def judge(
    model: Model, settings: Settings, tokens: tuple[Token, ...], final: Candidate, written: str
) -> Ruling:
    scorer = request_for(model, settings).scorer(tokens)
    clicked = _clicked_draft(scorer, final, written)
    found = challenge(scorer, final, chinese_of(written), clicked)
    return Ruling(found, scorer.candidate(clicked) if clicked else None)


def _clicked_draft(scorer: Scorer, final: Candidate, written: str) -> Draft:
    """None of it, if the attempt was typed or holds a phrase that the model lacks."""
    phrases = _phrases(written)
    return adopted(scorer, phrases, final.draft) if phrases else ()


def translated(
    model: Model, text: str, settings: Settings, attempts: Iterable[tuple[int, str]]
) -> Trace:
    """The trace, in which each sentence whose number has an attempt is refined from that."""
    starts = dict(attempts)
    trace, method = run(model, text, settings), METHODS[settings.method]
    sentences, notes = list(trace.sentences), list(trace.notes)
    for number, sentence in enumerate(trace.sentences, 1):
        if number not in starts:
            continue
        request = request_for(model, settings)
        scorer = request.scorer(sentence.tokens)
        if method.search and method.moves and (draft := _built(scorer, sentence, starts[number])):
            sentences[number - 1] = decode_sentence(method.search, request, scorer.scored(draft))
        else:
            which = f" of sentence {number}" if len(sentences) > 1 else ""
            notes.append(f"This method cannot start from your translation{which}, so it is unused.")
    return replace(trace, sentences=tuple(sentences), notes=tuple(notes))


def _built(scorer: Scorer, sentence: SentenceTrace, written: str) -> Draft:
    with suppress(InputError):
        if clicked := _clicked_draft(scorer, sentence.final, written):
            return clicked
        if attempt := challenge(scorer, sentence.final, chinese_of(written)).attempt:
            return attempt.draft
    return ()
