"""The search at a glance: every pass with its steps, and every swap that was tried."""

from itertools import groupby

from smt.decoding.features import feature_named
from smt.decoding.moves import move_named
from smt.display.numbers import adds_probabilities, from_log, written
from smt.result import Candidate, Step
from smt.ui.translate.narration import verdict_html
from smt.ui.translate.timeline import Moment
from smt.ui.translate.wording import Wording, badge, icon


def passes_html(wording: Wording, moments: list[Moment], now: Moment) -> str:
    sentence = wording.sentence
    if not sentence.steps:
        return f'<p class="hint">There were no steps. {sentence.stop}</p>'
    sections = []
    for number, group in groupby(moments[1:-1], lambda moment: moment.pass_number):
        steps, one_pass = list(group), sentence.passes[number - 1]
        after = wording.large(steps[-1].draft, small=True) if one_pass.improved else ""
        sections.append(
            f"<h4>Pass {number} <span>score {written(one_pass.score, sentence.final)}"
            f"{', no rise' * (not one_pass.improved)}</span></h4>{strip_html(steps, now)}{after}"
        )
    legend = "".join(map(badge, dict.fromkeys(step.move for step in sentence.steps)))
    return (
        '<p class="hint">One shape a step, boxed where its offer was kept. Click one to go there.'
        f'</p><div class="legend">{legend}</div>{"".join(sections)}<p>{sentence.stop}</p>'
    )


def strip_html(moments: list[Moment], now: Moment) -> str:
    buttons = (
        f'<button class="{"kept" * step.kept}{" now" * (moment is now)}" '
        f'data-action="{moment.number}" style="--move:{move_named(step.move).colour}" '
        f'title="Step {moment.number}: {step.move}, {"kept" if step.kept else "rejected"}">'
        f"{icon(step.move)}</button>"
        for moment in moments
        if (step := moment.step)
    )
    return f'<div class="strip">{"".join(buttons)}</div>'


def swaps_html(wording: Wording, moments: list[Moment], now: Moment) -> str:
    tried: dict[tuple[str, str], tuple[Moment, Step]] = {}
    for moment in moments:
        if (step := moment.step) and step.move in ("swap", "shift"):
            tried.setdefault((_letters(step.current), _letters(step.offers[0])), (moment, step))
    if not tried:
        return '<p class="hint">This search tried no swaps.</p>'
    if adds_probabilities(wording.sentence.final):
        caption = "The chance of meeting the two words in each order decides."
        headings = ["P(t, t₊₁) as it stood", "exchanged"]
    else:
        caption = "P(t), the chance of the whole Chinese sentence, is one part of the score."
        headings = ["P(t) as it stood", "exchanged", "Score as it stood", "exchanged"]
    rows = "".join(_swap_row(wording, *pair, pair[0] is now) for pair in tried.values())
    return (
        f'<p class="hint">{caption} Each exchange is listed once; click one to go to its step.</p>'
        '<div class="scrolls tall"><table class="numbers">'
        '<tr><th>Step</th><th class="words">Words</th>'
        f"{''.join(f'<th>{name}</th>' for name in headings)}<th>Verdict</th></tr>"
        f"{rows}</table></div>"
    )


def _swap_row(wording: Wording, moment: Moment, step: Step, is_now: bool) -> str:
    pair = (step.current, step.offers[0])
    cells = [written(candidate.score, candidate) for candidate in pair]
    if not adds_probabilities(step.current):
        cells = [*map(_sentence_probability, pair), *cells]
    sides = '<span class="exchange">⇄</span>'.join(
        wording.large(tuple(piece for piece in block if piece.target), small=True)
        for block in step.exchanged
    )
    return (
        f'<tr class="{"winner" * step.kept}{" now" * is_now}" data-action="{moment.number}">'
        f"<th><button>{icon(step.move)} {moment.number}{' ✓' * step.kept}</button></th>"
        f'<th><div class="sides">{sides}</div></th>'
        f"{''.join(f'<td>{cell}</td>' for cell in cells)}<td>{verdict_html(step)}</td></tr>"
    )


def _sentence_probability(candidate: Candidate) -> str:
    terms = zip(candidate.names, candidate.values, strict=True)
    return from_log(
        next(value for name, value in terms if feature_named(name).formula == "log P(t)")
    )


def _letters(candidate: Candidate) -> str:
    """Its text with no care for spacing, which is much quicker to find."""
    return "".join([piece.target for piece in candidate.draft])
