"""A visitor's own translation as it is held in a URL: typed Chinese, or a draft made by clicking.

`0-1:我|2-4:喝茶|1-2:` gives each piece's English tokens and its Chinese, in Chinese order.
"""

import re
from dataclasses import replace

from smt.decoding.challenge import Challenge, challenge
from smt.decoding.decode import scorer_for, search
from smt.decoding.settings import MOVES, Settings
from smt.decoding.trace import Draft, Origin, Piece, SentenceTrace, Trace, text_of
from smt.errors import InputError
from smt.model.model import Model

_PIECE = re.compile(r"(\d{1,3})-(\d{1,3}):(.*?)(?:\|(?=\d+-\d+:)|$)")


def write_draft(draft: Draft) -> str:
    return "|".join(f"{piece.start}-{piece.end}:{piece.chinese}" for piece in draft)


def _read(written: str) -> str | Draft:
    """The pieces are bare: `challenge` looks up their numbers."""
    if not _PIECE.match(written):
        return written
    return tuple(
        Piece(int(start), int(end), chinese, Origin.TABLE, 0, 0, 0, (), 0)
        for start, end, chinese in _PIECE.findall(written)
    )


def chinese_of(written: str) -> str:
    attempt = _read(written)
    return attempt if isinstance(attempt, str) else text_of(attempt)


def judge(model: Model, sentence: SentenceTrace, settings: Settings, written: str) -> Challenge:
    """With nothing written, the attempt is the decoder's own output."""
    return challenge(model, sentence, settings, _read(written) or sentence.final.draft)


def refined_from(model: Model, trace: Trace, index: int, written: str) -> Trace:
    """The trace with one sentence searched again, starting from the visitor's translation."""
    sentences, settings = list(trace.sentences), trace.settings
    try:
        attempt = judge(model, sentences[index], settings, written).attempt
    except InputError:
        attempt = None
    if attempt is None or settings.method not in MOVES:
        note = "This method cannot start from your translation, so it starts from greedy's."
        return replace(trace, notes=(*trace.notes, note))
    scorer = scorer_for(model, sentences[index].tokens, settings)
    sentences[index] = search(scorer, settings, True, attempt.draft)
    return replace(trace, sentences=tuple(sentences))
