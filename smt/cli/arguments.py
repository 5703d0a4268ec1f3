"""The commands and their options."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from smt.api import load_model
from smt.errors import InputError
from smt.methods import METHODS, SWITCHABLE_MOVES
from smt.model.model import Model
from smt.settings import EXPERIMENTS, Settings

_PAIR_FORMS = "TSV, CSV, XLSX, XLS, ODS, JSON or TMX, gzipped or not"
_REPEATABLE: dict[str, Any] = {"action": "append", "default": []}
_PARALLEL: dict[str, Any] = {
    "type": Path,
    "nargs": 2,
    "metavar": ("ENGLISH", "CHINESE"),
    "help": "two files that match line for line",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str] | None) -> Namespace:
    parser = _Parser(prog="smt", description="Statistical translation between English and Chinese.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, about, add_options in (
        ("app", "open the lab in a browser", _app),
        ("translate", "translate text, one line for each line", _translate),
        ("evaluate", "score translations against references", _evaluate),
        ("train", "train a model on your own text", _train),
        ("train-network", "train a neural network, with PyTorch", _train_network),
        ("align", "align the words of each pair, one line for each row", _align),
        ("homework", "write the homework notebooks into a folder", _homework),
    ):
        add_options(commands.add_parser(name, help=about, description=f"{about.capitalize()}."))
    return parser.parse_args(arguments)


def settings_from(options: Namespace, method: str) -> Settings:
    names = ("empty", "usage", "seed", "experiments", "fluency", "stack_size", "distortion_limit")
    chosen = {name: getattr(options, name) for name in names}
    return Settings(method, without=tuple(options.without), **chosen)


def model_from(options: Namespace) -> Model | Path | None:
    """A path where that will do, since it is quicker to send to another process."""
    if options.network:
        return load_model(options.model).with_network(options.network)
    path: Path | None = options.model
    return path


def _app(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    about = "serve everyone on this computer's network, and print the address to give out"
    parser.add_argument("--share", action="store_true", help=about)
    about = "also answer to this public name of the computer, such as lab.example.edu"
    parser.add_argument("--host-name", action="append", default=[], metavar="NAME", help=about)


def _translate(parser: ArgumentParser) -> None:
    text = parser.add_mutually_exclusive_group()
    text.add_argument("text", nargs="?", metavar="TEXT", help="default: standard input")
    text.add_argument("--input", metavar="FILE", help="a file of English lines")
    parser.add_argument(
        "--method", choices=METHODS, default=Settings.method, help="default: %(default)s"
    )
    _decoding(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--trace", action="store_true", help="print every step, as JSON")
    about = "print the N best translations of each line, in Moses's format"
    output.add_argument("--nbest", type=int, metavar="N", help=about)


def _evaluate(parser: ArgumentParser) -> None:
    _one_corpus(parser)
    scored = parser.add_mutually_exclusive_group()
    about = f"one or more (default: greedy and {Settings.method})"
    scored.add_argument("--method", choices=METHODS, nargs="+", action="extend", help=about)
    about = "score these Chinese translations instead, one line for each row of the pairs"
    scored.add_argument("--hypotheses", type=Path, metavar="FILE", help=about)
    _decoding(parser)
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")


def _align(parser: ArgumentParser) -> None:
    _one_corpus(parser)
    about = "take the spaces on both sides as the word boundaries (default: the trainer's tokens)"
    parser.add_argument("--tokenized", action="store_true", help=about)
    about = "print the tokens that the numbers count too: english ||| chinese ||| 0-0 2-1"
    parser.add_argument("--show-tokens", action="store_true", help=about)


def _homework(parser: ArgumentParser) -> None:
    about = "it is made if need be, and no file in it is ever overwritten"
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=about)
    about = "write the solved notebooks too, in FOLDER/solutions"
    parser.add_argument("--solutions", action="store_true", help=about)


def _one_corpus(parser: ArgumentParser) -> None:
    pairs = parser.add_mutually_exclusive_group(required=True)
    pairs.add_argument("pairs", type=Path, nargs="?", metavar="PAIRS", help=_PAIR_FORMS)
    pairs.add_argument("--parallel", **_PARALLEL)
    _columns(parser)


def _columns(parser: ArgumentParser) -> None:
    about = "its heading, letter or number (default: found from the header and the cells)"
    parser.add_argument("--english-column", metavar="COLUMN", help=about)
    parser.add_argument("--chinese-column", metavar="COLUMN", help="likewise")
    parser.add_argument("--sheet", metavar="NAME", help="of a workbook (default: all of them)")


def _decoding(parser: ArgumentParser) -> None:
    for name, offer in (("empty", "nothing"), ("usage", "the commonest next word")):
        about = f"the chance that a word is offered {offer} (default: %(default)s)"
        default = getattr(Settings, name)
        parser.add_argument(f"--{name}", type=float, default=default, metavar="P", help=about)
    about = "decides which words get those offers (default: %(default)s)"
    parser.add_argument("--seed", type=int, default=Settings.seed, metavar="N", help=about)
    about = "what becomes of such an offer if it lowers the score (default: %(default)s)"
    parser.add_argument(
        "--experiments", choices=EXPERIMENTS, default=Settings.experiments, help=about
    )
    for name, kind, letter, about in (
        ("fluency", float, "F", "from meaning alone, at 0, to fluency alone, at 1"),
        ("stack-size", int, "N", "how many hypotheses of each stack beam search extends"),
        ("distortion-limit", int, "N", "how far past the first gap beam search may jump"),
    ):
        default = getattr(Settings, name.replace("-", "_"))
        about += " (default: %(default)s)"
        parser.add_argument(f"--{name}", type=kind, default=default, metavar=letter, help=about)
    parser.add_argument(
        "--without", action="append", default=[], choices=SWITCHABLE_MOVES, help="switch a move off"
    )
    parser.add_argument("--model", type=Path, metavar="PATH", help="default: the built-in one")
    about = "for neural and hybrid, from train-network (default: the built-in one)"
    parser.add_argument("--network", type=Path, metavar="PATH", help=about)


def _training_text(parser: ArgumentParser) -> None:
    parser.add_argument("pairs", type=Path, nargs="*", metavar="PAIRS", help=_PAIR_FORMS)
    parser.add_argument("--parallel", **_PARALLEL, **_REPEATABLE)
    _columns(parser)
    about = "count each sentence of FILE W times (default: 1)"
    parser.add_argument("--weight", nargs=2, metavar=("FILE", "W"), help=about, **_REPEATABLE)
    parser.add_argument("--dictionary", type=Path, metavar="FILE", help="in CC-CEDICT's format")
    about = "rows of a Chinese word and the word to write for it, such as 公交車 公車"
    parser.add_argument("--replace", type=Path, metavar="FILE", help=about, **_REPEATABLE)
    about = "write the everyday 台 even where the texts have the formal 臺"
    parser.add_argument("--plain-tai", action="store_true", help=about)


def _train(parser: ArgumentParser) -> None:
    _training_text(parser)
    about = "more Chinese text, raw or segmented"
    parser.add_argument("--usage-text", type=Path, metavar="FILE", help=about, **_REPEATABLE)
    about = "Penn-style English trees, to train the parser and the syntax methods"
    parser.add_argument("--treebank", type=Path, metavar="FILE", help=about)
    parser.add_argument("--dev", type=Path, metavar="PAIRS", help="held-out pairs to tune on")
    about = "put the new model on top of the built-in one, for everyday English"
    parser.add_argument("--on-top", action="store_true", help=about)
    about = "the model to write; only a model is ever overwritten"
    parser.add_argument("--output", type=Path, required=True, metavar="PATH", help=about)


def _train_network(parser: ArgumentParser) -> None:
    _training_text(parser)
    parser.add_argument("--dev", type=Path, metavar="PAIRS", help="held-out pairs to report on")
    about = "its word translations are the network's hints (default: the built-in one)"
    parser.add_argument("--model", type=Path, metavar="PATH", help=about)
    about = "passes over the pairs (default: %(default)s)"
    parser.add_argument("--epochs", type=int, default=17, metavar="N", help=about)
    about = "how many numbers stand for a word (default: %(default)s)"
    parser.add_argument("--width", type=int, default=256, choices=(32, 64, 128, 256), help=about)
    about = "the network to write. Training resumes from PATH.checkpoint"
    parser.add_argument("--output", type=Path, required=True, metavar="PATH", help=about)
