"""What a model was trained on, and how much it holds."""

from html import escape

from smt.model.model import Model
from smt.ui.markup import counted


def summary_html(model: Model) -> str:
    sizes = {
        "word translations": len(model.words),
        "phrase translations": len(model.phrases),
        "runs of Chinese words": len(model.word_usage),
    }
    holds = "".join(f"<li><b>{size:,}</b> {name}</li>" for name, size in sizes.items())
    sources = []
    for source in model.about["sources"]:
        unit = "pair" if "pairs" in source else "line"
        weight = f", weight {source['weight']:g}" * (source["weight"] != 1)
        size = counted(source[f"{unit}s"], unit) + weight
        sources.append(f"<li>{escape(source['name'])} <span>{size}</span></li>")
    return f'<div class="summary"><ul>{holds}</ul>Trained on<ul>{"".join(sources)}</ul></div>'
