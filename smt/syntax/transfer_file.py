"""Reading data/transfer-rules.toml, whose opening comment explains the notation."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from smt.errors import InputError
from smt.resources import DATA
from smt.text.characters import has_chinese

RULE_FILE = DATA / "transfer-rules.toml"
ANY = "..."
_LINE = re.compile(r"(\S+):\s+(\^\s+)?(.+?)(\s+\$)?\s+->(.*)")

type Names = frozenset[str]  # labels and words, any one of which will do


class Item(NamedTuple):
    """One child to look for. With no names at all it is `...`: any run of children, or none."""

    itself: Names
    head: Names  # its head word, if that matters
    first: Names  # its first word, if that matters


class Output(NamedTuple):
    item: int | None  # from 0; None inserts the Chinese
    chinese: str  # with an item, its translation; if that is empty, the item is only moved


class Line(NamedTuple):
    text: str
    inside: Names
    items: tuple[Item, ...]
    at_start: bool
    at_end: bool
    outputs: tuple[Output, ...]


class Rule(NamedTuple):
    name: str
    why: str
    lines: tuple[Line, ...]


class Rulebook(NamedTuple):
    rules: tuple[Rule, ...]
    words: Mapping[str, str]


@cache
def read_rules(path: Path = RULE_FILE) -> Rulebook:
    try:
        file = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if stray := file.keys() - {"classes", "rule", "words"}:
            raise ValueError(f"“{min(stray)}” is not one of [classes], [[rule]] and [words]")
        classes, words, rules = _texts(file, "classes"), _texts(file, "words"), file.get("rule", [])
        if not isinstance(rules, list):
            raise ValueError("each rule must begin with [[rule]]")
        return Rulebook(tuple(_rule(n, rule, classes) for n, rule in enumerate(rules, 1)), words)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot use {path.name}: {error}.") from error


def _texts(file: dict[str, Any], table: str) -> dict[str, str]:
    entries = file.get(table, {})
    if not isinstance(entries, dict):
        raise ValueError(f"“{table}” must be a table that begins with [{table}]")
    for name, text in entries.items():
        if not isinstance(text, str):
            raise ValueError(f"“{name}” in [{table}] must be text in quotation marks")
    return entries


def _rule(number: int, entry: Any, classes: Mapping[str, str]) -> Rule:
    match entry:
        case {"name": str(name), "why": str(why), "lines": list(lines), **rest} if not rest:
            read = []
            for text in map(str, lines):
                try:
                    read.append(_line(text, classes))
                except ValueError as error:
                    raise ValueError(f"in the rule “{name}”, “{text}” {error}") from error
            return Rule(name, why, tuple(read))
    raise ValueError(f"rule {number} must have a name, a why and a list of lines, and no more")


def _line(text: str, classes: Mapping[str, str]) -> Line:
    if not (parts := _LINE.fullmatch(text.strip())):
        raise ValueError("is not of the form “PHRASE: children -> result”")
    inside, at_start, found, at_end, written = parts.groups()
    items = tuple(_item(item, classes) for item in found.split())
    if not any(item.itself for item in items):
        raise ValueError(f"must look for something besides {ANY}")
    outputs = tuple(_output(output, items) for output in written.split())
    used = [output.item for output in outputs if output.item is not None]
    if len(used) > len(set(used)):
        raise ValueError("uses a number twice")
    return Line(text, _names(inside, classes), items, bool(at_start), bool(at_end), outputs)


def _item(text: str, classes: Mapping[str, str]) -> Item:
    rest, _, first = ("" if text == ANY else text).partition("<")
    itself, _, head = rest.partition("/")
    return Item(*(_names(part, classes) for part in (itself, head, first)))


def _names(text: str, classes: Mapping[str, str]) -> Names:
    names: set[str] = set()
    for name in filter(None, text.split("|")):
        if name.startswith("@") and name[1:] not in classes:
            raise ValueError(f"uses {name}, which is not in [classes]")
        names.update(classes[name[1:]].split() if name.startswith("@") else [name])
    return frozenset(names)


def _output(text: str, items: tuple[Item, ...]) -> Output:
    number, _, chinese = text.partition("=")
    if not number.isdecimal():
        if not has_chinese(text):
            raise ValueError(f"has “{text}” in its result, where a number or Chinese belongs")
        return Output(None, text)
    if not 1 <= int(number) <= len(items):
        raise ValueError(f"uses the number {number}, but looks for only {len(items)}")
    if chinese and not items[int(number) - 1].itself:
        raise ValueError(f"gives a translation to {ANY}")
    return Output(int(number) - 1, chinese)
