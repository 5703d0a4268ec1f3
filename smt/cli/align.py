"""`smt align`: exactly one line of alignment points for each row."""

from argparse import Namespace

from smt.cli.notes import Progress, note, note_skipped
from smt.cli.reading import read_one
from smt.training.aligned_pair import align_rows


def run(options: Namespace) -> None:
    corpus = read_one(options)
    with Progress() as progress:
        aligned, too_long = align_rows(corpus.rows, options.tokenized, progress)
    note_skipped("The output", too_long)
    if not options.tokenized and not options.show_tokens:
        note(
            "The numbers count, from 0, the trainer's English tokens (marks too, and isn't as "
            "two) and Chinese words. See them with --show-tokens, or give yours with --tokenized."
        )
    for pair in aligned:
        print(repr(pair) if options.show_tokens else pair)
