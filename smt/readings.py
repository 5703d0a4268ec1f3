"""`smt.annotate`: Chinese word by word, with each word's reading and meaning."""

from itertools import islice
from pathlib import Path

from smt.api import load_model
from smt.errors import InputError
from smt.model.glossary import Word
from smt.model.model import Model
from smt.text.chinese import to_traditional


def annotate(
    chinese: str, english: str = "", *, model: Model | str | Path | None = None
) -> list[Word]:
    """The words of `chinese`, in either script, each with `text`, `pinyin`, `zhuyin` and `gloss`.

    `english` is what it translates, which helps to choose among each word's own senses.
    """
    for name, text in (("Chinese", chinese), ("English", english)):
        if not isinstance(text, str):
            raise InputError(f"The {name} must be a string, not {type(text).__name__}.")
    model = model if isinstance(model, Model) else load_model(model)
    phrases = chinese.split()
    traditional = to_traditional(" ".join(phrases).encode(errors="replace").decode())
    as_given = iter("".join(phrases))
    words = model.glossary.annotate(traditional.split(), [english] * len(phrases))
    return [
        word._replace(text="".join(islice(as_given, len(word.text))))
        for phrase in words
        for word in phrase
    ]
