"""Heat maps as HTML tables, so that every cell shows its number and every word its meaning."""

from collections.abc import Iterable, Sequence
from html import escape

from smt.api import load_model
from smt.arrays import Flags, Floats
from smt.display.words import word_html
from smt.model.glossary import Word

NULL = "NULL"  # English words are lower case, so none is taken for it


def chinese_headings(words: Iterable[str]) -> list[str]:
    return [word_html(_explained(word)) for word in words]


def _explained(word: str) -> Word:
    """By the built-in model's glossary, since a visitor's own may know very few words."""
    parts = load_model().glossary.explain(word)
    pinyin, gloss = (" ".join(filter(None, (part[n] for part in parts))) for n in (1, 2))
    return Word(word, pinyin, gloss)


def heat_html(
    values: Floats,
    rows: Sequence[str],
    headings: Sequence[str],
    *,
    corner: str = "",
    followed: str | None = None,
    worked: int | None = None,
    marked: Flags | None = None,
    totals: Floats | None = None,
) -> str:
    """`values[column, row]`, with English rows, which can be clicked if one is `followed`.

    That row's cell in the `worked` column is ringed, and `marked` cells are ticked.
    """
    hottest = max(1.0, float(values.max()))
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = []
    for row, name in enumerate(rows):
        cells = [
            _cell(
                value,
                value / hottest,
                worked=name == followed and column == worked,
                marked=marked is not None and bool(marked[column, row]),
            )
            for column, value in enumerate(values[:, row])
        ]
        if totals is not None:
            cells.append(f'<td class="total">{totals[row]:.2f}</td>')
        label = escape(name)
        if followed is not None:
            label = f'<button data-action="{name.encode().hex()}">{label}</button>'
        kind = "followed" * (name == followed) + " null" * (name == NULL)
        body.append(f'<tr class="{kind}"><th scope="row">{label}</th>{"".join(cells)}</tr>')
    head += '<th scope="col" class="total">total</th>' * (totals is not None)
    return (
        f'<table class="heat"><thead><tr><td class="corner">{corner}</td>{head}</tr></thead>'
        f"<tbody>{''.join(body)}</tbody></table>"
    )


def _cell(value: float, heat: float, **kinds: bool) -> str:
    text = f"{value:.2f}" if value >= 0.005 else "0"
    names = " ".join(kind for kind, holds in (kinds | {"nil": text == "0"}).items() if holds)
    return f'<td class="{names}" style="--heat:{heat:.0%}">{text}</td>'


def panel_html(title: str, about: str, content: str, badge: str = "") -> str:
    mark = f'<span class="step-badge">{badge}</span>' if badge else ""
    return (
        f'<section class="panel"><h4>{mark}{title}</h4><p class="about">{about}</p>'
        f'<div class="maps">{content}</div></section>'
    )
