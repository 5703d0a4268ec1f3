"""Prints the pairs of a file, but for two kinds that would spoil ordinary words.

    python data/vet_pairs.py PAIRS

The tables are in lower case, so the series "Modern Love" would teach 摩登情愛 for modern love.
And a manual that leaves "loop" in English would teach the model to leave it too.
"""

import re
import sys
from pathlib import Path

from smt.corpus.files import File
from smt.corpus.pairs import read_corpus
from smt.text.names import is_common_word


def is_title_of_ordinary_words(english: str) -> bool:
    words = re.findall(r"[^\W\d]{2,}", english.lower())
    is_title = english[0].isupper() and english[-1] not in ".:?!"
    return is_title and all(map(is_common_word, words))


def leaves_a_word_in_english(chinese: str) -> bool:
    return any(map(is_common_word, re.findall(r"(?<![A-Za-z])[a-z]{3,}", chinese)))


def main(file: File) -> None:
    for english, chinese in read_corpus(file).pairs:
        if not (is_title_of_ordinary_words(english) or leaves_a_word_in_english(chinese)):
            print(english, chinese, sep="\t")


if __name__ == "__main__":
    main(File.at(Path(sys.argv[1])))
