"""Counted translations, as the arrays of an `smt.model.table.Table`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from smt.arrays import Arrays
from smt.model.strings import pack
from smt.training.kneser_ney import compact_logs


def table_arrays(rows: pd.DataFrame, extra: Sequence[str] = (), exact: bool = False) -> Arrays:
    """`rows` has a column for each field of an `Entry`, and for each name in `extra`."""
    numbers, english = pd.factorize(rows["english"], sort=True)
    order = np.lexsort((-rows["forward"].to_numpy(), numbers))
    rows = rows[["chinese", "count", "english_count", "forward", "backward", *extra]].iloc[order]
    sizes = np.bincount(numbers)
    columns = np.ascontiguousarray(rows[["forward", "backward", *extra]].to_numpy(float).T)
    english_counts = rows["english_count"].to_numpy(np.float32)[np.cumsum(sizes) - 1]
    return {
        "english": pack(english.tolist()),
        "english_counts": english_counts,
        "sizes": sizes.astype(np.uint8),
        "chinese": pack(rows["chinese"].tolist()),
        "counts": rows["count"].to_numpy(np.float32),
        "columns": columns.astype(np.float32) if exact else compact_logs(columns),
    }


def best_rows(rows: pd.DataFrame, group: str | list[str], by: str, most: int) -> pd.DataFrame:
    """The `most` rows of each group that are highest in the column `by`, highest first."""
    keys = rows[[by, group] if isinstance(group, str) else [by, *group]].reset_index(drop=True)
    ranked = keys.sort_values(by, ascending=False, kind="stable")
    return rows.iloc[ranked.groupby(group, sort=False).head(most).index]
