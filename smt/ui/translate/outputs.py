"""The first draft beside the final one, with each change marked by its kind."""

from difflib import SequenceMatcher
from html import escape

from smt.decoding.moves import MOVES
from smt.display.numbers import exact, fixed
from smt.methods import METHODS
from smt.model.glossary import Glossary
from smt.model.table import Origin
from smt.result import SentenceTrace, Trace, TranslationOption, gain
from smt.ui.translate.wording import Wording, badge


def changes(sentence: SentenceTrace) -> dict[TranslationOption, list[str]]:
    """How each piece of the output differs from the first draft: in its words, then its place."""
    first, final = sentence.first.draft, sentence.final.draft
    before = {(piece.start, piece.end): piece.target for piece in first}
    marks: dict[TranslationOption, list[str]] = {piece: [] for piece in final}
    for piece in final:
        if before.get((piece.start, piece.end)) == piece.target:
            continue
        if not piece.target:
            marks[piece].append("empty")
        elif piece.origin is Origin.USAGE:
            marks[piece].append("usage")
        elif (piece.start, piece.end) not in before and piece.end > piece.start + 1:
            marks[piece].append("merge")
        else:
            marks[piece].append("retranslate")

    # What moved is whatever lies outside the longest runs that kept their order.
    place = {word: at for at, piece in enumerate(first) for word in range(piece.start, piece.end)}
    spoken = [piece for piece in final if piece.target]
    former = sorted(spoken, key=lambda piece: place[piece.start])
    runs = SequenceMatcher(None, former, spoken, autojunk=False).get_matching_blocks()
    stayed = {piece for run in runs for piece in former[run.a : run.a + run.size]}
    for piece in spoken:
        if piece not in stayed:
            marks[piece].append(_moved_by(sentence, piece))
    return marks


def _moved_by(sentence: SentenceTrace, piece: TranslationOption) -> str:
    for step in reversed(sentence.steps):
        reorders = step.kept and step.move in ("swap", "shift")
        if reorders and any(piece.start <= p.start < piece.end for p in step.current.changed):
            return step.move
    return "shift"


def outputs_html(glossary: Glossary, trace: Trace) -> str:
    wordings = [Wording(glossary, sentence) for sentence in trace.sentences]
    first = sum(sentence.first.score for sentence in trace.sentences)
    final = sum(sentence.final.score for sentence in trace.sentences)
    method = trace.settings.method
    from_yours = any(wording.began_as_yours for wording in wordings)
    # The same draft scores differently under each method, so say whose score this is.
    scored_by = "" if method == "greedy" else f"{METHODS[method].label} "
    left = _card(
        "first",
        "Your draft" if from_yours else "Greedy",
        "where the search began" if from_yours else "word by word",
        f"{scored_by}score <b>{fixed(first)}</b>",
        "".join(wording.large(wording.sentence.first.draft) for wording in wordings),
    )
    if method == "greedy":
        hint = '<p class="hint">Choose another method to see this draft improved.</p>'
        return f'<div class="outputs">{left}{_card("idle", "Refined", "", "", hint)}</div>'

    marks = [changes(sentence) for sentence in trace.sentences]
    used = {move for marked in marks for moves in marked.values() for move in moves}
    legend = "".join(badge(move) for move in MOVES if move in used) or "Nothing changed."
    rise = gain(first, final)
    right = _card(
        "final",
        METHODS[method].label if method == "beam" else "Refined",
        "" if method == "beam" else METHODS[method].label,
        f'score <b>{fixed(final)} <span class="{"up" if rise > 0 else "down" * (rise < 0)}">'
        f"({exact(rise, signed=True)})</span></b>",
        "".join(w.large(w.sentence.final.draft, m) for w, m in zip(wordings, marks, strict=True)),
        f'<footer class="legend">{legend}</footer>',
    )
    return f'<div class="outputs">{left}{right}</div>'


def notes_html(trace: Trace) -> str:
    return "".join(f'<p class="note">{escape(note)}</p>' for note in trace.notes)


def _card(kind: str, title: str, about: str, score: str, body: str, footer: str = "") -> str:
    figure = f'<span class="figure">{score}</span>' if score else ""
    return (
        f'<section class="output {kind}"><header><h3>{title}</h3><span>{about}</span>{figure}'
        f'</header><div class="sentences">{body}</div>{footer}</section>'
    )
