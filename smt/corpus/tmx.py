"""TMX, the XML in which translation tools exchange their memories: a row for each `<tu>`."""

import re
from xml.parsers import expat

from smt.corpus.files import File, tidy
from smt.corpus.table import Row, Table
from smt.errors import InputError

_FORMATTING = {"bpt", "ept", "it", "ph", "ut"}  # These hold the original document's markup.
_LANGUAGES = (("en(g)?([-_].*)?",), ("(zh|cmn)[-_](tw|hant).*", "(zho?|cmn|chi)([-_].*)?"))


def read_tmx(file: File) -> Table:
    parser = expat.ParserCreate()  # Unlike ElementTree, it knows its line.
    units: list[tuple[int, dict[str, list[str]]]] = []
    inside: list[str] = []
    segment: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal segment
        inside.append(tag)
        if tag == "tu":
            units.append((parser.CurrentLineNumber, {}))
            file.check_rows(len(units))
        elif tag == "tuv" and units:
            segment = []
            units[-1][1].setdefault(attributes.get("xml:lang", attributes.get("lang", "")), segment)

    def text(characters: str) -> None:
        if "seg" in inside[-4:] and inside[-1] not in _FORMATTING:
            segment.append(characters)

    def refuse_entity(*declaration: object) -> None:  # One can expand far past any size limit.
        raise InputError(f"{file.name} declares XML entities, which TMX does not use.")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: inside.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse_entity
    try:
        parser.Parse(file.text, True)
    except expat.ExpatError as error:
        raise InputError(f"{file.name} is not well-formed TMX: {error}.") from None
    rows = [Row(line, [_side(found, codes) for codes in _LANGUAGES]) for line, found in units]
    return Table("TMX", [Row(0, ["English", "Chinese"]), *rows])


def _side(segments: dict[str, list[str]], codes: tuple[str, ...]) -> str:
    """The segment in the first of these languages that the unit has."""
    for code in codes:
        for language, parts in segments.items():
            if re.fullmatch(code, language, re.IGNORECASE):
                return tidy("".join(parts))
    return ""
