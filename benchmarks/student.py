"""A simulated student, who goes from page to page and remembers what each showed.

The same number always makes the same changes, so a lesson can be given again to one student alone.
"""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from benchmarks.visitor import Visitor
from smt.corpus.pairs import Pair
from smt.methods import DRAFT_METHODS, FROM_CHINESE, METHODS, OPTION_METHODS, TREE_METHODS
from smt.settings import Settings
from smt.text.english import sentences

# Each student begins at another place in this, and moves on after so many changes.
PAGES = ("", "syntax", "compare", "learn", "explore", "own_data", "", "syntax", "", "learn", "", "")
CHANGES_A_PAGE = 6
DOWNLOADS = ("Trace (JSON)", "Handout (HTML)", "Download CSV")
# Some sentences begin with this, which no table knows, so that it can be looked for afterwards.
NAME = Pair("Zquenbyx", "鱻麤靐")
MARKS = (NAME.english[1:], NAME.chinese)  # in either case

Change = Callable[[], None]


class Answer(NamedTuple):
    page: str
    seconds: float  # until the page was drawn
    until_whole: float  # and until all that fills in later had done so
    shown: bytes  # a digest
    downloaded: bytes | None  # of the file too, if they took one


class Student:
    def __init__(self, number: int, pairs: Sequence[Pair]) -> None:
        self._number, self._pairs = number, pairs
        self._short = [pair for pair in pairs if _is_one_short_sentence(pair.english)]
        self._random = random.Random(number)
        self.answers: list[Answer] = []  # the first page, then one for each change

    def attend(self, url: str, changes: int, pause: float) -> None:
        """Open the app and make one change in every `pause` seconds."""
        with Visitor(url) as visitor:
            began, page = time.perf_counter(), ""
            self._note(visitor, page, visitor.open)
            for number in range(changes):
                due = began + pause * (1 + number + self._random.random())
                time.sleep(max(0, due - time.perf_counter()))
                before, page = page, PAGES[(self._number + number // CHANGES_A_PAGE) % len(PAGES)]
                change = getattr(self, f"_on_{page or 'translate'}")
                self._note(visitor, page, change(visitor, page != before))

    def unlike_alone(self, url: str) -> list[int]:
        """The answers that differ when they do it all again, with nobody else at that address."""
        alone = Student(self._number, self._pairs)
        alone.attend(url, len(self.answers) - 1, pause=0)
        return [
            number
            for number, (ours, theirs) in enumerate(zip(self.answers, alone.answers, strict=False))
            if (ours.shown, ours.downloaded) != (theirs.shown, theirs.downloaded)
        ]

    def _note(self, visitor: Visitor, page: str, change: Change) -> None:
        began = time.perf_counter()
        change()
        seconds = time.perf_counter() - began
        visitor.wait()
        until_whole, downloaded = time.perf_counter() - began, None
        offered = [name for name in DOWNLOADS if name in visitor.widgets]
        if self._random.random() < 1 / 3 and offered:
            downloaded = sha256(visitor.download(self._random.choice(offered))).digest()
        self.answers.append(Answer(page, seconds, until_whole, visitor.digest(), downloaded))

    def _pair(self, pairs: Sequence[Pair]) -> Pair:
        pair = self._random.choice(pairs)
        if self._random.random() < 1 / 4:
            return Pair(f"{NAME.english}, {pair.english}", f"{NAME.chinese}，{pair.chinese}")
        return pair

    def _method(self, methods: Sequence[str]) -> str:
        """Often the default, where most of a lesson is spent."""
        return self._random.choice([*methods, *[Settings.method] * 3])

    def _on_translate(self, visitor: Visitor, is_new: bool) -> Change:
        pick, pair = self._random.choice, self._pair(self._pairs)
        if is_new:
            return partial(visitor.open, text=pair.english)
        method, live = self._method(DRAFT_METHODS), visitor.is_live
        changes = [
            partial(visitor.type, "shown_text", pair.english),
            partial(visitor.choose, "shown_method", METHODS[method].label),
        ]
        if sliders := [name for name in ("shown_empty", "shown_usage") if live(name)]:
            changes.append(partial(visitor.slide, pick(sliders), self._random.randrange(101) / 100))
        if steps := [name for name in ("back", "next") if live(name)]:
            changes.append(partial(visitor.click, pick(steps)))
        pair = self._pair(self._short)
        link = partial(visitor.open, text=pair.english, method=self._method(OPTION_METHODS))
        tabs = partial(link, tab="methods"), partial(link, tab="challenge", mine=pair.chinese)
        return pick([*changes, pick(tabs)])

    def _on_syntax(self, visitor: Visitor, is_new: bool) -> Change:
        english, chinese = self._pair(self._short)
        links = [
            {"topic": "tree", "english": english},
            {"topic": "tree", "english": english, "stage": "parse"},
            {"topic": "rules", "english": english},
            {"topic": "charniak", "chinese": chinese},
            {"topic": "verbs", "verb": self._random.choice(("told", "slept", "sent"))},
        ]
        return partial(visitor.open, "syntax", **self._random.choice(links))

    def _on_compare(self, visitor: Visitor, is_new: bool) -> Change:
        pick = self._random.choice
        method = self._method(DRAFT_METHODS + TREE_METHODS + FROM_CHINESE)
        side = {"method" if method in DRAFT_METHODS else "b_method": method}
        view = pick(("ladder", "spread", "length", "sentences"))
        return partial(visitor.open, "compare", set=30, show=view, **side)

    def _on_explore(self, visitor: Visitor, is_new: bool) -> Change:
        view = self._random.choice(("map", "curve", "seeds"))
        return partial(visitor.open, "explore", view=view, text=self._pair(self._short).english)

    def _on_learn(self, visitor: Visitor, is_new: bool) -> Change:
        english, chinese = self._pair(self._short)
        links = [
            {"topic": "em", "aligner": self._random.choice(("1", "2", "hmm", "3"))},
            {"topic": "phrases"},
            {"topic": "lm", "text": english},
            {"topic": "channel", "text": english, "chinese": chinese},
            {"topic": "bleu", "text": english, "reference": chinese},
            {"topic": "inside", "lookup": english.split()[0]},
        ]
        return partial(visitor.open, "learn", **self._random.choice(links))

    def _on_own_data(self, visitor: Visitor, is_new: bool) -> Change:
        if is_new:
            return partial(visitor.open, "own_data")
        if "pasted_pairs" not in visitor.widgets:
            return partial(visitor.press, "own_form", "Paste")
        lines = (" = ".join(self._pair(self._short)) for _ in range(20))
        return partial(visitor.type, "pasted_pairs", "\n".join(lines))


def _is_one_short_sentence(english: str) -> bool:
    """Learn refuses anything else."""
    return len(english.split()) <= 12 and len(sentences(english)) == 1
