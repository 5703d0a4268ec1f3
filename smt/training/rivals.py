"""Wherever a common English phrase stands in the corpus: its translations, and which were taken."""

import numpy as np
import pandas as pd

from smt.arrays import Flags, Floats, Ints, ranges
from smt.model.hashing import pair_facts
from smt.model.table import LONGEST_PHRASE
from smt.training.phrase_table import Phrases
from smt.training.spans import hashes
from smt.training.tables import best_rows

LEAST_COUNT = 5
MOST_RIVALS = 10


class Rivals:
    """A row is one translation of one common phrase. A phrase's rows stand together."""

    def __init__(self, phrases: Phrases, weights: Floats) -> None:
        english, rows = phrases.english, phrases.rows
        rows = best_rows(
            rows[rows["english_count"] >= LEAST_COUNT], "english", "promise", MOST_RIVALS
        )
        keys = hashes(english, rows["english_start"].to_numpy(), rows["english_end"].to_numpy())
        rows, keys = rows.iloc[np.argsort(keys, kind="stable")], np.sort(keys)
        keys, self._first_row, self._sizes = np.unique(keys, return_index=True, return_counts=True)
        facts = list(map(pair_facts, rows["english"].tolist(), rows["chinese"].tolist()))
        self.facts = np.array(facts, np.uint32).reshape(-1, 4)

        # [token, length - 1]: the common phrase that begins there, or -1.
        self._phrase_at = np.full((len(english.ids), LONGEST_PHRASE), -1, np.int32)
        room = english.starts[english.sentence_of + 1] - np.arange(len(english.ids))
        for length in range(1, LONGEST_PHRASE + 1):
            starts = np.flatnonzero(room >= length)
            found = pd.Index(keys).get_indexer(pd.Index(hashes(english, starts, starts + length)))
            self._phrase_at[starts, length - 1] = found

        row = rows.index.get_indexer(pd.Index(phrases.seen_row))
        self._taken = pd.Index(self._event(phrases.seen_at[row >= 0], row[row >= 0])).unique()
        token_weights = weights[english.sentence_of]
        tokens, extents = np.nonzero(self._phrase_at >= 0)
        met = np.bincount(self._phrase_at[tokens, extents], token_weights[tokens], len(keys))
        tokens, row = np.divmod(self._taken.to_numpy(), len(rows) + 1)
        taken = np.bincount(row, token_weights[tokens], len(rows))
        self.usual_odds = np.log(taken / (met.repeat(self._sizes) + 1 - taken)).astype(np.float32)

    def at(self, tokens: Ints) -> tuple[Ints, Ints, Ints, Flags]:
        """Each rival's start and end within `tokens`, its row, and whether it was taken."""
        starts, extents = np.nonzero(self._phrase_at[tokens] >= 0)
        phrases = self._phrase_at[tokens[starts], extents]
        sizes = self._sizes[phrases]
        rows = ranges(self._first_row[phrases], sizes)
        starts, ends = starts.repeat(sizes), (starts + extents + 1).repeat(sizes)
        taken = self._taken.get_indexer(pd.Index(self._event(tokens[starts], rows))) >= 0
        return starts, ends, rows, taken

    def _event(self, tokens: Ints, rows: Ints) -> Ints:
        """A token and a row, as one number."""
        return tokens.astype(np.int64) * (len(self.facts) + 1) + rows
