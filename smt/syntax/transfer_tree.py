"""A parse tree that transfer rules can rewrite, and how one line of a rule is matched to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from smt.syntax.transfer_file import Item, Line
from smt.text.english import Token
from smt.text.trees import Tree

_CLAUSES = ("S", "SQ", "SINV", "SBARQ", "VP")


@dataclass(eq=False)
class Node:
    """A phrase, an English word, or a Chinese word that a rule inserted."""

    label: str = ""
    children: list["Node"] = field(default_factory=list)
    head: "Node | None" = None  # one of the children, unless a rule has dropped it
    at: int | None = None  # which English token
    spellings: tuple[str, ...] = ()  # its form and its lemma
    chinese: str = ""  # what a rule has made it
    is_taught: bool = False

    @property
    def names(self) -> set[str]:
        return {self.label, *self.spellings}

    @property
    def head_word(self) -> "Node":
        if not self.children:
            return self
        return next(
            (child for child in self.children if child is self.head), self.children[0]
        ).head_word

    def phrases(self) -> Iterator["Node"]:
        """Inner ones first."""
        for child in self.children:
            yield from child.phrases()
        if self.children:
            yield self

    def words(self) -> Iterator["Node"]:
        if self.at is not None or self.chinese:
            yield self
        for child in self.children:
            yield from child.words()


def rewritable(tree: Tree, tokens: Sequence[Token]) -> Node:
    """Each clause becomes one row, subject, verbs, objects and all, for its rules to reorder."""
    numbers = count()

    def convert(tree: Tree) -> Node:
        if not tree.children:
            token = tokens[at := next(numbers)]
            spellings = token.form, token.lemma.lower()
            return Node(tree.label, at=at, spellings=spellings, is_taught=bool(token.taught))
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


def match(line: Line, phrase: Node, start: int) -> list[list[Node]] | None:
    """The children that each of the line's items stands for, if it fits from `start` on."""
    if phrase.label not in line.inside or (line.at_start and start):
        return None
    found = _match(line.items, phrase.children[start:], line.at_end)
    return None if found is None or _loses_a_term(line, found) else found


def _loses_a_term(line: Line, found: list[list[Node]]) -> bool:
    """A rule may move a taught term, but neither drop it nor translate it."""
    written = dict(line.outputs)
    for item, run in enumerate(found):
        if item not in written and any(word.is_taught for node in run for word in node.words()):
            return True
        if written.get(item) and run[0].head_word.is_taught:
            return True
    return False


def _match(items: Sequence[Item], row: list[Node], at_end: bool) -> list[list[Node]] | None:
    if not items:
        return None if at_end and row else []
    item = items[0]
    if item.itself:
        sizes = [1] if row and _fits(item, row[0]) else []
    else:
        sizes = list(range(len(row) + 1))
    for size in sizes:
        if (rest := _match(items[1:], row[size:], at_end)) is not None:
            return [row[:size], *rest]
    return None


def _fits(item: Item, node: Node) -> bool:
    parts = node, node.head_word, next(node.words(), node)
    return all(not names or names & part.names for names, part in zip(item, parts, strict=True))


def rewrite(line: Line, found: list[list[Node]]) -> list[Node]:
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
