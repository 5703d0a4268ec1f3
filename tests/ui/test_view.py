from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.methods import DRAFT_METHODS, METHODS, SWITCHABLE_MOVES
from smt.settings import EXPERIMENTS, MAX_CHARACTERS, Settings
from smt.ui.url import decode, encode, parameters_of
from smt.ui.view import PAGE_VIEWS, TABS, CompareView, View

chances = st.floats(0, 1)


def has_its_weights(chosen):
    method = METHODS[chosen.method]
    adjustable = {feature.name for feature in method.features if method.is_tuned}
    return dict(chosen.weights).keys() <= adjustable


weights = st.lists(st.tuples(st.sampled_from(["forward", "length"]), st.floats(-9, 9)), max_size=2)
moves = st.lists(st.sampled_from(SWITCHABLE_MOVES), unique=True)
settings = st.builds(
    Settings,
    st.sampled_from(DRAFT_METHODS),
    chances,
    chances,
    st.integers(-99, 10**9),
    weights.map(tuple),
    moves.map(tuple),
    experiments=st.sampled_from(EXPERIMENTS),
    fluency=chances,
    stack_size=st.integers(1, 200),
    distortion_limit=st.integers(0, 20),
).filter(has_its_weights)
views = st.builds(
    View,
    text=st.text(),
    settings=settings,
    sentence=st.integers(1, 9),
    step=st.none() | st.integers(0, 999),
    walk=st.sampled_from(["kept", "all"]),
    tab=st.sampled_from(TABS),
    word=st.integers(1, 99),
    mine=st.text(),
    start=st.text(),
)


@given(views)
def test_a_link_reproduces_its_view(view):
    query = urlsplit(view.link()).query
    assert decode(View, dict(parse_qsl(query, keep_blank_values=True))) == (view, [])


def test_a_link_leaves_out_what_is_at_its_default():
    assert View("Tea & rice?", Settings(seed=7)).link() == "./?text=Tea+%26+rice%3F&seed=7"


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("empty", "1.5", "from 0 to 1, not 1.5"),
        ("usage", "nan", "from 0 to 1, not nan"),
        ("empty", "often", "could not be read"),
        ("method", "magic", "Choose greedy"),
        ("method", "charniak", "Choose greedy"),
        ("seed", "9" * 30, "must be from"),
        ("weights", "forward", "could not be read"),
        ("weights", "forward:inf", "The weight of 'forward'"),
        ("without", "jump", "no move 'jump'"),
        ("experiments", "all", "Choose reject"),
        ("stack_size", "0", "from 1 to 200"),
        ("present", "yes", "Choose 0, 1"),
        ("step", "-1", "must be from 0"),
        ("sentence", "0", "must be from 1"),
        ("tab", "nowhere", "Choose step"),
    ],
)
def test_a_bad_parameter_is_named_and_the_rest_still_hold(name, value, cause):
    view, (problem,) = decode(View, {"text": "Otters swim.", "walk": "all", name: value})
    assert view == View("Otters swim.", walk="all")
    assert f"“{name}”" in problem and cause in problem


@pytest.mark.parametrize("kind", [View, *PAGE_VIEWS.values()])
@given(data=st.data())
def test_any_parameters_give_a_view_that_reads_back_cleanly(kind, data):
    values = st.text() | st.integers(-1, 11).map(str)
    given = data.draw(st.dictionaries(st.sampled_from(list(parameters_of(kind))), values))
    view, _ = decode(kind, given)
    assert decode(kind, encode(view)) == (view, [])


@given(settings)
def test_side_a_has_every_setting_after_a_prefix(chosen):
    view = CompareView(side_a=chosen)
    assert decode(CompareView, encode(view)) == (view, [])
    assert {f"a_{name}" for name in parameters_of(Settings)} < set(parameters_of(CompareView))


def test_no_page_takes_a_name_that_all_share():
    for kind in PAGE_VIEWS.values():
        assert not set(parameters_of(kind)) & set(parameters_of(View))


def test_a_huge_parameter_makes_no_huge_message():
    _, (problem,) = decode(View, {"without": "x" * 5000})
    assert "no move" in problem and len(problem) < 300


def test_a_huge_text_makes_no_huge_address():
    assert len(View("a" * 100_000).parameters()["text"]) == MAX_CHARACTERS + 1
