"""The neural network, as users run it. `smt.training.neural` defines and trains it."""
