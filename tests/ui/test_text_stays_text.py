"""Marks in a visitor's text, file or model reach no page as HTML or Markdown."""

import re

import pytest
from streamlit.testing.v1 import AppTest

import smt
from smt.display.documents import handout_html
from smt.evaluation.spreadsheet import to_csv
from smt.model.strings import pack, unpack
from smt.resources import APP_SCRIPT
from smt.ui.view import TABS

MARKED = "<zq>&zq*zq*"
# An address is one token, so its marks reach every place that shows a word.
TEXT = f"The panda sees www.a.tw/&zq*zq*/x {MARKED} fish."
PAIR = f"{TEXT}\t熊貓看見魚{MARKED}".encode()
LIVE_HTML, LIVE_MARKDOWN = "<zq|&zq", r"(?<!\\)[*<]zq"
HTML = ("html", "bidi_component")
MARKDOWN = ("markdown", "caption", "info", "warning", "error", "success", "button", "progress")


@pytest.fixture(scope="module")
def marked_model(tiny_model):
    sections = {name: dict(arrays) for name, arrays in tiny_model.sections.items()}
    for section, name in [("words", "chinese"), ("phrases", "chinese"), ("glossary", "glosses")]:
        sections[section][name] = pack(s and s + MARKED for s in unpack(sections[section][name]))
    sources = [source | {"name": MARKED} for source in tiny_model.about["sources"]]
    return smt.Model(tiny_model.about | {"sources": sources}, sections, MARKED)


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
        ("explore", {"view": "seeds"}, {}),
        *(
            ("learn", {"corpus": f"{TEXT[10:35]} = 熊貓 {MARKED}"} | view, {})
            for view in ({}, {"detail": "1"}, {"topic": "phrases"})
        ),
        ("learn", {"topic": "inside", "lookup": "panda"}, {}),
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


def test_the_handout(marked_model):
    handout = handout_html(marked_model.glossary, smt.translate(TEXT, model=marked_model))
    assert "&lt;zq" in handout and not re.search(LIVE_HTML, handout)


@pytest.mark.parametrize("text", ["=1+1", " +1", "\t-1", "@a", "＝1", "\r=1"])
def test_no_cell_is_a_formula(text):
    assert to_csv([[text]]).decode("utf-8-sig") == f'"\'{text}"\r\n'
