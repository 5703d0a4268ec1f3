"""Between a frozen dataclass and a URL's parameters, by the types of its fields.

A field is a parameter of the same name, which is left out while it is at its default. A field that
is itself a dataclass gives its own fields, each after the prefix that it is annotated with.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, reduce
from textwrap import shorten
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from smt.errors import InputError
from smt.settings import MAX_CHARACTERS

type Path = tuple[str, ...]  # the names of the fields that lead to a value

LARGEST_NUMBER = 10**15  # a browser's number field cannot hold much more
FromZero = Annotated[int, 0]
FromOne = Annotated[int, 1]
_SEPARATORS = ",:"  # between the items of a tuple, and of a tuple inside it


@cache
def parameters_of(kind: type) -> dict[str, tuple[Path, Any]]:
    """Each parameter's name, with the way to its value and its type."""
    return {name: (path, hint) for name, path, hint in _leaves(kind, "", ())}


def encode(state: Any) -> dict[str, str]:
    kind: type = type(state)
    default, written = kind(), {}
    for name, (path, _) in parameters_of(kind).items():
        value = reduce(getattr, path, state)
        if value != reduce(getattr, path, default):
            # Text past the limit is refused anyway, and browsers refuse a huge address.
            written[name] = _write(value)[: MAX_CHARACTERS + 1]
    return written


def decode(kind: type, given: Mapping[str, str]) -> tuple[Any, list[str]]:
    """What a URL asks for, and a line about each parameter that had to be ignored."""
    state, problems = kind(), []
    for name, (path, hint) in parameters_of(kind).items():
        if name in given:
            try:
                state = _replaced(state, path, _read(hint, given[name]))
            except ValueError as error:
                cause = error if isinstance(error, InputError) else "It could not be read."
                problems.append(f"The link's “{name}” was ignored. {shorten(str(cause), 200)}")
    return state, problems


def _leaves(kind: type, prefix: str, path: Path) -> Iterator[tuple[str, Path, Any]]:
    hints = get_type_hints(kind, include_extras=True)
    for field in fields(kind):
        hint, here = hints[field.name], (*path, field.name)
        inner, own_prefix = get_args(hint) if get_origin(hint) is Annotated else (hint, "")
        if isinstance(inner, type) and is_dataclass(inner):
            yield from _leaves(inner, prefix + own_prefix, here)
        else:
            yield prefix + field.name, here, hint


def _replaced(state: Any, path: Path, value: Any) -> Any:
    name, rest = path[0], path[1:]
    if rest:
        value = _replaced(getattr(state, name), rest, value)
    return replace(state, **{name: value})


def _write(value: Any, depth: int = 0) -> str:
    if isinstance(value, tuple):
        return _SEPARATORS[depth].join(_write(item, depth + 1) for item in value)
    if isinstance(value, bool):
        return str(int(value))
    return str(value)


def _read(hint: Any, text: str, depth: int = 0) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Union:  # `X | None`, where None is the default
        return _read(arguments[0], text)
    if origin is Literal:
        return _one_of({str(choice): choice for choice in arguments}, text)
    if origin is Annotated:
        return _whole(text, least=arguments[1])
    if origin is tuple:
        items = [item for item in text.split(_SEPARATORS[depth]) if item]
        kinds = [arguments[0]] * len(items) if arguments[-1] is ... else arguments
        return tuple(_read(k, item, depth + 1) for k, item in zip(kinds, items, strict=True))
    if hint is bool:
        return _one_of({"0": False, "1": True}, text)
    if hint is int:
        return _whole(text, least=-LARGEST_NUMBER)
    return hint(text)


def _one_of(choices: Mapping[str, Any], text: str) -> Any:
    if text not in choices:
        raise InputError(f"Choose {', '.join(choices)}.")
    return choices[text]


def _whole(text: str, least: int) -> int:
    if not least <= int(text) <= LARGEST_NUMBER:
        raise InputError(f"It must be from {least:,} to {LARGEST_NUMBER:,}.")
    return int(text)
