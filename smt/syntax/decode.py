"""From a text to its trace, for the methods that work on trees. `smt.methods` names each."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from smt.decoding.budget import Budget
from smt.decoding.decode import Request, english_notes, in_parts
from smt.model.model import Model
from smt.model.table import Origin
from smt.result import Candidate, SentenceTrace, Stop, Trace, TranslationOption
from smt.syntax import parser, to_chinese, to_english, transfer
from smt.syntax.derivations import ForestDerivation, Parse, Reading, TreeDerivation
from smt.syntax.guesses import word_for_word
from smt.syntax.tables import syntax_of
from smt.syntax.words import words_to_parse
from smt.text.characters import characters, has_chinese
from smt.text.english import Token, sentences

LONGEST_CHINESE = 30  # characters; the chart's work grows with the cube of this
_STOPS, _PAUSES = "。？！", "，；：、"
_ASKS = re.compile(r"[嗎呢]$|([誰哪]|幾[點歲]|[什甚怎]麼|多[少久])(?!.?[都也])|(.)[不沒]\2")
_BEST_EFFORT = "so this is a best effort from fragments."
RULES_WORK_A_CHARACTER = 100  # in the parser's unit


def by_tree_channel(request: Request, text: str) -> Trace:
    def translate(tokens: tuple[Token, ...], parse: Parse, budget: Budget) -> SentenceTrace:
        search = to_chinese.Search(request.model, tokens, request.weights, budget)
        (final, *others), root = search.best(parse.tree)
        return SentenceTrace(
            tokens, final, final, rivals=tuple(others), derivation=TreeDerivation(parse, root)
        )

    return _from_english(request, text, translate, to_chinese.WORK_A_CHARACTER)


def by_transfer_rules(request: Request, text: str) -> Trace:
    def translate(tokens: tuple[Token, ...], parse: Parse, budget: Budget) -> SentenceTrace:
        final, derivation = transfer.translate(request.model, tokens, parse)
        return SentenceTrace(tokens, final, final, derivation=derivation)

    return _from_english(request, text, translate, RULES_WORK_A_CHARACTER)


def ranked_by_parser(request: Request, text: str) -> Trace:
    return _from_chinese(request, text, partial(_ranked, by_trigrams=False))


def ranked_by_trigrams(request: Request, text: str) -> Trace:
    return _from_chinese(request, text, partial(_ranked, by_trigrams=True))


def word_by_word(request: Request, text: str) -> Trace:
    def translate(model: Model, units: Sequence[str], budget: Budget) -> SentenceTrace:
        return _written(units, word_for_word(model, units))

    return _from_chinese(request, text, translate)


def _from_english(
    request: Request,
    text: str,
    translate: Callable[[tuple[Token, ...], Parse, Budget], SentenceTrace],
    rate: float,
) -> Trace:
    syntax = syntax_of(request.model)  # A model with no parser is refused, whatever the text.
    whole, traces, notes = list(map(request.model.terms.marked, sentences(text))), [], []
    budget = Budget(len(text))
    for tokens in chain.from_iterable(map(in_parts, whole)):
        words = words_to_parse(tokens)
        (parse,) = syntax.parser.parse(words, 1, budget.open(words, rate))
        has_no_tree = not (parse.complete or budget.ran_out)
        traces.append(_marked(translate(tokens, parse, budget), budget))
        if len(tokens) > parser.LONGEST:
            most = f"{parser.LONGEST} words and marks"
            notes.append(f"The parser takes at most {most}, {_BEST_EFFORT}")
        elif has_no_tree:
            notes.append(f"The parser found no tree for a whole sentence, {_BEST_EFFORT}")
    return _trace(request, text, traces, [*english_notes(whole, traces), *notes])


def _from_chinese(
    request: Request, text: str, translate: Callable[[Model, Sequence[str], Budget], SentenceTrace]
) -> Trace:
    syntax_of(request.model)
    if not has_chinese(text):
        line = " ".join(text.split())
        typed = [_written([line], line)] if line else []
        return _trace(request, text, typed, ["This method translates Chinese, and there is none."])
    traces, notes, budget = [], [], Budget(len(text), to_english.HEAD_START)
    for sentence in _chinese_sentences(text):
        parts = list(_clauses(request.model, sentence))
        if len(parts) > 1:
            notes.append(
                f"A sentence of over {LONGEST_CHINESE} characters was translated in parts."
            )
        for units in parts:
            budget.open([unit[0] for unit in units[:-1]], to_english.WORK_A_CHARACTER)
            traces.append(_marked(translate(request.model, units, budget), budget))
            forest = traces[-1].derivation
            if budget.ran_out:
                notes.append(Stop.BUDGET.value)
            elif isinstance(forest, ForestDerivation) and not forest.complete:
                notes.append(f"No English tree covers a whole sentence, {_BEST_EFFORT}")
    unknown = [unit for trace in traces for unit in characters(trace.text) if has_chinese(unit)]
    if unknown:
        notes.append(f"Unknown, so left as typed: {', '.join(dict.fromkeys(unknown))}")
    return _trace(request, text, traces, notes, space=" ")


def _marked(trace: SentenceTrace, budget: Budget) -> SentenceTrace:
    return replace(trace, stop=Stop.BUDGET) if budget.ran_out else trace


def _trace(
    request: Request, text: str, traces: list[SentenceTrace], notes: list[str], space: str = ""
) -> Trace:
    once = tuple(dict.fromkeys(notes))
    return Trace(text, request.settings, tuple(traces), once, space, request.nbest)


def _ranked(model: Model, units: Sequence[str], budget: Budget, by_trigrams: bool) -> SentenceTrace:
    def candidate(reading: Reading) -> Candidate:
        values = (reading.log_channel, reading.log_language)
        draft = (_whole(units, reading.text),)
        return Candidate(
            draft, reading.log_product, ("channel", "english_usage"), (1, 1), (values,)
        )

    forest = to_english.translate(model, units, budget, by_trigrams)
    final, *others = map(candidate, forest.readings)
    return SentenceTrace(_tokens(units), final, final, rivals=tuple(others), derivation=forest)


def _written(units: Sequence[str], english: str) -> SentenceTrace:
    final = Candidate((_whole(units, english),))
    return SentenceTrace(_tokens(units), final, final)


def _tokens(units: Sequence[str]) -> tuple[Token, ...]:
    return tuple(Token(unit, unit, unit) for unit in units)


def _whole(units: Sequence[str], english: str) -> TranslationOption:
    """In this direction a draft is one option, for the whole sentence."""
    return TranslationOption(0, len(units), english, Origin.TABLE, "".join(units))


# Typed Chinese as the chart takes it: Traditional, in short sentences that end with a stop


def _chinese_sentences(text: str) -> Iterator[list[str]]:
    from smt.text.chinese import normalize  # It loads OpenCC, which English input never needs.

    for line in text.splitlines():
        for sentence in re.findall(f"[^{_STOPS}]+[{_STOPS}」』）]*", normalize(line)):
            yield characters(sentence)


def _clauses(model: Model, units: list[str]) -> Iterator[list[str]]:
    """A sentence, in parts if it is too long: cut at a pause, or else between two words."""
    while len(units) > LONGEST_CHINESE:
        pauses = [at + 1 for at in range(1, LONGEST_CHINESE) if units[at] in _PAUSES]
        words = model.glossary.split(" ".join(units[: LONGEST_CHINESE * 2 // 3]))
        cut = max(pauses, default=len(characters(" ".join(words[:-1]))))
        yield _with_a_stop(units[:cut])
        units = units[cut:]
    yield _with_a_stop(units)


def _with_a_stop(units: list[str]) -> list[str]:
    """Nearly every tree in training has one, and it tells a question from a statement."""
    if units[-1] in _PAUSES and len(units) > 1:
        units = units[:-1]
    if any(unit in _STOPS for unit in units[-2:]) or units[-1] == "…":
        return units
    return [*units, "？" if _ASKS.search("".join(units)) else "。"]
