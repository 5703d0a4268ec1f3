"""How one English tree became its Chinese, according to the word alignment (Galley et al. 2004).

A span of words is closed if the Chinese that it is aligned to is aligned to no other word. The
children of a closed phrase fall into closed groups. Their order in the Chinese is the reordering,
what lies between them was inserted, and an unaligned child became nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from smt.arrays import Ints
from smt.model.conditional import Event
from smt.syntax import channel_rules
from smt.syntax.channel import (
    LONGEST_SPAN,
    NOTHING,
    Placed,
    category,
    children_of,
    insert_context,
    reorder_context,
    spell_order,
)
from smt.text.characters import has_chinese
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.text.trees import ROOT, Tree
from smt.training.bitext import Bitext
from smt.training.extraction import extract, is_faithful, unaligned_share
from smt.training.phrase_table import LONGEST_CHINESE

LONGEST_INSERTION = 2  # characters
MOST_CHILDREN = 9
MOST_UNALIGNED = 1  # characters at each edge of a phrase's Chinese
LEAST_DROPPED = 0.1  # a word can become nothing if it is this often unaligned

type Span = tuple[int, int]


class ParsedPair(NamedTuple):
    """One pair on its own, with its alignment and the phrase pairs consistent with that."""

    tree: Tree
    forms: Sequence[str]
    chinese: Sequence[str]  # characters
    alignment: Sequence[Span]  # (English word, Chinese character)
    phrases: Mapping[Span, Sequence[Span]]  # from English to Chinese
    droppable: Sequence[bool]


class Group(NamedTuple):
    """Adjacent children, and their Chinese. One that is not `spelt` is a slot."""

    first: int
    last: int
    chinese: Span | None  # None if it became nothing
    spelt: bool


class Explanation(NamedTuple):
    """One way to see one phrase: a rule, with the table entries that it would use."""

    pattern: str
    category: str
    english: str
    reorder: tuple[Event, ...]
    insert: tuple[Event, ...]
    translate: tuple[tuple[str, str], ...]


def parsed_pairs(bitext: Bitext, trees: Mapping[int, Tree]) -> Iterator[tuple[ParsedPair, float]]:
    """Once for each of the character alignments, which share the pair's weight."""
    english, chinese = bitext.forms, bitext.characters

    def by_sentence(rows: Ints) -> list[Ints]:
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        return np.split(rows, np.searchsorted(rows[:, 0], english.starts[1:-1]))

    for alignment in bitext.character_alignments:
        parsed = np.isin(english.sentence_of[alignment.english], list(trees))
        own = alignment.only(parsed)
        spans = extract(english, chinese, own, LONGEST_SPAN, LONGEST_CHINESE, MOST_UNALIGNED)
        all_phrases = by_sentence(np.array(spans).T[is_faithful(bitext, alignment, spans)])
        all_points = by_sentence(np.array(own).T)
        droppable = unaligned_share(bitext, alignment) >= LEAST_DROPPED
        droppable &= ~english.where(is_english_negative)
        for number, tree in trees.items():
            words, letters = (
                slice(*text.starts[number : number + 2]) for text in (english, chinese)
            )
            origin = np.array([words.start, letters.start])
            phrases = defaultdict(list)
            for start, end, low, high in (all_phrases[number] - origin.repeat(2)).tolist():
                phrases[start, end].append((low, high))
            pair = ParsedPair(
                tree,
                [english.vocabulary[word] for word in english.ids[words]],
                [chinese.vocabulary[letter] for letter in chinese.ids[letters]],
                (all_points[number] - origin).tolist(),
                phrases,
                droppable[words].tolist(),
            )
            yield pair, float(bitext.weights[number]) / len(bitext.character_alignments)


class Explainer:
    def __init__(self, pair: ParsedPair) -> None:
        self.pair = pair
        self._reach: list[list[int]] = [[] for _ in pair.forms]
        aligned = [0] * len(pair.chinese)
        for word, character in pair.alignment:
            self._reach[word].append(character)
            aligned[character] += 1
        self._points_before = list(accumulate(aligned, initial=0))

    def phrases(self) -> Iterator[Placed]:
        waiting = [Placed(self.pair.tree, 0, len(self.pair.forms))]
        while waiting:
            yield (phrase := waiting.pop())
            waiting += children_of(phrase)

    def translations(self, start: int, end: int) -> list[tuple[str, str]]:
        english = " ".join(self.pair.forms[start:end])
        if self._is_dropped(start, end):
            return [(english, NOTHING)]
        spans = self.pair.phrases.get((start, end), ())
        return [(english, "".join(self.pair.chinese[slice(*span)])) for span in spans]

    def as_a_whole(self, phrase: Placed) -> Iterator[Explanation]:
        if len(phrase.tree.children) == 1 or phrase.tree.label == ROOT:
            return  # Its children say the same.
        for span in self.pair.phrases.get(phrase[1:], ()):
            if found := self.explain(phrase, [phrase], [Group(0, 1, span, True)]):
                yield found

    def smallest_groups(self, parent: Placed, children: list[Placed]) -> list[Group] | None:
        if len(children) > MOST_CHILDREN or not self.closed(parent.start, parent.end):
            return None
        groups: list[Group] = []
        first = 0
        for last, child in enumerate(children, 1):
            start = children[first].start
            if self._is_dropped(start, child.end):
                groups.append(Group(first, last, None, True))
            elif span := self.closed(start, child.end):
                # A preposition names its phrase's category, so it cannot be left to a slot.
                spelt = last - first > 1 or (parent.tree.label == "PP" and not child.tree.children)
                groups.append(Group(first, last, span, spelt))
            else:
                continue
            first = last
        return groups if first == len(children) else None

    def with_a_longer_span(
        self, parent: Placed, children: list[Placed], groups: list[Group], less_flat: list[Placed]
    ) -> Iterator[Explanation]:
        """With some of the groups translated as one, if a less flat clause could not do that."""
        for first, last in combinations(range(len(groups) + 1), 2):
            merged = Group(groups[first].first, groups[last - 1].last, None, True)
            part = children[merged.first : merged.last]
            if not 1 < last - first < len(groups) or part[-1].end - part[0].start > LONGEST_SPAN:
                continue
            is_new = not less_flat or len({child in less_flat for child in part}) == 2
            if is_new and (span := self.closed(part[0].start, part[-1].end)):
                fewer = [*groups[:first], merged._replace(chinese=span), *groups[last:]]
                if found := self.explain(parent, children, fewer):
                    yield found

    def closed(self, start: int, end: int) -> Span | None:
        reached = [character for word in self._reach[start:end] for character in word]
        if not reached:
            return None
        low, high = min(reached), max(reached) + 1
        inside = self._points_before[high] - self._points_before[low]
        return (low, high) if inside == len(reached) else None

    def explain(
        self, parent: Placed, children: list[Placed], groups: list[Group]
    ) -> Explanation | None:
        label, labels = category(parent.tree), [category(child.tree) for child in children]
        ordered = _in_chinese_order(groups)
        order = [child for group in ordered for child in range(group.first, group.last)]
        pattern, insert, translate = "", [], []
        slots: dict[Span, int] = {}
        written = min(group.chinese[0] for group in groups if group.chinese)
        for number, group in enumerate(ordered):
            low, high = group.chinese or (written, written)
            if gap := self.pair.chinese[written:low]:
                if not _can_be_inserted(gap):
                    return None
                pattern += "".join(map(channel_rules.symbol, gap))
            if number:
                context = insert_context(
                    label, labels[ordered[number - 1].last - 1], labels[group.first]
                )
                insert.append((context, "".join(gap)))
            start, end = children[group.first].start, children[group.last - 1].end
            if not group.spelt:
                slots[start, end] = len(slots)
                pattern += channel_rules.slot(labels[group.first])
            elif group.chinese is None or group.chinese in self.pair.phrases.get((start, end), ()):
                units = self.pair.chinese[low:high]
                translate.append((" ".join(self.pair.forms[start:end]), "".join(units)))
                pattern += "".join(map(channel_rules.symbol, units))
            else:
                return None
            written = high
        english = channel_rules.spell(_with_slots(parent, slots, children))
        reorder = ((reorder_context(label, labels), spell_order(order)),) * (len(order) > 1)
        return Explanation(pattern, label, english, reorder, tuple(insert), tuple(translate))

    def _is_dropped(self, start: int, end: int) -> bool:
        return end == start + 1 and self.pair.droppable[start] and not self._reach[start]


def _in_chinese_order(groups: list[Group]) -> list[Group]:
    """A child that became nothing stays just after the one before it, or at the front."""
    places, place = [], -1
    for group in groups:
        places.append(place := group.chinese[0] if group.chinese else place)
    return [group for _, group in sorted(zip(places, groups, strict=True), key=lambda p: p[0])]


def _can_be_inserted(gap: Sequence[str]) -> bool:
    plain = all(has_chinese(unit) or unit == "，" for unit in gap)
    return plain and len(gap) <= LONGEST_INSERTION and not is_chinese_negative("".join(gap))


def _with_slots(phrase: Placed, slots: Mapping[Span, int], children: list[Placed]) -> Tree:
    if phrase in children:
        return channel_rules.slot_tree(slots[phrase[1:]]) if phrase[1:] in slots else phrase.tree
    inner = tuple([_with_slots(child, slots, children) for child in children_of(phrase)])
    return phrase.tree._replace(children=inner)
