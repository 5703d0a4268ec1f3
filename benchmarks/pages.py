"""The pages: from a request to the end of the server's answer, at the median."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.cost import Cost, median_cost
from benchmarks.inputs import Inputs, tenth_and_whole
from benchmarks.python import TEN_WORDS_WITHIN
from benchmarks.server import serve
from benchmarks.table import Row, tenfold, timed
from benchmarks.visitor import Visitor
from smt.corpus.pairs import Pair
from smt.display.em import ITERATIONS
from smt.evaluation.sentences import evenly, everyday
from smt.methods import DRAFT_METHODS
from smt.training.classroom import Kind
from smt.ui.view import TABS

CHANGE_WITHIN, SLIDE_WITHIN, STEP_WITHIN = 0.150, 0.100, 0.050  # seconds
REPEATS = 20
CHANCES = [n / REPEATS for n in range(REPEATS)]

Each = Callable[[Callable[[Any], object], Iterable[Any]], Cost]


def measure(inputs: Inputs) -> Iterator[Row]:
    with serve() as server:
        for page in (_translate, _compare, _explore, _syntax, _learn, _own_data):
            with Visitor(server.url) as visitor:
                visitor.open()
                yield from page(visitor, partial(median_cost, server.pid), inputs)


def _translate(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    retype = partial(visitor.type, "shown_text")
    for number, method in enumerate(
        DRAFT_METHODS
    ):  # Each has its own sentences, so none is cached.
        visitor.open(method=method)
        cost = each(retype, (pair.english for pair in evenly(inputs.everyday[number:], REPEATS)))
        yield timed(f"Translate, {method}: a new sentence", cost, CHANGE_WITHIN)
    visitor.open(method="phrases")  # With no parameters, the page keeps the last method.
    cost = each(retype, (pair.english for pair in evenly(inputs.news, REPEATS)))
    yield timed("Translate, by default: a new sentence of news", cost, CHANGE_WITHIN)
    yield timed(
        "  a new sentence of 60 words", each(retype, (p.english for p in inputs.sixty_words))
    )

    for size, pair, within in (
        (10, inputs.ten_words[0], SLIDE_WITHIN),
        (60, inputs.sixty_words[0], None),
    ):
        for name in ("empty", "usage", "fluency"):
            visitor.open(text=pair.english)
            cost = each(partial(visitor.slide, f"shown_{name}"), CHANCES[:: 1 if within else 4])
            yield timed(f"  {size} words: the {name} slider", cost, within)
        for tab in TABS:
            visitor.open(text=pair.english, step=0, walk="all", tab=tab)
            visitor.wait()
            cost = each(visitor.click, ["next"] * REPEATS)
            yield timed(f"  {size} words: a step, with tab={tab}", cost, STEP_WITHIN)
        for name in ("Handout (HTML)", "Trace (JSON)"):
            yield timed(f"  {size} words: {name}", each(visitor.download, [name]))
        for tab in ("step", "swaps", "methods"):
            visitor.open(text=pair.english, usage=1, tab=tab)
            cost = each(partial(visitor.slide, "shown_fluency"), CHANCES[:: 1 if within else 4])
            yield timed(f"  {size} words: the fluency slider at usage=1, tab={tab}", cost, within)

        def slide_and_wait(fluency: float) -> None:
            visitor.slide("shown_fluency", fluency + 0.01)
            visitor.wait()

        yield timed("    until every method has filled in", each(slide_and_wait, CHANCES[::4]))
        visitor.open(text=pair.english, method="beam", step=0)
        cost = each(visitor.click, ["next"] * size)
        yield timed(f"  {size} words: a step of beam search", cost, STEP_WITHIN)

    def challenge(pair: Pair) -> None:
        visitor.open(text=pair.english, tab="challenge", mine=pair.chinese)

    cost = each(challenge, inputs.ten_words[1:11])
    yield timed("  10 words, challenged with their reference", cost, CHANGE_WITHIN)


def _compare(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    def compare(pairs: list[Pair]) -> None:
        visitor.upload("lab_file_0", inputs.file(pairs))
        visitor.wait()

    visitor.open("compare", set="file", show="spread")  # The ladder would run every method.
    compare(inputs.dev[:20])  # The worker starts.
    costs = []
    # Two halves, since the worker remembers what it has translated.
    for half in (0, 1):
        pairs = tenth_and_whole(inputs.everyday[half::2], 1000)[half]
        costs.append(each(compare, [pairs]))
        yield timed(f"Compare: greedy and phrases on a file of {len(pairs):,} pairs", costs[-1])
    yield tenfold(*costs)
    yield timed("  the CSV", each(visitor.download, ["Download CSV"]))


def _explore(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    def explore(link: dict[str, object]) -> None:
        with Visitor(visitor.url) as tab:  # A session reads these parameters only once.
            tab.open("explore", **link)
            tab.wait()

    for number, view in enumerate(("map", "curve", "seeds"), 1):
        link = {"view": view, "text": inputs.ten_words[number].english, "seed": 100 * number}
        for name, over in (("10 words", "sentence"), ("30 sentences", 30)):
            yield timed(f"Explore: {view} of {name}", each(explore, [link | {"over": over}]))


def _syntax(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    show = partial(visitor.press, "Topic")
    yield timed("Syntax: the first visit, which loads the parser", each(visitor.open, ["syntax"]))
    for number, topic in enumerate(("Tree channel", "Transfer rules", "Chinese to English")):
        show(topic)
        side = topic.startswith("Chinese")
        retype = partial(visitor.type, ("shown_english", "shown_chinese")[side])
        cost = each(retype, (pair[side] for pair in inputs.ten_words[number::3][:10]))
        yield timed(f"  {topic}: a new sentence of 10 words", cost, TEN_WORDS_WITHIN)
        cost = each(retype, (pair[side] for pair in inputs.twenty_words[number::3][:3]))
        yield timed("  a new sentence of 20 words", cost)
    show("Tree channel")
    stages = [option.content for option in visitor.widgets["Stage"].element.options]
    yield timed(
        "  a stage of the tree channel",
        each(partial(visitor.press, "Stage"), stages * 3),
        STEP_WITHIN,
    )
    show("After a verb")
    verbs = ("told", "slept", "bought", "sent", "wanted")
    yield timed("  a verb", each(partial(visitor.type, "shown_verb"), verbs), CHANGE_WITHIN)


def _learn(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    visitor.open("learn")
    longest = [
        pair
        for pair in inputs.everyday
        if len(pair.english.split()) == 7 and len(pair.chinese) <= 11
    ]
    corpora = {"4 pairs": None, "12 typed pairs": "\n".join(map(" = ".join, longest[:12]))}
    for name, typed in corpora.items():
        if typed:
            visitor.type("shown_corpus", typed)
        for kind in reversed(Kind):
            cost = each(partial(visitor.press, "Alignment model"), [kind.value])
            yield timed(f"Learn, {name}: training {kind.value}", cost)
        cost = each(partial(visitor.slide, "Iteration"), range(2, ITERATIONS + 1))
        yield timed("  an iteration", cost, STEP_WITHIN)
    show = partial(visitor.press, "Topic")
    yield timed("  its phrases", each(show, ["Phrases"]))
    cost = each(partial(visitor.press, "Symmetrise by"), ["Intersection", "Union", "Grow-diag"])
    yield timed("  another symmetrisation", cost, CHANGE_WITHIN)
    yield from _learn_on_a_sentence(visitor, each)
    show("Look inside")
    words = (pair.english.split()[1] for pair in inputs.ten_words[:REPEATS])
    yield timed("Learn: looking up a word", each(partial(visitor.type, "shown_lookup"), words))
    contexts = (pair.chinese[:3] for pair in inputs.ten_words[:REPEATS])
    yield timed("  a Chinese context", each(partial(visitor.type, "shown_context"), contexts))


def _learn_on_a_sentence(visitor: Visitor, each: Each) -> Iterator[Row]:
    show, retype = partial(visitor.press, "Topic"), partial(visitor.type, "shown_english")
    for number, topic in enumerate(("Language model", "Noisy channel", "BLEU")):
        yield timed(f"Learn, {topic}: the first visit", each(show, [topic]))
        pairs = evenly(everyday()[number:], REPEATS)  # BLEU has references for these.
        cost = each(retype, (pair.english for pair in pairs))
        yield timed("  a new sentence", cost, CHANGE_WITHIN)
        typed = (pairs[-1].reference[:at] + pairs[-1].reference[at + 1 :] for at in range(5))
        cost = each(partial(visitor.type, "shown_chinese"), typed)
        yield timed("  typed Chinese", cost, CHANGE_WITHIN)
    show("Language model")
    cost = each(partial(visitor.slide, "Order"), range(1, 7))
    yield timed("Learn, Language model: another order", cost, CHANGE_WITHIN)
    visitor.press("Symbols", "Words")
    cost = each(visitor.click, ["Sample again"] * 5)
    yield timed("  sampling words", cost, CHANGE_WITHIN)

    def tune(topic: str) -> None:
        show(topic)
        visitor.wait()

    yield timed("Learn, Tuning: 150 sentences, once for all visitors", each(tune, ["Tuning"]))
    yield timed("  a round", each(partial(visitor.slide, "Round"), range(4)), CHANGE_WITHIN)


def _own_data(visitor: Visitor, each: Each, inputs: Inputs) -> Iterator[Row]:
    def train(pairs: Path) -> None:
        start_training(visitor, pairs)
        visitor.wait()

    visitor.open("own_data")
    costs = []
    for pairs in tenth_and_whole(inputs.training, 5000):
        costs.append(each(train, [inputs.file(pairs)]))
        yield timed(f"Own data: {len(pairs):,} pairs, from upload to a translation", costs[-1])
    yield tenfold(*costs)
    model = inputs.path(".smt")
    cost = each(lambda name: model.write_bytes(visitor.download(name)), ["Download your model"])
    yield timed("  downloading that model, on top of the built-in one", cost)
    yield timed("  loading it again", each(partial(visitor.upload, "model_file_0"), [model]))
    visitor.open()
    sentences = (pair.english for pair in evenly(inputs.everyday, REPEATS))
    cost = each(partial(visitor.type, "shown_text"), sentences)
    yield timed("  a new sentence on Translate, with it", cost, CHANGE_WITHIN)


def start_training(visitor: Visitor, pairs: Path) -> None:
    visitor.upload("pair_file_0", pairs)
    visitor.click("train")
