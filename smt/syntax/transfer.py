"""`rules`: English to Chinese by transfer rules and a dictionary, as before statistics.

The rules of data/transfer-rules.toml rewrite the parse tree, one after another. The words that are
left are then looked up, and each takes its first translation. Nothing is scored or searched: if no
rule foresaw a sentence, nothing notices.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from smt.model.model import Model
from smt.result import Candidate, says_something
from smt.syntax.derivations import Parse
from smt.syntax.transfer_file import Line, Rule, Rulebook, read_rules
from smt.syntax.transfer_tree import Node, match, rewritable, rewrite
from smt.syntax.transfer_words import look_up
from smt.text.english import Token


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


def translate(
    model: Model, tokens: Sequence[Token], parse: Parse, book: Rulebook | None = None
) -> tuple[Candidate, RuleDerivation]:
    book, root = book or read_rules(), rewritable(parse.tree, tokens)
    firings = tuple(firing for rule in book.rules for firing in _apply(rule, root))
    draft = look_up(model, book.words, tokens, list(root.words()))
    if firings and not says_something(draft):  # The rules dropped every word, as in "the the".
        return translate(model, tokens, parse, book._replace(rules=()))
    return Candidate(draft), RuleDerivation(parse, firings)


def _apply(rule: Rule, root: Node) -> Iterator[Firing]:
    """Go along each phrase once. At each child, the first line that fits is used."""
    for phrase in list(root.phrases()):
        start = 0
        while start < len(phrase.children):
            fits = ((line, found) for line in rule.lines if (found := match(line, phrase, start)))
            if not (fit := next(fits, None)):
                start += 1
                continue
            line, found = fit
            old, was = [node for run in found for node in run], _slots(root)
            matched = tuple(_tokens(run) for run in found)
            phrase.children[start : start + len(old)] = new = rewrite(line, found)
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
