"""Tunes the weights of `hybrid` into a model. They need the network, which is trained after it.

python data/tune_hybrid.py MODEL NETWORK DEV
"""

import sys
from pathlib import Path

import smt
from smt.corpus.pairs import read_pairs
from smt.training.tuning import tune

if __name__ == "__main__":
    model_file, network_file, dev = map(Path, sys.argv[1:])
    model = smt.load_model(model_file).with_network(network_file)
    weights = tune(model, "hybrid", read_pairs(dev), lambda share: print(f"{share:.0%}"))
    model.with_weights({"hybrid": weights}).save(model_file)
