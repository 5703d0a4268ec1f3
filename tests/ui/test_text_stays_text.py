"""Marks in a visitor's text, file or model reach no page as HTML or Markdown."""

import re

import pytest
from streamlit.testing.v1 import AppTest

import smt
from smt import homework
from smt.display.documents import handout_html
from smt.evaluation.spreadsheet import to_csv
from smt.homework.alignments import LabelledPair
from smt.methods import METHODS
from smt.model.strings import pack, unpack
from smt.resources import APP_SCRIPT
from smt.ui.view import TABS

MARKED = "<zq>&zq*zq*"
# An address is one token, so its marks reach every place that shows a word.
TEXT = f"The panda sees www.a.tw/&zq*zq*/x {MARKED} fish."
PAIR = f"{TEXT}\t熊貓看見魚{MARKED}".encode()
OUTSIDE = {
    "lab_file": (MARKED, PAIR),
    "lab_outside": f"熊貓{MARKED}",
    "lab_outside_file": (MARKED, PAIR + f"\nNo {MARKED} here.\t沒有{MARKED}".encode()),
}
LIVE_HTML, LIVE_MARKDOWN = "<zq|&zq", r"(?<!\\)[*<]zq"
HTML = ("html", "bidi_component")
MARKDOWN = ("markdown", "caption", "info", "warning", "error", "success", "button", "progress")


@pytest.fixture(scope="module")
def marked_model(tiny_model):
    sections = {name: dict(arrays) for name, arrays in tiny_model.sections.items()}
    for section, name in [("words", "chinese"), ("phrases", "chinese"), ("glossary", "glosses")]:
        sections[section][name] = pack(s and s + MARKED for s in unpack(sections[section][name]))
    sources = [source | {"name": MARKED} for source in tiny_model.about["sources"]]
    return smt.Model(
        tiny_model.about | {"sources": sources}, sections, MARKED, tiny_model.network_file
    )


def assert_inert(page, model, parameters, session=()):
    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=120)
    app.run().switch_page(f"smt/ui/pages/{page}.py")
    for key, value in {"own_model": model, **dict(session)}.items():
        app.session_state[key] = value
    app.query_params = {"text": TEXT} | parameters
    app.run()
    while running := [job for job in app.session_state.get("jobs", {}).values() if job.running]:
        running[0].attend(120)
        app.run()
    assert not app.exception
    html = "".join(str(element.proto) for kind in HTML for element in app.get(kind))
    markdown = "".join(str(element.proto) for kind in MARKDOWN for element in app.get(kind))
    assert "zq" in html + markdown
    assert not re.search(LIVE_HTML, html) and not re.search(LIVE_MARKDOWN, markdown)
    # Charts hold only numbers and the app's own labels.
    charts = [element.proto.SerializeToString() for element in app.get("vega_lite_chart")]
    assert not any(b"zq*" in chart or b"<zq" in chart for chart in charts)
    return len(charts)


@pytest.mark.parametrize(
    "parameters",
    [
        *({"tab": tab} for tab in TABS),
        {"method": "beam"},
        {"method": "neural"},
        {"method": "hybrid"},
        {"method": "hybrid", "tab": "network"},
        {"present": "1"},
        {"text": f"{TEXT} {TEXT}"},
        {"tab": "words", "word": "4"},
        {"tab": "challenge", "mine": f"熊貓{MARKED}"},
        {"start": MARKED},
        {"without": MARKED, "weights": f"{MARKED}:1"},
    ],
)
def test_translate(marked_model, parameters):
    assert_inert("translate", marked_model, parameters)


@pytest.mark.parametrize(
    ("page", "parameters", "session"),
    [
        ("compare", {"set": "file", "show": "sentences"}, {"lab_file": (MARKED, PAIR)}),
        *(
            ("compare", {"set": "file", "show": "sentences", "a_from": kind}, OUTSIDE)
            for kind in ("pasted", "file")
        ),
        ("explore", {"view": "seeds"}, {}),
        *(
            ("learn", {"corpus": f"{TEXT[10:35]} = 熊貓 {MARKED}"} | view, {})
            for view in ({}, {"detail": "1"}, {"topic": "phrases"})
        ),
        ("learn", {"topic": "inside", "lookup": "panda"}, {}),
        ("learn", {"topic": "inside", "lookup": MARKED, "context": MARKED}, {}),
        *(
            ("learn", {"topic": topic, "detail": "1", "chinese": MARKED, "reference": MARKED}, {})
            for topic in ("lm", "channel", "bleu")
        ),
        ("own_data", {}, {"pair_file": (MARKED, PAIR)}),
    ],
)
def test_other_pages(marked_model, page, parameters, session):
    assert_inert(page, marked_model, parameters, session)


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("explore", {"view": "seeds"}),
        *(("compare", {"set": "file", "show": show}) for show in ("ladder", "spread", "length")),
    ],
)
def test_charts(marked_model, page, parameters):
    assert assert_inert(page, marked_model, parameters, {"lab_file": (MARKED, PAIR)}) > 0


@pytest.mark.parametrize("topic", ["tree", "rules", "charniak", "verbs"])
def test_syntax(topic):
    typed = {"english": TEXT, "chinese": f"你好{MARKED}", "verb": MARKED}
    assert_inert("syntax", None, {"topic": topic} | typed)


def assert_escaped(html):
    """Translating into English puts spaces between the marks, and may add a capital."""
    assert re.search("&lt; ?[zZ]q", html) and not re.search("[<&] ?[zZ]q", html)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_the_handout_and_a_notebooks_cell(marked_model, model, method):
    model = model if method.syntax else marked_model
    trace = smt.translate(
        f"你好{MARKED}" if method.from_chinese else TEXT, method.name, model=model
    )
    assert_escaped(handout_html(model.glossary, trace))
    assert_escaped(trace._repr_html_())


def test_the_names_of_a_students_functions(tiny_model):
    def move(draft, place, options):
        yield draft[::-1]

    def feature(draft):
        return 500 * draft.text.startswith("。")

    move.__name__, feature.__name__ = f"move{MARKED}", f"feature{MARKED}"
    trace = smt.translate("Otters eat.", model=tiny_model, moves=[move], features=[feature])
    assert_escaped(handout_html(tiny_model.glossary, trace))
    assert_escaped(trace._repr_html_())


@pytest.mark.parametrize(
    "draw",
    [
        lambda model: smt.score(TEXT, f"熊貓{MARKED}", model=model),
        lambda _: smt.align([(TEXT, f"熊貓 {MARKED}")], tokenized=True)[0],
        lambda _: homework.marks(MARKED, 1, {MARKED: 2}),
        lambda _: homework.show(TEXT, {MARKED: f"熊貓{MARKED}"}),
        lambda _: homework.matrix(LabelledPair((MARKED,), (MARKED,), frozenset({(0, 0)})), "0-0"),
    ],
)
def test_what_else_a_notebook_draws(marked_model, draw):
    assert_escaped(draw(marked_model)._repr_html_())


@pytest.mark.parametrize("text", ["=1+1", " +1", "\t-1", "@a", "＝1", "\r=1"])
def test_no_cell_is_a_formula(text):
    assert to_csv([[text]]).decode("utf-8-sig") == f'"\'{text}"\r\n'
