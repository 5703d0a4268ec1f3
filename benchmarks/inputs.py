"""Public text to translate, which the model was neither trained nor tuned on, and to train on."""

import tempfile
from collections.abc import Iterable, Sequence
from itertools import accumulate, count
from pathlib import Path

from smt.corpus.files import BROWSER_LIMITS
from smt.corpus.pairs import Pair, read_pairs
from smt.evaluation.sentences import evenly
from smt.jobs.training import MOST_MEGABYTES
from smt.methods import DRAFT_METHODS, FROM_CHINESE


class Inputs:
    """For a `with` block, at whose end the files that it wrote are removed."""

    def __init__(self, corpus: Path, lesson_seconds: int, students: int) -> None:
        self.corpus, self.lesson_seconds, self.students = corpus, lesson_seconds, students
        self.everyday = read_pairs(corpus / "tatoeba/test.tsv")
        self.news = read_pairs(corpus / "news/ntrex.tsv")
        self.training = read_pairs(corpus / "tatoeba/train.tsv")
        self.dev = read_pairs(corpus / "tatoeba/dev.tsv")
        self.warm_up = evenly(self.dev, 20)
        self.ten_words = [pair for pair in self.everyday if len(pair.english.split()) == 10]
        self.twenty_words = [pair for pair in self.news if len(pair.english.split()) == 20]
        self.sixty_words = [pair for pair in self.news if 55 <= len(pair.english.split()) <= 65]
        self._numbers = count()

    def __enter__(self) -> Inputs:
        self._folder = tempfile.TemporaryDirectory()
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def bulk(self, method: str) -> tuple[list[list[Pair]], str]:
        """A tenth and the whole of a set that times the method in a few seconds, and its name."""
        if method in DRAFT_METHODS:
            return tenth_and_whole(self.everyday, 1000), "1,000 sentences"
        # A chart's cost grows steeply with length, so in a small set one long sentence would
        # decide the ratio. Seven words is the average.
        alike = [pair for pair in self.everyday if len(pair.english.split()) == 7]
        return tenth_and_whole(alike, 100), "100 sentences of 7 words"

    def path(self, suffix: str) -> Path:
        return Path(self._folder.name, f"{next(self._numbers)}{suffix}")

    def file(self, lines: Iterable[str | Pair]) -> Path:
        path = self.path(".txt")
        rows = (line if isinstance(line, str) else "\t".join(line) for line in lines)
        path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
        return path

    def largest_upload(self) -> list[Pair]:
        """As many short pairs as the app trains on. They cost more memory a byte than long ones."""
        laws = read_pairs(self.corpus / "more-pairs/taiwan-laws.tsv.gz")
        pairs = self.training + [pair for pair in laws if len(pair.english) < 60]
        sizes = accumulate(len("".join(pair).encode()) for pair in pairs[: BROWSER_LIMITS.rows])
        fitting = sum(size <= MOST_MEGABYTES * 1_000_000 for size in sizes)
        assert fitting < len(pairs), "there are too few pairs to reach the limit"
        return pairs[:fitting]


def tenth_and_whole(pairs: Sequence[Pair], size: int) -> list[list[Pair]]:
    """Two samples whose sentences are alike in length, the second ten times the first."""
    whole = sorted(evenly(pairs, size), key=lambda pair: len(pair.english))
    return [whole[5::10], whole]


def source(pair: Pair, method: str) -> str:
    """The side that this method translates."""
    return pair.chinese if method in FROM_CHINESE else pair.english
