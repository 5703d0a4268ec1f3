"""What a model was trained on, and how much it holds."""

from html import escape

from smt.display.numbers import counted
from smt.model.layers import TOP_WEIGHT
from smt.model.model import Model


def summary_html(model: Model) -> str:
    sizes = {
        "word translations": len(model.words),
        "phrase translations": len(model.phrases),
        "runs of Chinese words": len(model.word_usage),
    }
    holds = "".join(f"<li><b>{size:,}</b> {name}</li>" for name, size in sizes.items())
    sources = _sources_html(model)
    if model.beneath:
        sources += (
            f"with each word counted {TOP_WEIGHT} times, on top of{_sources_html(model.beneath)}"
        )
    return f'<div class="summary"><ul>{holds}</ul>Trained on{sources}</div>'


def _sources_html(model: Model) -> str:
    sources = []
    treebank = [model.about["treebank"] | {"weight": 1}] if "treebank" in model.about else []
    for source in (*model.about["sources"], *treebank):
        unit = next(unit for unit in ("pair", "line", "tree") if f"{unit}s" in source)
        weight = f", weight {source['weight']:g}" * (source["weight"] != 1)
        size = counted(source[f"{unit}s"], unit) + weight
        sources.append(f"<li>{escape(source['name'])} <span>{size}</span></li>")
    return f"<ul>{''.join(sources)}</ul>"
