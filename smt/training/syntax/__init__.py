"""Learning the parser from a treebank, and the tree channel from parsed pairs."""
