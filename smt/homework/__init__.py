"""What the homework notebooks need besides the calls of `smt`: data, marks to beat, and pictures.

The notebooks are in data/homework/, and docs/homework.md is the teacher's guide.
"""

from smt.homework.alignments import checked_alignments, labelled_alignments, model1_alignments
from smt.homework.notebooks import baseline
from smt.homework.pictures import marks, matrix, show
from smt.homework.preferences import labelled_preferences
from smt.homework.reranking import language_model, oracle
from smt.homework.texts import load

__all__ = [
    "baseline",
    "checked_alignments",
    "labelled_alignments",
    "labelled_preferences",
    "language_model",
    "load",
    "marks",
    "matrix",
    "model1_alignments",
    "oracle",
    "show",
]
