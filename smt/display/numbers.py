"""How a trace's numbers are written, and how a score's features are gathered under headings."""

import math

from smt.decoding.features import HEADINGS, NETWORK, YOURS, feature_named
from smt.result import Candidate, Step, Term

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def counted(count: int, noun: str) -> str:
    if count != 1:
        noun += "es" if noun.endswith(("s", "sh", "ch")) else "s"
    return f"{count:,} {noun}"


def fixed(value: float, signed: bool = False, places: int = 2) -> str:
    sign = "+" if signed else ""
    return f"{value:{sign}z.{places}f}".replace("-", "−")


def rounded(count: float) -> str:
    return f"{count:,.0f}" if count >= 10 else f"{count:.2g}"


def exact(value: float, signed: bool = False) -> str:
    """Like `fixed`, but a small number is never shown as zero."""
    if value == 0 or abs(value) >= 0.01:
        return fixed(value, signed)
    size = from_log(math.log(abs(value)))
    if value < 0:
        return f"−{size}"
    return f"+{size}" if signed else size


def from_log(log: float) -> str:
    """A probability, given its logarithm: a long sentence's is too small for a float."""
    power = math.floor(log / math.log(10))
    # Rounding can carry into the power: 9.96 is written 1.0e+01.
    digits, carry = f"{math.exp(log - power * math.log(10)):.1e}".split("e")
    power += int(carry)
    if power >= -2:
        return fixed(math.exp(log))
    return f"{digits}×10{str(power).translate(_SUPERSCRIPT)}"


def chance(probability: float) -> str:
    if probability >= 0.001:
        return fixed(probability, places=2 if probability >= 0.01 else 3)
    return from_log(math.log(probability)) if probability else "0"


def written(value: float, candidate: Candidate, signed: bool = False) -> str:
    """A part of this candidate's score. The original rule adds probabilities, which can be tiny."""
    return (exact if adds_probabilities(candidate) else fixed)(value, signed)


def adds_probabilities(candidate: Candidate) -> bool:
    return all(feature_named(name).formula.startswith("P(") for name in candidate.names)


def parts(candidate: Candidate) -> dict[str, float]:
    """The score as a short sum: by heading, or by formula where there are only two features."""
    if len(candidate.names) <= 2:
        return {feature_named(one.name).formula: one.score for one in candidate.terms}
    sums = {heading: 0.0 for heading in HEADINGS if heading not in (NETWORK, YOURS)}
    for feature in candidate.terms:
        heading = feature_named(feature.name).heading
        sums[heading] = sums.get(heading, 0.0) + feature.score
    return sums


def by_heading(old: Candidate, new: Candidate) -> tuple[dict[str, list[tuple[Term, Term]]], float]:
    """Two drafts' features in pairs, under their headings, and the largest difference in a pair."""
    pairs = list(zip(old.terms, new.terms, strict=True))
    groups = {h: [p for p in pairs if feature_named(p[0].name).heading == h] for h in HEADINGS}
    widest = max(abs(after.score - before.score) for before, after in pairs)
    return {heading: group for heading, group in groups.items() if group}, widest


def widest_change(step: Step) -> float:
    """The most that any offer changes any part of the score."""
    base = parts(step.current)
    return max(abs(v - base[part]) for offer in step.offers for part, v in parts(offer).items())


def log_fluency(candidate: Candidate) -> float:
    """log P(t): the language model's own opinion, before weighting."""
    values = candidate.features.items()
    return next(value for name, value in values if feature_named(name).formula == "log P(t)")
