"""The parts of the Syntax page."""
