"""The `smt` command. Results go to standard output; progress and notes go to standard error.

Each command imports what it needs when it runs, so that `smt translate` starts quickly.
"""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from smt.api import load_model
from smt.corpus.files import decode as decode_bytes
from smt.corpus.files import read_lines, split_lines
from smt.decoding.decode import decode
from smt.decoding.settings import METHODS, MOVES, Settings
from smt.decoding.trace import Trace
from smt.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = _parser().parse_args(arguments)
        options.run(options)
    except InputError as error:
        _note(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `smt translate | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _translate(options: argparse.Namespace) -> None:
    without = tuple(options.without)
    settings = Settings(options.method, options.empty, options.usage, options.seed, (), without)
    model = load_model(options.model)
    if options.text is not None:
        lines = split_lines(options.text) or [""]
    elif options.input:
        lines = read_lines(options.input)
    elif sys.stdin.isatty():
        lines = (line.rstrip("\n") for line in sys.stdin)
    else:
        lines = split_lines(decode_bytes(sys.stdin.buffer.read(), "Standard input"))
    refused = 0
    for number, line in enumerate(lines, 1):
        try:
            trace = decode(model, line, settings, record=options.trace)
        except InputError as error:
            if options.text == line:
                raise
            trace = Trace(line, settings, (), (str(error),))
        for note in trace.notes:
            _note(f"line {number}: {note}")
        print(
            json.dumps(trace.as_dict(), ensure_ascii=False) if options.trace else trace.text,
            flush=True,
        )


def _evaluate(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from smt.corpus.pairs import read_pairs
    from smt.evaluation.metrics import score

    model, pairs = load_model(options.model), read_pairs(options.pairs)
    results = {}
    for method in dict.fromkeys(options.method or ("greedy", Settings.method)):
        shown = tqdm(pairs, method, leave=False, disable=None)
        output = [
            decode(model, pair.english, Settings(method), record=False).text for pair in shown
        ]
        results[method] = score(output, [pair.chinese for pair in pairs])
    if options.json:
        print(json.dumps({method: scores._asdict() for method, scores in results.items()}))
        return
    print(f"{'method':10}{'accuracy':>10}{'BLEU':>8}{'chrF':>8}")
    for method, scores in results.items():
        print(f"{method:10}{scores.accuracy:9.1f}%{scores.bleu:8.1f}{scores.chrf:8.1f}")


def _train(options: argparse.Namespace) -> None:
    from smt.corpus.dictionary import read_dictionary
    from smt.corpus.pairs import read_pairs
    from smt.model.file import check_writable
    from smt.training.train import PairSource, UsageSource, train

    check_writable(options.output)
    weights = {Path(path): float(weight) for path, weight in options.weight}
    model = train(
        [PairSource(path.name, read_pairs(path), weights.get(path, 1.0)) for path in options.pairs],
        [UsageSource(p.name, read_lines(p), weights.get(p, 1.0)) for p in options.usage_text],
        read_dictionary(options.dictionary) if options.dictionary else (),
        read_pairs(options.dev) if options.dev else (),
        lambda stage, share: _note(f"{stage} {share:.0%}"),
    )
    model.save(options.output)
    _note(f"Wrote {options.output}")


def _app(options: argparse.Namespace) -> None:
    from smt.ui.launch import launch

    launch(options.port)


def _note(message: str) -> None:
    print(f"smt: {message}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="smt", description="Statistical translation, English to Chinese.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    app = commands.add_parser("app", help="open the lab in a browser")
    app.add_argument("--port", type=int, help="default: the first free one from 8501")
    app.set_defaults(run=_app)

    translate = commands.add_parser("translate", help="translate text, one line for each line")
    text = translate.add_mutually_exclusive_group()
    text.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input")
    text.add_argument("--input", type=Path, metavar="FILE")
    translate.add_argument("--method", choices=METHODS, default=Settings.method)
    for name, offer in (("empty", "nothing"), ("usage", "the commonest next word")):
        about = f"the chance that a word is offered {offer} (default: %(default)s)"
        translate.add_argument(
            f"--{name}", type=float, default=getattr(Settings, name), metavar="P", help=about
        )
    translate.add_argument("--seed", type=int, default=Settings.seed, metavar="N")
    translate.add_argument(
        "--without",
        action="append",
        default=[],
        choices=[move.value for move in MOVES["phrases"]],
        help="switch a move off",
    )
    translate.add_argument("--trace", action="store_true", help="print every step, as JSON")
    translate.set_defaults(run=_translate)

    evaluate = commands.add_parser("evaluate", help="score methods against reference translations")
    evaluate.add_argument("pairs", type=Path, metavar="PAIRS")
    evaluate.add_argument(
        "--method", choices=METHODS, nargs="+", action="extend", help="default: greedy and phrases"
    )
    evaluate.add_argument("--json", action="store_true")
    evaluate.set_defaults(run=_evaluate)
    for command in (translate, evaluate):
        command.add_argument("--model", type=Path, metavar="PATH", help="default: the built-in one")

    train = commands.add_parser("train", help="train a model")
    train.add_argument("pairs", type=Path, nargs="*", metavar="PAIRS")
    train.add_argument(
        "--usage-text",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="more Chinese text",
    )
    train.add_argument("--dictionary", type=Path, metavar="FILE", help="in CC-CEDICT's format")
    train.add_argument(
        "--weight",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "W"),
        help="count each sentence of FILE W times (default: 1)",
    )
    train.add_argument("--dev", type=Path, metavar="PAIRS", help="held-out pairs to tune on")
    train.add_argument("--output", type=Path, required=True, metavar="PATH")
    train.set_defaults(run=_train)
    return parser
