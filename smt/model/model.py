"""Everything that training learnt. A model never changes, so threads can share one."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from smt.arrays import Arrays
from smt.model import file
from smt.model.clues import Clues
from smt.model.glossary import Glossary
from smt.model.ngrams import NgramModel
from smt.model.table import Table

Part = TypeVar("Part")


class Model:
    """Each part is built from its section of the file on first use."""

    def __init__(
        self, about: Mapping[str, Any], sections: Mapping[str, Arrays], name: str = "The model"
    ) -> None:
        self.about, self.sections, self.name = about, sections, name

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        archive = file.read(Path(path))
        return cls(archive.about, archive, str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> "Model":
        archive = file.Archive(data, name)
        return cls(archive.about, archive, name)

    def to_bytes(self) -> bytes:
        return file.to_bytes(self.about, self.sections)

    def save(self, path: str | Path) -> None:
        file.write(Path(path), self.to_bytes())

    def with_weights(self, weights: Mapping[str, Mapping[str, float]]) -> "Model":
        """The same tables with other default weights, by method."""
        tuned = {**self.about["weights"], **weights}
        return Model({**self.about, "weights": tuned}, self.sections, self.name)

    def part(self, section: str, build: Callable[[Arrays], Part]) -> Part:
        with file.reading(self.name):
            return build(self.sections[section])

    @cached_property
    def words(self) -> Table:
        """Translations of single lemmas. The empty string stands for "left unlinked"."""
        return self.part("words", Table)

    @cached_property
    def phrases(self) -> Table:
        """Translations of runs of words as they were inflected."""
        return self.part("phrases", Table)

    @cached_property
    def dictionary(self) -> Table:
        return self.part("dictionary", Table)

    @cached_property
    def word_usage(self) -> NgramModel:
        """A trigram model of Chinese words."""
        return self.part("word_usage", NgramModel)

    @cached_property
    def character_usage(self) -> NgramModel:
        """A longer model of Chinese characters."""
        return self.part("character_usage", NgramModel)

    @cached_property
    def clues(self) -> Clues:
        """What the English sentence says about Chinese order and wording."""
        return self.part("clues", Clues)

    @cached_property
    def glossary(self) -> Glossary:
        return self.part("glossary", Glossary)
