"""Which words of a sentence are names, though they look like words: Bill, Mr. Brown, an A.

The tables are in lower case, so they mix Rose with the flower. A capital in mid-sentence marks a
word as `PROPER`, and if the corpus hardly knows that word, this is enough to make it a name. Words
that it knows well need a title before them, or a place in these model-written lists.
"""

import re
from functools import lru_cache

from smt.text import lemmas
from smt.text.tokens import TITLES, Kind, Token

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
LONGEST_NAME = 7  # letters; a longer word with a capital is likelier a subject, such as Geometry

_RANKS = {"president", "professor", "uncle", "aunt"}
_PARTICLES = {"van", "von", "der", "den", "de", "da", "del", "la", "bin", "al"}
_DETERMINERS = {"the", "a", "an", "my", "your", "his", "her", "our", "their", "this", "these"}
_OBJECTS = _DETERMINERS | {"that", "those", "me", "him", "us", "them", "it", "you", "i"}
_AUXILIARIES = {"be", "have", "do", "will", "can", "could", "would", "should", "must", "may"}
_AFTER_A_SUBJECT = _AUXILIARIES | {",", "and", "'s", "never", "often", "always", "also"}
_ACRONYMS = {
    "US": Token("US", "u.s.", "u.s."),
    "IT": Token("IT", "<code>", "<code>", Kind.CODE, ("IT",)),
    "WHO": Token("WHO", "<code>", "<code>", Kind.CODE, ("WHO",)),
}
_LOWER_CASE_NAMES = ALSO_WORDS | _PARTICLES
_NOTHING = Token("", "", "")


def mark_names(tokens: list[Token]) -> tuple[Token, ...]:
    row = [_NOTHING, *tokens, _NOTHING, _NOTHING]
    for at, token in enumerate(tokens, 1):
        if token.text == token.form and token.form not in _LOWER_CASE_NAMES:
            continue
        if token.kind is Kind.WORD and token.text.isalpha() and token.form != "i":
            row[at] = _marked(row, at)
    return tuple(row[1:-2])


@lru_cache(maxsize=20_000)
def is_common_word(form: str) -> bool:
    """Whether English has this in lower case: true of "rose", false of "laura"."""
    lemma = lemmas.lemmatize(form)
    # simplemma has a capital for the lemma of "me", and does not know "her".
    return lemma in ("I", "her") or (lemma.islower() and lemmas.is_known(form))


def may_be_a_name(token: Token) -> bool:
    if token.kind in (Kind.NAME, Kind.PROPER):
        return True
    return token.form.isalpha() and not is_common_word(token.form)


def _marked(row: list[Token], at: int) -> Token:
    before, token, after = row[at - 1 : at + 2]
    if token.text == "Miss" and after.text.istitle() and after.form != "you":
        return token._replace(kind=Kind.TITLE, translations=TITLES["ms."])
    if token.text in _ACRONYMS:
        return _ACRONYMS[token.text] if _has_lower_case(row) else token
    if after.form == "<company>" and token.text.istitle() and token.form not in _DETERMINERS:
        kind = Kind.PROPER
    elif before.form in ("", "“", "<>"):
        kind = _opening_kind(token, after, row[at + 2], asks=row[-3].form == "?")
    else:
        kind = _inner_kind(row, at)
    if kind is Kind.WORD:
        return token
    if token.form == "a":
        return token._replace(kind=Kind.SYMBOL, translations=(token.text,))
    # A name has no inflections: Mr. Banks is no bank.
    return token._replace(kind=kind, lemma=token.form if kind is Kind.NAME else token.lemma)


def _opening_kind(token: Token, after: Token, next_but_one: Token, asks: bool) -> Kind:
    """The first word has a capital anyway, so those after it must tell."""
    is_listed = token.form in CLEAR_NAMES
    if not (is_listed or _has_a_namesake(token.form)):
        return Kind.WORD
    if after.form in _OBJECTS or (asks and token.form == "will"):
        is_subject = False  # Mark your answers.
    elif after.lemma in _AFTER_A_SUBJECT or after.text.istitle() or not after.is_word:
        is_subject = True
    else:  # "Rose plants trees", but "Rose plants are thorny".
        is_past = is_finite_verb(next_but_one) and not next_but_one.form.endswith(("s", "ed", "en"))
        is_subject = is_finite_verb(after) and not (is_past or next_but_one.lemma in _AUXILIARIES)
    if is_listed:
        return Kind.NAME if is_subject else Kind.COMMON
    return Kind.PROPER if is_subject else Kind.WORD


def _inner_kind(row: list[Token], at: int) -> Kind:
    before, token, after = row[at - 1 : at + 2]
    has_title = before.kind is Kind.TITLE and before.form != "mt."
    if has_title and token.form in ALSO_WORDS:
        return Kind.NAME
    if token.form in _PARTICLES:
        follows = after.form in _PARTICLES or after.text.istitle()
        is_inside = follows and (before.text.istitle() or before.kind is Kind.NAME)
        return Kind.NAME if is_inside and before.form != "the" else Kind.WORD
    is_placed = before.is_word or before.form == ","
    if not (token.text.istitle() and is_placed and _has_lower_case(row)) or token.form in _RANKS:
        return Kind.WORD
    if not (is_common_word(token.form) or token.form in ALSO_WORDS):
        return Kind.WORD  # A name that is no word needs no mark.
    if token.form == "a" or has_title or before.form in _RANKS or before.kind is Kind.NAME:
        return Kind.NAME
    if before.form in _DETERMINERS and before.form != "her":
        return Kind.WORD
    # The White House and Green Street are named after the words.
    names_a_thing = after.text.istitle() and after.form != "i" and is_common_word(after.form)
    if token.form in GIVEN_NAMES or (token.form in ALSO_WORDS and not names_a_thing):
        return Kind.NAME
    return Kind.PROPER if len(token.form) <= LONGEST_NAME and not names_a_thing else Kind.WORD


def _has_lower_case(row: list[Token]) -> bool:
    """In a heading, or with the caps lock on, capitals say nothing."""
    return any(token.text.islower() and not token.is_literal for token in row)


@lru_cache(maxsize=20_000)
def _has_a_namesake(form: str) -> bool:
    """Whether the lexicon has this word both ways, as it has lee and Lee."""
    capitalised = form.capitalize()
    is_name = lemmas.lemmatize(capitalised) == capitalised
    return is_name and len(form) > 2 and is_common_word(form)


def is_finite_verb(token: Token) -> bool:
    """It is inflected, and the lexicon has its -ing form: true of "likes", not of "mutations"."""
    if token.form == token.lemma or token.form.endswith("ing"):
        return False
    stems = (token.lemma, re.sub("e$", "", token.lemma), token.lemma + token.lemma[-1])
    return any(lemmas.is_known(f"{stem}ing") for stem in stems)
