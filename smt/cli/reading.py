"""Reading pairs for a command, which says how it understood them."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from smt.cli.notes import note, note_skipped
from smt.corpus.columns import Choice
from smt.corpus.files import File
from smt.corpus.pairs import ColumnError, Corpus, read_corpus, read_parallel
from smt.errors import InputError


def read_one(options: Namespace) -> Corpus:
    return read_all([options.parallel or [options.pairs]], options)[0]


def read_all(groups: Sequence[Sequence[Path]], options: Namespace) -> list[Corpus]:
    """Each group is one file of pairs, or two parallel ones.

    The chosen columns are used in every file that has them, and some file must.
    """
    choice = Choice(options.english_column, options.chinese_column, options.sheet)
    corpora, misfits = [], []
    try:
        for paths in groups:
            files = list(map(File.at, paths))
            if len(files) == 2:
                misfits.append(InputError("Parallel files have no columns or sheets to choose."))
                corpora.append(read_parallel(files[0], files[1]))
                continue
            try:
                corpora.append(read_corpus(files[0], choices=[choice]))
            except ColumnError as error:
                if error.tables or len(groups) == 1:
                    raise
                misfits.append(error)
                corpora.append(read_corpus(files[0]))
        if choice != Choice() and len(misfits) == len(groups):
            raise misfits[0]
    except ColumnError as error:
        advice = "Choose with --english-column, --chinese-column or --sheet."
        raise InputError(f"{error.cause} {advice}") from None
    for corpus in corpora:
        note(f"{corpus.name}: {corpus.summary}")
        note_skipped(corpus.name, corpus.skipped)
    return corpora
