"""The drawings say what the trace says, whichever translations the model happens to give."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import smt
from smt.decoding.moves import move_named
from smt.display import history, steps
from smt.display.alignment import PAPER, PHONE, PROJECTOR, SCREEN, alignment_html
from smt.display.convergence import _bands, convergence_html
from smt.display.documents import handout_html
from smt.display.outputs import cards_html, methods_html, nbest_html
from smt.display.templating import macros
from smt.display.timeline import Fate, moments_of, neighbours
from smt.display.wording import Wording
from smt.methods import DRAFT_METHODS, METHODS, REFINEMENTS, SWITCHABLE_MOVES, run
from smt.settings import Settings

# Model-written.
TEXT = "The teacher bought a new computer at the store yesterday."
LONG = (
    "When the rain finally stopped last night, my younger brother and his two friends walked to "
    "the old market by the river to buy some fruit for their grandmother."
)
SENTENCES = [
    TEXT,
    "Why did you sell your guitar?",
    "The cat is sleeping under my desk.",
    "I can't find the keys that you gave me.",
    "Zorblat is very tired today.",
    "She reads novels on the train, and he does too.",
    "Tea.",
    "?!",
]
DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")

texts = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)
any_settings = st.builds(
    Settings,
    method=st.sampled_from(REFINEMENTS),
    empty=st.sampled_from([0.8, 0, 1]),
    usage=st.sampled_from([1, 0.3, 0]),
    seed=st.integers(0, 9),
    without=st.lists(st.sampled_from(SWITCHABLE_MOVES), max_size=2, unique=True).map(tuple),
    experiments=st.sampled_from(["follow", "reject", "keep"]),
    fluency=st.sampled_from([0.5, 0.1, 0.9]),
)


def traced(model, method, text=TEXT):
    (sentence,) = smt.translate(text, method, empty=0.7, usage=0.5, model=model).sentences
    return Wording(model.glossary, sentence), moments_of(sentence)


def characters(markup):
    found = re.findall('class="characters"[^>]*>([^<]*)', markup)
    return html.unescape("".join(found)).replace("∅", "")


def spelt(draft):
    return "".join(option.target for option in draft)


def named(kind, markup):
    """The steps that can be clicked, among the elements of this class."""
    return sorted(map(int, re.findall(rf'class="{kind}\b[^"]*" data-action="(\d+)"', markup)))


def visible(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def rows(table):
    return [
        [visible(cell) for cell in re.findall("<td.*?</td>", row, re.DOTALL)]
        for row in re.findall("<tr.*?</tr>", table, re.DOTALL)
    ]


def number(text):
    return float(text.translate(DIGITS).replace("×10", "e"))


def assert_adds_up(parts, total):
    rounding = 0.005 * (len(parts) + 1)
    assert sum(map(number, parts)) == pytest.approx(number(total), abs=rounding)


@given(texts, any_settings)
def test_marks_narration_swaps_passes_and_chart_name_the_same_steps(model, text, settings):
    for sentence in run(model, text, settings).sentences:
        wording, moments = Wording(model.glossary, sentence), moments_of(sentence)
        end, lineage = moments[-1], list(sentence.lineage)
        step = dict(enumerate(sentence.steps, 1))

        # Those steps, and no others, lead from the first draft to the output.
        drafts = [sentence.first.draft, *(step[n].draft for n in lineage)]
        assert drafts == [*(step[n].current.draft for n in lineage), sentence.final.draft]

        passes = history.passes_html(wording, moments, end)
        chart = convergence_html(sentence, moments, end)
        assert named("kept", passes) == named("kept", chart) == lineage
        reorders = [n for n in lineage if step[n].offers[0].moved]
        swaps = history.swaps_html(wording, moments, end)
        assert named("kept", swaps) == reorders
        assert '<div class="chinese small"></div>' not in swaps

        told = {
            moment.number: visible(steps.narration_html(wording, moments, moment))
            for moment in moments
            if moment.step and moment.step.kept
        }
        said_to_last = [
            number
            for number, words in told.items()
            if re.search("✓ kept|put in anyway", words) and "undone later" not in words
        ]
        assert said_to_last == lineage
        assert f"{len(lineage)} kept" in visible(steps.narration_html(wording, moments, end))

        cards = cards_html(wording, METHODS[settings.method])
        marks = re.findall(r'data-step="(\d+)" title="Step \d+: (\w+)"', cards)
        for number, label in marks:
            assert int(number) in lineage and label.lower() not in settings.without
            assert label == move_named(step[int(number)].move).label and label in told[int(number)]
            assert f"Step {number}: {label}, kept" in passes
            assert f"Step {number}: {label}, kept" in chart
        if sentence.passes:
            assert set(re.findall(r'"badge"><img[^>]*> (\w+)', cards)) == {m[1] for m in marks}
            assert marks or sentence.text == sentence.first.text

        stories = history.experiments_html(wording, moments, end)
        firsts = sorted(map(int, re.findall(r'data-action="(\d+)"', stories)))
        assert firsts == [n for n in step if step[n].forced]
        lost = [n for n in firsts if moments[n].is_in_lost_experiment]
        assert stories.count("✗ lost") == len(lost)
        assert set(lost) <= set(named("undone", chart)) & set(named("undone", passes))


def test_beam_search_is_credited_with_no_move(model):
    wording, _ = traced(model, "beam")
    cards = cards_html(wording, METHODS["beam"])
    assert "marked" in cards and "badge" not in cards and "data-step" not in cards


@pytest.mark.parametrize("method", REFINEMENTS)
def test_each_displayed_score_is_the_sum_of_its_displayed_terms(model, method):
    wording, _ = traced(model, method)
    scores = macros("scores.html")
    for step in wording.sentence.steps[::3]:
        pair = (step.current, step.offers[0], ("old", "new"))
        _, old, new, difference = rows(scores.formula(*pair))
        for cells in (old, new, difference):
            assert_adds_up(cells[:-1:2], cells[-1])
        assert number(old[-1]) == pytest.approx(step.current.score, abs=0.0051)
        assert number(new[-1]) == pytest.approx(step.offers[0].score, abs=0.0051)

        terms = [cells for cells in rows(scores.features(*pair)) if cells]
        assert len(terms) == len(step.current.terms)
        assert_adds_up([cells[0].split("=")[1] for cells in terms], old[-1])
        assert_adds_up([cells[1].split("=")[1] for cells in terms], new[-1])

        _, *candidates = rows(scores.candidates(wording, step))
        assert len(candidates) == len(step.candidates)
        for _evidence, *parts, score, _gain in candidates:
            assert_adds_up(parts, score)


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_every_moment_is_drawn_and_told_truly(model, method):
    wording, moments = traced(model, method)
    for moment in moments:
        assert characters(alignment_html(wording, moment, SCREEN)) == spelt(moment.draft)
        told = visible(steps.narration_html(wording, moments, moment))
        assert ("Tried" in told) == ("rejected" in told) == (moment.fate is Fate.REJECTED)
        if moment.step and moment.fate is not Fate.BACK:
            for option in moment.step.added:
                assert option.inserted in told and option.target[len(option.inserted) :] in told
        assert ("The loop" in steps.step_html(wording, moment)) == (method in REFINEMENTS)


@pytest.mark.parametrize("sheet", [SCREEN, PAPER, PHONE, PROJECTOR], ids=lambda sheet: sheet.name)
def test_a_long_alignment_is_drawn_whole_in_rows_that_fit(model, sheet):
    wording, moments = traced(model, "phrases", LONG)
    drawn = alignment_html(wording, moments[-1], sheet)
    assert int(re.search(r'viewBox="0 0 (\d+)', drawn)[1]) <= sheet.widest
    assert characters(drawn) == spelt(wording.sentence.final.draft)
    assert named("token", drawn) == list(range(1, len(wording.sentence.tokens) + 1))


@pytest.mark.parametrize("method", ["additive", "phrases"])
def test_the_running_line_of_the_loop_follows_the_search(model, method):
    wording, moments = traced(model, method)
    for moment in moments:
        *_, running = lines = list(steps.live_notes(wording, moment))
        assert lines == sorted(lines, key=steps.PSEUDOCODE.index)
        if moment.step is None:
            expected = "return" if moment.number else "the given translation"
        elif moment.experiment:
            expected = "experiment"
        else:
            expected = "go back" if moment.fate is Fate.BACK else "scores higher"
        assert expected in running.words


def test_each_walk_visits_exactly_its_steps(model):
    wording, moments = traced(model, "phrases")

    def visited(walk):
        stops = [0]
        while (after := neighbours(moments, moments[stops[-1]], walk)[1]) != stops[-1]:
            assert neighbours(moments, moments[after], walk)[0] == stops[-1]
            stops.append(after)
        return stops[1:-1]

    assert visited("kept") == list(wording.sentence.lineage)
    assert visited("experiments") == [m.number for m in moments if m.step and m.step.kept]
    assert visited("all") == list(range(1, len(moments) - 1))
    lost = next(one for one in wording.sentence.experiments if not one.won)
    assert lost.first < neighbours(moments, moments[lost.first], "kept")[1] <= lost.last


def test_the_original_rules_swaps_show_both_bigram_probabilities(model):
    wording, moments = traced(model, "additive")
    _, *listed = rows(history.swaps_html(wording, moments, moments[0]))
    first = next(step for step in wording.sentence.steps if step.move == "swap")
    assert [number(cell) for cell in listed[0][:2]] == pytest.approx(
        [first.current.score, first.offers[0].score], rel=0.06
    )


def test_a_words_candidates_come_with_their_counts(model):
    wording, moments = traced(model, "words")
    shown = steps.candidates_html(wording, moments, moments[-1], 1)
    likeliest = wording.sentence.choices[1][0]
    assert characters(shown).startswith(likeliest.target)
    assert f"{likeliest.count:,.0f} of {likeliest.source_count:,.0f} times" in shown


def test_a_refinement_lists_its_n_best(model):
    wording, _ = traced(model, "phrases")
    listed = nbest_html(wording, METHODS["phrases"]).split("<tr")[2:]
    expected = (wording.sentence.final, *wording.sentence.rivals)
    assert list(map(characters, listed)) == [spelt(one.draft) for one in expected]
    assert ["marked" in row or "gap" in row for row in listed] == [False] + [True] * 9


def test_methods_are_marked_only_where_they_differ(tiny_model):
    same, other = (
        smt.translate(text, "greedy", model=tiny_model)
        for text in ("The otter eats fish.", "The panda eats fish.")
    )
    wording = Wording(tiny_model.glossary, same.sentences[0])
    shown = methods_html(wording, "greedy", {"words": same, "beam": other, "tree": "No parser."})
    marked = re.findall('class="phrase marked">.*?"characters"[^>]*>([^<]*)', shown)
    assert "".join(marked) == "熊貓" and "No parser." in shown


def test_unknown_words_are_marked(model):
    wording, _ = traced(model, "phrases", "Zorblat likes tea.")
    shown = cards_html(wording, METHODS["phrases"])
    assert len(re.findall('class="phrase unknown[^>]*title="Zorblat"', shown)) == 2


@pytest.mark.parametrize("method", DRAFT_METHODS)
def test_typed_markup_stays_text(model, method):
    typed = "<marquee onstart='x'> the \"cat\" & www.a.tw/'onload='x</title>"
    trace = smt.translate(typed, method)
    wording = Wording(model.glossary, trace.sentences[0])
    moments = moments_of(wording.sentence)
    parts = [handout_html(model.glossary, trace), trace._repr_html_()]
    parts += [history.swaps_html(wording, moments, moments[0])]
    parts += [steps.narration_html(wording, moments, moment) for moment in moments]
    for part in parts:
        assert "<marquee" not in part and "'onload" not in part
    assert typed in html.unescape(parts[0])


def test_the_handout_stands_alone_and_holds_every_step_that_lasts(model):
    trace = smt.translate(f"{TEXT} My cousin repairs old bicycles.")
    handout = handout_html(model.glossary, trace)
    lineages = [number for sentence in trace.sentences for number in sentence.lineage]
    assert list(map(int, re.findall(r"<b>Step (\d+)</b>", handout))) == lineages != []
    assert not re.search(r'<script|<link|url\(|@import|(src|href)="(?!data:)', handout)


@pytest.mark.parametrize("text", ["Yesterday it was closed!", "I'm tired, and I don't know why."])
def test_english_is_spaced_as_typed_within_a_phrase(model, text):
    wording, _ = traced(model, "phrases", text)
    draft = wording.sentence.final.draft
    whole = draft[0]._replace(source=" ".join(token.text for token in wording.sentence.tokens))
    assert wording.source(draft) == wording.source([whole]) == text


@given(texts, any_settings)
def test_the_charts_bands_account_for_every_pass(small_model, text, settings):
    for sentence in run(small_model, text, settings).sentences:
        if sentence.steps:
            bands = [label.split("–") for label, *_ in _bands(sentence, moments_of(sentence))]
            named = [n for band in bands for n in range(int(band[0]), int(band[-1]) + 1)]
            assert named == [one.number for one in sentence.passes]


def test_a_method_keeps_its_row_while_it_is_awaited(small_model):
    trace = run(small_model, "I like cats.", Settings())
    wording = Wording(small_model.glossary, trace.sentences[0])
    awaited, arrived = (
        re.findall("<b>(.*?)</b>", methods_html(wording, "phrases", {"greedy": one, "beam": trace}))
        for one in ("Translating…", trace)
    )
    assert awaited == arrived == ["Greedy", "Phrases", "Beam search"]
