"""The workings of the syntax methods, as the Syntax page shows them beside their trees."""

import re
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from smt.display import trees
from smt.display.labels import key_html, meaning
from smt.display.numbers import parts
from smt.display.templating import macros
from smt.display.wording import Wording
from smt.display.words import word_html
from smt.evaluation.sentences import published, published_scores
from smt.methods import METHODS
from smt.model.glossary import Glossary, Word
from smt.result import Draft, SentenceTrace, distinct
from smt.syntax.channel import numbered
from smt.syntax.derivations import (
    Alternative,
    Branch,
    ForestDerivation,
    Operation,
    Reading,
    TreeDerivation,
    Use,
)
from smt.syntax.head_model import Expectations
from smt.syntax.transfer import Firing, RuleDerivation, Slot
from smt.syntax.transfer_file import RULE_FILE, read_rules
from smt.text.characters import HAN

ALTERNATIVES_SHOWN, NBEST_SHOWN, READINGS_SHOWN = 4, 4, 6
FRAMES_SHOWN = 5  # for each verb
TWO_NOUN_PHRASES = ("NP", "NP")


class Output(NamedTuple):
    method: str
    about: str
    sentence: SentenceTrace


def outputs_html(glossary: Glossary, *outputs: Output) -> Markup:
    """Several methods' translations of one sentence. The first is the subject."""
    cards: list[tuple[str, str, str]] = []
    for name, about, sentence in outputs:
        if METHODS[name].from_chinese:
            text = macros("syntax.html").english(sentence.text)
        else:
            text = Wording(glossary, sentence).large(_spoken(sentence.final.draft))
        cards.append((METHODS[name].label, about, text))
    return macros("syntax.html").outputs(cards)


def story_html(glossary: Glossary, sentence: SentenceTrace) -> Markup:
    """For paper: every stage of the sentence's derivation, and then what its labels mean."""
    words, html = [token.text for token in sentence.tokens], macros("derivation.html")
    match sentence.derivation:
        case TreeDerivation(parse=parse, root=root):
            drawing = trees.parse_drawing(parse.tree, words)
            stages = [("parse", trees.tree_html(drawing, "The parse tree"), Markup())]
            for stage in Operation:
                drawn = trees.channel_drawing(glossary, root, words, stage)
                tree = trees.tree_html(drawn, f"The tree at the stage “{stage}”")
                stages.append((str(stage), tree, decisions_html(glossary, root, words, stage)))
            story = html.channel(stages, nbest_html(glossary, sentence))
        case RuleDerivation(parse=parse, firings=firings):
            drawing = trees.parse_drawing(parse.tree, words)
            steps = [firing_html(glossary, firings, at, words) for at in range(len(firings))]
            tree = trees.tree_html(drawing, "The parse tree")
            story = html.transfer(tree, [*steps, dictionary_html(glossary, sentence)])
        case ForestDerivation(readings=readings):
            drawing = trees.parse_drawing(readings[0].tree)
            tree = trees.tree_html(drawing, "The tree of the English")
            story = html.forest(readings[:READINGS_SHOWN], tree, _rules(glossary, readings[0]))
        case _:
            return Markup()
    return story + key_html(drawing.labels)


def standing_html(methods: Sequence[str]) -> Markup:
    """How the first of these methods ranks among them, by the published figures."""
    scores = published_scores(methods[0])
    if methods[0] not in scores:
        return Markup()
    bleu = [(METHODS[name].label, scores[name]["bleu"][0]) for name in methods if name in scores]
    ranked = sorted(bleu, key=lambda row: -row[1])
    size, interval_end = published()["sets"]["tatoeba"]["sentences"], scores[methods[0]]["bleu"][2]
    return macros("syntax.html").standing(bleu[0][0], ranked, interval_end, size)


def parser_standing_html() -> Markup:
    figures = published().get("parser")
    return macros("syntax.html").parser_standing(figures["f1"]) if figures else Markup()


def _spoken(draft: Draft) -> Draft:
    return tuple(option for option in draft if option.target)


def _glossed(glossary: Glossary, text: str, english: str = "") -> Markup:
    """Any text, with its Chinese words under their readings and over their glosses."""
    html: list[str] = []
    for at, part in enumerate(re.split(f"([{HAN}]+)", text)):
        html += map(word_html, glossary.explain(part, english)) if at % 2 else [part]
    return Markup().join(html)


# The tree channel


class Decision(NamedTuple):
    """One choice from one row of a table."""

    branch: Branch
    phrase: Branch  # for an insertion, the phrase that it is in
    english: list[Sequence[str]]  # the words that it is about; for an insertion, on either side
    rows: list[tuple[Alternative, Sequence[Word]]]
    changes: bool

    @property
    def english_order(self) -> list[str]:
        children = [c for c in self.branch.children if c.operation is not Operation.INSERT]
        children.sort(key=attrgetter("start"))
        return numbered([label for child in children for label in child.label.split()])


def decisions_html(
    glossary: Glossary, root: Branch, words: Sequence[str], stage: Operation
) -> Markup:
    """Each decision of one operation. Those that changed something come first."""
    chinese_of = trees.leaf_words(glossary, root, words)

    def decision(branch: Branch, phrase: Branch, about: list[Branch], changes: bool) -> Decision:
        others = [one for one in branch.alternatives if one != branch.chosen]
        shown = [branch.chosen, *others[: ALTERNATIVES_SHOWN - 1]]
        shown.sort(key=lambda one: (bool(one.borrowed_from), -one.probability))
        rows = [(one, chinese(branch, one)) for one in shown]
        return Decision(branch, phrase, [words[b.start : b.end] for b in about], rows, changes)

    def chinese(branch: Branch, one: Alternative) -> Sequence[Word]:
        if branch.children:
            return ()
        if one == branch.chosen:
            return chinese_of[branch]
        english = " ".join(words[branch.start : branch.end])
        return glossary.explain(one.text, english) or [trees.NO_WORD]

    found = []
    for phrase in root.branches():
        if stage is Operation.INSERT:
            row = phrase.children
            for left, gap, right in zip(row[::2], row[1::2], row[2::2], strict=False):
                found.append(decision(gap, phrase, [left, right], bool(gap.chinese)))
        elif phrase.operation is stage is Operation.TRANSLATE:
            found.append(decision(phrase, phrase, [phrase], True))
        elif phrase.operation is stage and trees.has_a_choice(phrase):
            found.append(decision(phrase, phrase, [phrase], trees.is_reordered(phrase)))
    found.sort(key=lambda one: not one.changes)
    return macros("channel.html").decisions(stage, found)


def nbest_html(glossary: Glossary, sentence: SentenceTrace) -> Markup:
    wording = Wording(glossary, sentence)
    rows = [
        (wording.within(one.draft).large(_spoken(one.draft), small=True), parts(one), one.score)
        for one in distinct((sentence.final, *sentence.rivals), NBEST_SHOWN)
    ]
    return macros("channel.html").nbest(rows)


# Transfer rules


def firing_html(
    glossary: Glossary, firings: Sequence[Firing], number: int, words: Sequence[str]
) -> Markup:
    """The sentence before and after one firing, counted from 0."""

    def row(slots: Sequence[Slot]) -> list[tuple[Slot, list[Word]]]:
        english = ["" if slot.token is None else words[slot.token] for slot in slots]
        chinese = glossary.annotate([slot.chinese for slot in slots], english)
        shown = [
            found or [Word(word, "", "")] for found, word in zip(chinese, english, strict=True)
        ]
        return list(zip(slots, shown, strict=True))

    firing = firings[number]
    before = firings[number - 1].after if number else [Slot(at, "") for at in range(len(words))]
    items = {token: item for item, tokens in enumerate(firing.matched, 1) for token in tokens}
    why, line = _glossed(glossary, firing.why), _glossed(glossary, firing.line)
    return macros("transfer.html").firing(firing, why, line, row(before), row(firing.after), items)


def dictionary_html(glossary: Glossary, sentence: SentenceTrace) -> Markup:
    draft = _spoken(sentence.final.draft)
    words = Wording(glossary, sentence).words(draft)
    return macros("transfer.html").dictionary(zip(draft, words, strict=True))


def rulebook_html(glossary: Glossary, fired: Collection[str]) -> Markup:
    rules = [
        (name, _glossed(glossary, why), [_glossed(glossary, line.text) for line in lines])
        for name, why, lines in read_rules().rules
    ]
    return macros("transfer.html").rulebook(rules, fired, RULE_FILE.name)


# Chinese to English


def given_html(glossary: Glossary, forest: ForestDerivation, outputs: Markup) -> Markup:
    """The Chinese beside its translations."""
    words = glossary.explain(forest.chinese, forest.readings[0].text)
    seen = [reading.text for reading in forest.readings if reading.seen]
    return macros("forest.html").given(words, outputs, seen)


def readings_html(forest: ForestDerivation, chosen: Reading) -> Markup:
    """The n-best list beside the chosen one's tree. A click names a row, counting from 1."""
    tree = trees.tree_html(trees.parse_drawing(chosen.tree), "The tree of the chosen English")
    return macros("forest.html").readings(forest.readings[:READINGS_SHOWN], chosen, tree)


def reranked_html(glossary: Glossary, reranked: ForestDerivation, chosen: Reading) -> Markup:
    """The trigram model's n-best list, beside the rules of the chosen tree."""
    shown = reranked.readings[:READINGS_SHOWN]
    return macros("forest.html").reranked(reranked, shown, chosen, _rules(glossary, chosen))


def _rules(glossary: Glossary, chosen: Reading) -> list[tuple[Use, Markup]]:
    return [
        (use, _glossed(glossary, use.chinese, use.english))
        for use in chosen.uses
        if use.log_probability or use.chinese != use.english  # The rest only rename a phrase.
    ]


# After a verb


def frames_of(verbs: Sequence[Expectations]) -> dict[tuple[str, ...], list[float]]:
    """Each row of phrases that is likely after one of the verbs, with its chance after each."""
    likely = [frame.labels for verb in verbs for frame in verb.likeliest(FRAMES_SHOWN)]
    chances = {
        row: [verb.probability(row) for verb in verbs] for row in (TWO_NOUN_PHRASES, *likely)
    }
    return dict(sorted(chances.items(), key=lambda row: -sum(row[1])))


def frames_html(
    typed: Sequence[str], verbs: Sequence[Expectations], frames: dict[tuple[str, ...], list[float]]
) -> Markup:
    columns = list(zip(typed, verbs, strict=True))
    rarer, likelier = sorted(zip(frames[TWO_NOUN_PHRASES], typed, strict=True))
    highest = max(map(max, frames.values()))
    return macros("frames.html").frames(columns, frames, rarer, likelier, highest, meaning)
