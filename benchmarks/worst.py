"""What awkward inputs cost, against prose of the same length by the same method.

    python -m benchmarks.worst CORPUS [CASE ...] [--lengths 50 200 2000] [--inputs NAME ...]

Each text is translated once, with its search recorded, in a fork of a process that has loaded the
model. The fork has a cap on CPU time and on memory. The prose is news, and its cost is the mean of
several passages. It needs Linux.
"""

import argparse
import gc
import os
import resource
import signal
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from math import inf
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple

import psutil

import smt
from smt.corpus.pairs import Pair, read_pairs
from smt.methods import FROM_CHINESE, METHODS
from smt.settings import MAX_DISTORTION_LIMIT, MAX_STACK_SIZE

MOST_RATIO, MOST_MEGABYTES = 2, 300
CAP_RATIO, CAP_SECONDS, CAP_MEGABYTES = 20, 60, 1000  # where a fork is ended
PROSE_CHARACTERS, LEAST_PASSAGES, MOST_PASSAGES = 2000, 3, 10

SHORT_WORDS = ("a", "I", "in", "to", "it", "is", "be", "so", "as", "of", "up", "do", ",", "that")
# Each is repeated to the length that is wanted.
ENGLISH = {
    "the": "the ",
    "a,": "a,",
    "to be": "to be in it ",
    "one token": "a",
    "digits": "1 ",
    "marks": '?!,;("-',
    "tiny sentences": "I do. ",
    "lines": "a\n",
    "attachments": "I saw a man on a hill with a saw in a box by a bed at a bar of a pub. ",
    "short words": "it is up to us to go on as we do so ",
    "jumble": " ".join(Random(0).choices(SHORT_WORDS, k=999)),
    "long clause": "to be in it " * 9 + "as is. ",
    # These two were found by hill climbing on the cost, from random rows of words and signs.
    "signs": "get … get 's é 5% by 's 😀 的 there $5 is 5% é on … … $5 had 's ",
    "function words": "n't get I the been all at - one not on who so as \" %s %s 1 as so May ",
}
CHINESE = {
    "一": "一",
    "的": "的",
    "是不": "是不",
    "one token": "a",
    "letters": "a 的",
    "marks": "的，「、",
    "tiny sentences": "好。",
    "attachments": "我的朋友的媽媽在家裡的桌子上的書",
    "jumble": "".join(Random(0).choices("的一是不了在有我他個上來要就", k=2000)),
    "short words": "他是我的人了不在有一個",
}
CASES: dict[str, dict[str, Any]] = {name: {"method": name} for name in METHODS} | {
    "widest-beam": {
        "method": "beam",
        "stack_size": MAX_STACK_SIZE,
        "distortion_limit": MAX_DISTORTION_LIMIT,
    },
    "sliders-at-1": {"method": "phrases", "empty": 1, "usage": 1},
    "score": {},
}


class Cost(NamedTuple):
    seconds: float  # of CPU
    megabytes: float  # at the peak, beyond what the process held before


def measure(call: Callable[[], object], seconds: float) -> Cost:
    """Infinite, if it met a cap."""
    gc.freeze()  # or the fork would copy every page that the collector looks at
    context = get_context("fork")
    results = context.SimpleQueue()

    def capped() -> None:
        before = psutil.Process().memory_info()
        resource.setrlimit(resource.RLIMIT_AS, (before.vms + CAP_MEGABYTES * 10**6,) * 2)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        start = time.process_time()
        try:
            call()
        except smt.InputError:
            pass  # A refusal is an answer too.
        except MemoryError:
            os._exit(1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        results.put(Cost(time.process_time() - start, max(0, peak - before.rss) / 10**6))

    child = context.Process(target=capped)
    child.start()
    child.join()
    return Cost(inf, 0) if results.empty() else results.get()


def repeated(unit: str, length: int) -> str:
    return "".join(islice(cycle(unit), length))


def passage(news: Sequence[Pair], length: int, from_chinese: bool) -> str:
    return "".join(pair.chinese if from_chinese else f"{pair.english} " for pair in news)[:length]


def call_for(case: str, text: str) -> Callable[[], object]:
    if case == "score":  # The greedy draft can always be built, so the search cannot end early.
        return partial(smt.score, text, smt.translate(text, "greedy", record=False).text)
    return partial(smt.translate, text, **CASES[case])


def compare(case: str, length: int, news: Sequence[Pair], only: Sequence[str]) -> bool:
    """Prints a row of the table. Whether it met both targets."""
    from_chinese = case in FROM_CHINESE
    call_for(case, passage(news[-5:], 60, from_chinese))()  # so that its tables are unpacked
    count = min(MOST_PASSAGES, max(LEAST_PASSAGES, PROSE_CHARACTERS // length))
    passages = [passage(news[30 * n :], length, from_chinese) for n in range(count)]
    prose = [measure(call_for(case, text), CAP_SECONDS) for text in passages]
    usual = mean(cost.seconds for cost in prose)
    costs = {
        name: measure(call_for(case, repeated(unit, length)), min(CAP_RATIO * usual, CAP_SECONDS))
        for name, unit in (CHINESE if from_chinese else ENGLISH).items()
        if name in only or not only
    }
    ratios = {name: cost.seconds / usual for name, cost in costs.items()}
    megabytes = max(cost.megabytes for cost in (*prose, *costs.values()))
    each = ", ".join(
        f"{name} {f'over {CAP_RATIO}' if ratio == inf else f'{ratio:.1f}'}"
        for name, ratio in sorted(ratios.items(), key=lambda item: -item[1])
    )
    times = f"{1000 * usual:.0f} ms | {1000 * max(cost.seconds for cost in costs.values()):.0f} ms"
    print(f"| {case} | {length} | {times} | {megabytes:.0f} MB | {each} |", flush=True)
    return max(ratios.values(), default=0) <= MOST_RATIO and megabytes <= MOST_MEGABYTES


def main(corpus: Path, cases: Sequence[str], lengths: Sequence[int], only: Sequence[str]) -> None:
    news = read_pairs(corpus / "news/pud-dev.tsv")
    for pair in news[-30:]:  # Names, numbers and rare words each load something of their own.
        smt.translate(pair.english, "greedy")
        smt.translate(pair.chinese, "word-for-word")
    smt.score(
        "I like cats.", "我喜欢小狗。"
    )  # So do another script, and a translation out of reach.
    print("| Case | Characters | Prose | Worst | Most memory | Times the cost of prose |")
    print("|---|---|---|---|---|---|")
    met = [compare(case, length, news, only) for length in sorted(lengths) for case in cases]
    print(f"\n{sum(met)} of {len(met)} are within {MOST_RATIO} times and {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES), metavar="case")
    parser.add_argument("--lengths", nargs="+", type=int, default=[50, 200, 2000])
    parser.add_argument("--inputs", nargs="+", default=[], metavar="NAME")
    arguments = parser.parse_args()
    main(arguments.corpus, arguments.cases, arguments.lengths, arguments.inputs)
