"""A lesson on the noisy channel: rival translations by P(s|t), by P(t), and by their product."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from smt.display.templating import render
from smt.evaluation.channel import Rival
from smt.model.glossary import Glossary, Word

_SHORTEST_BAR = 8  # per cent


class Cell(NamedTuple):
    log: float
    bar: float  # per cent, on a scale of logarithms from the column's lowest to its highest
    wins: bool


def rivals_html(glossary: Glossary, rivals: Sequence[Rival], detail: bool) -> Markup:
    logs = [(rival.channel, rival.language_model, rival.product) for rival in rivals]
    columns = [_cells(column) for column in zip(*logs, strict=True)]
    cells = zip(*columns, strict=True)
    rows = [(r, _words(glossary, r), own) for r, own in zip(rivals, cells, strict=True)]
    return render("rivals.html", rows=rows, detail=detail)


def _cells(logs: Sequence[float]) -> list[Cell]:
    low, high = min(filter(math.isfinite, logs)), max(logs)
    scale = (100 - _SHORTEST_BAR) / (high - low or 1)
    return [Cell(log, max(0, 100 - scale * (high - log)), high - log < 1e-9) for log in logs]


def _words(glossary: Glossary, rival: Rival) -> list[Word]:
    targets = [option.target for option, _ in rival.phrases] or [rival.text]
    sources = [option.source for option, _ in rival.phrases]
    return [word for phrase in glossary.annotate(targets, sources) for word in phrase]
