"""Results as CSV that Excel opens rightly, and in which no text can run as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from smt.evaluation.comparison import SIDES, Comparison
from smt.evaluation.outcomes import MEASURES, Runs, measure_run
from smt.evaluation.sweep import Sweep

Field = str | float | None


def comparison_csv(
    comparison: Comparison, names: Sequence[str], source: str, into_english: bool = False
) -> bytes:
    """A row a sentence. `names` are the two sides', and `source` says what the sentences are."""
    measures = [m for m in MEASURES if any(m in row.scores[0] for row in comparison.rows)]

    def rows() -> Iterator[list[Field]]:
        sides = [f"{side}: {name}" for side, name in zip(SIDES, names, strict=True)]
        scores = [f"{MEASURES[measure]} {side}" for measure in measures for side in SIDES]
        texts = ["Reference", "Chinese"] if into_english else ["English", "Reference"]
        yield [*texts, "Phenomenon", *sides, *scores, "Sentences"]
        for row in comparison.rows:
            numbers = [side.get(measure) for measure in measures for side in row.scores]
            yield [*row.sentence, *(one.text for one in row.outcomes), *numbers, source]

    return to_csv(rows())


def sweep_csv(sweep: Sweep, runs: Runs, measures: Sequence[str], source: str) -> bytes:
    """A row for each point and seed that has been run."""
    header = ["Method", *sweep.parameters, "Seed", *(MEASURES[m] for m in measures), "Sentences"]
    rows: list[list[Field]] = [
        [one.method, *point, one.seed, *(measure_run(runs[one], m) for m in measures), source]
        for point, by_seed in sweep.grid.items()
        for one in by_seed
        if one in runs
    ]
    return to_csv([header, *rows])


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
