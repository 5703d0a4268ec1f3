"""Results as CSV that Excel opens rightly, and in which no text can run as a formula."""

import csv
import io
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from smt.evaluation.comparison import SIDES, Comparison
from smt.evaluation.outcomes import MEASURES, Runs, measure_run
from smt.evaluation.sweep import WEIGHT, Sweep
from smt.methods import METHODS
from smt.settings import Settings

type Field = str | float | None


def comparison_csv(
    comparison: Comparison,
    names: Sequence[str],
    source: str,
    into_english: bool = False,
    settings: Mapping[str, Field] | None = None,
) -> bytes:
    """A row a sentence. `names` are the two sides', and `source` says what the sentences are.

    The whole set's scores and the `settings` are columns too, so that every row is a sentence.
    """
    measures = [m for m in MEASURES if any(m in row.scores[1] for row in comparison.rows)]
    whole = {"Sentences": source, **_whole_set(comparison), **(settings or {})}

    def rows() -> Iterator[list[Field]]:
        sides = [f"{side}: {name}" for side, name in zip(SIDES, names, strict=True)]
        scores = [f"{MEASURES[measure]} {side}" for measure in measures for side in SIDES]
        texts = ["Reference", "Chinese"] if into_english else ["English", "Reference"]
        yield [*texts, "Phenomenon", *sides, *scores, *whole]
        for row in comparison.rows:
            numbers = [side.get(measure) for measure in measures for side in row.scores]
            yield [*row.sentence, *(one.text for one in row.outcomes), *numbers, *whole.values()]

    return to_csv(rows())


def _whole_set(comparison: Comparison) -> dict[str, Field]:
    columns: dict[str, Field] = {}
    for metric, (a, b, lead) in comparison.results.items():
        figures = {"A": a.value, "B": b.value, "B less A": lead.value}
        if comparison.has_intervals:
            figures |= {"B less A, 95% from": lead.low, "B less A, 95% to": lead.high}
        columns |= {f"Whole set {MEASURES[metric]} {of}": one for of, one in figures.items()}
    return columns


def settings_fields(settings: Settings, varied: Collection[str] = ()) -> dict[str, Field]:
    """Every setting that applies to the method, but for those that were varied."""
    weights = [(name, weight) for name, weight in settings.weights if name + WEIGHT not in varied]
    fields = vars(settings) | {
        "without": ",".join(settings.without),
        "weights": ",".join(f"{name}:{weight}" for name, weight in weights),
    }
    controls = METHODS[settings.method].controls.difference(varied)
    return {name: value for name, value in fields.items() if name in controls}


def sweep_csv(sweep: Sweep, runs: Runs, measures: Sequence[str], source: str) -> bytes:
    """A row for each point and seed that has been run, with the settings that were not varied."""
    fixed = settings_fields(sweep.base, ("seed", *sweep.parameters))
    titles = [MEASURES[measure] for measure in measures]
    rows: list[list[Field]] = [["Method", *sweep.parameters, "Seed", *titles, "Sentences", *fixed]]
    for point, by_seed in sweep.grid.items():
        for one in filter(runs.__contains__, by_seed):
            measured = [measure_run(runs[one], measure) for measure in measures]
            rows.append([one.method, *point, one.seed, *measured, source, *fixed.values()])
    return to_csv(rows)


def to_csv(rows: Iterable[Sequence[Field]]) -> bytes:
    text = io.StringIO()
    # Quoted throughout, so that an Excel that splits at semicolons finds no new cell in the text.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_safe, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8.


def _safe(field: Field) -> Field:
    if isinstance(field, float):
        return round(field, 4)
    if isinstance(field, str):
        # Full-width ＝ starts a formula too, in Excel for East Asia.
        opening = unicodedata.normalize("NFKC", field).lstrip()
        return f"'{field}" if opening.startswith(("=", "+", "-", "@")) else field
    return field
