"""A Chinese-English dictionary in CC-CEDICT's format: `傳統 传统 [chuan2 tong3] /sense/sense/`."""

import re
from typing import NamedTuple

from smt.corpus.files import File, Skipped, tidy
from smt.errors import InputError

_ENTRY = re.compile(r"(\S+) \S+ \[+([^\]]*)\]+ /(.+)/")
# Version 2 writes a word's syllables together, `[[ping2guo3]]`, and other letters in braces.
_SYLLABLE = re.compile(r"(?<=\{)[^}]+|[^\W\d_](?:[^\W\d_]|:)*[1-5]?|[^\s{}_'-]")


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
            reading = " ".join(_SYLLABLE.findall(entry[2])) if "[[" in line else entry[2]
            found.definitions.append(Definition(entry[1], reading, tuple(entry[3].split("/"))))
        else:
            found.skipped.append(Skipped(number, "not in CC-CEDICT's format"))
    if not found.definitions:
        raise InputError(f"{file.name} holds no entry in CC-CEDICT's format: 貓 猫 [mao1] /cat/")
    return found
