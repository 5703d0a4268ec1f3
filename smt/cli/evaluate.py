"""`smt evaluate`: translate one side of a pair file, and score it against the other."""

import json
from argparse import Namespace
from functools import partial
from operator import attrgetter

from smt.api import load_model, request_for
from smt.batch import LONGEST_LINE, translate_lines
from smt.cli.arguments import settings_from
from smt.cli.notes import Progress, note, note_skipped
from smt.corpus.files import File
from smt.corpus.pairs import read_corpus, read_parallel
from smt.evaluation.metrics import score
from smt.methods import FROM_CHINESE
from smt.settings import Settings


def run(options: Namespace) -> None:
    methods = options.method or ("greedy", Settings.method)
    every = {method: settings_from(options, method) for method in methods}
    load_model(options.model)  # A bad model is reported before the slow part.
    if options.parallel:
        corpus = read_parallel(*map(File.at, options.parallel))
    else:
        corpus = read_corpus(File.at(options.pairs))
    note(f"{corpus.name}: {corpus.summary}")
    note_skipped(corpus.name, corpus.skipped)
    english, chinese = zip(*corpus.pairs, strict=True)

    results = {}
    with Progress() as progress:
        for method, settings in every.items():
            into_english = method in FROM_CHINESE
            sources, references = (chinese, english) if into_english else (english, chinese)
            if too_long := sum(len(line) > LONGEST_LINE for line in sources):
                note(f"Rows over {LONGEST_LINE:,} characters, scored as untranslated: {too_long}.")
            make_request = partial(request_for, options.model, settings)
            output: list[str] = []
            for text in translate_lines(make_request, sources, attrgetter("text")):
                progress(f"Translating with {method}", len(output) / len(sources))
                output.append(text)
            results[method] = score(output, references, into_english)

    if options.json:
        print(json.dumps({method: scores._asdict() for method, scores in results.items()}))
        return
    width = max(10, *(len(method) + 1 for method in results))
    print(f"{'method':{width}}{'accuracy':>10}{'BLEU':>8}{'chrF':>8}")
    for method, scores in results.items():
        print(f"{method:{width}}{scores.accuracy:9.1f}%{scores.bleu:8.1f}{scores.chrf:8.1f}")
