"""From text to its trace, for the methods that work on trees."""

from collections.abc import Mapping, Sequence

from smt.decoding.decode import english_notes, in_parts, weights_for
from smt.decoding.settings import FROM_CHINESE, Settings
from smt.decoding.trace import Candidate, Derivation, Origin, Piece, SentenceTrace, Stop, Trace
from smt.model.model import Model
from smt.syntax import to_chinese, to_english, transfer
from smt.syntax.chinese_input import LONGEST_CHINESE, chinese_sentences, clauses
from smt.syntax.derivations import ForestDerivation, Reading, TreeDerivation
from smt.syntax.guesses import word_for_word
from smt.syntax.parser import LONGEST
from smt.syntax.tables import syntax_of
from smt.text.characters import characters, has_chinese
from smt.text.english import Token, sentences

_BEST_EFFORT = "so this is a best effort from fragments."


def decode(model: Model, text: str, settings: Settings) -> Trace:
    syntax_of(model)  # so that a model with no parser is refused, whatever the text
    weights = weights_for(model, settings)
    if settings.method in FROM_CHINESE:
        return _from_chinese(model, text, settings)
    whole = sentences(text)
    parts = [part for tokens in whole for part in in_parts(tokens)]
    found = [_from_english(model, part, settings.method, weights) for part in parts]
    traces = tuple(trace for trace, _ in found)
    notes = [*english_notes(whole, traces), *(note for _, note in found if note)]
    return Trace(text, settings, traces, tuple(dict.fromkeys(notes)))


def _from_english(
    model: Model, tokens: tuple[Token, ...], method: str, weights: Mapping[str, float]
) -> tuple[SentenceTrace, str]:
    parse = syntax_of(model).parser.parse([token.text for token in tokens])[0]
    derivation: Derivation
    rivals: tuple[Candidate, ...] = ()
    if method == "rules":
        final, derivation = transfer.translate(model, tokens, parse)
    else:
        (final, root), *others = to_chinese.Search(model, tokens, weights).best(parse.tree)
        derivation, rivals = TreeDerivation(parse, root), tuple(other for other, _ in others)
    trace = SentenceTrace(tokens, final, (), final, Stop.ONE_SHOT, (), derivation, rivals)
    if parse.complete:
        return trace, ""
    if len(tokens) > LONGEST:
        return trace, f"The parser takes at most {LONGEST} words and marks, {_BEST_EFFORT}"
    return trace, f"The parser found no tree for a whole sentence, {_BEST_EFFORT}"


def _from_chinese(model: Model, text: str, settings: Settings) -> Trace:
    if not has_chinese(text):
        line = " ".join(text.split())
        typed = (_written([line], line),) if line else ()
        return Trace(text, settings, typed, ("This method translates Chinese, and there is none.",))
    traces, notes = [], []
    for sentence in chinese_sentences(text):
        parts = list(clauses(model, sentence))
        if len(parts) > 1:
            notes.append(
                f"A sentence of over {LONGEST_CHINESE} characters was translated in parts."
            )
        for units in parts:
            if settings.method == "word-for-word":
                traces.append(_written(units, word_for_word(model, units)))
                continue
            forest = to_english.translate(model, units, settings.method == "charniak-trigram")
            traces.append(_ranked(units, forest))
            if not forest.complete:
                notes.append(f"No English tree covers a whole sentence, {_BEST_EFFORT}")
    unknown = [unit for trace in traces for unit in characters(trace.text) if has_chinese(unit)]
    if unknown:
        notes.append(f"Unknown, so left as typed: {', '.join(dict.fromkeys(unknown))}")
    return Trace(text, settings, tuple(traces), tuple(dict.fromkeys(notes)))


def _ranked(units: Sequence[str], forest: ForestDerivation) -> SentenceTrace:
    def candidate(reading: Reading) -> Candidate:
        values = (reading.log_channel, reading.log_language)
        draft = (_piece(units, reading.text),)
        return Candidate(
            draft, (), reading.log_product, ("channel", "english_usage"), (1, 1), values
        )

    final, *rivals = map(candidate, forest.readings)
    return SentenceTrace(_tokens(units), final, (), final, Stop.ONE_SHOT, (), forest, tuple(rivals))


def _written(units: Sequence[str], english: str) -> SentenceTrace:
    final = Candidate((_piece(units, english),), (), 0.0, (), (), ())
    return SentenceTrace(_tokens(units), final, (), final, Stop.ONE_SHOT)


def _tokens(units: Sequence[str]) -> tuple[Token, ...]:
    return tuple(Token(unit, unit, unit) for unit in units)


def _piece(units: Sequence[str], english: str) -> Piece:
    """In this direction a draft is one piece, which holds the English."""
    return Piece(0, len(units), english, Origin.TABLE, 1.0, 0, 0, (), 0.0)
