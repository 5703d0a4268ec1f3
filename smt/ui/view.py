"""All that decides what the first page shows, to and from a URL's parameters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import Any
from urllib.parse import urlencode

from smt.errors import InputError
from smt.methods import DRAFT_METHODS, checked
from smt.settings import MAX_CHARACTERS, Settings
from smt.ui.examples import OPENING

TABS = ("step", "words", "swaps", "passes", "challenge")
LARGEST_NUMBER = 10**15  # a browser's number field cannot hold much more


@dataclass(frozen=True)
class View:
    text: str = OPENING.english
    settings: Settings = field(default_factory=Settings)
    sentence: int = 1  # which of the text's sentences is being stepped through
    step: int | None = None  # 0 is the first draft, and None the end
    walk: str = "kept"  # or "all": the steps at which Back and Next stop
    tab: str = TABS[0]
    word: int = 1  # the English word whose candidates are shown
    mine: str = ""  # the visitor's own translation of the sentence
    start: str = ""  # the translation of the sentence to refine, in place of greedy's

    def parameters(self) -> dict[str, str]:
        """The text, and whatever else is not at its default."""
        written = {"text": self.text}
        for owner, default, names in (
            (self.settings, Settings(), _SETTINGS),
            (self, View(), _REST),
        ):
            for name in names:
                if (value := getattr(owner, name)) != getattr(default, name):
                    written[name] = _written(value)
        # Text past the limit is refused anyway, and browsers refuse a huge address.
        return {name: value[: MAX_CHARACTERS + 1] for name, value in written.items()}

    def link(self) -> str:
        """The address of this view, relative to any page of the app."""
        return f"./?{urlencode(self.parameters())}"


def read_view(parameters: Mapping[str, str]) -> tuple[View, list[str]]:
    """The view that a URL asks for, and a line about each parameter that had to be ignored."""
    view, problems = View(parameters.get("text", View.text)), []
    for name, read in (_SETTINGS | _REST).items():
        if name in parameters:
            try:
                change = {name: read(parameters[name])}
                if name in _SETTINGS:
                    change = {"settings": replace(view.settings, **change)}
                    checked(change["settings"])
                view = replace(view, **change)
            except ValueError as error:
                cause = error if isinstance(error, InputError) else "It could not be read."
                problems.append(f"The link's “{name}” was ignored. {shorten(str(cause), 200)}")
    return view, problems


def _written(value: Any) -> str:
    if not isinstance(value, tuple):
        return str(value)
    return ",".join(":".join(map(str, part)) if isinstance(part, tuple) else part for part in value)


def _weights(text: str) -> tuple[tuple[str, float], ...]:
    pairs = (pair.split(":") for pair in text.split(",") if pair)
    return tuple((name, float(weight)) for name, weight in pairs)


def _whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not least <= int(text) <= LARGEST_NUMBER:
            raise InputError(f"It must be from {least:,} to {LARGEST_NUMBER:,}.")
        return int(text)

    return read


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise InputError(f"Choose {', '.join(choices)}.")
        return text

    return read


_SETTINGS: dict[str, Callable[[str], Any]] = {
    "method": _one_of(*DRAFT_METHODS),
    "empty": float,
    "usage": float,
    "seed": _whole(-LARGEST_NUMBER),
    "weights": _weights,
    "without": lambda text: tuple(filter(None, text.split(","))),
}
_REST: dict[str, Callable[[str], Any]] = {
    "sentence": _whole(1),
    "step": _whole(0),
    "walk": _one_of("kept", "all"),
    "tab": _one_of(*TABS),
    "word": _whole(1),
    "mine": str,
    "start": str,
}
PARAMETERS = ("text", *_SETTINGS, *_REST)
