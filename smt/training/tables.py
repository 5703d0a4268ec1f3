"""Counted translations, as the arrays of an `smt.model.table.Table`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched

import numpy as np
import pandas as pd

from smt.arrays import Arrays
from smt.model.strings import pack
from smt.training.kneser_ney import compact_logs

# A phrase takes ten times the memory as a Python string, so only so many are made at once.
_TEXTS_AT_ONCE = 20_000


def table_arrays(rows: pd.DataFrame, extra: Sequence[str] = (), exact: bool = False) -> Arrays:
    """`rows` has a column for each field of an `Entry`, and for each name in `extra`."""
    numbers, english = pd.factorize(rows["english"], sort=True)
    order = np.lexsort((-rows["forward"].to_numpy(), numbers))
    sizes = np.bincount(numbers)
    logs = (rows[name].to_numpy(float)[order] for name in ("forward", "backward", *extra))
    return {
        "english": pack(texts_of(pd.Series(english))),
        "english_counts": rows["english_count"].to_numpy(np.float32)[order[np.cumsum(sizes) - 1]],
        "sizes": sizes.astype(np.uint8),
        "chinese": pack(texts_of(rows["chinese"].take(order))),
        "counts": rows["count"].to_numpy(np.float32)[order],
        "columns": np.array([c.astype(np.float32) if exact else compact_logs(c) for c in logs]),
    }


def text_column(texts: Iterable[str]) -> pd.Series:
    """The texts end to end in one buffer, and not as an object each."""
    parts = [pd.Series(dtype="string[pyarrow]")]
    for part in batched(texts, _TEXTS_AT_ONCE, strict=False):
        parts.append(pd.Series(part, dtype="string[pyarrow]"))
    return pd.concat(parts, ignore_index=True)


def texts_of(column: pd.Series) -> Iterator[str]:
    for first in range(0, len(column), _TEXTS_AT_ONCE):
        yield from column.iloc[first : first + _TEXTS_AT_ONCE].to_numpy().tolist()


def best_rows(rows: pd.DataFrame, group: str | list[str], by: str, most: int) -> pd.DataFrame:
    """The `most` rows of each group that are highest in the column `by`, highest first."""
    keys = rows[[by, group] if isinstance(group, str) else [by, *group]].reset_index(drop=True)
    ranked = keys.sort_values(by, ascending=False, kind="stable")
    return rows.iloc[ranked.groupby(group, sort=False).head(most).index]
