"""All that a model can make of some English words, whatever sentence they stand in.

A word may become a translation, nothing, a word that usage suggests, or itself. For a phrase, the
phrase table speaks first. Where it has little to say, the word table adds the translations of the
word's other inflections, and the dictionary adds its own.

Each function here takes the model first, so that `Model.cached` can remember its answers.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from smt.decoding.faithful import RARE, is_faithful, may_mean_nothing
from smt.model.model import Model
from smt.model.ngrams import END, NO_CONTEXT, START
from smt.model.table import LONGEST_SENSE, Entries, Entry, Origin
from smt.text.characters import HAN, NUMBER, characters, has_chinese, hide_number, join
from smt.text.english import Token
from smt.text.names import ALSO_WORDS, may_be_a_name
from smt.text.negation import is_chinese_negative
from smt.text.spans import as_read
from smt.text.tokens import Kind, tokens_of

WELL_KNOWN = 30  # a phrase seen this often needs no second opinion
LEAST_EMPTY = 0.35  # a word can mean nothing if training left it unaligned this often
DOUBT = 10  # imagined aligned occurrences, since a rare word goes unaligned for want of evidence
FOLLOWERS = 30  # how many of the commonest words to follow another are looked at
EVERY_ROW = 1000  # more than a table has for any English
FLOOR = math.log(1e-4)  # the probability of a translation that training never saw

_MARKS = dict(zip(".,?!:;", "。，？！：；", strict=True))
_COUNT = re.compile(r"[\d,.]+(-[\d,.]+)?%?")
_ALL_CHINESE = re.compile(f"[{HAN}。，？]*")
_CLOCK = re.compile(r"\d:\d\d$")


def word_entries(model: Model, token: Token) -> list[Entry]:
    """As taught or by rule, else from the tables or the dictionary, else as typed. Best first."""
    return list(_word_entries(model, token))


def likeliest_entry(model: Model, token: Token) -> Entry:
    """The first of `word_entries`, which is greedy's choice."""
    return next(_word_entries(model, token))


def _word_entries(model: Model, token: Token) -> Iterator[Entry]:
    if fixed := token.translations:
        origin = Origin.UNKNOWN if fixed == (token.text,) else Origin.RULE
        if token.taught:
            origin = Origin.TAUGHT
        yield from (Entry(text, forward=-math.log(len(fixed)), origin=origin) for text in fixed)
        return
    for entries in _word_sources(model, token):
        faithful = (entry for entry in entries if is_faithful(model, [token], entry))
        if first := next(faithful, None):
            yield first
            yield from faithful
            return
    yield Entry(_MARKS.get(token.text, token.text), origin=Origin.UNKNOWN)


def _word_sources(model: Model, token: Token) -> Iterator[Sequence[Entry]]:
    words = [entry for entry in model.words.lookup(token.lemma) if entry.chinese]
    # For "nobody" the word table has the halves of 沒有人, where the phrase table has the whole.
    common = words and words[0].english_count >= RARE and token.form not in ALSO_WORDS
    if not common or is_faithful(model, [token], words[0]):
        yield words
        yield _from(Origin.DICTIONARY, model.dictionary.lookup(token.form))
        yield _from(Origin.DICTIONARY, model.dictionary.lookup(token.lemma))
    if words:
        yield sorted(model.phrases.lookup(token.form), key=lambda entry: -entry.forward)
        yield words


def empty_entry(model: Model, token: Token) -> Entry | None:
    """The empty translation, if this word can mean nothing."""
    for entry in model.words.lookup(token.lemma) if may_mean_nothing(token) else ():
        if not entry.chinese and entry.count >= LEAST_EMPTY * (entry.english_count + DOUBT):
            return entry._replace(origin=Origin.EMPTY)
    return None


def usage_entry(model: Model, before: str) -> Entry | None:
    """The commonest word to follow `before`."""
    for word in model.cached(_followers)(before)[:8]:
        if has_chinese(word) and not is_chinese_negative(word):
            return Entry(word, forward=FLOOR, backward=FLOOR, origin=Origin.USAGE)
    return None


def insertion_entries(model: Model, before: str) -> list[Entry]:
    """The words that often translate nothing, and are among the commonest to follow `before`."""
    followers = model.cached(_followers)(before)
    return [model.insertions[word] for word in followers if word in model.insertions]


def _followers(model: Model, before: str) -> list[str]:
    """After the last word of `before`, or at the start if that is empty. Commonest first."""
    followers = model.word_language_model.followers([before or START], FOLLOWERS)
    if before and not followers:  # a phrase, not a word
        followers = model.word_language_model.followers(
            model.glossary.split(before)[-1:], FOLLOWERS
        )
    return [word for word, _ in followers]


def phrase_arrays(model: Model, tokens: tuple[Token, ...], most: int) -> Entries | None:
    """`phrase_entries`, as arrays. Most phrases need nothing added to what training made ready."""
    is_ordinary = (
        len(tokens) > 1 and tokens[0].kind is not Kind.TITLE and all(map(is_plain, tokens))
    )
    if is_ordinary and model.phrases.is_ready and not dictionary_entries(model, tokens):
        return model.phrases.ready_entries(table_key(tokens), most)
    found = phrase_entries(model, tokens, most)
    return Entries.of(found) if found else None


def phrase_entries(model: Model, tokens: tuple[Token, ...], most: int = EVERY_ROW) -> list[Entry]:
    """The translations of exactly these tokens, with all their fields filled in.

    Only the `most` likeliest rows of the phrase table are read.
    """
    if len(tokens) == 1 and tokens[0].taught:
        return [completed(model, entry) for entry in word_entries(model, tokens[0])]
    english = table_key(tokens)
    entries: Sequence[Entry] = model.phrases.lookup(english)[:most] + _counted(model, english)
    is_well_known = bool(entries) and entries[0].english_count >= WELL_KNOWN
    senses = dictionary_entries(model, tokens)
    if not entries and not senses and len(tokens) > 1 and tokens[0].kind is not Kind.TITLE:
        return []

    # Training knows a word in lower case only, so it leaves the filtering of single words to here.
    is_ready = model.phrases.is_ready and all(map(is_plain, tokens))
    if len(tokens) == 1 or not is_ready:
        entries = _faithful(model, tokens, entries)
    listed = {sense.chinese for sense in senses}
    if not is_ready:
        entries = [completed(model, entry, entry.chinese in listed) for entry in entries]

    found = {entry.chinese: entry for entry in entries}
    for entry in _second_opinions(model, tokens, senses, is_well_known and bool(found)):
        is_by_rule = len(tokens) == 1 and entry.origin in (Origin.UNKNOWN, Origin.RULE)
        if is_by_rule or entry.chinese not in found:
            found[entry.chinese] = completed(model, entry, entry.chinese in listed)
    return list(found.values())


def _second_opinions(
    model: Model, tokens: tuple[Token, ...], senses: Sequence[Entry], is_well_known: bool
) -> Iterator[Entry]:
    if len(tokens) == 1:
        # The first of these is in the greedy draft, so it is needed however well known the word.
        greedy = model.cached(likeliest_entry)(tokens[0])
        for entry in [greedy] if is_well_known else model.cached(word_entries)(tokens[0]):
            yield entry._replace(origin=Origin.LEMMA) if entry.origin is Origin.TABLE else entry
    elif tokens[0].kind is Kind.TITLE and all(map(may_be_a_name, tokens[1:])):
        # Chinese puts the title after the name.
        name = join(word_entries(model, token)[0].chinese for token in tokens[1:])
        for title in word_entries(model, tokens[0]):
            yield title._replace(chinese=name + title.chinese, origin=Origin.RULE)
    if not is_well_known:
        yield from _from(Origin.DICTIONARY, _faithful(model, tokens, senses))


def table_key(tokens: Iterable[Token]) -> str:
    """These tokens as the phrase table spells them."""
    return " ".join([hide_number(token.form) for token in tokens])


@lru_cache(maxsize=20_000)
def is_plain(token: Token) -> bool:
    """Whether a token is all that its form says, as when training filtered the phrase table."""
    return not token.form[0].isdigit() and [token[1:]] == [t[1:] for t in tokens_of(token.form)]


def dictionary_entries(model: Model, tokens: Sequence[Token]) -> tuple[Entry, ...]:
    if len(tokens) > LONGEST_SENSE or not tokens[-1].is_word:
        return ()
    forms, lemmas = " ".join([t.form for t in tokens]), " ".join([t.lemma for t in tokens])
    if len(tokens) > 1 and model.cached(_compounds)().isdisjoint((forms, lemmas)):
        return ()
    senses = model.dictionary.lookup(forms)
    if not senses and lemmas != forms:
        return model.dictionary.lookup(lemmas)
    return senses


def _compounds(model: Model) -> frozenset[str]:
    """The dictionary's English of several words. Nearly every span asks, and few are there."""
    return frozenset(english for english in model.dictionary.all_english() if " " in english)


def completed(model: Model, entry: Entry, listed: bool = False) -> Entry:
    """`entry` with the fields that only a ready table holds."""
    return Entry(*entry[:7], *model.cached(length_and_alone)(entry.chinese), listed)


def length_and_alone(model: Model, chinese: str) -> tuple[int, float]:
    """The number of symbols in some Chinese, and their log probability with no context."""
    symbols = character_symbols(model, chinese)
    return len(symbols), model.character_language_model.score(NO_CONTEXT, symbols)[0]


def word_symbols(model: Model, word: str) -> tuple[int, ...]:
    return model.word_language_model.encode([word]) if word else ()


def character_symbols(model: Model, chinese: str) -> tuple[int, ...]:
    ngrams = model.character_language_model
    if chinese == END:
        return ngrams.end
    if _ALL_CHINESE.fullmatch(chinese):
        return ngrams.encode(chinese)
    if chinese.isascii():
        chinese = as_read(chinese)
    # The language model reads 7:45 as it is spoken, with its 點, or the search would add another.
    return ngrams.encode(characters(chinese + "點" if _CLOCK.search(chinese) else chinese))


def _from(origin: Origin, entries: Iterable[Entry]) -> list[Entry]:
    return [entry._replace(origin=origin) for entry in entries]


def _faithful(model: Model, tokens: tuple[Token, ...], entries: Sequence[Entry]) -> list[Entry]:
    """The faithful entries, with the tokens' number in the place of the table's 0."""
    if not entries:
        return []
    if numbers := [token for token in tokens if token.form[0].isdigit() and not token.taught]:
        if not all(_COUNT.fullmatch(token.form) for token in numbers):
            return []  # A time or a date brings its own unit, and a phrase would add another.
        (number,) = numbers[0].translations
        entries = [entry._replace(chinese=_filled_in(entry.chinese, number)) for entry in entries]
    return [entry for entry in entries if is_faithful(model, tokens, entry)]


def _filled_in(chinese: str, number: str) -> str:
    # Converting Simplified text cannot tell 只, "only", from the 隻 that counts animals.
    return chinese.replace(f"{NUMBER}只", f"{NUMBER}隻").replace(NUMBER, number)


def _counted(model: Model, english: str) -> tuple[Entry, ...]:
    """The corpus mostly spells small numbers, so "0 cats" borrows from "three cats"."""
    if not english.startswith(f"{NUMBER} "):
        return ()
    return tuple(
        entry._replace(chinese=NUMBER + entry.chinese[1:])
        for word, numeral in (("three", "三"), ("two", "兩"))
        for entry in model.phrases.lookup(word + english[1:])[:1]
        if entry.chinese.startswith(numeral)
    )
