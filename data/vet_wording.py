"""Prints the rows of a list of mainland and Taiwan words that are safe to train with.

    python data/vet_wording.py CANDIDATES DICTIONARY TAIWAN_TEXT...

A list alone does harm: the one that has 軟件 to 軟體 also has 寶貝 (darling) to 商品 (goods), from
shop talk. So two witnesses must agree to each row.

    Text from Taiwan   hardly uses the one word, and far less than the other.
    The dictionary     gives the two words a meaning in common.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from smt.corpus.dictionary import read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import read_replacements
from smt.text.characters import HAN
from smt.text.chinese import plain_tai, segment
from smt.training.wording import listed_runs, meanings_of

MOST_A_MILLION = 10  # Taiwan "hardly uses" a word that is no commoner than this
LEAST_RATIO = 10  # and only if its own word is this many times as common


def main(candidates: File, dictionary: File, *taiwan_texts: File) -> None:
    rows = [(plain_tai(old), plain_tai(new)) for old, new in read_replacements(candidates)]
    meanings = meanings_of(read_definitions(dictionary).definitions)
    listed = {word for row in rows for word in row}
    counts: Counter[str] = Counter()
    size = 0
    for text in taiwan_texts:
        for clause in re.findall(f"[{HAN}]+", plain_tai("\n".join(text.lines()))):
            words = segment(clause)
            size += len(words)
            for at in range(len(words)):
                counts.update(run for _, run in listed_runs(words, at, listed))

    for old, new in sorted(rows, key=lambda row: -counts[row[1]]):
        is_rare = counts[old] <= min(MOST_A_MILLION * size / 1e6, counts[new] / LEAST_RATIO)
        is_alike = meanings.get(old, set()) & meanings.get(new, set())
        # 寫 for 寫字 would lose half of the meaning, and 小黃瓜 already holds 黃瓜.
        if is_rare and is_alike and len(new) > 1 and old not in new:
            print(old, new, sep="\t")


if __name__ == "__main__":
    main(*(File.at(Path(name)) for name in sys.argv[1:]))
