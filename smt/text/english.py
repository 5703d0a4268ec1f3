"""English text as sentences of tokens, each with its spelling, its form and its lemma.

Contractions are spelt out, so `isn't` and `is not` share their statistics. Addresses, times,
prices and abbreviations stay whole, so that they can pass through as typed.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import simplemma

from smt.text.characters import HAN


class Token(NamedTuple):
    """One word or mark: `Mice` has the form `mice` and the lemma `mouse`."""

    text: str
    form: str
    lemma: str

    @property
    def is_word(self) -> bool:
        return any(character.isalnum() for character in self.form)

    @property
    def is_literal(self) -> bool:
        """Whether this is a number, an address, an emoji or Chinese: to copy, not to translate."""
        return _LITERAL.search(self.form) is not None


_LETTER = rf"[^\W_{HAN}]"
_TITLES = "mr|mrs|ms|dr|prof|st|mt|jr|sr|vs|gen|gov|sen|rep|rev|lt|sgt|capt"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)[^\s<>”]*[^\s<>”.,;:!?)']          # web address
    | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+                   # e-mail address
    | (?:[\w-]{{1,63}}\.){{1,4}}(?:com|org|net|edu|gov|io|tw)\b(?:/[\w/-]*)?
    | (?:[a-z]\.){{2,}} | (?:{_TITLES})\. | ph\.d\.         # abbreviation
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
# People type `dont`, and reading it as "do" would reverse the sentence.
_NO_APOSTROPHE = re.compile(
    r"^(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should|must|need)n(t)$",
    re.IGNORECASE,
)
_SENTENCE_END = {".", "!", "?"}


def tokenize(text: str) -> tuple[Token, ...]:
    """The tokens of `text`, whatever its number of sentences."""
    return tuple(token for word in _TOKEN.findall(_plain(text)) for token in _tokens_of(word))


def sentences(text: str) -> list[tuple[Token, ...]]:
    """Typed text as sentences. One ends with its line, or at a stop that a space follows."""
    found: list[tuple[Token, ...]] = []
    for line in _plain(text).splitlines():
        tokens: list[Token] = []
        stopped = False
        for match in _TOKEN.finditer(line):
            word = match.group()
            # In `"Why?" she asked.` the lower case shows that the sentence goes on.
            continues = word[0].islower() and tokens and tokens[-1].form not in _SENTENCE_END
            if stopped and line[match.start() - 1].isspace() and not continues:
                found.append(tuple(tokens))
                tokens, stopped = [], False
            after_initial = word == "." and tokens and _is_initial(tokens[-1].text)
            stopped = (word in _SENTENCE_END and not after_initial) or (stopped and word in "”')")
            tokens += _tokens_of(_NO_APOSTROPHE.sub(r"\1n'\2", word))
        if tokens:
            found.append(tuple(tokens))
    return found


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isupper() and word != "I"


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    # Chinese has no straight quotation mark, so each must be told apart as opening or closing.
    return re.sub(r'(?<![^\s(\[:—-])"(?=\S)', "“", text).replace('"', "”")


@lru_cache(maxsize=200_000)
def _tokens_of(word: str) -> tuple[Token, ...]:
    if _LITERAL.search(word) and not word.endswith("'s"):
        return (Token(word, word.lower(), word.lower()),)
    if contraction := _CONTRACTION.fullmatch(word):
        stem, ending = contraction.groups()
        form = _SPELT_OUT.get(ending.lower(), ending.lower())
        if form == "not":
            stem = _BEFORE_NOT.get(stem.lower(), stem)
        elif form == "'s" and stem.lower() in _BEFORE_IS:
            form = "is"
        return (*(_tokens_of(stem) if stem else ()), Token(ending, form, _lemma(form)))
    # `well-known` is two words, but `T-shirt` and `Wi-Fi` are one.
    if re.fullmatch(r"[A-Za-z][a-z]+(-[a-z]+)+", word):
        return tuple(token for part in word.split("-") for token in _tokens_of(part))
    return (Token(word, word.lower(), _lemma(word.lower())),)


def _lemma(form: str) -> str:
    return simplemma.lemmatize(form, lang="en").lower() if form.isalpha() else form
