"""How the syntax methods score against the others, from the published figures."""

from collections.abc import Sequence

from smt.evaluation.sentences import published, published_scores
from smt.methods import METHODS
from smt.ui import state


def standing(methods: Sequence[str]) -> str:
    """HTML that ranks these methods, of which the first is the subject."""
    if state.own_model():
        return "You are using your own model. Compare can score these methods with it."
    scores = published_scores(methods[0])
    bleu = {method: scores[method]["bleu"][0] for method in methods if method in scores}
    if methods[0] not in bleu:
        return ""
    own, best = methods[0], max(bleu, key=bleu.__getitem__)
    verdict = "scores highest" if own == best else f"loses to {METHODS[best].label}"
    if own != best and bleu[best] <= scores[own]["bleu"][2]:  # within its 95% interval
        verdict = f"does no better than {METHODS[best].label}"
    ranked = sorted(bleu, key=lambda method: -bleu[method])
    figures = "; ".join(f"{METHODS[method].label} {bleu[method]:.1f}" for method in ranked)
    size = published()["sets"]["tatoeba"]["sentences"]
    return f"<b>On {size:,} test sentences, {METHODS[own].label} {verdict}.</b> BLEU: {figures}."


def parser_standing() -> str:
    if state.own_model() or "parser" not in published():
        return ""
    return (
        f"<b>The parser can be wrong.</b> On test sentences, its phrases agree with the "
        f"treebank’s at {published()['parser']['f1']:.1f} out of 100 (labelled bracket F1)."
    )
