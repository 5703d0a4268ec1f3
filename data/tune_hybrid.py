"""Tunes the weights of `hybrid` into a model. They need the network, which is trained after it.

python data/tune_hybrid.py MODEL NETWORK DEV
"""

import sys
from pathlib import Path

import smt
from smt.corpus.pairs import read_pairs
from smt.methods import default_weights
from smt.training.tuning import tune_by_rounds

if __name__ == "__main__":
    model_file, network_file, dev = map(Path, sys.argv[1:])
    model = smt.load_model(model_file).with_network(network_file)
    start = default_weights(model, "hybrid")
    # One round: more gained nothing on other short sentences, and lost on long ones.
    (weights,) = tune_by_rounds(model, "hybrid", read_pairs(dev), start, lambda share: None, 1)
    model.with_weights({"hybrid": weights}).save(model_file)
