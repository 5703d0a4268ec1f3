"""`rules`: English to Chinese by transfer rules and a dictionary, as before statistics.

The rules of data/transfer-rules.toml rewrite the parse tree, one after another. The words that are
left are then looked up, and each takes its first translation. Nothing is scored or searched: if no
rule foresaw a sentence, nothing notices.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from smt.decoding.faithful import is_faithful
from smt.decoding.phrasebook import word_entries
from smt.model.model import Model
from smt.model.table import LONGEST_SENSE, Origin
from smt.result import Candidate, Draft, TranslationOption, says_something
from smt.syntax.derivations import Parse
from smt.syntax.transfer_file import Item, Line, Rule, Rulebook, read_rules
from smt.text.tokens import Kind, Token
from smt.text.trees import Tree

_CLAUSES = ("S", "SQ", "SINV", "SBARQ", "VP")
_OPEN_TAGS = ("NN", "VB")
type Found = tuple[str, Origin]


class Slot(NamedTuple):
    """A word of a sentence on its way into Chinese."""

    token: int | None  # None if a rule inserted it
    chinese: str  # empty while it is still English
    changed: bool = False  # whether this firing moved, inserted or translated it


class Firing(NamedTuple):
    rule: str
    why: str
    line: str
    matched: tuple[tuple[int, ...], ...]  # the English tokens of each item in the line
    dropped: tuple[int, ...]
    after: tuple[Slot, ...]  # the whole sentence

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"after": [slot._asdict() for slot in self.after]}


@dataclass(frozen=True)
class RuleDerivation:
    """English to Chinese by `rules`."""

    parse: Parse
    firings: tuple[Firing, ...]

    def as_dict(self) -> dict[str, Any]:
        return {"parse": self.parse.as_dict(), "firings": [f.as_dict() for f in self.firings]}


@dataclass(eq=False)
class Node:
    """A phrase, an English word, or a Chinese word that a rule inserted."""

    label: str = ""
    children: list[Node] = field(default_factory=list)
    head: Node | None = None  # one of the children, unless a rule has dropped it
    at: int | None = None  # which English token
    spellings: tuple[str, ...] = ()  # its form and its lemma
    chinese: str = ""  # what a rule has made it
    is_taught: bool = False

    @property
    def names(self) -> set[str]:
        return {self.label, *self.spellings}

    @property
    def head_word(self) -> Node:
        if not self.children:
            return self
        return next(
            (child for child in self.children if child is self.head), self.children[0]
        ).head_word

    def phrases(self) -> Iterator[Node]:
        """Inner ones first."""
        for child in self.children:
            yield from child.phrases()
        if self.children:
            yield self

    def words(self) -> Iterator[Node]:
        if self.at is not None or self.chinese:
            yield self
        for child in self.children:
            yield from child.words()


def translate(
    model: Model, tokens: Sequence[Token], parse: Parse, book: Rulebook | None = None
) -> tuple[Candidate, RuleDerivation]:
    book, root = book or read_rules(), _rewritable(parse.tree, tokens)
    firings = tuple(firing for rule in book.rules for firing in _apply(rule, root))
    draft = _look_up(model, book.words, tokens, list(root.words()))
    if firings and not says_something(draft):  # The rules dropped every word, as in "the the".
        return translate(model, tokens, parse, book._replace(rules=()))
    return Candidate(draft), RuleDerivation(parse, firings)


def _apply(rule: Rule, root: Node) -> Iterator[Firing]:
    """Go along each phrase once. At each child, the first line that fits is used."""
    for phrase in list(root.phrases()):
        start = 0
        while start < len(phrase.children):
            fits = ((line, found) for line in rule.lines if (found := _match(line, phrase, start)))
            if not (fit := next(fits, None)):
                start += 1
                continue
            line, found = fit
            old, was = [node for span in found for node in span], _slots(root)
            matched = tuple(_tokens(span) for span in found)
            phrase.children[start : start + len(old)] = new = _rewrite(line, found)
            start += len(new)
            if _slots(root) != was:  # A line that changes nothing is an exception to later ones.
                dropped = _tokens([node for node in old if node not in new])
                after = _slots(root, _changed(line, found, new))
                yield Firing(rule.name, rule.why, line.text, matched, dropped, after)


def _changed(line: Line, found: list[list[Node]], new: list[Node]) -> set[Node]:
    """The words that were inserted or translated, or that overtook others."""
    changed = set(new).difference(*found)
    kept = [(item, chinese) for item, chinese in line.outputs if item is not None]
    for place, (item, chinese) in enumerate(kept):
        if any(later < item and found[later] for later, _ in kept[place:]):
            changed.update(word for node in found[item] for word in node.words())
        elif chinese:
            changed.add(found[item][0].head_word)
    return changed


def _slots(root: Node, changed: Container[Node] = ()) -> tuple[Slot, ...]:
    return tuple(Slot(word.at, word.chinese, word in changed) for word in root.words())


def _tokens(nodes: Sequence[Node]) -> tuple[int, ...]:
    return tuple(word.at for node in nodes for word in node.words() if word.at is not None)


# Matching one line of a rule to the tree


def _rewritable(tree: Tree, tokens: Sequence[Token]) -> Node:
    """Each clause becomes one row, subject, verbs, objects and all, for its rules to reorder."""
    numbers = count()

    def convert(tree: Tree) -> Node:
        if not tree.children:
            token = tokens[at := next(numbers)]
            spellings = token.form, token.lemma
            return Node(tree.label, at=at, spellings=spellings, is_taught=token.taught)
        children = [convert(child) for child in tree.children]
        head = children[tree.head]
        alone = [child.label for child in children].count(head.label) == 1
        if tree.label in _CLAUSES and head.label in _CLAUSES and alone:
            children[tree.head : tree.head + 1] = head.children
            return Node(tree.label, children, head.head)
        inner = [at for at, child in enumerate(children) if child.label == "VP"]
        if tree.label in _CLAUSES and len(inner) == 1 and not head.children:  # after a helping verb
            children[inner[0] : inner[0] + 1] = children[inner[0]].children
        return Node(tree.label, children, head)

    return convert(tree)


def _match(line: Line, phrase: Node, start: int) -> list[list[Node]] | None:
    """The children that each of the line's items stands for, if it fits from `start` on."""
    if phrase.label not in line.inside or (line.at_start and start):
        return None
    found = _match_items(line.items, phrase.children[start:], line.at_end)
    return None if found is None or _loses_a_term(line, found) else found


def _loses_a_term(line: Line, found: list[list[Node]]) -> bool:
    """A rule may move a taught term, but neither drop it nor translate it."""
    written = dict(line.outputs)
    for item, span in enumerate(found):
        if item not in written and any(word.is_taught for node in span for word in node.words()):
            return True
        if written.get(item) and span[0].head_word.is_taught:
            return True
    return False


def _match_items(items: Sequence[Item], row: list[Node], at_end: bool) -> list[list[Node]] | None:
    if not items:
        return None if at_end and row else []
    item = items[0]
    if item.itself:
        sizes = [1] if row and _fits(item, row[0]) else []
    else:
        sizes = list(range(len(row) + 1))
    for size in sizes:
        if (rest := _match_items(items[1:], row[size:], at_end)) is not None:
            return [row[:size], *rest]
    return None


def _fits(item: Item, node: Node) -> bool:
    parts = node, node.head_word, next(node.words(), node)
    return all(not names or names & part.names for names, part in zip(item, parts, strict=True))


def _rewrite(line: Line, found: list[list[Node]]) -> list[Node]:
    """What takes the place of the matched children."""
    row = []
    for item, chinese in line.outputs:
        if item is None:
            row.append(Node(chinese=chinese))
            continue
        if chinese:
            found[item][0].head_word.chinese = chinese
        row += found[item]
    return row


# The last step: each word that is still English takes its first translation


def _look_up(
    model: Model, listed: Mapping[str, str], tokens: Sequence[Token], words: Sequence[Node]
) -> Draft:
    """`listed` is the rule file's own word list. The words that rules dropped come last."""
    draft: list[TranslationOption] = []
    while words:
        at, chinese = words[0].at, words[0].chinese
        if at is None:
            at = draft[-1].end if draft else 0
            draft.append(_option(tokens, at, 0, (chinese, Origin.INSERTED)))
        elif chinese:
            draft.append(_option(tokens, at, 1, (chinese, Origin.RULE)))
        else:
            span = tokens[at : at + _untouched(words, at)]
            draft.append(_option(tokens, at, *_longest(model, listed, span, words[0].label)))
        words = words[max(1, draft[-1].end - at) :]
    said = {at for option in draft for at in range(option.start, option.end)}
    dropped = (at for at in range(len(tokens)) if at not in said)
    return (*draft, *(_option(tokens, at, 1, ("", Origin.EMPTY)) for at in dropped))


def _untouched(words: Sequence[Node], first: int) -> int:
    """How many words are still English and still in their order, and so could be one entry."""
    stops = (n for n, word in enumerate(words) if word.at != first + n or word.chinese)
    return min(next(stops, len(words)), LONGEST_SENSE)


def _longest(
    model: Model, listed: Mapping[str, str], span: Sequence[Token], tag: str
) -> tuple[int, Found]:
    before_a_term = next((at for at, token in enumerate(span) if token.taught), len(span))
    for size in range(before_a_term, 0, -1):
        first, *others = span[:size]
        keys = [" ".join((word, *(t.form for t in others))) for word in (first.form, first.lemma)]
        if chinese := next(filter(None, map(listed.get, keys)), None):
            return size, (chinese, Origin.RULE)
        # "Ice cream" and "give up" are entries. "That is" is one too, but seldom means it.
        if (others and not tag.startswith(_OPEN_TAGS)) or any(map(_is_special, span[:size])):
            continue
        for key in (*reversed(keys), *_stems(keys[0])):
            for entry in model.dictionary.lookup(key):
                if is_faithful(model, span[:size], entry):
                    return size, (entry.chinese, Origin.DICTIONARY)
    entry = word_entries(model, span[0])[0]
    # The learnt tables only spell names and marks, or stand in where the model has no dictionary.
    may_be_learnt = _is_special(span[0]) or span[0].kind is Kind.PROPER or not len(model.dictionary)
    if entry.origin is Origin.TABLE and not may_be_learnt:
        return 1, (span[0].text, Origin.UNKNOWN)
    return 1, (entry.chinese, entry.origin)


def _stems(word: str) -> tuple[str, str]:
    """For an ending that the lemma kept: "sadly" is "sad", and "bigger" is "big"."""
    stem = re.sub("(?<=...)(ly|er|est|ing|ed)$", "", word)
    return stem, stem if stem == word else re.sub(r"(.)\1$", r"\1", stem)


def _is_special(token: Token) -> bool:
    return token.kind is Kind.NAME or not token.is_word or bool(token.translations)


def _option(tokens: Sequence[Token], start: int, size: int, found: Found) -> TranslationOption:
    source = " ".join(token.text for token in tokens[start : start + size])
    return TranslationOption(start, start + size, *found, source)
