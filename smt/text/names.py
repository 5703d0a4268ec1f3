"""Which words of a sentence are names, though they look like words: Bill, Mr. Brown, an A.

The tables are in lower case, so they mix Rose with the flower. Such a name is marked by a capital
in its lemma. A name that is no word needs no mark. The lists are model-written.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import simplemma

from smt.text.tokens import Token

# As words these cannot be a subject on their own, so "Rose likes tea" is about a person.
_CLEAR = """bill buck carol chase chip chuck cliff daisy dean drew earl frank gene grace grant
    holly iris jay lily mark mason max pat penny ray rob robin rose ruby sue will"""
_GIVEN = """amber basil crystal dawn faith ginger hazel heather hope ivy jade jasmine joy melody
    miles olive pearl rich sandy sunny victor violet"""
_FAMILY = """baker banks bell berry bird bishop black brooks brown bush butler carpenter cook
    cooper fields fisher ford foster fox gates gray green grey hall hill hunter jobs knight marsh
    miller porter potter reed rice shepherd snow stone swift turner walker ward weaver wells
    white wolf wood woods young"""
CLEAR_NAMES = frozenset(_CLEAR.split())
GIVEN_NAMES = CLEAR_NAMES | frozenset(_GIVEN.split())
ALSO_WORDS = GIVEN_NAMES | frozenset(_FAMILY.split())

_TITLES = {"mr.", "mrs.", "ms.", "dr.", "prof.", "president", "professor", "uncle", "aunt"}
_PARTICLES = {"van", "von", "der", "den", "de", "da", "del", "la", "bin", "al"}
_ARTICLES = {"the", "a", "an"}
_OBJECT = re.compile(
    "the|an?|my|your|his|her|our|their|this|that|these|those|me|him|us|them|it|you"
)
_AFTER_A_SUBJECT = {",", "and", "'s", "will", "can", "would", "should", "must", "never", "often"}
_ACRONYMS = {"US": ("u.s.", "u.s."), "IT": ("it.", "IT"), "WHO": ("who.", "WHO")}
_NOTHING = Token("", "", "")


def mark_names(tokens: Sequence[Token]) -> tuple[Token, ...]:
    # In a heading, or with the caps lock on, capitals say nothing.
    telling = any(token.text.islower() and not token.is_literal for token in tokens)
    marked = [_NOTHING]
    for token, after in zip(tokens, [*tokens[1:], _NOTHING], strict=True):
        before = marked[-1]
        if telling and token.text in _ACRONYMS:
            token = Token(token.text, *_ACRONYMS[token.text])
        elif token.text == "Miss" and after.text.istitle() and after.form != "you":
            token = token._replace(lemma="ms.")
        elif before.form in ("", "“") and token.form in CLEAR_NAMES:
            token = _opening(token, after, asks=tokens[-1].form == "?")
        elif token.form.isalpha() and _is_name(before, token, after, telling):
            token = _named(token)
        marked.append(token)
    return tuple(marked[1:])


@lru_cache(maxsize=20_000)
def is_common_word(form: str) -> bool:
    """Whether English has this in lower case: true of "rose", false of "laura"."""
    lemma = simplemma.lemmatize(form, lang="en")
    # simplemma has a capital for the lemma of "me", and does not know "her".
    return lemma in ("I", "her") or (lemma.islower() and simplemma.is_known(form, lang="en"))


def may_be_a_name(token: Token) -> bool:
    return token.is_name or (token.form.isalpha() and not is_common_word(token.form))


def _opening(token: Token, after: Token, asks: bool) -> Token:
    """The first word has a capital anyway, so the next one must tell."""
    if _OBJECT.fullmatch(after.form):
        return token._replace(text=token.form)  # Mark your answers.
    acts = after.form in _AFTER_A_SUBJECT or after.lemma != after.form or after.text.istitle()
    return (
        token if not acts or after.form == "i" or (asks and token.form == "will") else _named(token)
    )


def _is_name(before: Token, token: Token, after: Token, telling: bool) -> bool:
    titled = before.lemma in _TITLES
    if titled and before.lemma.endswith(".") and token.form in ALSO_WORDS:
        return True
    if token.form in _PARTICLES:
        follows = after.form in _PARTICLES or after.text.istitle()
        return follows and (before.text.istitle() or before.is_name) and before.form != "the"
    if not (telling and token.text.istitle() and (before.is_word or before.form == ",")):
        return False
    if token.form not in ALSO_WORDS:
        placed = token.form == "a" or titled or before.is_name
        return placed and token.form not in ("i", *_TITLES) and is_common_word(token.form)
    # The White House and Green Street are named after the words.
    names_a_thing = after.text.istitle() and after.form != "i" and token.form not in GIVEN_NAMES
    return titled or not (names_a_thing or before.form in _ARTICLES)


def _named(token: Token) -> Token:
    return token._replace(lemma=token.form.capitalize())
