"""Words as the syntax tables spell them, and the way back to written English."""

import re
from collections.abc import Sequence
from itertools import pairwise

from smt.text.english import Token
from smt.text.trees import Tree

_PARTICLES = {"up", "down", "in", "out", "on", "off", "over", "away", "back", "of", "for", "to"}
_PLAIN = {"ca": "can", "wo": "will", "“": '"', "”": '"', "``": '"', "''": '"'}


def plain(word: str) -> str:
    """Lower case. Contractions stay, as in a treebank: `do`, `n't`."""
    word = word.lower().replace("’", "'")
    return _PLAIN.get(word, word)


def words_to_parse(tokens: Sequence[Token]) -> tuple[str, ...]:
    """A term of several words is one token, and its head stands for it."""
    return tuple(_head(token.text.split()) if token.taught else token.text for token in tokens)


def _head(words: list[str]) -> str:
    """The last of "red panda", but the first of "log in" and of "bill of rights"."""
    return next((a for a, b in pairwise(words) if b.lower() in _PARTICLES), words[-1])


def trigram_symbol(word: str) -> str:
    """An n-gram model takes all words that begin with a Latin letter for one, so mark each."""
    return f"_{word}"


def write(leaves: Sequence[Tree]) -> str:
    """Tagged words as a sentence, with its capitals and contractions."""
    text = " ".join(
        word[0].upper() + word[1:] if tag.startswith("NNP") or word == "i" else word
        for _, _, _, tag, word in leaves
    )
    text = re.sub(r"\bwill n't", "won't", re.sub(r"\bcan n't", "can't", text))
    text = re.sub(r" (?=n't\b|'(s|m|re|ve|ll|d)\b|'(?!\w)|[.,?!:;)%])|(?<=[($]) ", "", text)
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    return re.sub(r"^\W*\w", lambda opening: opening[0].upper(), text)
