"""Counting the channel's three tables, and its rules, over the parsed pairs.

Yamada and Knight sum over every way in which a tree could become its Chinese, by EM. Here the
word alignment says which way it did, and the tables are smoothed relative frequencies. As in the
phrase table, a translation's count c is discounted to c * c / (c + 1).
"""

import math
from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd

from smt.arrays import Arrays
from smt.model.conditional import Conditional, Event
from smt.model.strings import pack
from smt.syntax.channel import NOTHING, Placed, flattenings, insert_context, reorder_context
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.training import conditional
from smt.training.kneser_ney import compact_logs
from smt.training.syntax.explain import Explainer, Explanation, ParsedPair
from smt.training.tables import best_rows, table_arrays

LEAST_FOR_A_NEGATIVE = math.log(0.02)
MOST_TRANSLATIONS = 12
MOST_RULES = 12  # for one pattern and category
# To keep the file small, the rarest go first. A single word's always stay.
MOST_TRANSLATIONS_IN_ALL, MOST_RULES_IN_ALL = 430_000, 380_000


class Counts:
    def __init__(self) -> None:
        # Changing nothing is always possible, however few the pairs.
        self.reorder: dict[Event, float] = defaultdict(float)
        self.insert: dict[Event, float] = defaultdict(float)
        self.reorder[reorder_context("", ["", ""]), "0 1"] = 1
        self.insert[insert_context("", "", ""), NOTHING] = 1
        self.translate: dict[tuple[str, str], float] = defaultdict(float)
        self.rules: dict[Explanation, float] = defaultdict(float)
        self.shortcuts: dict[Explanation, float] = defaultdict(float)  # rules with a longer span

    def add(self, pair: ParsedPair, weight: float) -> None:
        explainer, spans = Explainer(pair), set()
        for phrase in explainer.phrases():
            spans.add((phrase.start, phrase.end))
            for found in explainer.as_a_whole(phrase):
                self.rules[found] += weight
            less_flat: list[Placed] = []
            for children in flattenings(phrase) if phrase.tree.children else ():
                spans |= {(a.start, b.end) for a, b in combinations(children, 2)}
                groups = explainer.smallest_groups(phrase, children)
                if not groups or not (smallest := explainer.explain(phrase, children, groups)):
                    continue
                for event in smallest.reorder:
                    self.reorder[event] += weight
                for event in smallest.insert:
                    self.insert[event] += weight
                if not less_flat:  # Otherwise smaller rules make the same tree.
                    self.rules[smallest] += weight
                for found in explainer.with_a_longer_span(phrase, children, groups, less_flat):
                    self.shortcuts[found] += weight
                less_flat = children
        for span in sorted(spans):
            for translation in explainer.translations(*span):
                self.translate[translation] += weight


def estimate(counts: Counts) -> dict[str, Arrays]:
    sections = {name: conditional.estimate(getattr(counts, name)) for name in ("reorder", "insert")}
    rows = pd.DataFrame(list(counts.translate), columns=["english", "chinese"], dtype=object)
    rows["count"] = list(counts.translate.values())
    rows["english_count"] = rows.groupby("english")["count"].transform("sum")
    discounted = _discounted(rows["count"])
    rows["forward"] = np.log(discounted / rows["english_count"])
    rows["backward"] = np.log(discounted / rows.groupby("chinese")["count"].transform("sum"))
    rows["merit"] = rows["forward"] + 0.4 * rows["backward"]
    translate = dict(
        zip(counts.translate, compact_logs(rows["forward"].to_numpy()).tolist(), strict=True)
    )

    rows = best_rows(rows, "english", "merit", MOST_TRANSLATIONS)
    rows = _commonest(rows, rows["english"].str.count(" "), MOST_TRANSLATIONS_IN_ALL)
    reorder, insert = Conditional(sections["reorder"]), Conditional(sections["insert"])
    rules = _rules(counts, reorder, insert, translate)
    return sections | {"translate": table_arrays(rows), "recipes": rules}


def _rules(
    counts: Counts,
    reorder: Conditional,
    insert: Conditional,
    translate: dict[tuple[str, str], float],
) -> Arrays:
    shortcuts = {rule: seen for rule, seen in counts.shortcuts.items() if seen >= 1}
    found = {
        rule: seen
        for rule, seen in (shortcuts | counts.rules).items()
        if not any(_loses_a_negation(*pair, translate[pair]) for pair in rule.translate)
    }
    rows = pd.DataFrame([rule[:3] for rule in found], columns=["pattern", "category", "english"])
    rows["count"] = list(found.values())
    rows["channel"] = [
        sum(reorder.score(*event) for event in rule.reorder)
        + sum(insert.score(*event) for event in rule.insert)
        + sum(translate[pair] for pair in rule.translate)
        for rule in found
    ]
    return rule_arrays(rows)


def rule_arrays(rows: pd.DataFrame) -> Arrays:
    """`rows` has a pattern, a category, spelt English, a count and a channel score."""
    rows["share"] = np.log(_discounted(rows["count"]) / rows["count"].sum())
    rows = _commonest(rows, rows["english"].str.count("\t"), MOST_RULES_IN_ALL)
    rows = best_rows(rows, ["pattern", "category"], "count", MOST_RULES)
    numbers, patterns = pd.factorize(rows["pattern"].to_numpy(object), sort=True)
    rows = rows.iloc[np.argsort(numbers, kind="stable")]
    categories, names = pd.factorize(rows["category"].to_numpy(object), sort=True)
    return {
        "patterns": pack(patterns),
        "sizes": np.bincount(numbers).astype(np.uint16),
        "english": pack(rows["english"].tolist()),
        "category_names": pack(names),
        "categories": categories.astype(np.min_scalar_type(len(names))),
        "channel": compact_logs(rows["channel"].to_numpy(float)),
        "shares": compact_logs(rows["share"].to_numpy()),
        "counts": rows["count"].to_numpy(np.float32),
    }


def _loses_a_negation(english: str, chinese: str, log: float) -> bool:
    """True of "I" for 我不 (I do not), a slip of the alignment; not of "bad" for 不好."""
    if log >= LEAST_FOR_A_NEGATIVE or not is_chinese_negative(chinese):
        return False
    return not any(map(is_english_negative, english.split()))


def _discounted(counts: pd.Series) -> pd.Series:
    return counts * counts / (counts + 1)


def _commonest(rows: pd.DataFrame, extra_parts: pd.Series, most: int) -> pd.DataFrame:
    """A short row comes up again more often than a long one with the same count."""
    worth = rows["count"] / np.sqrt(extra_parts + 1e-9)
    return rows.loc[worth.sort_values(ascending=False, kind="stable").index[:most]]
