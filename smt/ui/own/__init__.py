"""The parts of the Own data page."""
