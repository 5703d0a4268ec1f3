"""A trained network, run by ONNX Runtime, and what it makes of one English sentence.

The drafts of a search mostly begin alike. So the decoder is given a tree of prefixes, in which each
character sees only its ancestors, and what it has worked out for a prefix is never asked again.
"""

import json
import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import batched
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from smt.arrays import Floats
from smt.errors import InputError
from smt.neural.vocabulary import EDGE, HIDDEN, Vocabulary, with_placeholders
from smt.text.english import Token

DRAFTS_AT_ONCE = 8  # attention costs the square of the tree's size
MOST_PREFIXES = 12_000  # that are remembered, at several kilobytes each

type Prefix = tuple[int, ...]
"""The numbers of a translation's characters so far, after an `EDGE`."""


class Network:
    def __init__(self, path: Path) -> None:
        # ONNX Runtime reports its use to its makers, unless told not to before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The other cores are for other sentences.
        options.enable_cpu_mem_arena = False  # It would keep the memory of the longest one.
        options.log_severity_level = 4
        try:
            with ZipFile(path) as archive:
                self.vocabulary = Vocabulary(**json.loads(archive.read("vocabulary.json")))
                self.encoder, self.decoder = (
                    onnxruntime.InferenceSession(
                        archive.read(name), options, providers=["CPUExecutionProvider"]
                    )
                    for name in ("encoder.onnx", "decoder.onnx")
                )
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        except Exception as error:  # Bad bytes fail in many ways.
            raise InputError(f"{path} is damaged, or is not an SMT Lab network.") from error
        for session in (self.encoder, self.decoder):
            session.disable_fallback()
            session._model_bytes = None  # It would keep its file for good, to fall back on.


load_network = lru_cache(maxsize=2)(Network)


class Reading:
    """The network, once it has read a sentence."""

    def __init__(self, network: Network, tokens: Sequence[Token]) -> None:
        self._network, self.vocabulary = network, network.vocabulary
        self.copies = self.vocabulary.to_copy(tokens)
        self._source = np.array([self.vocabulary.source(tokens, self.copies)], np.int64)
        self._past: dict[Prefix, Floats] = {}  # the keys and values of each one's last character
        self._known: dict[Prefix, float] = {}  # and its log-probability

    def spelt(self, chinese: str) -> Prefix:
        """A whole translation, as the network would write it."""
        return (EDGE, *self.vocabulary.target(with_placeholders(chinese, self.copies)[0]), EDGE)

    def log_probabilities(self, wholes: Sequence[Prefix]) -> list[list[float]]:
        """For each translation, that of each character and then of stopping."""
        if len(self._past) > MOST_PREFIXES:
            self._past, self._known = {}, {}
        rows = [[whole[:end] for end in range(2, len(whole) + 1)] for whole in wholes]
        for batch in batched(rows, DRAFTS_AT_ONCE, strict=False):
            new = [p for row in batch for p in row if p not in self._known]
            if parents := _numbered([prefix[:-1] for prefix in new]):
                following, _ = self.after(list(parents))
                found = following[[parents[p[:-1]] for p in new], [p[-1] for p in new]]
                self._known.update(zip(new, found.tolist(), strict=True))
        return [[self._known[prefix] for prefix in row] for row in rows]

    def after(self, prefixes: Sequence[Prefix]) -> tuple[Floats, Floats]:
        """For each prefix: the log-probability of every next character, and the attention paid
        to each token. Its parent must have been asked about, now or earlier."""
        rows = _numbered(prefixes)
        roots = [prefix for prefix in prefixes if prefix[:-1] not in rows]
        ancestors = [root[:end] for root in roots for end in range(1, len(root))]
        old = [prefix for prefix in dict.fromkeys(ancestors) if prefix not in rows]
        columns = _numbered([*old, *prefixes])

        bias = np.full((len(rows), len(columns)), HIDDEN, np.float32)
        for prefix in sorted(prefixes, key=len):
            if prefix[:-1] in rows:
                bias[rows[prefix]] = bias[rows[prefix[:-1]]]
            else:
                bias[rows[prefix], [columns[prefix[:end]] for end in range(1, len(prefix))]] = 0
            bias[rows[prefix], columns[prefix]] = 0

        past = np.stack([self._past[p] for p in old], axis=2) if old else self._memory[:, :, :0]
        inputs = {
            "source": self._source,
            "memory": self._memory,
            "target": np.array([[prefix[-1] for prefix in prefixes]], np.int64),
            "places": np.array([len(prefix) - 1 for prefix in columns], np.int64),
            "bias": bias,
            "past": past,
        }
        following, attention, present = self._network.decoder.run(None, inputs)
        self._past.update(zip(prefixes, np.moveaxis(present, 2, 0), strict=True))
        return following[0], attention[0]

    @cached_property
    def _memory(self) -> Any:
        return self._network.encoder.run(None, {"source": self._source})[0]


def _numbered(prefixes: Sequence[Prefix]) -> dict[Prefix, int]:
    return {prefix: number for number, prefix in enumerate(dict.fromkeys(prefixes))}
