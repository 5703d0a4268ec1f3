"""A dictionary's entries as each word's senses: a reading as Taiwan says it, and a short gloss."""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from smt.corpus.dictionary import Definition
from smt.model.glossary import AFTER, BEFORE, ENGLISH, keywords, stems
from smt.resources import DATA
from smt.text.chinese import plain_tai, to_simplified, tone_marks
from smt.training.dictionary import meanings_in

LONGEST_GLOSS = 24
MEASURE_WORD = "(measure word)"

_TAIWAN_READING = re.compile(r"Taiwan pr\. \[([^\]]+)\]")
_REFERENCE = re.compile(
    r"(?:\([^)]*\) )*(?:(?:\w+ )?(?:variant|form) of|see|same as|abbr\. (?:for|of))"
    r" ([^\x00-\x7f]+)[^\[ ,]*(?:\[([^\]]+)\])?"
)
_MEASURE = re.compile(r"(\([^)]*\) )*\(?(classifier|measure word)\b")
_PADDING = re.compile(
    r"^(lit\.|fig\.) (to )?|^(be|the) (?=[a-z]+$)| (sb|sth|etc)$|(?<=[a-z]{5}) that$"
)
_SURNAME = re.compile(r"surname (\w+)$")


class Candidate(NamedTuple):
    """A sense before the pairs have been asked how common it is."""

    pinyin: str
    gloss: str
    prominence: float = 1.0  # a made-up count, high for a short everyday sense near the top
    cues: frozenset[str] = frozenset()  # that are known to mark it
    is_name: bool = False
    is_listed: bool = False  # in data/senses.toml

    @property
    def signs(self) -> dict[str, float]:
        """How much of this sense each English stem shows."""
        wanted = keywords(self.gloss)
        shares = {stem: 1 / len(wanted) for stem in wanted}
        return shares | {cue[1:]: 1.0 for cue in self.cues if cue[0] == ENGLISH}


type Senses = dict[str, list[Candidate]]
type Uses = Counter[tuple[str, str]]  # by character and numbered syllable


def listed_senses() -> Senses:
    """Grammar words, whose dictionary entries are essays, and characters of several readings."""
    with (DATA / "senses.toml").open("rb") as file:
        listed = tomllib.load(file)
    return {word: list(map(_listed_sense, senses)) for word, senses in listed.items()}


def _listed_sense(fields: Mapping[str, str]) -> Candidate:
    cues = {BEFORE + character for character in fields.get("previous", "")}
    cues |= {AFTER + character for character in fields.get("next", "")}
    cues |= {ENGLISH + stem for stem in stems(fields.get("english", ""))}
    return Candidate(fields["pinyin"], fields["gloss"], cues=frozenset(cues), is_listed=True)


def dictionary_senses(definitions: Sequence[Definition], counts: Mapping[str, float]) -> Senses:
    """Each word's senses, the most prominent first. `counts` are of words in the training text."""
    entries = defaultdict(list)
    for definition in definitions:
        entries[definition.chinese].append(definition)
    uses = _uses_of_readings(definitions, counts)
    accent = _TaiwanAccent(entries, uses)
    senses = {}
    for word, own in entries.items():
        found = []
        most_used = max(uses[word, entry.reading.lower()] for entry in own)
        for entry in own:
            reading, is_name = accent.reading(entry), not entry.reading.islower()
            # In running text a word is seldom the name that is spelt like it.
            share = 0.2 if is_name else 1.0
            share *= math.sqrt((1 + uses[word, entry.reading.lower()]) / (1 + most_used))
            glosses = list(_glosses(entry, entries))
            uncut = [found for found in glosses if "…" not in found[0]]
            for gloss, prominence, noted in uncut or glosses[:1] or [("", 0.001, None)]:
                pinyin = tone_marks(noted or reading)
                found.append(Candidate(pinyin, gloss, share * prominence, is_name=is_name))
        distinct: dict[tuple[str, str], Candidate] = {}
        for sense in sorted(found, key=lambda sense: -sense.prominence):
            distinct.setdefault((sense.pinyin, sense.gloss), sense)
        senses[word] = list(distinct.values())
    return _other_spellings(senses, counts) | senses


def _uses_of_readings(definitions: Sequence[Definition], counts: Mapping[str, float]) -> Uses:
    """In how many of the text's words a character has each reading: 場 is mostly chǎng."""
    uses: Uses = Counter()
    for word, reading, _ in definitions:
        if len(word) > 1 and word in counts:
            uses.update(zip(word, reading.lower().split(), strict=False))
    return uses


def _other_spellings(senses: Mapping[str, list[Candidate]], counts: Mapping[str, float]) -> Senses:
    """上週 has the senses of the dictionary's 上周, since both are 上周 in Simplified."""
    if not senses:
        return {}
    by_simplified = dict(zip(to_simplified("\n".join(senses)).split("\n"), senses, strict=True))
    found = {plain_tai(word): own for word, own in senses.items() if "臺" in word}
    for word in counts:
        if word not in senses and (listed := by_simplified.get(to_simplified(word))):
            found[word] = senses[listed]
    return found


def _glosses(
    entry: Definition, entries: Mapping[str, Sequence[Definition]]
) -> Iterator[tuple[str, float, str | None]]:
    """Each gloss with its prominence, and its reading if that is not the whole entry's."""
    rank = 0
    for sense in entry.senses:
        note = _TAIWAN_READING.search(sense)
        for gloss, share in _in_sense(sense, entry, entries):
            rank += 1
            yield gloss, share / rank, note[1] if note else None


def _in_sense(
    sense: str, entry: Definition, entries: Mapping[str, Sequence[Definition]]
) -> Iterator[tuple[str, float]]:
    if _MEASURE.match(sense):
        yield MEASURE_WORD, 0.5
        if counted := re.search(r": (\w+)$", sense):  # "classifier for events: time"
            yield counted[1], 0.5
    elif surname := _SURNAME.match(sense):
        yield surname[1], 0.1
    elif reference := _REFERENCE.match(sense):
        for other in entries.get(reference[1], ()):
            if reference[2] in (None, other.reading):
                yield from ((gloss, 0.3 * share) for gloss, share, _ in _glosses(other, {}))
    elif meanings := [found for found in meanings_in(sense) if not found[0].endswith(":")]:
        for meaning, everyday in meanings:
            gloss = _shortened(meaning)
            share = (1 if everyday else 0.1) * (0.1 if gloss.endswith("…") else 1)
            if meaning.startswith("lit. "):
                share *= 0.3
            if "(Tw)" in sense:
                share *= 3
            yield gloss, share
    elif sense.startswith("(") and sense.endswith(")"):
        yield f"({_shortened(sense.strip('()'))})", 0.1


def _shortened(meaning: str) -> str:
    gloss = _PADDING.sub("", meaning)
    if len(gloss) > LONGEST_GLOSS:
        gloss = re.sub(r"^(\S+ .+?) or .*", r"\1", gloss)  # "stay up late or all night"
    if len(gloss) > LONGEST_GLOSS:
        gloss = re.sub(r"( \w{1,3})* \S*$", "", gloss[: LONGEST_GLOSS + 1]) + "…"
    return gloss


class _TaiwanAccent:
    """CC-CEDICT gives the mainland's readings, and notes Taiwan's on some words and characters.

    A character's note holds in its compounds too: 期 is qí, so 星期 is xīng qí. Taiwan also keeps
    the full tone where the mainland drops it (朋友 péng yǒu), unless the syllable is a suffix or a
    repetition.
    """

    def __init__(self, entries: Mapping[str, Sequence[Definition]], uses: Uses) -> None:
        self._entries, self._uses = entries, uses
        self._noted = {
            (word, entry.reading): note
            for word, own in entries.items()
            for entry in own
            if (note := _entry_note(entry))
        }

    def reading(self, entry: Definition) -> str:
        word, syllables = entry.chinese, entry.reading.split()
        if noted := self._noted.get((word, entry.reading)):
            return noted
        if len(syllables) != len(word) or len(word) == 1:
            return entry.reading
        for n, character in enumerate(word):
            if syllables[n].endswith("5") and character not in word[:n]:
                syllables[n] = self._full_tone(character, syllables[n])
            spellings = (syllables[n], syllables[n].lower())
            notes = (self._noted.get((character, spelling)) for spelling in spellings)
            syllables[n] = next(filter(None, notes), syllables[n])
        return " ".join(syllables)

    def _full_tone(self, character: str, neutral: str) -> str:
        """The character's usual tone for this syllable, if it has one and is no suffix."""
        readings = (entry.reading for entry in self._entries.get(character, ()))
        uses = {r: 1 + self._uses[character, r] for r in readings if r[:-1] == neutral[:-1]}
        usual = [reading for reading, count in uses.items() if count > 2 / 3 * sum(uses.values())]
        return usual[0] if usual and neutral not in uses and character != "個" else neutral


def _entry_note(entry: Definition) -> str | None:
    notes = (_TAIWAN_READING.match(sense) for sense in entry.senses)
    return next((note[1] for note in notes if note), None)
