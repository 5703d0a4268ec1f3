"""English words as tokens, each with its spelling, its form and its lemma.

Contractions are spelt out, so `isn't` and `is not` share their statistics. Addresses, times,
prices and abbreviations stay whole, so that they can pass through as typed. Models are trained
on these tokens, so a change to them is a change to the model format.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import simplemma

from smt.text.characters import HAN


class Token(NamedTuple):
    """One word or mark: `Mice` has the form `mice` and the lemma `mouse`.

    In typed text a name's lemma keeps its capital, and an amount's lemma is its Chinese.
    """

    text: str
    form: str
    lemma: str
    taught: tuple[str, ...] = ()  # the translations of a term; see `smt.model.terms`

    @property
    def is_word(self) -> bool:
        return any(character.isalnum() for character in self.form)

    @property
    def is_literal(self) -> bool:
        """Whether this is a number, an address, an emoji or Chinese, which no table is asked."""
        return _LITERAL.search(self.form) is not None

    @property
    def is_name(self) -> bool:
        return self.lemma != self.lemma.lower()


_LETTER = rf"[^\W_{HAN}]"
TITLES = "mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|gen|gov|sen|rep|rev|lt|sgt|capt"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
WORD = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>”]*[^\s<>”.,;:!?)']          # web address
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+                   # e-mail address
    | (?:[\w-]{{1,63}}\.){{1,4}}(?:com|org|net|edu|gov|io|tw)\b(?:/[\w/-]*)?
    | (?:[a-z]\.){{2,}} | (?:{TITLES})\. | ph\.d\.         # abbreviation
    | (?:(?<!\S)[-+.])?\d+(?:[.,:/-]\d+)*(?:%|(?=[ap]\.?m\b)|{_LETTER}*)
    | '(?:s|m|re|ve|ll|d)\b                                # a contraction's ending, set apart
    | {_LETTER}+(?:(?:['&-]|(?<=\d)\.(?=\d)){_LETTER}+){{0,20}}    # word
    | [{HAN}]+
    | [{_EMOJI}][{_EMOJI}\u200d\ufe0f]*
    | \.{{2,}} | -{{2,}} | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LITERAL = re.compile(rf"[\d{HAN}{_EMOJI}]|.@|://|\w\w\.\w\w")
_PLAIN = str.maketrans("‘’ʼ`´“”„‐‑", "'''''\"\"\"--", "\u200b\ufeff\u00ad\u2060\0")
_CONTRACTION = re.compile(r"(.*?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=^can)not)", re.IGNORECASE)
_SPELT_OUT = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
# After these `'s` is a verb. After a noun it may be a possessive, and the model must decide.
_BEFORE_IS = {"he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "when"}


def normalize(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    # Chinese has no straight quotation mark, so each must be told apart as opening or closing.
    return re.sub(r'(?<![^\s(\[:—-])"(?=\S)', "“", text).replace('"', "”")


@lru_cache(maxsize=200_000)
def tokens_of(word: str) -> tuple[Token, ...]:
    if _LITERAL.search(word) and not word.endswith("'s"):
        return (Token(word, word.lower(), word.lower()),)
    if contraction := _CONTRACTION.fullmatch(word):
        stem, ending = contraction.groups()
        form = _SPELT_OUT.get(ending.lower(), ending.lower())
        if form == "not":
            stem = _BEFORE_NOT.get(stem.lower(), stem)
        elif form == "'s" and stem.lower() in _BEFORE_IS:
            form = "is"
        return (*(tokens_of(stem) if stem else ()), Token(ending, form, _lemma(form)))
    # `well-known` is two words, but `T-shirt` and `Wi-Fi` are one.
    if re.fullmatch(r"[A-Za-z][a-z]+(-[a-z]+)+", word):
        return tuple(token for part in word.split("-") for token in tokens_of(part))
    return (Token(word, word.lower(), _lemma(word.lower())),)


def _lemma(form: str) -> str:
    return simplemma.lemmatize(form, lang="en").lower() if form.isalpha() else form
