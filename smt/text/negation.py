"""Negative words, which must be neither lost nor invented.

Chinese often fuses "not" into its neighbour (不會, "will not"), so plain counting learns that
"not" can be dropped and that "will" can mean 不會. Either reverses a sentence.
"""

import re

_ENGLISH = {"not", "no", "never", "nothing", "nobody", "none", "neither", "nor", "without"}
_CHINESE = re.compile("[不沒別無未非勿否禁免甭莫]")


def is_english_negative(word: str) -> bool:
    return word in _ENGLISH


def is_chinese_negative(text: str) -> bool:
    return _CHINESE.search(text) is not None
