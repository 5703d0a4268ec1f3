"""All that decides what a page shows. Each field is a parameter of the URL: see `smt.ui.url`.

Every page shares `View`. Some have a view of their own besides, in which `None` leaves the choice
to the page.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, get_args
from urllib.parse import urlencode

from smt.errors import InputError
from smt.methods import DRAFT_METHODS, checked
from smt.settings import Settings
from smt.ui.examples import OPENING
from smt.ui.url import FromOne, FromZero, encode

Tab = Literal[
    "step", "words", "swaps", "passes", "experiments", "network", "nbest", "methods", "challenge"
]
TABS = get_args(Tab)


@dataclass(frozen=True)
class View:
    text: str = OPENING.english
    settings: Settings = field(default_factory=Settings)
    sentence: FromOne = 1  # which of the text's sentences is being stepped through
    step: FromZero | None = None  # 0 is the first draft, and None the end
    walk: Literal["kept", "experiments", "all"] = "kept"  # where Back and Next stop
    tab: Tab = "step"
    word: FromOne = 1  # the English word whose candidates are shown
    mine: str = ""  # the visitor's own translation of the sentence
    start: str = ""  # the translation of the sentence to refine, in place of greedy's
    present: bool = False  # whether the first page shows only what the back row needs
    phonetics: Literal["pinyin", "zhuyin", "none"] = "pinyin"  # above each Chinese word
    glosses: bool = True  # below each

    def __post_init__(self) -> None:
        if self.settings.method not in DRAFT_METHODS:
            raise InputError(f"Choose {', '.join(DRAFT_METHODS)}.")
        checked(self.settings)

    def of(self, text: str, settings: Settings) -> View:
        """Another translation, shown in the same way."""
        return replace(
            self, text=text, settings=settings, sentence=1, step=None, word=1, mine="", start=""
        )

    def parameters(self) -> dict[str, str]:
        """The text always, so that a link outlives a change of the opening example."""
        return {"text": OPENING.english} | encode(self)

    def link(self) -> str:
        """The address of this view, relative to any page of the app."""
        return f"./?{urlencode(self.parameters())}"


@dataclass(frozen=True)
class CompareView:
    set: str | None = None
    side_a: Annotated[Settings, "a_"] = field(default_factory=lambda: Settings("greedy"))
    a_from: Literal["pasted", "file"] | None = None  # outside translations, in place of side A
    b_method: str | None = None  # a syntax method, in place of the shared settings
    show: str | None = None
    metric: str = "bleu"
    spread: str = "accuracy"  # the metric of that one view
    winner: Literal["a", "b", "tie"] = "b"
    kind: str = "all"  # a phenomenon

    def __post_init__(self) -> None:
        checked(self.side_a)


@dataclass(frozen=True)
class ExploreView:
    view: Literal["map", "curve", "seeds"] = "map"
    over: str = "sentence"
    measure: str | None = None
    seeds: Literal[1, 3, 5, 10] = 3
    runs: Literal[10, 20, 50, 100] = 20  # how many seeds, in the Seeds view
    pick: FromOne | None = None  # which of a set's sentences, in that view
    x: str | None = None  # the map's parameters
    y: str | None = None
    cells: Literal[3, 5, 11] = 5
    parameter: str | None = None  # the curve's


@dataclass(frozen=True)
class SyntaxView:
    topic: str = "tree"
    english: str | None = None
    chinese: str | None = None
    part: FromOne = 1  # which of the text's sentences
    stage: str = "translate"
    parse: FromOne = 1
    fired: FromOne = 1
    reading: FromOne = 1
    verb: str = "gave"
    rival: str = "said"


@dataclass(frozen=True)
class LearnView:
    topic: Literal["em", "phrases", "lm", "channel", "bleu", "tuning", "inside"] = "em"
    detail: bool = False  # whether the working is shown
    corpus: str = "Animals"  # a tiny corpus's name, or its lines
    null: bool = True
    aligner: Literal["1", "2", "hmm", "3"] = "1"
    iteration: FromOne | None = None
    follow: str = ""  # an English word
    pair: FromOne = 1
    symmetrise: Literal["average", "intersection", "union", "grow-diag"] = "average"
    chinese: str = ""  # typed in place of the decoder's translation, or as its rival
    reference: str = ""
    by: Literal["greedy", "final"] = "greedy"  # whose translation BLEU scores, if none is typed
    unit: Literal["character", "word"] = "character"
    order: FromOne | None = None
    symbol: FromOne | None = None  # the one whose probability is worked out
    draw: FromZero = 0  # the seed of the sampled sentences
    size: Literal[10, 50, 150] = 150  # how many sentences are tuned on
    round: FromZero | None = None
    lookup: str = "miss"
    context: str = "我們喝"


PAGE_VIEWS: dict[str, type] = {
    "compare": CompareView,
    "explore": ExploreView,
    "syntax": SyntaxView,
    "learn": LearnView,
}
