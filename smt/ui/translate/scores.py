"""Scores laid open: the formula with its numbers, rival drafts side by side, and every term."""

from collections.abc import Sequence
from html import escape

from smt.decoding.features import HEADINGS, feature_named
from smt.display.numbers import exact, fixed, parts, written
from smt.model.table import Origin
from smt.result import Candidate, Step, TranslationOption, gain
from smt.ui.translate.wording import Wording

_ORIGINS = {
    Origin.LEMMA: " in any inflection",
    Origin.DICTIONARY: "from the dictionary",
    Origin.USAGE: "never seen for this English",
    Origin.TAUGHT: "taught as a term",
    Origin.RULE: "written by rule",
    Origin.UNKNOWN: "copied as typed",
}


def formula_html(old: Candidate, new: Candidate, names: tuple[str, str]) -> str:
    """The sum that makes a score, filled in for two drafts, and the difference."""

    def row(name: str, cells: Sequence[str], total: str, kind: str = "") -> str:
        added = '<td class="sign">+</td>'.join(f"<td>{cell}</td>" for cell in cells)
        return (
            f'<tr class="{kind}"><th>{name}</th>{added}<td class="sign">=</td>'
            f"<td><b>{total}</b></td></tr>"
        )

    rows = [row("", [escape(part) for part in parts(old)], "score", "symbols")]
    for name, candidate in zip(names, (old, new), strict=True):
        cells = [written(value, candidate) for value in parts(candidate).values()]
        rows.append(row(name, cells, written(candidate.score, candidate)))
    pairs = zip(parts(old).values(), parts(new).values(), strict=True)
    rises = [_coloured(gain(a, b), written(gain(a, b), old, signed=True)) for a, b in pairs]
    rise = gain(old.score, new.score)
    rows.append(row("difference", rises, _coloured(rise, exact(rise, signed=True)), "difference"))
    return f'<div class="scrolls"><table class="formula">{"".join(rows)}</table></div>'


def terms_html(old: Candidate, new: Candidate, names: tuple[str, str], shut: bool = True) -> str:
    """Each term as weight × value, for two drafts."""
    pairs = list(zip(old.terms, new.terms, strict=True))
    widest = max(abs(b.score - a.score) for a, b in pairs)
    rows = []
    for heading in HEADINGS:
        group = [(a, b) for a, b in pairs if feature_named(a.name).heading == heading]
        rows += [f'<tr class="heading"><th colspan="5">{heading}</th></tr>'] * bool(group)
        for a, b in group:
            about, rise = feature_named(a.name), gain(a.score, b.score)
            products = "".join(
                f'<td><span class="quiet">{fixed(term.weight, places=3)} × '
                f"{written(term.value, old)} =</span> {written(term.score, old)}</td>"
                for term in (a, b)
            )
            rows.append(
                f"<tr><th>{about.label} <code>{escape(about.formula)}</code>"
                f"<small>{escape(about.explanation)}</small></th>{products}"
                f"<td>{_coloured(rise, written(rise, old, signed=True))}</td>"
                f"<td>{_bar(rise, widest)}</td></tr>"
            )
    table = (
        f'<div class="scrolls"><table class="numbers terms"><tr><th>weight × value</th>'
        f"<th>{names[0]}</th><th>{names[1]}</th><th>difference</th><th></th></tr>"
        f"{''.join(rows)}</table></div>"
    )
    return f"<details><summary>Term by term</summary>{table}</details>" if shut else table


def candidates_html(wording: Wording, step: Step) -> str:
    """All that a step weighed. Each bar is the difference from the draft as it stood."""
    base = parts(step.current)
    rows_parts = [parts(candidate) for candidate in step.candidates]
    widest = max(abs(row[name] - base[name]) for row in rows_parts for name in base)
    winner = step.offers[0] if step.kept else step.current
    rows = []
    for candidate, row in zip(step.candidates, rows_parts, strict=True):
        is_draft = candidate is step.current
        fresh = [p for p in candidate.changed if is_draft or p not in step.current.draft]
        evidence = evidence_text(fresh[0]) if len(fresh) == 1 else ""
        cells = "".join(
            f'<td class="part">{written(value, candidate)}{_bar(value - base[name], widest)}</td>'
            for name, value in row.items()
        )
        rise = gain(step.current.score, candidate.score)
        against = "the draft" if is_draft else _coloured(rise, exact(rise, signed=True))
        rows.append(
            f'<tr class="{"winner" * (candidate is winner)}">'
            f"<th>{wording.large(candidate.changed, small=True)}</th>"
            f'<td class="evidence">{evidence}</td>{cells}'
            f"<td><b>{written(candidate.score, candidate)}</b></td>"
            f"<td>{against}{' ✓' * (candidate is winner)}</td></tr>"
        )
    headings = "".join(f'<th class="part">{escape(name)}</th>' for name in base)
    return (
        '<div class="scrolls"><table class="numbers candidates"><tr><th>Candidate</th>'
        f'<th class="evidence">In training</th>{headings}<th>Score</th><th>Gain</th></tr>'
        f"{''.join(rows)}</table></div>"
    )


def evidence_text(piece: TranslationOption) -> str:
    """The counts behind a piece. They can be fractions, since sources are weighted."""
    if not piece.source_count:
        return _ORIGINS.get(piece.origin, "")
    count, total = (
        f"{n:,.0f}" if n >= 10 else f"{n:.2g}" for n in (piece.count, piece.source_count)
    )
    return f"{count} of {total} times" + _ORIGINS[Origin.LEMMA] * (piece.origin is Origin.LEMMA)


def _coloured(rise: float, text: str) -> str:
    kind = "quiet" if text == "+0.00" else "up" if rise > 0 else "down"
    return f'<span class="{kind}">{text}</span>'


def _bar(rise: float, widest: float) -> str:
    """Grows right from the middle for a gain, and left for a loss."""
    width = 50 * abs(rise) / widest if widest > 1e-9 else 0
    side = "up" if rise > 0 else "down"
    return f'<span class="bar"><span class="{side}" style="width:{width:.0f}%"></span></span>'
