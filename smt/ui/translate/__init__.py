"""The parts of the first page. Most turn a trace into HTML, which the handout uses too."""
