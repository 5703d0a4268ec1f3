"""What the Syntax page asks of the parser. A worker imports this, so it uses no Streamlit."""

from smt.model.model import Model
from smt.syntax.derivations import Parse
from smt.syntax.tables import syntax_of

TREES_SHOWN = 4


def best_parses(model: Model, words: tuple[str, ...]) -> tuple[list[Parse], float]:
    """The best few trees, and the log-probability of the sentence."""
    parser = syntax_of(model).parser
    return parser.parse(words, TREES_SHOWN), parser.log_probability(words)
