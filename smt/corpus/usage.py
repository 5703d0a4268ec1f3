"""Chinese text with no translation, a sentence or paragraph a line, raw or already segmented.

Spaces between words are kept here. The trainer drops them and segments as it does the pairs,
since a usage model is no help if it cuts words differently from the translation table.
"""

from typing import NamedTuple

from smt.corpus.files import File, tidy
from smt.corpus.skipped import Skipped
from smt.errors import InputError
from smt.text.characters import has_chinese


class UsageText(NamedTuple):
    name: str
    lines: list[str]
    skipped: list[Skipped]


def read_usage(file: File) -> UsageText:
    usage = UsageText(file.name, [], [])
    for number, line in enumerate(map(tidy, file.lines()), 1):
        if has_chinese(line):
            usage.lines.append(line)
        elif line:
            usage.skipped.append(Skipped(number, "with no Chinese"))
    if not usage.lines:
        raise InputError(f"Found no Chinese in {file.name}.")
    return usage
