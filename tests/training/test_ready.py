"""A table that training has made ready gives what the decoder would have worked out itself."""

import numpy as np
import pytest

import smt
from smt.decoding.phrasebook import EVERY_ROW, phrase_arrays
from smt.evaluation.sentences import everyday
from smt.text.english import sentences


def test_the_ready_entries_are_those_that_a_look_up_would_make(monkeypatch, tmp_path):
    dictionary = tmp_path / "words.u8"
    dictionary.write_text(
        "老師 老师 [lao3 shi1] /teacher/\n今天 今天 [jin1 tian1] /today/\n", "utf-8"
    )
    pairs = [(one.english, one.reference) for one in everyday()[:150]]
    ready = smt.train(pairs, dictionary=dictionary)
    monkeypatch.setattr("smt.training.train.ready_phrase_table", lambda m: m.sections["phrases"])
    raw = smt.train(pairs, dictionary=dictionary)
    assert ready.phrases.is_ready and not raw.phrases.is_ready
    assert len(ready.phrases) < len(raw.phrases)

    listed = 0
    for tokens in (tokens for english, _ in pairs for tokens in sentences(english)):
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + 4, len(tokens)) + 1):
                ours, theirs = (
                    phrase_arrays(m, tokens[start:end], EVERY_ROW) for m in (ready, raw)
                )
                assert bool(ours) == bool(theirs)
                if ours:
                    assert ours.chinese == theirs.chinese
                    assert ours.numbers == pytest.approx(theirs.numbers)
                    listed += np.sum(ours.listed)
    assert listed
