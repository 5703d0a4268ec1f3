"""English for Chinese that the rules lack: its meaning in the glossary, or else itself."""

import math
import re
from collections.abc import Sequence

from smt.model.glossary import LONGEST_WORD
from smt.model.model import Model
from smt.syntax.channel import category
from smt.syntax.channel_rules import Rule, symbol
from smt.syntax.tables import syntax_of
from smt.syntax.words import write
from smt.text.characters import characters, has_chinese
from smt.text.trees import PUNCTUATION, Tree

GLOSSED = math.log(0.1)  # P(this Chinese | its gloss), for want of counts
GUIDE = -11.0  # about that of a rule seen once
LONGEST_GLOSS = 4  # words
_MARKS = dict(zip("。，？！：；、（）「」『』", '.,?!:;,()""""', strict=True))


def guess(model: Model, units: tuple[str, ...]) -> Sequence[Rule]:
    """Never nothing for a single character, so that the chart can always cover its input."""
    chinese, pattern = "".join(units), "".join(map(symbol, units))
    is_spelt = len(units) == 1 and chinese.isalnum() and not has_chinese(chinese)
    is_known = syntax_of(model).rules.best_guides(pattern)[1] > 0
    if len(units) > LONGEST_WORD or (is_known and not is_spelt):
        return ()
    if trees := _glossed(model, chinese):
        return [Rule(category(tree), pattern, tree, GLOSSED, GUIDE, 0) for tree in trees]
    if len(units) > 1:
        return ()
    tag = "CD" if chinese[0].isdigit() else "NNP" if chinese.isalnum() else ":"
    tree = Tree.leaf(tag, _MARKS.get(chinese, chinese))
    return [Rule(category(tree), pattern, tree, 0.0, 0.0, 0)]


def with_terms(model: Model, units: Sequence[str]) -> tuple[list[str], dict[int, list[Rule]]]:
    """The units with each taught term as one, and the rules for each of those by its place."""
    if not model.terms.all:
        return list(units), {}
    merged: list[str] = []
    taught = {}
    for word in _words(model, units):
        if trees := _as_taught(model, word):
            taught[len(merged)] = [Rule(category(t), symbol(word), t, 0.0, 0.0, 1) for t in trees]
            merged.append(word)
        else:
            merged += characters(word)
    return merged, taught


def word_for_word(model: Model, units: Sequence[str]) -> str:
    """The baseline: each Chinese word's commonest English, in Chinese order."""
    leaves: list[Tree] = []
    for word in _words(model, units):
        taught = _as_taught(model, word)
        leaves += taught[:1] or _commonest(model, tuple(characters(word)))
    return write(leaves)


def _words(model: Model, units: Sequence[str]) -> list[str]:
    return model.terms.rejoined(model.glossary.split(" ".join(units)))


def _as_taught(model: Model, chinese: str) -> list[Tree]:
    """A term is one word, however many it is written in, and may be a noun or a verb."""
    trees = []
    for english in model.terms.english_for(chinese):
        tags = dict.fromkeys([*_likely_tags(model, english.split()[-1]), "NN", "VB"])
        trees += [Tree.leaf(tag, english) for tag in tags if tag != "NNP" or not english.islower()]
    return trees


def _commonest(model: Model, units: tuple[str, ...]) -> list[Tree]:
    if rules := model.cached(guess)(units) or syntax_of(model).rules.of(units):
        leaves = max(rules, key=lambda rule: rule.count).english.leaves
        # 嗎 is "?", and the mark that follows it would make two.
        return [leaf for leaf in leaves if leaf.tag not in PUNCTUATION or not has_chinese(units[0])]
    return [leaf for unit in units if units[1:] for leaf in _commonest(model, (unit,))]


def _glossed(model: Model, chinese: str) -> list[Tree]:
    """The first meaning of a listed word, with each tag that it may well have."""
    if model.glossary.log_frequency(chinese) is None:
        return []
    word, *more = model.glossary.explain(chinese)
    gloss = re.split("[;,(]", word.gloss)[0].strip()
    words = gloss.removeprefix("to ").split()
    if more or not 0 < len(words) <= LONGEST_GLOSS or not gloss.isascii():
        return []
    if len(words) > 1:
        return [syntax_of(model).parser.parse(words)[0].tree.children[0]]
    if gloss.startswith("to "):
        return [Tree.leaf("VB", words[0])]
    return [Tree.leaf(tag, gloss.lower()) for tag in _likely_tags(model, gloss)]


def _likely_tags(model: Model, word: str) -> list[str]:
    tagger = syntax_of(model).parser.tagger
    chances = tagger.probabilities(["about", word, "."])[1]  # a frame that suits most words
    return [tagger.tags[tag] for tag in (chances > 0.2 * chances.max()).nonzero()[0]]
