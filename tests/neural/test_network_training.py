"""A tiny network is trained for a few steps, and exported."""

import os
from importlib.util import find_spec

import numpy as np
import pytest

import smt
from smt.cli import main
from smt.errors import InputError
from smt.neural.network import Network, Reading
from smt.neural.vocabulary import PAD
from smt.text.english import tokenize
from smt.training.train import PairSource

if not (find_spec("torch") or os.environ.get("CI")):
    pytest.skip('needs PyTorch: pip install ".[neural]"', allow_module_level=True)

import torch

from smt.training.neural.export import export
from smt.training.neural.train import train


@pytest.fixture
def trained(tiny_model, tiny_pairs):
    def run(checkpoint, epochs, **more):
        source = PairSource("tiny", tiny_pairs * 3)
        return train([source], tiny_model, checkpoint, epochs, 32, source, **more)

    return run


def test_the_exported_network_scores_as_the_pytorch_one_does(trained, tmp_path):
    network, vocabulary = trained(tmp_path / "checkpoint", 3)
    export(network, vocabulary, tmp_path / "own.network")
    tokens = tokenize("The panda sees 3 otters, Zorblat!")
    reading = Reading(Network(tmp_path / "own.network"), tokens)
    source = torch.tensor([vocabulary.source(tokens, reading.copies)])
    texts = ["熊貓看見3水獺。", "熊貓看見魚。", "熊貓", "Zorblat吃竹子" * 6, "熊貓看見3水獺吃魚。"]
    # In two batches, so that the second builds on the prefixes of the first.
    for batch in (texts[:2], texts[1:]):
        wholes = list(map(reading.spelt, batch))
        for whole, found in zip(wholes, reading.log_probabilities(wholes), strict=True):
            logits = network(source, torch.tensor([whole[:-1]]))[0].detach()
            wanted = logits.log_softmax(-1)[range(len(whole) - 1), whole[1:]]
            assert found == pytest.approx(wanted.tolist(), abs=0.02)


def test_padding_changes_nothing(trained, tmp_path):
    network, vocabulary = trained(tmp_path / "checkpoint", 1)
    source = torch.tensor([vocabulary.source(tokenize("The otter eats."), ())])
    padded = torch.nn.functional.pad(source, (0, 0, 0, 3), value=PAD)
    target = torch.tensor([vocabulary.target("水獺吃魚")])
    assert torch.allclose(network(source, target), network(padded, target), atol=1e-5)


def test_it_learns_and_an_interrupted_training_ends_as_an_unbroken_one(trained, tmp_path):
    def interrupt(stage, share):
        if stage.startswith("Epoch 4"):
            raise KeyboardInterrupt

    reports = []
    unbroken, _ = trained(tmp_path / "one", 6, report=reports.append)
    perplexities = [float(line.split()[-1]) for line in reports]
    assert perplexities[-1] < 0.8 * perplexities[0]

    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "two", 6, progress=interrupt)
    resumed, _ = trained(tmp_path / "two", 6, report=reports.append)
    assert reports[6].startswith("Going on after epoch 3")
    for ours, theirs in zip(resumed.parameters(), unbroken.parameters(), strict=True):
        assert np.array_equal(ours.detach(), theirs.detach())


def test_a_damaged_checkpoint_is_named_and_left_alone(trained, tmp_path):
    (tmp_path / "checkpoint").write_text("notes")
    with pytest.raises(InputError, match="checkpoint is damaged"):
        trained(tmp_path / "checkpoint", 1)
    assert (tmp_path / "checkpoint").read_text() == "notes"


def test_the_command_writes_a_network_that_translate_uses(tiny_model, tiny_pairs, tmp_path, capsys):
    pairs, model, network = (str(tmp_path / name) for name in ("p.tsv", "m.smt", "n.network"))
    (tmp_path / "p.tsv").write_text("".join(f"{e}\t{c}\n" for e, c in tiny_pairs), "utf-8")
    tiny_model.save(model)
    command = ["train-network", pairs, "--model", model, "--epochs", "1", "--width", "32"]
    assert main([*command, "--output", pairs]) == 2
    assert "is not a network" in capsys.readouterr().err
    assert main([*command, "--output", network]) == 0
    chosen = ["--method", "neural", "--model", model, "--network", network]
    assert main(["translate", "The otter eats.", *chosen]) == 0
    own = tiny_model.with_network(network)
    assert (
        capsys.readouterr().out == smt.translate("The otter eats.", "neural", model=own).text + "\n"
    )
