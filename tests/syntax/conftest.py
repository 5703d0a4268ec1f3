import pytest

from smt.corpus.files import File
from smt.corpus.treebank import read_treebank
from smt.training.train import PairSource, train

# Model-written.
TINY_TREEBANK = """
(ROOT (S (NP-SBJ (DT The) (NN otter)) (VP (VBZ eats) (NP (NN fish))) (. .)))
(ROOT (S (NP-SBJ (DT The) (NN panda)) (VP (VBZ likes) (NP (DT the) (NN otter))) (. .)))
(ROOT (S (NP-SBJ (DT The) (NN panda)) (VP (VBZ sees) (NP (NN bamboo))) (. .)))
(ROOT (S (NP (NN Fish)) (VP (VBZ sees) (NP (NN otter)) (PP (IN with) (NP (NN fish))))))
(ROOT (S (NP (NN Otter)) (VP (VBZ eats) (NP (NP (NN fish)) (PP (IN with) (NP (NN bamboo)))))))
"""


@pytest.fixture(scope="session")
def tiny_treebank():
    return read_treebank(File("tiny.ptb", TINY_TREEBANK.encode()))


@pytest.fixture(scope="session")
def tiny_syntax_model(tiny_pairs, tiny_treebank):
    return train([PairSource("tiny", tiny_pairs * 5)], treebank=tiny_treebank)
