"""Two of the tabs: the score behind this step, and the candidates for one word."""

from smt.display.numbers import adds_probabilities, exact
from smt.result import Step
from smt.ui.translate.history import strip_html
from smt.ui.translate.pseudocode import live_notes, pseudocode_html
from smt.ui.translate.scores import candidates_html, evidence_text, formula_html, terms_html
from smt.ui.translate.timeline import Moment
from smt.ui.translate.wording import Wording, badge

_JUDGED_LOCALLY = {
    "retranslate": " This rule looks at the word and its neighbours, not the whole sentence.",
    "swap": " This rule looks at the two words alone, not the whole sentence.",
}


def step_html(wording: Wording, moment: Moment) -> str:
    sentence, step = wording.sentence, moment.step
    if step is None:
        old, new, names = sentence.first, sentence.final, ("first draft", "output")
        outcome, candidates = "The whole search, from first draft to output.", ""
        if not sentence.passes:
            names, outcome = ("greedy", "output"), sentence.stop
    else:
        old, new, names = step.current, step.offers[0], ("draft", "best offer")
        outcome = "The offer scores higher, so it becomes the draft."
        if not step.kept:
            outcome = "The offer does not score higher, so the draft stays."
        if adds_probabilities(old):
            outcome += _JUDGED_LOCALLY.get(step.move, "")
        candidates = f"<h4>What this step weighed</h4>{candidates_html(wording, step)}"
    loop = pseudocode_html(live_notes(wording, moment))
    loop = f"<div><h4>The loop</h4>{loop}</div>" if sentence.passes else ""
    return (
        f'<div class="halves"><div><h4>The score</h4>{formula_html(old, new, names)}'
        f'<p class="outcome">{outcome}</p></div>{loop}</div>'
        f"{candidates}{terms_html(old, new, names)}"
    )


def candidates_tab_html(wording: Wording, moments: list[Moment], now: Moment, word: int) -> str:
    """Greedy's table for an English token, and the search's nearest weighing of its rivals."""
    choices = wording.sentence.choices[word]
    tiles = "".join(
        f'<div class="tile{" winner" * (rank == 0)}">{wording.large((piece,), small=True)}'
        f'<span class="bar whole"><span style="width:{piece.probability:.0%}"></span></span>'
        f"<b>{exact(piece.probability)}</b><small>{evidence_text(piece)}</small></div>"
        for rank, piece in enumerate(choices)
    )
    table = (
        f"<h4>P(t|s) for {wording.english(choices[0])} "
        "<span>and how often training saw each. Greedy takes the first.</span></h4>"
        f'<div class="tiles">{tiles}</div>'
    )
    about = [(m, m.step) for m in moments if m.step and _rewords(m.step, word)]
    if not about:
        return f'{table}<p class="hint">No step weighed another translation of this word.</p>'
    # This step if it is about the word, or else the nearest, and a retranslation if there is one.
    moment, step = min(
        about,
        key=lambda pair: (
            pair[0] is not now,
            pair[1].move != "retranslate",
            abs(pair[0].number - now.number),
        ),
    )
    return (
        f"{table}<h4>Every step about this word <span>boxed where its offer was kept</span></h4>"
        f"{strip_html([moment for moment, _ in about], now)}"
        f"<h4>What step {moment.number} weighed {badge(step.move)}</h4>"
        f"{candidates_html(wording, step)}"
    )


def _rewords(step: Step, word: int) -> bool:
    replaced = (piece for piece in step.current.changed if piece not in step.offers[0].changed)
    return any(piece.start <= word < piece.end for piece in replaced)
