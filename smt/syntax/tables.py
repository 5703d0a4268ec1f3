"""A model's syntax tables. Nothing is unpacked until a syntax method asks for it."""

from collections.abc import Callable
from functools import cached_property, partial

from smt.arrays import Arrays
from smt.errors import InputError
from smt.model.conditional import Conditional
from smt.model.file import reading
from smt.model.model import Model
from smt.model.ngrams import NgramModel
from smt.model.table import Table
from smt.syntax.channel_rules import RuleTable
from smt.syntax.grammar import Grammar
from smt.syntax.head_model import HeadModel
from smt.syntax.parser import Parser
from smt.syntax.tagger import Tagger


def has_syntax(model: Model) -> bool:
    return "grammar" in model.sections or (model.beneath is not None and has_syntax(model.beneath))


def syntax_of(model: Model) -> Syntax:
    """The model's own tables, or else those of the model beneath it."""
    if not has_syntax(model):
        raise InputError(
            "This model has no parser, which the syntax methods need. Train it with --treebank, "
            "or on top of the built-in model."
        )
    owner = model.beneath if model.beneath and "grammar" not in model.sections else model
    return owner.cached(Syntax)()


class Syntax:
    def __init__(self, model: Model) -> None:
        self._model = model

    @cached_property
    def heads(self) -> HeadModel:
        return HeadModel(self._part("heads", Conditional))

    @cached_property
    def parser(self) -> Parser:
        return Parser(self._part("tagger", Tagger), self._part("grammar", Grammar), self.heads)

    @cached_property
    def reorder(self) -> Conditional:
        return self._part("reorder", Conditional)

    @cached_property
    def insert(self) -> Conditional:
        return self._part("insert", Conditional)

    @cached_property
    def translate(self) -> Table:
        return self._part("translate", Table)

    @cached_property
    def rules(self) -> RuleTable:
        return self._part("recipes", partial(RuleTable, name=self._model.name))

    @cached_property
    def trigrams(self) -> NgramModel:
        """A trigram model of English, from the same sentences as the head model."""
        return self._part("trigrams", NgramModel)

    def _part[Part](self, section: str, build: Callable[[Arrays], Part]) -> Part:
        with reading(self._model.name):
            return build(self._model.sections[section])
