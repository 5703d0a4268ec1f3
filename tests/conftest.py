import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import smt
from smt.corpus.pairs import Pair
from smt.evaluation.sentences import everyday
from smt.training.train import PairSource, train

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Model-written.
TINY_PAIRS = [
    Pair("The otter eats fish.", "水獺吃魚。"),
    Pair("The panda eats bamboo.", "熊貓吃竹子。"),
    Pair("The otter likes the panda.", "水獺喜歡熊貓。"),
    Pair("The panda likes bamboo.", "熊貓喜歡竹子。"),
    Pair("The otter sees fish.", "水獺看見魚。"),
    Pair("The panda sees the otter.", "熊貓看見水獺。"),
]


# Frozen, so that retraining breaks no test of mechanics. It was trained on data/everyday.tsv.
SMALL_NETWORK = Path(__file__).with_name("neural") / "small.network"


@pytest.fixture(scope="session")
def model():
    return smt.load_model()


@pytest.fixture(scope="session")
def tiny_pairs():
    return TINY_PAIRS


@pytest.fixture(scope="session")
def tiny_model():
    return train([PairSource("tiny", TINY_PAIRS)]).with_network(SMALL_NETWORK)


@pytest.fixture(scope="session")
def shared():
    """The folder beside the repository that holds the public corpus and its scorer."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "corpus").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the corpus in ../shared")
    return folder


@pytest.fixture(scope="session")
def small_model():
    """Large enough to have rival translations, droppable words and words to insert."""
    pairs = [(one.english, one.reference) for one in everyday()]
    return smt.train(pairs).with_network(SMALL_NETWORK)
