"""Translations that are not left to the tables: amounts, titles, letters and symbols.

The corpus has too few of these, or misleads: its laws number their clauses 二 where English has
(b), and write 新臺幣 for $.
"""

from functools import lru_cache

from smt.text.characters import has_chinese
from smt.text.english import Token

TITLES = {
    "mr.": ("先生",),
    "mrs.": ("太太", "夫人"),
    "ms.": ("小姐", "女士"),
    "dr.": ("醫生", "博士"),
    "mt.": ("山",),
    "prof.": ("教授",),
}
_MARKS = dict(zip("()“”—", ["（", "）", "「", "」", "——"], strict=True)) | {"--": "——"}
_LEARNT_MARKS = {*".,?!:;-'", "...", "'s"}


@lru_cache(maxsize=20_000)
def fixed_translations(token: Token) -> tuple[str, ...]:
    """What an amount, a title, a letter or a symbol must become. Nothing, for other tokens."""
    if token.is_literal:
        return (token.lemma if has_chinese(token.lemma) else token.text,)
    if token.lemma in TITLES:
        return TITLES[token.lemma]
    is_letter = len(token.form.rstrip(".")) == 1 and token.lemma not in ("a", "i")
    if token.form not in _LEARNT_MARKS and (is_letter or not token.is_word):
        return (_MARKS.get(token.text, token.text),)
    return ()
