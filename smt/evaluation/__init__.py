"""How good translations are: metrics, comparisons and parameter sweeps."""
