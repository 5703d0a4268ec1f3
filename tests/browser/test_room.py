"""Several visitors at once, over real connections. None of these needs Chromium."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from benchmarks.pages import start_training
from benchmarks.server import serve
from benchmarks.student import MARKS, NAME, Student
from benchmarks.visitor import Visitor
from smt.corpus.pairs import Pair
from smt.evaluation.sentences import everyday
from smt.ui.visitors import LET_GO_AFTER


def test_students_together_get_the_pages_that_they_would_alone(app_url):
    pairs = [Pair(sentence.english, sentence.reference) for sentence in everyday()]
    students = [Student(number, pairs) for number in (0, 1, 3, 5, 6)]
    with ThreadPoolExecutor(len(students)) as room:
        list(room.map(lambda student: student.attend(app_url, changes=6, pause=0), students))
    for student in students:
        assert len({answer.shown for answer in student.answers}) > 2
        assert student.unlike_alone(app_url) == []


def test_a_download_outlasts_other_visitors_clicks(app_url):
    with Visitor(app_url) as slow, Visitor(app_url) as other:
        slow.open(text="The otter naps.")
        other.open()
        address = slow.address_of("Trace (JSON)")
        for chance in (0.1, 0.2, 0.3):
            other.slide("shown_empty", chance)
        assert json.loads(slow.fetch(address))["source"] == "The otter naps."


def test_all_that_a_visitor_gave_goes_though_nobody_else_comes(tiny_pairs, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("\n".join(map("\t".join, [NAME, *tiny_pairs])), "utf-8")
    english, chinese = f"{NAME.english} eats fish.", f"{NAME.chinese}吃魚。"
    with serve(can_be_searched=True, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="14") as server:
        with Visitor(server.url) as visitor:
            visitor.open("syntax", topic="charniak", chinese=chinese)
            visitor.open("own_data")
            start_training(visitor, pairs)
            visitor.wait()
            model = visitor.address_of("Download your model")
            for page, link in (
                ("", {"method": "hybrid", "tab": "challenge", "mine": chinese}),
                ("", {"tab": "methods"}),
                ("explore", {"view": "curve"}),
                ("learn", {"topic": "bleu", "reference": chinese}),
            ):
                visitor.open(page, text=english, **link)
                visitor.wait()
            for things in server.holds(MARKS[0]).values():
                assert "a model" in things and len(set(things)) > 1
        time.sleep(LET_GO_AFTER + 7)  # Looking holds on to everything, even as it is collected.
        nothing, deadline = {"server": [], "workers": []}, time.monotonic() + 60
        while (found := server.holds(MARKS[0])) != nothing and time.monotonic() < deadline:
            time.sleep(3)
        assert found == server.holds(MARKS[1]) == nothing
        with pytest.raises(requests.HTTPError, match="404"):
            visitor.fetch(model)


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


def test_training_again_frees_the_earlier_model(tiny_pairs, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("\n".join(map("\t".join, tiny_pairs)), "utf-8")
    with serve(can_be_searched=True) as server, Visitor(server.url) as visitor:

        def train_and_translate():
            visitor.open("own_data")
            start_training(visitor, pairs)
            visitor.wait()
            visitor.open(text="The otter naps.")

        train_and_translate()
        train_and_translate()
        time.sleep(LET_GO_AFTER + 3)  # Looking sooner would itself keep the model alive.
        held = server.holds(NAME.english)["server"]
        assert held.count("a model") == 2  # the new one, alone and on top
