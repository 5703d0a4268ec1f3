"""What Compare and Explore found, in words and HTML, and never more than the numbers bear out."""

from typing import Any, NamedTuple

from markupsafe import Markup

from smt.decoding.features import feature_named
from smt.display.templating import macros
from smt.display.words import chinese_html, word_html, words_of
from smt.evaluation import metrics
from smt.evaluation.bootstrap import MIN_SENTENCES
from smt.evaluation.comparison import SIDES, Comparison, Row
from smt.evaluation.outcomes import MEASURES, Outcome, measure_run
from smt.evaluation.outside import Outside
from smt.evaluation.spreadsheet import Field, settings_fields
from smt.evaluation.sweep import WEIGHT, Effect
from smt.methods import METHODS, live_controls
from smt.model.glossary import Glossary
from smt.settings import LABELS, Settings
from smt.text.characters import characters

_MEANINGS = {
    "accuracy": "words in the reference's position",
    "bleu": "n-grams of 1 to 4 characters",
    "chrf": "n-grams of 1 to 6, mostly recall",
}
_MEANINGS_IN_ENGLISH = _MEANINGS | {
    "bleu": "n-grams of 1 to 4 words",
    "chrf": "n-grams of 1 to 6 letters",
}


def _digits(measure: str) -> int:
    return 1 if measure in metrics.LABELS else 2


def number(value: float, measure: str, sign: str = "") -> str:
    digits = _digits(measure)
    # A difference keeps its sign however small it is: an interval may end just short of 0.
    return f"{value:{sign if sign and value else 'z'}.{digits}f}".replace("-", "−")


def _html() -> Any:
    return macros("lab.html", number=number, SIDES=SIDES, MIN_SENTENCES=MIN_SENTENCES)


def parameter_name(parameter: str) -> str:
    if parameter.endswith(WEIGHT):
        return f"{feature_named(parameter.removesuffix(WEIGHT)).label} weight"
    return LABELS[parameter]


def describe(settings: Settings, compared: Settings | None = None) -> str:
    """The method, with whatever is not at its default or differs from the settings compared."""
    method, others = METHODS[settings.method], [Settings()]
    if compared and compared.method == settings.method:
        others.append(compared)
    parts = [
        f"{name.replace('_', ' ')} {getattr(settings, name)}"
        for name in LABELS
        if name in live_controls(settings)
        and any(getattr(settings, name) != getattr(other, name) for other in others)
    ]
    parts += [f"no {move.name}" for move in method.moves if move.name in settings.without]
    parts += [f"{feature_named(n).label.lower()} weight {w:g}" for n, w in settings.weights]
    return f"{method.label} ({', '.join(parts)})" if parts else method.label


# Compare


class Sides(NamedTuple):
    a: Settings | Outside
    b: Settings
    share_a_score: bool  # Only then can their model scores be compared.

    @property
    def ours(self) -> tuple[Settings, ...]:
        return (self.b,) if isinstance(self.a, Outside) else (self.a, self.b)

    @property
    def names(self) -> tuple[str, str]:
        if isinstance(self.a, Outside):
            return self.a.name, describe(self.b)
        return describe(self.a, self.b), describe(self.b, self.a)

    @property
    def into_english(self) -> bool:
        return METHODS[self.b.method].from_chinese


def settings_columns(sides: Sides) -> dict[str, Field]:
    """For a spreadsheet: each side's method, and every setting that applies to it."""
    return {
        f"{name} {letter}": value
        for letter, side in zip(SIDES, (sides.a, sides.b), strict=True)
        if isinstance(side, Settings)
        for name, value in {"method": side.method, **settings_fields(side)}.items()
    }


def summary_html(comparison: Comparison, sides: Sides, source: str) -> Markup:
    """Who won, and a card for each metric. With no references, the cards have means."""
    if comparison.scored:
        meanings = _MEANINGS_IN_ENGLISH if sides.into_english else _MEANINGS
        cards = [
            _html().metric(MEASURES[name], meanings[name], name, result, comparison.has_intervals)
            for name, result in comparison.results.items()
        ]
    else:
        runs = list(zip(*(row.outcomes for row in comparison.rows), strict=True))
        measures = ["score", "length"] if sides.share_a_score else ["length"]
        if not isinstance(sides.a, Outside):
            measures.append("passes")
        cards = [
            _html().mean(MEASURES[name], name, *(measure_run(run, name) for run in runs))
            for name in measures
        ]
    return _html().summary(comparison, sides, source, cards)


def given_html(glossary: Glossary, row: Row, sides: Sides) -> Markup:
    """The sentence that both sides translated."""
    chinese = sides.into_english and chinese_html(glossary, row.sentence.reference, small=True)
    return _html().given(row.sentence, chinese)


def versions_html(glossary: Glossary, row: Row, sides: Sides, measure: str | None) -> Markup:
    """Each side's translation, marked where it matches the reference, and then the reference."""
    english, chinese, _ = row.sentence
    if sides.into_english:
        marked = [_html().english(metrics.english_matches(o.text, english)) for o in row.outcomes]
        reference = _html().sentence(english)
    else:
        marked = [marked_html(glossary, outcome.text, chinese) for outcome in row.outcomes]
        reference = chinese and chinese_html(glossary, chinese, small=True)
    scores = [
        f"{MEASURES[measure]} {number(side[measure], measure)}" if measure else ""
        for side in row.scores
    ]
    return _html().versions(marked, scores, reference)


def marked_html(glossary: Glossary, translation: str, reference: str) -> Markup:
    """Like `chinese_html`, with each character marked by how it matches the reference."""
    lengths = iter(metrics.longest_matches(translation, reference))
    words = []
    for word in words_of(glossary, translation):
        matches = [(unit, next(lengths, 0)) for unit in characters(word.text)]
        words.append(word_html(word, _html().marked(matches)))
    return _html().chinese(words)


def key_html() -> Markup:
    return _html().key()


def side_heading_html(side: int) -> Markup:
    return _html().side_heading(side)


def sides_key_html(sides: Sides) -> Markup:
    """So that a chart still says what A and B are when it is saved."""
    return _html().sides_key(sides)


# Explore


class Finding(NamedTuple):
    kind: str  # "real", "noise" or "nothing"
    verdict: str
    reason: str


def finding(effect: Effect, measure: str, size: int) -> Finding:
    """`size` is the number of sentences."""
    label = MEASURES[measure]
    changed = f"{effect.changed:,} of the {size:,} translations" if size > 1 else "the translation"
    across = " and ".join(map(parameter_name, effect.across))
    averaged = f"Averaged over {across}, " if across else ""
    if not effect.changed:
        same = "The translation is" if size == 1 else f"All {size:,} translations are"
        gap = _gap(effect.gap, measure)
        moved = f" {averaged}{label} still moves by {gap}." if effect.gap else ""
        verdict = "Changes no translation" if effect.gap else "Does nothing here"
        return Finding("nothing", verdict, f"{same} the same at every value.{moved}")
    if not effect.gap:
        return Finding("nothing", f"{label} does not move", f"Yet it changes {changed}.")
    high, low, gap, noise = _figures(effect, measure)
    best, worst = (f"{x:g}".replace("-", "−") for x, _ in (effect.highest, effect.lowest))
    seen = (
        f"It changes {changed}. {averaged}{label} is highest at {best} ({high}) and lowest at "
        f"{worst} ({low}), a gap of {gap}."
    )
    if effect.noise is None:
        return Finding("noise", "Needs more seeds", f"{seen} One seed cannot tell that from luck.")
    luck = f"Seeds alone could open a gap of {noise}."
    if effect.gap <= effect.noise:
        return Finding("noise", "Could be noise", f"{seen} {luck}")
    if not effect.noise:
        luck = "The seeds all agree." if effect.by_chance else "Chance plays no part."
    return Finding("real", "A real effect here", f"{seen} {luck} Other sentences may differ.")


def _figures(effect: Effect, measure: str) -> list[str]:
    """The highest, the lowest, their gap and the noise, in enough digits to show the verdict."""
    noise = effect.noise or 0.0
    for digits in range(_digits(measure), 10):
        high, low, bar = (round(x, digits) for x in (effect.highest[1], effect.lowest[1], noise))
        gap = round(high - low, digits)
        if gap and (bar or not noise) and (gap > bar) == (effect.gap > noise):
            break
    return [f"{figure:z.{digits}f}".replace("-", "−") for figure in (high, low, gap, bar)]


def seed_finding(outputs: int, seeds: int) -> Finding:
    if outputs > 1:
        reason = "Another seed tries other experiments, and so climbs another hill."
        return Finding("real", f"{outputs} different outputs", reason)
    return Finding("nothing", "Does nothing here", f"All {seeds} seeds reach the same output.")


def finding_html(subject: str, found: Finding) -> Markup:
    return _html().finding(subject, found)


def reached_html(name: str, colour: str, outcome: Outcome, count: int, seeds: int) -> Markup:
    """How many of the seeds reached one output."""
    return _html().reached(name, colour, outcome.score, count, seeds)


def _gap(gap: float, measure: str) -> str:
    """Never rounded to nothing."""
    return number(gap, measure) if gap >= 0.1 else f"{gap:.1g}"
