"""Python: each call in a new process, once the model is loaded."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import smt
from benchmarks.cost import Fresh
from benchmarks.inputs import Inputs, source, tenth_and_whole
from benchmarks.table import Row, tenfold, timed
from smt.corpus.pairs import Pair
from smt.methods import METHODS
from smt.training.train import PairSource, train

TEN_WORDS_WITHIN = 1  # seconds

ONE_SENTENCE: dict[str, Callable[[Pair], object]] = {
    "smt.score, of the reference": lambda pair: smt.score(*pair),
    "smt.annotate": lambda pair: smt.annotate(pair.chinese),
    "nbest=100": lambda pair: smt.translate(pair.english, nbest=100),
    "A move of one's own": lambda pair: smt.translate(pair.english, moves=[_to_the_front]),
    "A feature of one's own": lambda pair: smt.translate(pair.english, features=[_phrase_count]),
    "A trace, drawn for a notebook": lambda pair: smt.translate(pair.english)._repr_html_(),
}
MANY_PAIRS: dict[str, Callable[[list[Pair]], object]] = {
    "smt.translate_all": lambda pairs: smt.translate_all(pair.english for pair in pairs),
    "smt.align": lambda pairs: smt.align(pairs),
    "smt.evaluate": lambda pairs: smt.evaluate(
        [pair.chinese[1:] for pair in pairs], [pair.chinese for pair in pairs]
    ),
}


def measure(inputs: Inputs) -> Iterator[Row]:
    for method in METHODS:
        yield from _translating(inputs, method)
    yield from _one_sentence(inputs)
    yield from _many_pairs(inputs)
    costs = []
    for pairs in tenth_and_whole(inputs.training, 5000):
        with Fresh() as python:
            python.call(train_and_save, inputs.dev[:10], inputs.path(".smt"))
            costs.append(python.cost(train_and_save, pairs, inputs.path(".smt")))
        yield timed(f"Training on {len(pairs):,} pairs, and saving", costs[-1])
    yield tenfold(*costs)


def _one_sentence(inputs: Inputs) -> Iterator[Row]:
    with Fresh() as python:
        python.call(_load, inputs.warm_up, "phrases")
        starts = [(p.english, python.call(_greedy, p.english)) for p in inputs.ten_words[:20]]
        yield timed("Refining a given translation, median", python.median_cost(_refine, starts))
        for name, call in ONE_SENTENCE.items():
            yield timed(f"{name}: the first call", python.cost(_discarding, call, inputs.dev[0]))
            for size, pairs in ((10, inputs.ten_words[20:40]), (60, inputs.sixty_words[:3])):
                cost = python.median_cost(partial(_discarding, call), pairs)
                yield timed(f"  {size} words, median", cost)


def _many_pairs(inputs: Inputs) -> Iterator[Row]:
    for name, call in MANY_PAIRS.items():
        with Fresh() as python:
            python.call(_discarding, call, inputs.warm_up)
            small, large = tenth_and_whole(inputs.everyday, 2000)
            costs = [python.cost(_discarding, call, pairs) for pairs in (small, large)]
        yield timed(f"{name}: {len(small):,} pairs", costs[0])
        yield timed(f"  {len(large):,} pairs", costs[1])


def _translating(inputs: Inputs, method: str) -> Iterator[Row]:
    trace, costs = partial(_trace, method), []
    (small, large), name = inputs.bulk(method)
    with Fresh() as python:
        python.call(_load, inputs.warm_up, method)
        costs.append(python.cost(translate_all, small, method))
        cost = python.median_cost(trace, inputs.ten_words[:10])
        yield timed(f"{method}: 10 words, with the trace, median", cost, TEN_WORDS_WITHIN)
        cost = python.median_cost(trace, inputs.sixty_words[:3])
        yield timed("  60 words of news, with the trace, median", cost)
    with Fresh() as python:
        python.call(_load, inputs.warm_up, method)
        costs.append(python.cost(translate_all, large, method))
    speed = f"{len(large) / costs[-1].seconds:,.0f} a second"
    yield timed(f"  {name}, recording off", costs[-1], note=speed)
    yield tenfold(*costs)


# The rest runs in the new process.


def translate_all(pairs: Sequence[Pair], method: str, path: Path | None = None) -> list[str]:
    model = smt.load_model(path)
    return [smt.translate(source(p, method), method, model=model, record=False).text for p in pairs]


def train_and_save(pairs: Sequence[Pair], path: Path) -> None:
    train([PairSource("pairs", pairs)]).save(path)


def _load(pairs: Sequence[Pair], method: str) -> None:
    """Tables load on first use, which may be at a rare word. Here that is got out of the way."""
    model = smt.load_model()
    for table in (model.words, model.phrases, model.dictionary):
        table.lookup("otter")
    for usage in (model.word_language_model, model.character_language_model):
        usage.encode("水獺")
    translate_all(pairs, method)


def _trace(method: str, pair: Pair) -> None:
    smt.translate(source(pair, method), method)


def _greedy(english: str) -> str:
    return smt.translate(english, "greedy").text


def _refine(attempt: tuple[str, str]) -> None:
    smt.translate(attempt[0], start=attempt[1])


def _discarding(call: Callable[[Any], object], given: Any) -> None:
    """Sending the result back would be timed too."""
    call(given)


def _to_the_front(draft: Any, place: int, options: Any) -> Iterator[Any]:
    for at, option in enumerate(draft):
        if option.start == place:
            yield (option, *draft[:at], *draft[at + 1 :])


def _phrase_count(draft: Any) -> float:
    return -0.1 * len(draft)
