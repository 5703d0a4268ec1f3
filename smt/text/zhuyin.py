"""Pinyin respelt in zhuyin (bopomofo), the phonetic script that Taiwan's schools teach."""

import re
import unicodedata

_INITIALS = "b p m f d t n l g k h j q x zh ch sh r z c s"
_MEDIALS = "i u v"  # v is ü
_RHYMES = "a o e ê ai ei ao ou an en ang eng er"
_SIGNS = dict(
    zip(
        f"{_INITIALS} {_MEDIALS} {_RHYMES}".split(),
        "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦ",
        strict=True,
    )
)
_SOUND = re.compile("|".join(sorted(_SIGNS, key=len, reverse=True)))
_TONES = {"\u0304": "", "\u0301": "ˊ", "\u030c": "ˇ", "\u0300": "ˋ"}
# Pinyin's spelling conventions, undone in this order, leave an initial, a medial and a rhyme.
_CONVENTIONS = (
    ("^r$", "er"),
    ("^(zh|ch|sh|r|z|c|s)i$", r"\1"),
    ("^yu|(?<=[jqx])u|u\u0308", "v"),
    ("^yi?", "i"),
    ("^wu?", "u"),
    ("iu$", "iou"),
    ("ui$", "uei"),
    ("iong$", "veng"),
    ("ong$", "ueng"),
    ("([iuv])(ng?)$", r"\1e\2"),
    ("([iv])e$", r"\1ê"),
)


def zhuyin(pinyin: str) -> str:
    """`lè sè` as `ㄌㄜˋ ㄙㄜˋ`."""
    return " ".join(map(_syllable, unicodedata.normalize("NFD", pinyin).split()))


def _syllable(marked: str) -> str:
    letters = "".join(letter for letter in marked if letter not in _TONES)
    for spelling, sounds in _CONVENTIONS:
        letters = re.sub(spelling, sounds, letters)
    signs = "".join(_SIGNS[sound] for sound in _SOUND.findall(letters))
    for mark, tone in _TONES.items():
        if mark in marked:
            return signs + tone
    return "˙" + signs
