"""From sentence pairs to a model: alignment, extraction, estimation and tuning."""
