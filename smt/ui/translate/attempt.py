"""A visitor's own translation as it is held in a URL: typed Chinese, or a draft made by clicking.

`0-1:我|2-4:喝茶|1-2:` gives each piece's English tokens and its Chinese, in Chinese order.
"""

import re
from dataclasses import replace

from smt.decoding.challenge import Challenge, adopted, challenge
from smt.decoding.decode import by_refinement, decode_sentence
from smt.decoding.scorer import Scorer
from smt.errors import InputError
from smt.methods import METHODS, request_for
from smt.model.model import Model
from smt.result import Draft, SentenceTrace, Trace
from smt.settings import Settings
from smt.text.characters import join

_PIECE = re.compile(r"(\d{1,3})-(\d{1,3}):(.*?)(?:\|(?=\d+-\d+:)|$)")


def write_draft(draft: Draft) -> str:
    return "|".join(f"{piece.start}-{piece.end}:{piece.target}" for piece in draft)


def _pieces(written: str) -> list[tuple[int, int, str]]:
    found = _PIECE.findall(written) if _PIECE.match(written) else []
    return [(int(start), int(end), chinese) for start, end, chinese in found]


def chinese_of(written: str) -> str:
    pieces = _pieces(written)
    return join(chinese for _, _, chinese in pieces) if pieces else written


def scorer_for(model: Model, sentence: SentenceTrace, settings: Settings) -> Scorer:
    return request_for(model, settings).scorer(sentence.tokens)


def judge(scorer: Scorer, sentence: SentenceTrace, written: str) -> tuple[Challenge, Draft]:
    """The verdict, which is on the best derivation of the text, and the draft as it was clicked.

    With nothing written, the attempt is the decoder's own output.
    """
    decoder = sentence.final
    if not written:
        return Challenge(decoder, decoder, is_exact=False), decoder.draft
    clicked = adopted(scorer, pieces, decoder.draft) if (pieces := _pieces(written)) else ()
    result = challenge(scorer, decoder, chinese_of(written), clicked)
    return result, clicked or (result.attempt.draft if result.attempt else ())


def refined_from(model: Model, trace: Trace, index: int, written: str) -> Trace:
    """The trace with one sentence searched again, starting from the visitor's translation."""
    sentences, request = list(trace.sentences), request_for(model, trace.settings)
    scorer = request.scorer(sentences[index].tokens)
    try:
        _, draft = judge(scorer, sentences[index], written)
    except InputError:
        draft = ()
    if not draft or not METHODS[trace.settings.method].moves:
        note = "This method cannot start from your translation, so it starts from greedy's."
        return replace(trace, notes=(*trace.notes, note))
    sentences[index] = decode_sentence(by_refinement, request, scorer.scored(draft))
    return replace(trace, sentences=tuple(sentences))
