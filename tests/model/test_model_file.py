import io
import math
import os
import pickle
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import smt
from smt.corpus.pairs import Pair
from smt.model import file
from smt.resources import DEFAULT_MODEL
from smt.training.train import PairSource, train

SENTENCE = "The panda sees fish."
ROOM = 300_000_000


def test_a_saved_model_gives_the_same_trace(tiny_model, tmp_path):
    tiny_model.save(tmp_path / "tiny.smt")
    loaded = smt.translate(SENTENCE, model=tmp_path / "tiny.smt")
    assert loaded == smt.translate(SENTENCE, model=tiny_model)


def test_a_model_in_format_1_still_opens_and_means_the_same():
    saved = smt.Model.from_bytes(Path(__file__).with_name("format-1.smt").read_bytes(), "old", ROOM)
    first = smt.translate("The panda eats fish.", model=saved).sentences[0].first
    values = dict(zip(first.names, first.values, strict=True))
    assert first.text == "The熊貓吃魚。"
    stored = [values[name] for name in ("forward", "fit", "wording", "character_usage")]
    assert stored == [-2.0625, 0.6875, 2.3125, -12.03125]


def test_a_replaced_file_is_read_again(tiny_model, tmp_path):
    path = tmp_path / "own.smt"
    tiny_model.save(path)
    assert smt.translate("heron", model=path).text == "heron"
    train([PairSource("birds", [Pair("heron", "蒼鷺")])]).save(path)
    assert smt.translate("heron", model=path).text == "蒼鷺"


@given(st.data())
def test_damage_is_reported_or_harmless(tiny_model, data):
    damaged = bytearray(tiny_model.to_bytes())
    at = data.draw(st.integers(0, len(damaged) - 1))
    damaged[at:] = data.draw(
        st.sampled_from([b"", bytes([damaged[at] ^ 0xFF]) + damaged[at + 1 :]])
    )
    try:
        text = smt.translate(SENTENCE, model=smt.Model.from_bytes(bytes(damaged), "own.smt")).text
    except smt.InputError as error:
        assert str(error) == "own.smt is damaged, or is not an SMT Lab model."
    else:
        assert text == smt.translate(SENTENCE, model=tiny_model).text


def test_every_array_is_checked_against_the_others(tiny_model):
    for section, arrays in tiny_model.sections.items():
        for name, array in arrays.items():
            if array.size:
                sections = {**tiny_model.sections, section: {**arrays, name: array[..., :-1]}}
                with pytest.raises(smt.InputError, match="damaged"):
                    smt.Model.from_bytes(file.to_bytes(tiny_model.about, sections), "own", ROOM)


def test_a_pickle_is_never_run(tiny_model, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    data = io.BytesIO()
    np.savez(data, about=np.array([Trap()], object))
    with pytest.raises(smt.InputError, match="damaged"):
        smt.Model.from_bytes(data.getvalue(), "own.smt")
    assert not (tmp_path / "ran").exists()


def test_a_later_format_asks_for_an_upgrade(tiny_model):
    data = file.to_bytes({**tiny_model.about, file.FORMAT: file.VERSION + 1}, tiny_model.sections)
    with pytest.raises(smt.InputError, match="Upgrade"):
        smt.Model.from_bytes(data, "own.smt")


def test_an_oversized_model_is_refused(tiny_model):
    with pytest.raises(smt.InputError, match="too large"):
        smt.Model.from_bytes(tiny_model.to_bytes(), "own.smt", most_unpacked=1000)


def test_saving_never_destroys_what_is_not_a_model(tiny_model, tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text("my only copy")
    with pytest.raises(smt.InputError, match="not a model"):
        tiny_model.save(essay)
    assert essay.read_text() == "my only copy"


def test_an_interrupted_save_leaves_the_earlier_model_whole(tiny_model, tmp_path, monkeypatch):
    path = tmp_path / "own.smt"
    tiny_model.save(path)

    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        tiny_model.with_weights({"words": {"length": 9.0}}).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == tiny_model.to_bytes()


def test_a_model_on_top_adds_its_words_and_keeps_the_rest(model):
    pairs = [
        Pair("I saw a snorfle.", "我看到企鵝。"),
        Pair("snorfle", "企鵝"),
        Pair("Dog!", "熊！"),
    ]
    layered = train([PairSource("own", pairs)], base=model)
    reopened = smt.Model.from_bytes(layered.to_bytes(), "own.smt", ROOM)
    text = smt.translate("My dog likes the snorfle.", model=reopened).text
    assert "企鵝" in text and "狗" in text
    assert sum(math.exp(entry.forward) for entry in reopened.words.lookup("dog")) <= 1 + 1e-6
    assert "snorfle" in smt.translate("snorfle").text


def test_the_default_model_is_small_and_says_what_it_learnt_from(model):
    assert DEFAULT_MODEL.stat().st_size < 45_000_000
    names = {source["name"] for source in model.about["sources"]}
    assert "train.tsv" in names and not names & {"dev.tsv", "test.tsv", "ntrex.tsv"}


def test_the_stray_member_that_numpy_2_0_saved_is_passed_over(tiny_model):
    data = io.BytesIO(tiny_model.to_bytes())
    with ZipFile(data, "a") as archive, archive.open("allow_pickle.npy", "w") as member:
        np.save(member, False)
    stray = smt.Model.from_bytes(data.getvalue(), "own.smt", ROOM)
    assert set(stray.sections) == set(tiny_model.sections)

    def texts(one):
        uses = (one, one.on_top_of(one), one.with_weights({"words": {"length": 1.0}}))
        saved = (smt.Model.from_bytes(use.to_bytes(), "own.smt", ROOM) for use in uses)
        return [smt.translate(SENTENCE, model=model).text for model in saved]

    assert texts(stray) == texts(tiny_model)


def test_a_model_on_top_shares_its_tables_and_is_sent_without_the_built_in_one(model, tiny_model):
    layered = tiny_model.on_top_of(model)
    assert layered.phrases.top is tiny_model.phrases
    assert len(pickle.dumps(layered)) < len(pickle.dumps(tiny_model)) + 100_000


def test_other_models_never_displace_the_built_in_one(tiny_model, tmp_path):
    built_in = smt.load_model()
    for name in "abc":
        tiny_model.save(tmp_path / name)
        smt.load_model(tmp_path / name)
    assert smt.load_model() is built_in
