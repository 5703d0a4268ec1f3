"""Several visitors at once, over real connections. None of these needs Chromium."""

import json
from concurrent.futures import ThreadPoolExecutor

from benchmarks.pages import start_training
from benchmarks.student import Student
from benchmarks.visitor import Visitor
from smt.evaluation.sentences import everyday


def test_students_together_get_the_traces_that_they_would_alone(app_url):
    sentences = [sentence.english for sentence in everyday()]
    students = [Student(number, sentences) for number in range(6)]
    with ThreadPoolExecutor(len(students)) as room:
        list(room.map(lambda student: student.attend(app_url, changes=8, pause=0), students))
    for student in students:
        assert len(student.traces) > 1
        assert student.unlike_alone() == []


def test_a_download_outlasts_other_visitors_clicks(app_url):
    with Visitor(app_url) as slow, Visitor(app_url) as other:
        slow.open(text="The otter naps.")
        other.open()
        address = slow.ask_for("Trace (JSON)")
        for chance in (0.1, 0.2, 0.3):
            other.slide("shown_empty", chance)
        assert json.loads(slow.fetch(address))["source"] == "The otter naps."


def test_one_visitors_text_and_model_are_not_anothers(app_url, tiny_pairs, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("\n".join(map("\t".join, tiny_pairs)).replace("otter", "florp"), "utf-8")
    with Visitor(app_url) as owner, Visitor(app_url) as other:
        owner.open("own_data")
        start_training(owner, pairs)
        other.open("own_data")
        assert "florp" not in other.html
        owner.wait()
        for visitor in (owner, other):
            visitor.open(text="The florp eats fish.")
        assert "水獺" in owner.html
        assert "水獺" not in other.html
