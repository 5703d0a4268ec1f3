"""The HTML of the first page says what the trace says."""

import html
import math
import re

import pytest

import smt
from smt.display.numbers import exact, fixed, from_log
from smt.methods import DRAFT_METHODS, REFINEMENTS
from smt.ui.examples import EXAMPLES
from smt.ui.translate import details, history, pseudocode
from smt.ui.translate.handout import handout_html
from smt.ui.translate.links import links_html
from smt.ui.translate.narration import narration_html
from smt.ui.translate.outputs import changes, outputs_html
from smt.ui.translate.scores import candidates_html, formula_html, terms_html
from smt.ui.translate.timeline import moments_of, neighbours
from smt.ui.translate.wording import Wording

TEXT = "The teacher bought a new computer at the store yesterday."
DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def traced(model, method, text=TEXT):
    (sentence,) = smt.translate(text, method, empty=0.7, usage=0.5, model=model).sentences
    return Wording(model.glossary, sentence), moments_of(sentence)


def visible(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def rows(table):
    return [
        [visible(cell) for cell in re.findall("<td.*?</td>", row)]
        for row in re.findall("<tr.*?</tr>", table)
    ]


def number(text):
    return float(text.translate(DIGITS).replace("×10", "e"))


def assert_adds_up(parts, total):
    rounding = 0.005 * (len(parts) + 1)
    assert sum(map(number, parts)) == pytest.approx(number(total), abs=rounding)


@pytest.mark.parametrize("method", REFINEMENTS)
def test_each_displayed_score_is_the_sum_of_its_displayed_terms(model, method):
    wording, _ = traced(model, method)
    for step in wording.sentence.steps:
        pair = (step.current, step.offers[0], ("old", "new"))
        _, old, new, difference = rows(formula_html(*pair))
        for cells in (old, new, difference):
            assert_adds_up(cells[:-1:2], cells[-1])
        assert number(old[-1]) == pytest.approx(step.current.score, abs=0.0051)
        assert number(new[-1]) == pytest.approx(step.offers[0].score, abs=0.0051)

        terms = [cells for cells in rows(terms_html(*pair)) if cells]
        assert len(terms) == len(step.current.terms)
        assert_adds_up([cells[0].split("=")[1] for cells in terms], old[-1])
        assert_adds_up([cells[1].split("=")[1] for cells in terms], new[-1])

        _, *candidates = rows(candidates_html(wording, step))
        assert len(candidates) == len(step.candidates)
        for _evidence, *parts, score, _gain in candidates:
            assert_adds_up(parts, score)


@pytest.mark.parametrize(
    ("method", "text"),
    [(method, TEXT) for method in DRAFT_METHODS] + [("phrases", e) for e in EXAMPLES],
)
def test_every_moment_is_drawn_and_told_truly(model, method, text):
    wording, moments = traced(model, method, text)
    for moment in moments:
        drawn = re.findall('class="characters"[^>]*>([^<]*)', links_html(wording, moment))
        assert "".join(drawn).replace("∅", "") == "".join(p.target for p in moment.draft)
        told = visible(narration_html(wording, moment))
        assert ("Tried" in told) == ("rejected" in told) == moment.is_rejection
        assert ("✓ kept" in told) == bool(moment.step and moment.step.kept)
        if moment.step and moment.step.move != "undo":
            step = moment.step
            fresh = [piece for piece in step.offers[0].changed if piece not in step.current.draft]
            assert all(piece.target in told for piece in fresh)
        assert ("The loop" in details.step_html(wording, moment)) == (method in REFINEMENTS)


def test_the_pseudocode_is_the_loops_own_and_its_lines_are_the_ones_marked():
    expected = {
        pseudocode.FIRST_DRAFT: "best = the given translation",
        pseudocode.REPEAT: "repeat",
        pseudocode.EACH_MOVE: "for each move",
        pseudocode.OFFER: "offers =",
        pseudocode.KEEP: "if the best offer scores higher",
        pseudocode.GO_BACK: "else: draft = best",
        pseudocode.UNTIL: "until",
        pseudocode.RETURN: "return",
    }
    assert len(pseudocode.LINES) == len(expected)
    for line, words in expected.items():
        assert words in pseudocode.LINES[line - 1]


def test_the_running_line_follows_the_search(model):
    wording, moments = traced(model, "additive")
    running = [max(pseudocode.live_notes(wording, moment)) for moment in moments]
    steps = [
        pseudocode.GO_BACK if step.move == "undo" else pseudocode.KEEP
        for step in wording.sentence.steps
    ]
    assert running == [pseudocode.FIRST_DRAFT, *steps, pseudocode.RETURN]


def test_skipping_rejections_visits_exactly_the_kept_steps(model):
    _, moments = traced(model, "phrases")
    visited = [0]
    while (after := neighbours(moments, moments[visited[-1]], True)[1]) != visited[-1]:
        assert neighbours(moments, moments[after], True)[0] == visited[-1]
        visited.append(after)
    assert visited[1:-1] == [m.number for m in moments if m.step and m.step.kept]
    assert neighbours(moments, moments[5], False) == (4, 6)


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_unmarked_pieces_are_the_first_drafts_in_its_order(model, method):
    sentence = traced(model, method)[0].sentence
    unmarked = [piece[:3] for piece, marks in changes(sentence).items() if not marks]
    assert unmarked == [piece[:3] for piece in sentence.first.draft if piece[:3] in unmarked]
    assert (len(unmarked) == len(sentence.tokens)) == (sentence.text == sentence.first.text)


def test_the_original_rules_swaps_show_both_bigram_probabilities(model):
    wording, moments = traced(model, "additive")
    _, *listed = rows(history.swaps_html(wording, moments, moments[0]))
    first = next(step for step in wording.sentence.steps if step.move == "swap")
    assert [number(cell) for cell in listed[0][:2]] == pytest.approx(
        [first.current.score, first.offers[0].score], rel=0.06
    )


def test_a_words_candidates_come_with_their_counts(model):
    wording, moments = traced(model, "words")
    shown = visible(details.candidates_tab_html(wording, moments, moments[-1], 1))
    likeliest = wording.sentence.choices[1][0]
    assert likeliest.target in shown
    assert f"{likeliest.count:,.0f} of {likeliest.source_count:,.0f} times" in shown


def test_unknown_words_are_marked(model):
    shown = outputs_html(model.glossary, smt.translate("Zorblat likes tea."))
    assert len(re.findall('class="piece unknown[^>]*title="Zorblat"', shown)) == 2


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_typed_markup_stays_text(model, method):
    typed = "<marquee onstart='x'> the \"cat\" & www.a.tw/'onload='x</title>"
    trace = smt.translate(typed, method)
    wording = Wording(model.glossary, trace.sentences[0])
    moments = moments_of(wording.sentence)
    parts = [handout_html(model.glossary, trace), history.swaps_html(wording, moments, moments[0])]
    parts += [narration_html(wording, moment) for moment in moments]
    for part in parts:
        assert "<marquee" not in part and "'onload" not in part
    assert html.escape(typed) in parts[0]


def test_the_handout_stands_alone_and_holds_every_kept_step(model):
    trace = smt.translate(f"{TEXT} My cousin repairs old bicycles.")
    handout = handout_html(model.glossary, trace)
    kept = [step for one_pass in trace.passes for step in one_pass.steps if step.kept]
    assert handout.count("✓ kept") == len(kept) > 0
    assert not re.search(r'<script|<link|url\(|@import|(src|href)="(?!data:)', handout)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (fixed(-12.345678), "−12.35"),
        (fixed(-1e-9, signed=True), "+0.00"),
        (exact(3.24e-7, signed=True), "+3.2×10⁻⁷"),
        (exact(-0.004), "−4.0×10⁻³"),
        (exact(9.97e-5), "1.0×10⁻⁴"),
        (exact(0.0), "0.00"),
        (from_log(math.log(0.25)), "0.25"),
        (from_log(-2000), "2.6×10⁻⁸⁶⁹"),
    ],
)
def test_numbers(written, expected):
    assert written == expected
