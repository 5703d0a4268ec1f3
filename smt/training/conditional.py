"""Kneser-Ney smoothing over any row of facts, with a prior strength S (Teh 2006).

    P(x | a b c) = (count - D + (S + D * kinds) * P(x | a b)) / (total + S)

`kinds` is how many different outcomes followed a b c. As in `smt.training.kneser_ney`, a shorter
context counts the longer contexts in which it met x, not the times.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from smt.arrays import Arrays
from smt.model.conditional import Context, Event
from smt.model.strings import pack
from smt.training.kneser_ney import compact_logs

DISCOUNT, STRENGTH = 0.8, 2.0


def estimate(events: Mapping[Event, float], least_total: float = 0.0) -> Arrays:
    """The arrays of a `Conditional`. A context met less than `least_total` times is left out."""
    counts: dict[Context, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (context, outcome), count in events.items():
        counts[context][outcome] += count
    for length in range(max(map(len, counts)), 1, -1):
        for context in [context for context in counts if len(context) == length]:
            for outcome, count in counts[context].items():
                counts[context[:-1]][outcome] += min(count, 1)

    vocabulary = sorted({outcome for _, outcome in events})
    chances: dict[Context, dict[str, float]] = {
        (): dict.fromkeys(vocabulary, 1 / (len(vocabulary) + 1))
    }
    backoffs = {}
    for context in sorted(counts, key=len):
        seen, shorter = counts[context], chances[context[:-1]]
        total = sum(seen.values()) + STRENGTH
        own = {x: (count - DISCOUNT * min(count, 1)) / total for x, count in seen.items()}
        backoffs[context] = backoff = 1 - sum(own.values())
        chances[context] = {x: own[x] + backoff * shorter[x] for x in own}

    kept = sorted(("\t".join(c), c) for c in counts if sum(counts[c].values()) >= least_total)
    rows = [dict(sorted(chances[c].items(), key=lambda pair: -pair[1])) for _, c in kept]
    number = {outcome: index for index, outcome in enumerate(vocabulary)}
    smallest = np.min_scalar_type(len(vocabulary))
    return {
        "vocabulary": pack(vocabulary),
        "contexts": pack(name for name, _ in kept),
        "sizes": np.array(list(map(len, rows)), smallest),
        "outcomes": np.array([number[outcome] for row in rows for outcome in row], smallest),
        "log_probabilities": compact_logs(np.log([p for row in rows for p in row.values()])),
        "backoffs": compact_logs(np.log([backoffs[context] for _, context in kept])),
    }
