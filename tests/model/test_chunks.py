import numpy as np

from smt.model.chunks import FACTS, chunks_of, role_of


def facts_of(*sentences):
    """For each word, its facts by name. A word stands for its own lemma and class."""
    words = " ".join(sentences).split()
    numbers = np.array([words.index(word) + 1 for word in words], np.uint32)
    is_first = np.array([at == 0 for text in sentences for at in range(len(text.split()))])
    found = chunks_of(np.tile(numbers, (3, 1)), np.array(list(map(role_of, words))), is_first)
    names = ["", *words]
    return [dict(zip(FACTS.split(), (names[n] for n in row), strict=True)) for row in found.facts]


def test_a_word_knows_its_chunk_and_its_clause():
    assert facts_of("otters that are asleep in the cold river drift .")[6] == {
        "marker": "in",
        "marker-1": "are",
        "marker+1": ".",
        "tail": "drift",
        "tail_class": "drift",
        "host": "asleep",
        "host_class": "asleep",
        "connective": "that",
        "antecedent_class": "otters",
        "auxiliary": "are",
    }


def test_a_sentence_has_the_same_facts_in_a_corpus_as_alone():
    sentences = ["if otters can swim in rivers", "pandas eat", "in winter it snows ."]
    assert facts_of(*sentences) == [word for text in sentences for word in facts_of(text)]
