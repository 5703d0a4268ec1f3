"""What a homework shows: marks to beat, Chinese with its glosses, a matrix, and a tuning curve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from smt.api import load_model
from smt.display.documents import nested_style
from smt.display.templating import macros
from smt.readings import annotate

if TYPE_CHECKING:
    from smt.homework.alignments import Alignment, LabelledPair


@dataclass(frozen=True, repr=False)
class Picture:
    """Jupyter draws it, and anything else prints it."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def marks(
    measure: str,
    yours: float,
    to_beat: Mapping[str, float],
    lower_is_better: bool = False,
    places: int = 1,
) -> Picture:
    """Your score among the marks, worst first. They are compared as they are shown."""
    sign, yours = -1 if lower_is_better else 1, round(yours, places)
    rows = [("Yours", yours, "")]
    for name, value in to_beat.items():
        lead = sign * (yours - round(value, places))
        rows.append((name, value, "beaten" if lead > 0 else "not yet" if lead else "tied"))
    rows.sort(key=lambda row: sign * round(row[1], places))
    beaten = sum(state == "beaten" for *_, state in rows)
    title = f"{measure}, {'lower' if lower_is_better else 'higher'} is better"
    lines = [f"{value:8.{places}f}  {name}{state and ': '}{state}" for name, value, state in rows]
    return Picture("\n".join([title, *lines]), _drawn("marks", title, rows, beaten, places))


def show(english: str, translations: Mapping[str, Any]) -> Picture:
    """Each named translation, with pinyin and glosses. It is Chinese, or anything with `text`."""
    texts = {name: getattr(one, "text", one) for name, one in translations.items()}
    words = {name: annotate(text, english) for name, text in texts.items()}
    lines = [
        f"  {name}: {texts[name]}  ({' | '.join(word.gloss or word.text for word in own)})"
        for name, own in words.items()
    ]
    return Picture("\n".join([english, *lines]), _drawn("glossed", english, words))


def matrix(pair: LabelledPair, alignment: Alignment | None = None) -> Picture:
    """The labelled points of a pair, and over them any points of your own."""
    points = None if alignment is None else pair.checked(alignment)
    headings = load_model().glossary.annotate(pair.chinese)
    groups = {"sure": pair.sure, "possible": pair.possible}
    if points is not None:
        groups = {
            "right": frozenset(points & (pair.sure | pair.possible)),
            "wrong": frozenset(points - pair.sure - pair.possible),
            "missed": pair.sure - points,
        }
    lines = [" ".join(pair.english), " ".join(pair.chinese)]
    for name, group in groups.items():
        words = (f"{pair.english[i]}-{pair.chinese[j]}" for i, j in sorted(group))
        lines.append(f"  {name}: {' '.join(words)}")
    return Picture("\n".join(lines), _drawn("matrix", pair, headings, points))


def curve_html(
    steps: Sequence[tuple[float, float, float]], weight: float, bleu: float, before: float
) -> str:
    """BLEU against the weight, from a little before 0 to well past the tuned weight."""
    left, right = sorted((-weight, 4 * weight)) if weight else (-1, 1)
    corners = [
        (edge, height)
        for low, high, height in steps
        if low < right and high > left
        for edge in (max(low, left), min(high, right))
    ]
    heights = [before, *(height for _, height in corners)]
    bottom, top = min(heights) - 0.2, max(heights) + 0.2

    def at(x: float, y: float) -> tuple[int, int]:
        """From 0 to 600 across, and from 0 to 200 down."""
        return round(600 * (x - left) / (right - left)), round(200 * (top - y) / (top - bottom))

    line = " ".join("{},{}".format(*at(*corner)) for corner in corners)
    dots = {0: (before, at(0, before)), weight: (bleu, at(weight, bleu))}
    return _drawn("curve", line, dots, weight)


def _drawn(name: str, *values: Any) -> str:
    template = macros("homework.html")
    style = nested_style("words.css", "notebook.css", "homework.css")
    return str(template.cell(style, getattr(template, name)(*values)))
