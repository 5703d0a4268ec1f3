"""Floors on the development set, a little under today's figures, against silent decay."""

import hashlib

import pytest

import smt
from smt.corpus.pairs import read_pairs
from smt.evaluation.metrics import score
from smt.evaluation.sentences import published
from smt.resources import DEFAULT_MODEL, DEFAULT_NETWORK


@pytest.fixture(scope="module")
def dev(shared):
    return read_pairs(shared / "corpus/tatoeba/dev.tsv")


@pytest.mark.parametrize(("method", "floor"), [("greedy", 15.5), ("words", 20), ("phrases", 36)])
def test_bleu(dev, method, floor):
    output = [smt.translate(pair.english, method, record=False).text for pair in dev]
    assert score(output, [pair.chinese for pair in dev]).bleu >= floor


def test_the_quoted_figures_are_the_default_models():
    assert published()["model"] == hashlib.sha256(DEFAULT_MODEL.read_bytes()).hexdigest()
    assert published()["network"] == hashlib.sha256(DEFAULT_NETWORK.read_bytes()).hexdigest()
    assert DEFAULT_NETWORK.stat().st_size < 25e6
