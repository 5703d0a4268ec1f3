"""From PyTorch to the file that users run: two ONNX graphs and the vocabulary, in a zip."""

import io
import json
import warnings
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from smt.errors import InputError
from smt.neural.vocabulary import ROW_LENGTH, Vocabulary
from smt.saving import check_folder, save
from smt.training.neural.transformer import Transformer

# Which sizes differ from one call to the next.
_AXES = {
    "source": {1: "tokens"},
    "memory": {2: "tokens"},
    "target": {1: "new"},
    "places": {0: "all"},
    "bias": {0: "new", 1: "all"},
    "past": {2: "old"},
    "log_probabilities": {1: "new"},
    "attention": {1: "new", 2: "tokens"},
    "present": {2: "new"},
}


class _Encoder(nn.Module):
    inputs: tuple[str, ...] = ("source",)
    outputs: tuple[str, ...] = ("memory",)

    def __init__(self, network: Transformer) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return (self.network.encode(*inputs),)


class _Decoder(_Encoder):
    inputs = ("source", "memory", "target", "places", "bias", "past")
    outputs = ("log_probabilities", "attention", "present")

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        logits, attention, present = self.network.decode(*inputs)
        return logits.log_softmax(-1), attention, present


def check_writable(path: Path) -> None:
    """Before the slow part. Only a network is ever overwritten."""
    check_folder(path)
    if path.exists() and not (is_zipfile(path) and "decoder.onnx" in ZipFile(path).namelist()):
        raise InputError(f"{path} exists and is not a network, so it was left alone.")


@torch.no_grad()
def export(network: Transformer, vocabulary: Vocabulary, path: Path) -> None:
    source = torch.ones(1, 5, ROW_LENGTH, dtype=torch.long)
    memory = network.eval().encode(source)
    target, places = torch.ones(1, 3, dtype=torch.long), torch.arange(8)
    members = {
        "encoder.onnx": _graph(_Encoder(network), source),
        "decoder.onnx": _graph(
            _Decoder(network), source, memory, target, places, torch.zeros(3, 8), memory.clone()
        ),
        "vocabulary.json": json.dumps(asdict(vocabulary), ensure_ascii=False).encode(),
    }
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    save(path, packed.getvalue())


def _graph(part: _Encoder, *example: Tensor) -> bytes:
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # Its successor needs more packages.
        torch.onnx.export(
            part.eval(),
            example,
            traced,
            input_names=part.inputs,
            output_names=part.outputs,
            dynamic_axes={name: _AXES[name] for name in part.inputs + part.outputs},
            dynamo=False,
        )
    model = onnx.load_from_string(traced.getvalue())
    _halve(model.graph)
    data: bytes = model.SerializeToString()
    return data


def _halve(graph: onnx.GraphProto) -> None:
    """Store the weights in 16 bits. They are widened again as the graph is loaded."""
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, halved = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            widen = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, widen)
