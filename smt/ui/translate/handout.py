"""A trace as one HTML file that opens offline and prints well."""

from html import escape

from smt.decoding.moves import move_named
from smt.display.numbers import counted, written
from smt.methods import METHODS, live_moves
from smt.model.glossary import Glossary
from smt.resources import ASSETS
from smt.result import Trace
from smt.ui.translate.links import links_html
from smt.ui.translate.narration import story_html, verdict_html
from smt.ui.translate.outputs import notes_html, outputs_html
from smt.ui.translate.pseudocode import pseudocode_html
from smt.ui.translate.scores import formula_html, terms_html
from smt.ui.translate.timeline import Moment, moments_of
from smt.ui.translate.wording import Wording, badge, icon

_STYLES = ("style.css", "translate.css", "handout.css")


def handout_html(glossary: Glossary, trace: Trace) -> str:
    style = "".join((ASSETS / name).read_text(encoding="utf-8") for name in _STYLES)
    wordings = [Wording(glossary, sentence) for sentence in trace.sentences]
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>SMT Lab: {escape(trace.source[:60])}</title><style>{style}</style>"
        f'<body class="handout"><p class="hint">SMT Lab · {escape(_settings(trace))}</p>'
        f"<h1>{escape(trace.source)}</h1>{outputs_html(glossary, trace)}{notes_html(trace)}"
        f"{''.join(_sentence(wording, len(wordings) > 1) for wording in wordings)}"
        f"{_key(trace)}</body></html>"
    )


def _settings(trace: Trace) -> str:
    settings = trace.settings
    facts = [METHODS[settings.method].label]
    if live_moves(settings):
        facts += [f"{name} {getattr(settings, name)}" for name in ("empty", "usage", "seed")]
        facts += [f"without {move}" for move in settings.without]
    return " · ".join(facts + [f"{name} weighs {weight}" for name, weight in settings.weights])


def _sentence(wording: Wording, is_one_of_many: bool) -> str:
    sentence, moments = wording.sentence, moments_of(wording.sentence)
    scored = (sentence.first, sentence.final, ("first draft", "output"))
    passes = []
    for one_pass in sentence.passes:
        kept = [m for m in moments if m.pass_number == one_pass.number and m.step and m.step.kept]
        passes.append(
            f"<h4>Pass {one_pass.number} <span>{counted(len(one_pass.steps), 'step')} tried, "
            f"{len(kept)} kept</span></h4>{''.join(_kept_step(wording, m) for m in kept)}"
        )
    return (
        f"<h2>{wording.english(*sentence.final.draft)}</h2>"
        * is_one_of_many
        + f"<h3>Which words became which</h3>{links_html(wording, moments[-1])}"
        f"<h3>The search</h3>{''.join(passes)}<p>{sentence.stop}</p>"
        f"<h3>The score</h3>{formula_html(*scored)}{terms_html(*scored, shut=False)}"
    )


def _kept_step(wording: Wording, moment: Moment) -> str:
    step = moment.step
    assert step
    marks = {piece: [step.move] for piece in moment.subject}
    return (
        f'<div class="story"><p><b>Step {moment.number}</b> {icon(step.move)} '
        f"{story_html(wording, step)} {verdict_html(step)}, "
        f"score {written(moment.score, wording.sentence.final)}</p>"
        f"{wording.large(moment.draft, marks, small=True)}</div>"
    )


def _key(trace: Trace) -> str:
    if not live_moves(trace.settings):
        return ""
    moves = "".join(
        f"<p>{badge(m)}: {move_named(m).explanation}</p>" for m in live_moves(trace.settings)
    )
    loop = pseudocode_html({})
    return f'<section class="story"><h3>The loop and its moves</h3>{loop}{moves}</section>'
