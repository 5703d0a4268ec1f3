import pytest

from smt.corpus.files import File
from smt.corpus.pairs import read_corpus, read_usage
from smt.errors import InputError
from smt.jobs import training
from smt.ui.own.allowance import ROOM, SMALL, Account


def test_a_full_room_refuses_the_large_and_admits_the_small_until_someone_leaves():
    first, second = Account(), Account()
    first.hold("model", 2 * ROOM)  # Alone, only the limits on files apply.
    with pytest.raises(InputError, match="fill the app's memory"):
        second.hold("model", SMALL + 1)
    second.hold("model", SMALL)
    del first
    second.hold("model", ROOM)


def test_what_is_replaced_is_not_counted_twice():
    first, second = Account(), Account()
    first.hold("model", ROOM // 2)
    second.hold("training", ROOM // 2)
    second.rename("training", "model")
    second.hold("model", ROOM // 2)
    with pytest.raises(InputError):
        second.hold("own_corpus", SMALL + 1)


def test_pairs_and_usage_text_count_together_towards_the_limit_on_training(monkeypatch):
    monkeypatch.setattr(training, "MOST_MEGABYTES", 1)
    corpus = read_corpus(File("pairs", "Otters eat.\t水獺吃。\n".encode() * 40_000))
    assert training.checked_size(corpus, None) == 920_000
    usage = read_usage(File("usage", "熊貓吃竹子。\n".encode() * 5_000))
    with pytest.raises(InputError, match=r"1\.1 MB of text, and the app trains on at most 1 MB"):
        training.checked_size(corpus, usage)
