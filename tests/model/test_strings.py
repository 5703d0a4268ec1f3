"""Packed strings behave as a sorted list would."""

from bisect import bisect_left

from hypothesis import given
from hypothesis import strategies as st

from smt.model.strings import Strings, pack, unpack

WORDS = st.text("a[ ]的𠮷", max_size=4)


@given(st.sets(WORDS, max_size=70).map(sorted), WORDS)
def test_finding_and_ranking_agree_with_a_list(words, wanted):
    strings = Strings(pack(words))
    assert list(strings) == unpack(pack(words)) == words
    assert strings.rank(wanted) == bisect_left(words, wanted)
    assert strings.find(wanted) == (words.index(wanted) if wanted in words else None)
