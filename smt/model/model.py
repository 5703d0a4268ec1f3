"""Everything that training learnt. A model never changes, so threads can share one."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np

from smt.arrays import Arrays
from smt.errors import InputError
from smt.model import file
from smt.model.classifiers import Classifiers
from smt.model.glossary import Glossary, LayeredGlossary
from smt.model.layers import LayeredNgramModel, LayeredTable
from smt.model.ngrams import NgramModel
from smt.model.table import Entry, Origin, Table
from smt.model.terms import Terms, read_terms
from smt.neural.network import Network, load_network
from smt.resources import DEFAULT_MODEL, DEFAULT_NETWORK

# The parts that a model on top mixes with those beneath, and the file's section for each.
_SECTIONS = {
    "words": "words",
    "phrases": "phrases",
    "dictionary": "dictionary",
    "word_language_model": "word_usage",
    "character_language_model": "character_usage",
    "glossary": "glossary",
}


class Model:
    """Each part is built from its section of the file on first use."""

    def __init__(
        self,
        about: Mapping[str, Any],
        sections: Mapping[str, Arrays],
        name: str = "The model",
        network_file: Path = DEFAULT_NETWORK,
    ) -> None:
        self.network_file = network_file  # It is no part of a model's file, which may be an upload.
        self.about, self.sections, self.name = about, sections, name
        self._caches: dict[Any, Any] = {}

    @classmethod
    def load(cls, path: str | Path) -> Model:
        archive = file.read(Path(path))
        return cls(archive.about, archive, str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str, most_unpacked: int | None = None) -> Model:
        """With a limit on its unpacked size, as for an upload, every part is checked at once."""
        archive = file.Archive(data, name, most_unpacked)
        model = cls(archive.about, archive, name)
        if most_unpacked is not None:
            if "beneath" in archive:
                left = most_unpacked - archive.unpacked_size
                model.beneath = model._open_beneath(left)
            for part in (*_SECTIONS, "insertions", "classifiers", "terms"):
                getattr(model, part)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process is sent the arrays, and not what has been built from them."""
        return Model, (self.about, self.sections, self.name, self.network_file)

    def __repr__(self) -> str:
        sources = self.about["sources"]
        pairs = sum(source.get("pairs", 0) for source in sources)
        names = shorten(", ".join(source["name"] for source in sources), 80, placeholder="…")
        on_top = ", on top of another" if "beneath" in self.sections else ""
        return f"<Model of {pairs:,} pairs from {names}{on_top}>"

    def to_bytes(self) -> bytes:
        if isinstance(self.sections, file.Archive) and self.sections.about == self.about:
            return self.sections.to_bytes()
        return file.to_bytes(self.about, self.sections)

    def save(self, path: str | Path) -> None:
        file.write(Path(path), self.to_bytes())

    def with_weights(self, weights: Mapping[str, Mapping[str, float]]) -> Model:
        """The same tables with other default weights, by method."""
        tuned = {**self.about["weights"], **weights}
        return Model({**self.about, "weights": tuned}, self.sections, self.name, self.network_file)

    def with_network(self, path: str | Path) -> Model:
        """The same tables, with another network for `neural` and `hybrid`."""
        load_network(Path(path).resolve())  # A bad file is reported at once.
        return Model(self.about, self.sections, self.name, Path(path).resolve())

    def on_top_of(self, beneath: Model) -> Model:
        """This model mixed with another, whose weights and classifiers it takes. It holds both."""
        for model in (self, beneath):
            if "beneath" in model.sections:
                raise InputError(f"{model.name} is already one model on top of another.")
        about = {**self.about, "weights": beneath.about["weights"]}
        return Model(about, _Stacked(self, beneath), self.name)

    def cached[Part](self, question: Callable[..., Part]) -> Callable[..., Part]:
        """`question(model, ...)` with its latest answers remembered, while the model lives."""
        if question not in self._caches:
            self._caches[question] = lru_cache(maxsize=20_000)(partial(question, self))
        answer: Callable[..., Part] = self._caches[question]
        return answer

    @cached_property
    def beneath(self) -> Model | None:
        if isinstance(self.sections, _Stacked):
            return self.sections.beneath
        return self._open_beneath(None) if "beneath" in self.sections else None

    @cached_property
    def words(self) -> Table:
        """Translations of single lemmas. The empty string stands for "left unaligned"."""
        return self._part("words", Table, LayeredTable)

    @cached_property
    def phrases(self) -> Table:
        """Translations of phrases as they were inflected."""
        return self._part("phrases", Table, LayeredTable)

    @cached_property
    def dictionary(self) -> Table:
        return self._part("dictionary", Table, LayeredTable)

    @cached_property
    def terms(self) -> Terms:
        """What must be translated as taught. Those of the model on top come first."""
        with file.reading(self.name):
            own = read_terms(self.sections["terms"]) if "terms" in self.sections else []
        beneath = self.beneath.terms.all if self.beneath else ()
        return Terms([*own, *beneath], lambda word: (self.beneath or self).phrases.lookup(word))

    @cached_property
    def insertions(self) -> dict[str, Entry]:
        """The Chinese words that often translate nothing. `forward` is log P(that | the word)."""
        if self.beneath:
            return self.beneath.insertions
        with file.reading(self.name):
            found = (
                Table(self.sections["insertions"]).lookup("")
                if "insertions" in self.sections
                else ()
            )
        return {entry.chinese: entry._replace(origin=Origin.INSERTED) for entry in found}

    @cached_property
    def word_language_model(self) -> NgramModel:
        """A trigram model of Chinese words."""
        return self._part("word_language_model", NgramModel, LayeredNgramModel)

    @cached_property
    def character_language_model(self) -> NgramModel:
        """A 6-gram model of Chinese characters."""
        return self._part("character_language_model", NgramModel, LayeredNgramModel)

    @cached_property
    def classifiers(self) -> Classifiers:
        """What the English sentence says about Chinese order and wording."""
        with file.reading(self.name):
            return self.beneath.classifiers if self.beneath else Classifiers(self.sections["clues"])

    @cached_property
    def glossary(self) -> Glossary:
        return self._part("glossary", Glossary, LayeredGlossary)

    @property
    def network(self) -> Network:
        return load_network(self.network_file)

    @property
    def borrows_the_network(self) -> bool:
        """Whether this is another model than the one that the network was trained with."""
        return self.network_file == DEFAULT_NETWORK and self.name != str(DEFAULT_MODEL)

    def _part[Part](
        self, name: str, build: Callable[[Arrays], Part], layer: Callable[[Part, Part], Part]
    ) -> Part:
        with file.reading(self.name):
            if isinstance(self.sections, _Stacked):
                own = getattr(self.sections.top, name)  # It may be in use alone, too.
            else:
                own = build(self.sections[_SECTIONS[name]])
            return layer(own, getattr(self.beneath, name)) if self.beneath else own

    def _open_beneath(self, most_unpacked: int | None) -> Model:
        with file.reading(self.name):
            data = self.sections["beneath"]["file"].tobytes()
            return Model.from_bytes(data, self.name, most_unpacked)


class _Stacked(Mapping[str, Arrays]):
    """The sections of one model on top of another. Neither is copied until they are saved."""

    def __init__(self, top: Model, beneath: Model) -> None:
        self.top, self.beneath = top, beneath
        self._names = sorted({*top.sections, "beneath"} - {"clues"})

    def __getitem__(self, section: str) -> Arrays:
        if section not in self:
            raise KeyError(section)
        if section == "beneath":
            return {"file": np.frombuffer(self.beneath.to_bytes(), np.uint8)}
        return self.top.sections[section]

    def __contains__(self, section: object) -> bool:
        return section in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
