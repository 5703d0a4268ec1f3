"""All that decides what the first page shows, to and from a URL's parameters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

from smt.decoding.settings import Settings
from smt.errors import InputError

OPENING_TEXT = "I will meet my friend at the station tomorrow."


@dataclass(frozen=True)
class View:
    text: str = OPENING_TEXT
    settings: Settings = field(default_factory=Settings)

    def parameters(self) -> dict[str, str]:
        """The text, and whatever else is not at its default."""
        settings = self.settings
        weights = ",".join(f"{name}:{weight}" for name, weight in settings.weights)
        written = {"weights": weights, "without": ",".join(settings.without)}
        changed = (name for name in _SETTINGS if getattr(settings, name) != getattr(Settings, name))
        return {"text": self.text} | {
            name: written.get(name) or str(getattr(settings, name)) for name in changed
        }

    def link(self) -> str:
        """The address of this view, relative to any page of the app."""
        return f"./?{urlencode(self.parameters())}"


def _weights(text: str) -> tuple[tuple[str, float], ...]:
    pairs = (pair.split(":") for pair in text.split(",") if pair)
    return tuple((name, float(weight)) for name, weight in pairs)


_SETTINGS: dict[str, Callable[[str], Any]] = {
    "method": str,
    "empty": float,
    "usage": float,
    "seed": int,
    "weights": _weights,
    "without": lambda text: tuple(filter(None, text.split(","))),
}
PARAMETERS = ("text", *_SETTINGS)


def read_view(parameters: Mapping[str, str]) -> tuple[View, list[str]]:
    """The view that a URL asks for, and a line about each parameter that had to be ignored."""
    settings, problems = Settings(), []
    for name, read in _SETTINGS.items():
        if name in parameters:
            try:
                settings = replace(settings, **{name: read(parameters[name])})
            except ValueError as error:
                cause = error if isinstance(error, InputError) else "It could not be read."
                problems.append(f"The link's “{name}” was ignored. {cause}")
    return View(parameters.get("text", OPENING_TEXT), settings), problems
