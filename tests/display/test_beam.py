"""The stacks that are shown are those that led to the output."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

import smt
from smt.decoding.beam import Cause, Loss, where_lost
from smt.display.beam import MOST_LISTED, Lost, Stacks
from smt.display.numbers import fixed
from smt.display.wording import Wording
from smt.evaluation.sentences import everyday
from smt.methods import request_for, run
from smt.result import text_of
from smt.settings import Settings

texts = st.lists(st.sampled_from([one.english for one in everyday()]), min_size=1, max_size=2)
settings = st.builds(
    Settings,
    st.just("beam"),
    fluency=st.sampled_from([0, 0.3, 0.5, 1]),
    stack_size=st.sampled_from([1, 2, 5, 20]),
    distortion_limit=st.integers(0, 8),
)


def said(html):
    return Markup(html).striptags()


def drawing(html):
    return ElementTree.fromstring(re.search("<svg.*</svg>", html, re.DOTALL)[0])


def having(svg, tag, *classes):
    return [one for one in svg.iter(tag) if set(classes) <= set(one.get("class", "").split())]


def searched(model, text, chosen):
    return Stacks(Wording(model.glossary, run(model, text, chosen).sentences[0]), chosen)


@given(texts, settings, st.booleans())
def test_the_path_that_is_drawn_leads_to_the_output(model, texts, chosen, is_brief):
    for sentence in run(model, " ".join(texts), chosen).sentences:
        stacks = Stacks(Wording(model.glossary, sentence), chosen)
        svg = drawing(stacks.overview_html(stacks.last, is_brief))
        path = [
            sentence.stacks[int(box.get("data-action"))].kept[int(box.get("data-rank")) - 1]
            for box in having(svg, "g", "box", "winning")
        ]
        assert [one.previous for one in path] == [None, *path[:-1]]
        assert text_of(one.option for one in path[1:]) == sentence.text
        assert path[-1].priority == pytest.approx(sentence.final.score)
        assert len(having(svg, "path", "winning")) == len(path) - 1


@given(texts, settings)
def test_each_step_tells_of_its_own_stack(model, texts, chosen):
    stacks = searched(model, texts[0], chosen)
    on_path = {one.coverage.bit_count(): one for one in stacks.winning_path}
    for number, stack in enumerate(stacks.sentence.stacks):
        boxes = having(drawing(stacks.overview_html(number)), "g", "box")
        assert max(int(box.get("data-action")) for box in boxes) == number
        table, narration = str(stacks.stack_html(number)), said(stacks.narration_html(number))
        rows = table.split("<h4>")[0].split('<div class="hypothesis ')[2:]
        assert len(rows) == len(stack.kept) or len(rows) > MOST_LISTED
        for row in rows:
            one = stack.kept[int(re.search(r'"rank">(\d+)', row)[1]) - 1]
            assert row.count('class="done') == number
            assert row.startswith("winning") == (one is on_path.get(number))
            for figure in (one.score, one.future_cost, one.priority):
                assert fixed(figure) in row
        assert ("jumps over" in narration) == (number not in on_path)
        if number:
            assert f"{len(stack.kept)} kept · {len(stack.recombined)} recombined" in narration


TEXT = "The panda sees the otter."


def followed(model, chosen, reorder):
    """A narrow search, and what became of the greedy draft in another order."""
    stacks = searched(model, TEXT, chosen)
    scorer = request_for(model, chosen).scorer(stacks.sentence.tokens)
    candidate = scorer.candidate(reorder(scorer.options.greedy()))
    loss = where_lost(stacks.sentence, candidate.draft, scorer.options, chosen)
    return replace(stacks, lost=[Lost("Yours", candidate, loss)]), loss


def test_a_jump_past_the_limit_is_measured(tiny_model):
    chosen = Settings("beam", distortion_limit=1)
    stacks, _ = followed(tiny_model, chosen, lambda draft: (draft[4], *draft[:4], *draft[5:]))
    story = said(stacks.lost_html())
    assert "Yours fell out at stack 1. It jumps 4 words ahead to otter" in story
    assert "limit is 1" in story and "lower than the output" in story


@given(order=st.permutations(range(6)), chosen=settings)
def test_a_lost_path_is_drawn_as_far_as_the_stack_where_it_fell(tiny_model, order, chosen):
    stacks, loss = followed(tiny_model, chosen, lambda draft: tuple(draft[at] for at in order))
    if loss:
        boxes = having(drawing(stacks.overview_html(stacks.last)), "g", "box", "lost")
        assert int(boxes[-1].get("data-action")) == loss.stack
        assert f"fell out at stack {loss.stack}." in said(stacks.lost_html())


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (Cause.PRUNED, "it was number 2, and the stack size is 1"),
        (Cause.HOPELESS, "behind the best total"),
        (Cause.RECOMBINED, "had the same future"),
        (Cause.NOT_OFFERED, "is not one of them"),
        (Cause.OUTSCORED, "did not win"),
    ],
)
def test_each_cause_has_its_words(tiny_model, cause, words):
    stacks = searched(tiny_model, TEXT, Settings("beam", stack_size=1))
    stack = stacks.sentence.stacks[1]
    loss = Loss(1, cause, stack.pruned[0].draft, stack.pruned[0], stack.kept[0])
    better = stacks.sentence.final._replace(score=stacks.sentence.final.score + 2)
    story = said(replace(stacks, lost=[Lost("Yours", better, loss)]).lost_html())
    assert words in story and "2.00 higher than the output, so this is a search error" in story


def test_typed_text_stays_text(tiny_model):
    stacks = searched(tiny_model, 'The <b>otter</b> & "<script>" fish.', Settings("beam"))
    for number in range(stacks.last + 1):
        html = stacks.overview_html(number) + stacks.stack_html(number)
        assert "<script" not in html + stacks.narration_html(number)
        drawing(html)


def test_a_notebook_shows_the_stacks(tiny_model):
    assert "box winning" in smt.translate(TEXT, "beam", model=tiny_model)._repr_html_()
