"""`smt evaluate`: score our translations of a pair file, or someone else's, against its own."""

import json
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from smt.api import load_model, request_for
from smt.batch import LONGEST_LINE, translate_lines
from smt.cli.arguments import model_from, settings_from
from smt.cli.notes import Progress, note
from smt.cli.reading import read_one
from smt.corpus.files import read_lines, tidy
from smt.corpus.pairs import Pair
from smt.errors import InputError
from smt.evaluation.metrics import Scores, score
from smt.methods import FROM_CHINESE
from smt.settings import Settings


def run(options: Namespace) -> None:
    if options.hypotheses:
        results = {"hypotheses": _score_hypotheses(options)}
    else:
        results = _score_methods(options)

    if options.json:
        print(json.dumps({method: scores._asdict() for method, scores in results.items()}))
        return
    width = max(10, *(len(method) + 1 for method in results))
    print(f"{'method':{width}}{'accuracy':>10}{'BLEU':>8}{'chrF':>8}")
    for method, scores in results.items():
        print(f"{method:{width}}{scores.accuracy:9.1f}%{scores.bleu:8.1f}{scores.chrf:8.1f}")


def _score_methods(options: Namespace) -> dict[str, Scores]:
    methods = options.method or ("greedy", Settings.method)
    every = {method: settings_from(options, method) for method in methods}
    load_model(options.model)  # A bad model is reported before the slow part.
    english, chinese = zip(*read_one(options).pairs, strict=True)

    results = {}
    with Progress() as progress:
        for method, settings in every.items():
            into_english = method in FROM_CHINESE
            sources, references = (chinese, english) if into_english else (english, chinese)
            if too_long := sum(len(line) > LONGEST_LINE for line in sources):
                note(f"Rows over {LONGEST_LINE:,} characters, scored as untranslated: {too_long}.")
            make_request = partial(request_for, model_from(options), settings)
            output: list[str] = []
            for text in translate_lines(make_request, sources, attrgetter("text")):
                progress(f"Translating with {method}", len(output) / len(sources))
                output.append(text)
            results[method] = score(output, references, into_english)
    return results


def _score_hypotheses(options: Namespace) -> Scores:
    """There is a line for each row of the pairs, or for each row that could be used."""
    if options.model or options.network or options.without:
        raise InputError(
            "--hypotheses translates nothing, so it takes no --model, --network or --without."
        )
    corpus = read_one(options)
    lines = read_lines(options.hypotheses)
    rows: Sequence[Pair | None] = corpus.pairs
    if len(lines) != len(rows):
        rows = corpus.rows
    if len(lines) < len(rows) or any(map(tidy, lines[len(rows) :])):
        raise InputError(
            f"{options.hypotheses} has {len(lines):,} lines for the {len(rows):,} rows of "
            f"{corpus.name}. Give one translation a line, and a blank line where there is none."
        )
    kept = [(tidy(line), row.chinese) for line, row in zip(lines, rows, strict=False) if row]
    hypotheses, references = zip(*kept, strict=True)
    return score(hypotheses, references)
