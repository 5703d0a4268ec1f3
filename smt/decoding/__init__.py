"""From a model and an English sentence to a trace of the search for its translation."""
