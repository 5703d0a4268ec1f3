"""Translation through English parse trees: a parser, a tree channel, and transfer rules."""
