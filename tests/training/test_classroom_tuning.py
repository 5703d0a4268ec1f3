import pytest
import sacrebleu

import smt
from smt.evaluation.channel import WEIGHTS
from smt.evaluation.metrics import fold
from smt.training.classroom_tuning import ROUNDS, split, watch_tuning


def test_no_sentence_is_both_tuned_on_and_held_out():
    tuned_on, held_out = split(150)
    assert len(tuned_on) == len(held_out) == 150
    assert not {one.english for one in tuned_on} & {one.english for one in held_out}


def test_each_rounds_bleu_is_sacrebleus_for_its_weights(small_model):
    tuned_on, held_out = split(4)
    held_out, reports = held_out[:4], []
    tuning = watch_tuning(small_model, tuned_on, held_out, reports.append)

    def bleu(weights, sentences):
        outputs = [smt.translate(s.english, model=small_model, weights=weights) for s in sentences]
        references = [fold(one.reference) for one in sentences]
        texts = [fold(output.text) for output in outputs]
        return pytest.approx(sacrebleu.corpus_bleu(texts, [references], tokenize="zh").score)

    assert tuning.rounds[0].weights == WEIGHTS != tuning.rounds[-1].weights
    for one in tuning.rounds:
        assert one.tuned_on == bleu(one.weights, tuned_on)
        assert one.held_out == bleu(one.weights, held_out)
    assert tuning.own_weights == bleu({}, held_out)
    assert [(len(r.rounds), r.share) for r in reports] == [
        (n + 1, n / ROUNDS) for n in range(ROUNDS)
    ]
