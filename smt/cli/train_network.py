"""`smt train-network`. It needs PyTorch, which nothing else does."""

from argparse import Namespace

from smt.api import load_model
from smt.cli.notes import Progress, note
from smt.cli.train import read_training_text
from smt.errors import InputError
from smt.training.train import PairSource


def run(options: Namespace) -> None:
    try:
        from smt.training.neural.export import check_writable, export
        from smt.training.neural.train import train
    except ModuleNotFoundError as error:
        raise InputError(
            f'Training a network needs {error.name}. In a clone, run: pip install ".[neural]"'
        ) from None
    check_writable(options.output)
    sources, _, held_out, _, wording = read_training_text(options)
    dev = PairSource("dev", held_out) if held_out else None
    if wording:
        sources = [source.reworded(wording) for source in sources]
        dev = dev and dev.reworded(wording)
    checkpoint = options.output.with_name(f"{options.output.name}.checkpoint")
    model, size = load_model(options.model), (options.epochs, options.width)
    with Progress() as progress:
        network, vocabulary = train(sources, model, checkpoint, *size, dev, progress, note)
    export(network, vocabulary, options.output)
    note(f"Wrote {options.output}. Use it with --network. To train afresh, delete {checkpoint}.")
