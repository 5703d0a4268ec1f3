"""One English word as tokens, whatever stands around it.

Contractions are spelt out, so `isn't` and `is not` share their statistics. Saved models are looked
up by these forms and lemmas, so those of ordinary words must not change.
"""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from smt.text import lemmas
from smt.text.characters import HAN


class Kind(StrEnum):
    WORD = auto()  # or a mark that the tables translate
    # `smt.text.names` tells these three from the other words.
    NAME = auto()  # a person, though spelt like a word: Rose likes tea
    COMMON = auto()  # a word, though spelt like a person: Rose bushes need sun
    PROPER = auto()  # it has a capital that its place does not explain, and may be either
    # The rest are protected: they bring their own translations.
    TERM = auto()  # see `smt.model.terms`
    TITLE = auto()
    SYMBOL = auto()  # a bracket, a sign or a single letter
    NUMBER = auto()  # the phrase table knows all numbers as 0
    AMOUNT = auto()  # a price, a date, a measure: a number with its unit
    CODE = auto()  # an address, a placeholder, an emoji, Chinese
    MARKUP = auto()


_UNNAMED = re.compile(r"%[-+#\d.]*[a-zX@]{1,3}(?:%%)?|\{(?::.*)?\}")
_OPENING, _CLOSING = frozenset("([“"), frozenset(")]”")
_LITERAL_KINDS = frozenset((Kind.NUMBER, Kind.AMOUNT, Kind.CODE, Kind.MARKUP))


class Token(NamedTuple):
    """One word, mark or protected span: `Mice` has the form `mice` and the lemma `mouse`."""

    text: str
    form: str
    lemma: str
    kind: Kind = Kind.WORD
    translations: tuple[str, ...] = ()  # if there are any, it must become one of them

    @property
    def is_word(self) -> bool:
        return self.form.isalnum() or any(map(str.isalnum, self.form))

    @property
    def taught(self) -> bool:
        return self.kind is Kind.TERM

    @property
    def keeps_its_place(self) -> bool:
        """True of what encloses, and of a placeholder such as %s, which printf fills in order."""
        if self.kind is Kind.CODE:
            return _UNNAMED.fullmatch(self.text) is not None
        return self.kind is Kind.MARKUP or self.text in _OPENING or self.text in _CLOSING

    @property
    def opens(self) -> bool:
        return self.text in _OPENING or (self.kind is Kind.MARKUP and self.text[1] != "/")

    @property
    def closes(self) -> bool:
        return self.text in _CLOSING or (self.kind is Kind.MARKUP and self.text[1] == "/")

    @property
    def spelling(self) -> str:
        """Its form, for a reader: `$5_million`, where the tables have only `<price>`."""
        return self.text.lower().replace(" ", "_") if self.is_literal else self.form

    @property
    def is_literal(self) -> bool:
        """Whether this is no part of the language, and so in no dictionary."""
        return self.kind in _LITERAL_KINDS


TITLES = {
    "mr.": ("先生",),
    "mrs.": ("太太", "夫人"),
    "ms.": ("小姐", "女士"),
    "dr.": ("醫生", "博士"),
    "mt.": ("山",),
    "prof.": ("教授",),
}
BEFORE_A_NAME = "mr|mrs|ms|dr|prof|st|mt|vs|gen|gov|sen|rep|rev|lt|sgt|capt"
# A corpus misleads about symbols: Taiwan's laws write 二 for (b), and 新臺幣 for $.
_LEARNT_MARKS = {*".,?!:;-'", "...", "'s"}
_SYMBOLS = dict(zip("()“”—", ["（", "）", "「", "」", "——"], strict=True)) | {"--": "——"}

_LETTER = rf"(?-i:[^\W_{HAN}])"  # Folding the case of all Chinese would slow the start.
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
WORD = re.compile(
    rf"""
      (?:[a-z]\.){{2,}} | (?:{BEFORE_A_NAME}|jr|sr|ph\.d)\.
    | (?:(?<!\S)[-+.])?\d+(?:[.,:/-]\d+)*(?:%|(?=[ap]\.?m\b)|{_LETTER}*)
    | '(?:s|m|re|ve|ll|d)\b(?!'\B)                        # a contraction's ending, set apart
    | {_LETTER}+(?:(?:['&-]|(?<=\d)\.(?=\d)){_LETTER}+){{0,20}}
    | (?-i: [{HAN}]+ | [{_EMOJI}][{_EMOJI}\u200d\ufe0f]* )
    | \.{{2,}} | -{{2,}} | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BRAND = "^[a-z]+[A-Z][a-z]+$"  # Taiwan too writes iPhone and eBay.
_LITERAL = re.compile(rf"[\d{HAN}{_EMOJI}]|.@|://|\w\w\.\w\w|<\w+>|{_BRAND}")
_CONTRACTION = re.compile(r"(.*?)(n't|'s|'m|'re|'ve|'ll|'d|(?<=^can)not)", re.IGNORECASE)
_SPELT_OUT = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
# After these `'s` is a verb. After a noun it may be a possessive, and the model must decide.
_BEFORE_IS = {"he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "when"}


@lru_cache(maxsize=200_000)
def tokens_of(word: str) -> tuple[Token, ...]:
    """The tokens of a word as it was typed, or as a table's key spells it."""
    form = word.lower()
    if _LITERAL.search(word) and not word.endswith("'s"):
        return (Token(word, form, form, Kind.NUMBER if word[0].isdigit() else Kind.CODE, (word,)),)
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
    if form in TITLES:
        return (Token(word, form, form, Kind.TITLE, TITLES[form]),)
    token = Token(word, form, _lemma(form))
    is_letter = len(form.rstrip(".")) == 1 and form not in ("a", "i")
    if form not in _LEARNT_MARKS and (is_letter or not token.is_word):
        return (token._replace(kind=Kind.SYMBOL, translations=(_SYMBOLS.get(word, word),)),)
    return (token,)


def _lemma(form: str) -> str:
    return lemmas.lemmatize(form).lower() if form.isalpha() else form
