"""A Chinese-English dictionary in CC-CEDICT's format: `傳統 传统 [chuan2 tong3] /sense/sense/`."""

import re
from pathlib import Path
from typing import NamedTuple

from smt.corpus.files import read_lines
from smt.errors import InputError

_ENTRY = re.compile(r"(\S+)\s+\S+\s+\[(.*?)\]\s+/(.+)/")


class Definition(NamedTuple):
    chinese: str
    reading: str  # pinyin with tone numbers, capitalised for a name
    senses: tuple[str, ...]


def read_dictionary(path: str | Path) -> list[Definition]:
    matches = (_ENTRY.match(line.strip()) for line in read_lines(path) if not line.startswith("#"))
    found = [Definition(m[1], m[2], tuple(m[3].split("/"))) for m in matches if m]
    if not found:
        raise InputError(f"{path} holds no entry in CC-CEDICT's format: 貓 猫 [mao1] /cat/")
    return found
