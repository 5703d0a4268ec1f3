"""Reading pairs for a command, which says how it understood them."""

from collections.abc import Sequence

from smt.cli.notes import note, note_skipped
from smt.corpus.files import File
from smt.corpus.pairs import Corpus, read_corpus, read_parallel


def read_noting(files: Sequence[File]) -> Corpus:
    """From one file of pairs, or two parallel ones."""
    corpus = read_parallel(files[0], files[1]) if len(files) == 2 else read_corpus(files[0])
    note(f"{corpus.name}: {corpus.summary}")
    note_skipped(corpus.name, corpus.skipped)
    return corpus
