"""Training the network: lower the cross-entropy of each next character, by gradient descent.

Muon (Jordan et al. 2024) steps the layers' matrices, and AdamW the rest. The rate rises quickly,
and then falls in a straight line to nothing. After each epoch all is saved, so that the same
command goes on from there.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy

from smt.arrays import Ints
from smt.errors import InputError
from smt.model.model import Model
from smt.neural.vocabulary import PAD, Vocabulary
from smt.saving import save
from smt.training.bitext import Progress
from smt.training.neural.examples import Batches, examples_of, hints_of, vocabulary_of
from smt.training.neural.transformer import Transformer
from smt.training.train import PairSource

LAYERS = (3, 2)  # of the encoder and the decoder
RATE, WARM_UP = 4e-3, 0.03  # the highest rate, and the share of training that leads up to it
DROPOUT, SMOOTHING, WEIGHT_DECAY = 0.15, 0.1, 0.1


def train(
    sources: Sequence[PairSource],
    model: Model,
    checkpoint: Path,
    epochs: int,
    width: int,
    dev: PairSource | None = None,
    progress: Progress = lambda stage, share: None,
    report: Callable[[str], None] = lambda line: None,
) -> tuple[Transformer, Vocabulary]:
    """`model` gives the vocabulary its hints."""
    if epochs < 1:
        raise InputError(f"The number of epochs must be at least 1, not {epochs}.")
    progress("Preparing the pairs", 0)
    examples = [example for source in sources for example in examples_of(source)]
    if not examples:
        raise InputError("There is no pair that is short enough to train on.")
    saved = _read(checkpoint) if checkpoint.exists() else None
    hints = hints_of(model)
    if saved:
        vocabulary = Vocabulary(**saved["vocabulary"] | {"hints": hints})
    else:
        vocabulary = vocabulary_of(examples, hints)
    batches = Batches(examples, vocabulary)
    held_out = Batches(list(examples_of(dev)), vocabulary).in_order() if dev else []

    torch.manual_seed(0)
    width = saved["width"] if saved else width
    network = Transformer(len(vocabulary.english), len(vocabulary.chinese), width, LAYERS, DROPOUT)
    optimizers = _optimizers(network)
    if saved:
        report(f"Going on after epoch {saved['epoch']}, from {checkpoint}.")
        for part, state in zip((network, *optimizers), saved["states"], strict=True):
            part.load_state_dict(state)

    for epoch in range(saved["epoch"] if saved else 0, epochs):
        torch.manual_seed(epoch)
        network.train()
        drawn = batches.epoch(epoch)
        for number, (source, target) in enumerate(drawn):
            progress(f"Epoch {epoch + 1} of {epochs}", number / len(drawn))
            done = (epoch + (number + 0.5) / len(drawn)) / epochs
            rate = RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            _step(network, optimizers, source, target, rate)
        states = [part.state_dict() for part in (network, *optimizers)]
        about = {"epoch": epoch + 1, "width": width, "vocabulary": asdict(vocabulary)}
        torch.save(about | {"states": states}, packed := BytesIO())
        save(checkpoint, packed.getvalue())
        if held_out:
            report(f"Perplexity on held-out characters: {_perplexity(network, held_out):.2f}")
    return network.eval(), vocabulary


def _step(
    network: Transformer,
    optimizers: Sequence[torch.optim.Optimizer],
    source: Ints,
    target: Ints,
    rate: float,
) -> None:
    loss = _loss(network, source, target, SMOOTHING) / (target[:, 1:] != PAD).sum()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    for optimizer in optimizers:
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        optimizer.zero_grad()


def _loss(network: Transformer, source: Ints, target: Ints, smoothing: float) -> torch.Tensor:
    characters = torch.from_numpy(target)
    # Half-size numbers are over twice as fast where the processor has them, and else far slower.
    has_them = torch.cpu.get_capabilities().get("avx512_bf16", False)
    with torch.autocast("cpu", torch.bfloat16, enabled=has_them):
        logits = network(torch.from_numpy(source), characters[:, :-1])
    loss = partial(cross_entropy, ignore_index=PAD, reduction="sum", label_smoothing=smoothing)
    # A few rows at a time stay in the processor's cache.
    rows = zip(logits.flatten(0, 1).split(64), characters[:, 1:].flatten().split(64), strict=True)
    return torch.stack([loss(some.float(), wanted) for some, wanted in rows]).sum()


@torch.no_grad()
def _perplexity(network: Transformer, batches: Sequence[tuple[Ints, Ints]]) -> float:
    network.eval()
    loss = torch.stack([_loss(network, source, target, 0) for source, target in batches]).sum()
    return float((loss / sum((target[:, 1:] != PAD).sum() for _, target in batches)).exp())


def _optimizers(network: Transformer) -> tuple[torch.optim.Optimizer, ...]:
    matrices = [part.weight for part in network.modules() if isinstance(part, torch.nn.Linear)]
    others = [one for one in network.parameters() if all(one is not m for m in matrices)]
    return (
        torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY / 3, fused=True),
    )


def _read(checkpoint: Path) -> dict[str, Any]:
    try:
        saved = torch.load(checkpoint, weights_only=True)
        return {name: saved[name] for name in ("epoch", "width", "vocabulary", "states")}
    except Exception as error:  # Bad bytes fail in many ways.
        raise InputError(f"{checkpoint} is damaged, or is not a checkpoint.") from error
