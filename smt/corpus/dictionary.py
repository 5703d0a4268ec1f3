"""A Chinese-English dictionary in CC-CEDICT's format: `傳統 传统 [chuan2 tong3] /sense/sense/`."""

import re
from typing import NamedTuple

from smt.corpus.files import File, tidy
from smt.corpus.skipped import Skipped
from smt.errors import InputError

_ENTRY = re.compile(r"(\S+) \S+ \[+([^\]]*)\]+ /(.+)/")


class Definition(NamedTuple):
    chinese: str
    reading: str  # pinyin with tone numbers, capitalised for a name
    senses: tuple[str, ...]


class Dictionary(NamedTuple):
    name: str
    definitions: list[Definition]
    skipped: list[Skipped]


def read_definitions(file: File) -> Dictionary:
    found = Dictionary(file.name, [], [])
    for number, line in enumerate(map(tidy, file.lines()), 1):
        if not line or line.startswith("#"):
            continue
        if entry := _ENTRY.match(line):
            found.definitions.append(Definition(entry[1], entry[2], tuple(entry[3].split("/"))))
        else:
            found.skipped.append(Skipped(number, "not in CC-CEDICT's format"))
    if not found.definitions:
        raise InputError(f"{file.name} holds no entry in CC-CEDICT's format: 貓 猫 [mao1] /cat/")
    return found
