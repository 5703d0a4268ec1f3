import numpy as np

from smt.training.classroom import Kind, agreement, history, read_typed, sides
from smt.training.symmetrisation import HEURISTICS, likeliest_sources


def grid(rows):
    return np.array([[cell == "x" for cell in row] for row in rows.split()])


def test_the_three_heuristics_as_by_hand():
    forward = grid("x.... .x... .x... x.... ....x")
    backward = grid("xx... ..x.. ..... ..... ....x")
    kept = {name: join(forward, backward).tolist() for name, join in HEURISTICS.items()}
    assert kept["intersection"] == grid("x.... ..... ..... ..... ....x").tolist()
    assert kept["union"] == grid("xx... .xx.. .x... x.... ....x").tolist()
    assert kept["grow-diag"] == kept["union"]  # Each point touches the one before it.


def test_grow_diag_skips_a_point_that_is_far_off_or_whose_words_are_both_aligned():
    both = grid("x... .x.. .... ....")
    forward, backward = both | grid(".x.. .... .... ...x"), both | grid(".... ..x. .... ....")
    assert (HEURISTICS["grow-diag"](forward, backward) == grid("x... .xx. .... ....")).all()


def test_a_rounding_error_does_not_break_a_tie():
    assert likeliest_sources(np.array([[0.3, 0.1 + 0.2]])).tolist() == [[True, False]]


def test_a_word_that_chooses_null_has_no_point(tiny_pairs):
    pairs = read_typed("\n".join(map("=".join, tiny_pairs)))
    last = [history(*sides(pairs), Kind.MODEL_1, 12, reverse=back)[-1] for back in (False, True)]
    kept = agreement(pairs, 1, *last, way="union").kept  # the panda eats bamboo
    assert np.argwhere(kept).tolist() == [[0, 1], [1, 2], [2, 3]]
