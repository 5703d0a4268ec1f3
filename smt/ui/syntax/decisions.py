"""Each decision of one operation, with its row of the table, and the sentences that lost."""

from collections.abc import Sequence
from html import escape

from smt.display import numbers
from smt.display.words import chinese_html, word_html
from smt.model.glossary import Glossary
from smt.result import SentenceTrace
from smt.syntax.derivations import Branch, Operation
from smt.ui.syntax import stages
from smt.ui.syntax.wording import bar, chance, table, words_of

RIVALS_SHOWN = 4


def decisions_html(root: Branch, words: Sequence[str], glossary: Glossary, stage: Operation) -> str:
    """Those that changed something come first."""
    cards = []
    for phrase in stages.branches(root):
        if stage is Operation.INSERT:
            row = phrase.children
            for left, gap, right in zip(row[::2], row[1::2], row[2::2], strict=False):
                title = f"{_quoted(left, words)} <b>+</b> {_quoted(right, words)}"
                about = f"in {phrase.label}, between {' and '.join(gap.label.split())}"
                cards.append((not gap.chinese, _card(title, about, gap, glossary)))
        elif phrase.operation is stage is Operation.TRANSLATE:
            cards.append((False, _card(_quoted(phrase, words), "", phrase, glossary)))
        elif phrase.operation is stage and stages.has_a_choice(phrase):
            before = sorted(stages.parts(phrase), key=lambda part: part.start)
            about = f"English order in this {phrase.label}: {' '.join(p.label for p in before)}"
            card = _card(_quoted(phrase, words), about, phrase, glossary)
            cards.append((not stages.moves(phrase), card))
    if not cards:
        return '<p class="hint">This sentence gave this table nothing to decide.</p>'
    cards.sort(key=lambda card: card[0])
    idle = '<p class="hint">In this sentence, this operation changed nothing.</p>' * cards[0][0]
    return f'{idle}<div class="decisions">{"".join(card for _, card in cards)}</div>'


def _quoted(branch: Branch, words: Sequence[str]) -> str:
    own = words[branch.start : branch.end]
    return f"“{escape(' '.join(own if len(own) < 5 else [*own[:2], '…', *own[-2:]]))}”"


def _card(title: str, about: str, branch: Branch, glossary: Glossary) -> str:
    chosen = branch.chinese, branch.probability
    others = sorted(
        {one[:2] for one in branch.alternatives} - {chosen}, key=lambda rival: (-rival[1], rival[0])
    )
    rows = []
    for entry in sorted([chosen, *others[: RIVALS_SHOWN - 1]], key=lambda rival: -rival[1]):
        text, probability = entry
        if branch.operation is Operation.REORDER:
            shown = escape(text)
        else:
            words = "".join(map(word_html, words_of(glossary, text)))
            shown = f'<div class="chinese small">{words}</div>'
        rows.append(
            f'<tr class="{"winner" * (entry == chosen)}"><td class="tick">{"✓" * (entry == chosen)}'
            f'</td><td class="words">{shown}</td>'
            f"<td>{chance(probability)}{bar(probability)}</td></tr>"
        )
    return (
        f'<section class="decision"><h5>{title}</h5><p>{escape(about)}</p>'
        f'<table class="numbers">{"".join(rows)}</table></section>'
    )


def runners_up_html(sentence: SentenceTrace, glossary: Glossary) -> str:
    best = {sentence.text: sentence.final}
    for rival in sentence.rivals:
        best.setdefault(rival.text, rival)
    rows = []
    for candidate in list(best.values())[:RIVALS_SHOWN]:
        won = candidate is sentence.final
        cells = "".join(f"<td>{numbers.fixed(p)}</td>" for p in numbers.parts(candidate).values())
        rows.append(
            f'<tr class="{"winner" * won}"><td class="tick">{"✓" * won}</td><td class="words">'
            f"{chinese_html(glossary, candidate.text, small=True)}</td>{cells}"
            f"<td><b>{numbers.fixed(candidate.score)}</b></td></tr>"
        )
    return (
        '<h4>The whole sentences that competed</h4><p class="hint">A table’s likeliest entry does '
        "not always win. All choices are made together, by a weighted sum of the three tables’ "
        "log-probabilities, the fluency of the Chinese, and its length.</p>"
    ) + table(["", "", *numbers.parts(sentence.final), "Score"], rows)
