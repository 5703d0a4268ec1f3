"""Words as the syntax tables spell them, and the way back to written English."""

import re
from collections.abc import Sequence
from itertools import pairwise

from smt.text.english import Token
from smt.text.trees import Tree

_PARTICLES = {"up", "down", "in", "out", "on", "off", "over", "away", "back", "of", "for", "to"}
_PLAIN = {"ca": "can", "wo": "will", "“": '"', "”": '"', "``": '"', "''": '"'}
# Each contraction in full, and the words that it may be written onto.
_AUXILIARY = "do|does|did|is|are|was|were|has|have|had|can|will|(c|w|sh)ould|must|need|ai|sha"
_PRONOUN = "i|you|he|she|it|we|they|who|what|that|there"
_CONTRACTIONS = {
    "n't": ("not", _AUXILIARY),
    "'m": ("am", "i"),
    "'re": ("are", "you|we|they|who|what"),
    "'ve": ("have", "i|you|we|they|who|(c|w|sh)ould|must|might"),
    "'ll": ("will", _PRONOUN),
    "'d": ("would", _PRONOUN),
    "'s": ("is", r"(?!(i|you|we|they|n't)$)\w.*"),
}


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
    words: list[str] = []
    for leaf in leaves:
        word = _spelt_after(words[-1].lower() if words else "", leaf)
        if leaf.tag.startswith("NNP") or word == "i":
            word = word[0].upper() + word[1:]
        words.append(word)
    text = " ".join(words)
    text = re.sub(r"\bwill n't", "won't", re.sub(r"\bcan n't", "can't", text))
    text = re.sub(r" (?=n't\b|'(s|m|re|ve|ll|d)\b|'(?!\w)|[.,?!:;)%])|(?<=[($]) ", "", text)
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    return re.sub(r"^\W*\w", lambda opening: opening[0].upper(), text)


def _spelt_after(before: str, leaf: Tree) -> str:
    """A contraction is written in full after a word that cannot take it: "teacher not"."""
    if leaf.word not in _CONTRACTIONS or leaf.tag == "POS":
        return leaf.word
    in_full, hosts = _CONTRACTIONS[leaf.word]
    if re.fullmatch(hosts, before):
        return leaf.word
    return "had" if (leaf.word, leaf.tag) == ("'d", "VBD") else in_full
