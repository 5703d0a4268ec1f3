"""The moves of refinement. Each looks at one place in a draft and proposes edits to it.

A move only proposes: the loop has the edits scored, and takes the best if it beats the draft.
Each move is defined once, below: what it proposes, how it looks, and how a step of it is told.

A place is an English token's number, except for `swap` and `shift`, which count along the Chinese.

Shift, merge and split follow Langlais, Patry and Gotti (2007). A change of words often pays only
together with a change of place, and a climb cannot cross the dip between the two, so each also
offers both at once. There are too many places to score them all, and the reordering model, which
is quick to ask, picks the few worth trying.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from operator import attrgetter
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

from smt.decoding.options import Options, PhraseOptions
from smt.model.table import Origin
from smt.result import Draft, Step, TranslationOption, says_something

SHIFT_OPTIONS, MERGE_OPTIONS, SPLIT_OPTIONS = 3, 2, 2  # translations tried for a span
LONGEST_BLOCK = 5  # options
FURTHEST = 10  # how many options a block may pass
SHIFT_OFFERS, CARRY_OFFERS = 3, 2  # places tried
MARGIN, HOPELESS = 1.5, 4.0  # a place whose log odds are worse by more than this is not offered
MERGE_MARGIN, SPLIT_MARGIN = 6.0, 9.0  # nor is a new cut whose estimate is worse by more than this
THRESHOLD = 3.0  # in log probability
_estimate_of = attrgetter("estimate")


class Edit(NamedTuple):
    """Put `options` in the place of `draft[first:last]`."""

    first: int
    last: int
    options: Draft
    moved: Draft = ()  # those of them that are carried past others

    def apply(self, draft: Draft) -> Draft:
        return draft[: self.first] + self.options + draft[self.last :]


class Narrator(Protocol):
    """Writes options' two sides for a reader, as a page or a notebook wants them."""

    def english(self, *options: TranslationOption) -> str: ...
    def chinese(self, *options: TranslationOption) -> str: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Move:
    name: str
    label: str
    explanation: str
    colour: str  # legible on both themes
    shape: str  # an SVG path within -1..1
    propose: Callable[[Draft, int, Any], Sequence[Edit]]  # from a draft, a place and the options
    verbs: tuple[str, str]  # as in "Swapped ..." and "Tried swapping ..."
    tell: Callable[[Step, Narrator], str]  # the rest of that sentence
    # Where it can ever apply in a sentence, so that a pass need not ask everywhere.
    places: Callable[[Any], Iterable[int]] = lambda options: range(len(options.tokens))
    threshold: float = math.inf  # an edit this far behind is pruned: see `smt.decoding.scorer`
    is_experiment: bool = False  # tried only by chance, which the setting of its name gives
    waits: bool = False  # an experiment that seldom wins unaided, so `follow` saves it for last
    counts_options: bool = False  # whether its places are the draft's options, and not the tokens

    @property
    def icon(self) -> str:
        """The shape in its colour, as an image's address."""
        path = f'<path fill="{self.colour}" d="{self.shape}"/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2">{path}</svg>'
        return f"data:image/svg+xml,{quote(svg)}"

    def narration(self, step: Step, say: Narrator) -> str:
        """The step's best offer, told as done if it was kept and as tried if it was not."""
        opening = self.verbs[0] if step.kept else f"Tried {self.verbs[1]}"
        return f"{opening} {self.tell(step, say)}."


def retranslate(draft: Draft, word: int, options: Options) -> list[Edit]:
    at = _beginning_at(draft, word)
    if at is None:
        return []
    old = draft[at]
    offered = options.of(old.start, old.end)
    return [Edit(at, at + 1, (new,)) for new in offered if new.target != old.target]


def _tell_change(step: Step, say: Narrator) -> str:
    old, new = step.current.changed, step.offers[0].changed
    return f"{say.english(*old)} from {say.chinese(*old)} to {say.chinese(*new)}"


RETRANSLATE = Move(
    name="retranslate",
    label="Retranslate",
    explanation="Give a word or phrase another of its translations.",
    colour="#3b7ddd",
    shape="M-.95 0A.95.95 0 1 0 .95 0A.95.95 0 1 0-.95 0Z",
    propose=retranslate,
    threshold=THRESHOLD,
    verbs=("Changed", "changing"),
    tell=_tell_change,
)


def empty(draft: Draft, word: int, options: Options) -> list[Edit]:
    nothing = options.empty(word)
    at = _beginning_at(draft, word) if nothing else None
    if nothing is None or at is None or draft[at].end > word + 1 or not draft[at].target:
        return []
    edit = Edit(at, at + 1, (nothing,))
    return [edit] if says_something(edit.apply(draft)) else []


def _tell_empty(step: Step, say: Narrator) -> str:
    return f"{say.chinese(*step.removed)}, so that {say.english(*step.removed)} becomes nothing"


EMPTY = Move(
    name="empty",
    label="Empty",
    explanation="Translate a word to nothing.",
    colour="#e0567a",
    shape="M-1-.55L-.55-1L0-.45L.55-1L1-.55L.45 0L1 .55L.55 1L0 .45L-.55 1L-1 .55L-.45 0Z",
    propose=empty,
    places=lambda options: filter(options.empty, range(len(options.tokens))),
    verbs=("Dropped", "dropping"),
    tell=_tell_empty,
    is_experiment=True,
)


def usage(draft: Draft, word: int, options: Options) -> list[Edit]:
    at = _beginning_at(draft, word)
    if at is None:
        return []
    new = options.suggested(draft[at], _chinese_before(draft, at))
    if new is None or new.target == draft[at].target:
        return []
    return [Edit(at, at + 1, (new,))]


def usage_or_insertion(draft: Draft, word: int, options: Options) -> list[Edit]:
    at = _beginning_at(draft, word)
    if at is None:
        return []
    longer = options.with_insertions(draft[at], _chinese_before(draft, at))
    return usage(draft, word, options) + [Edit(at, at + 1, (new,)) for new in longer]


def _tell_usage(step: Step, say: Narrator) -> str:
    (old,), (new,) = step.current.changed, step.offers[0].changed
    if new.inserted:
        word = say.chinese(new._replace(target=new.inserted, origin=Origin.INSERTED))
        return f"{word} as an extra word before {say.chinese(old)}, since it often comes next"
    return f"{say.chinese(new)} for {say.english(old)}, as the commonest Chinese word to come next"


USAGE = Move(
    name="usage",
    label="Usage",
    explanation="Offer the Chinese word that most often follows the one before.",
    colour="#9b6bdf",
    shape="M0-1L1 .85H-1Z",
    propose=usage,
    verbs=("Took", "taking"),
    tell=_tell_usage,
    is_experiment=True,
    waits=True,
)
# For a score that can say what an extra word costs.
USAGE_OR_INSERTION = replace(
    USAGE,
    explanation="Offer a word that often follows the one before, as a word's Chinese or an extra.",
    propose=usage_or_insertion,
)


def swap(draft: Draft, place: int, options: Options) -> list[Edit]:
    """Dropped words travel with the word after them."""
    if place >= len(draft) or not draft[place].target:
        return []
    first, after = place, place + 1
    while after < len(draft) and not draft[after].target:
        after += 1
    if after == len(draft):
        return []
    while first and not draft[first - 1].target:
        first -= 1
    left, right = draft[first : place + 1], draft[place + 1 : after + 1]
    return [Edit(first, after + 1, right + left, moved=right + left)]


def _tell_swap(step: Step, say: Narrator) -> str:
    blocks = ([option for option in block if option.target] for block in step.exchanged)
    return " and ".join(f"{say.english(*block)} {say.chinese(*block)}" for block in blocks)


SWAP = Move(
    name="swap",
    label="Swap",
    explanation="Put two neighbours the other way round.",
    colour="#d97f0e",
    shape="M0-1L1 0L0 1L-1 0Z",
    propose=swap,
    threshold=THRESHOLD,
    verbs=("Swapped", "swapping"),
    tell=_tell_swap,
    counts_options=True,
)


def shift(draft: Draft, place: int, options: PhraseOptions) -> list[Edit]:
    """Move a block that begins here to the left or to the right, perhaps retranslating its head."""
    if place >= len(draft):
        return []
    found, words = [], 0
    for last, option in enumerate(draft[place : place + LONGEST_BLOCK], place + 1):
        words |= option.coverage
        found += _destinations(draft, place, last, words, options)
    best = sorted(found, reverse=True)[:SHIFT_OFFERS]
    edits = [_carry(draft, place, last, draft[place:last], (), to) for _, to, last in best]
    if best and best[0][0] > 0:
        (_, to, last), head = best[0], draft[place]
        for new in options.of(head.start, head.end)[:SHIFT_OPTIONS]:
            if new.target != head.target:
                edits.append(_carry(draft, place, last, (new, *draft[place + 1 : last]), (), to))
    return edits


def _tell_shift(step: Step, say: Narrator) -> str:
    left, right = step.exchanged
    moved, way, past = right, "ahead of", left
    if step.offers[0].moved[0].start == left[0].start:
        moved, way, past = left, "behind", right
    said = say.chinese(*moved) if any(option.target for option in moved) else "(now left unsaid)"
    story = f"{say.english(*moved)} {said} {way} {say.english(*past)}"
    if step.added:
        story += f", with {say.english(*step.added)} reworded as {say.chinese(*step.added)}"
    return story


SHIFT = Move(
    name="shift",
    label="Shift",
    explanation="Move a block of words past the block beside it.",
    colour="#1499ad",
    shape="M-1-.4H0V-1L1 0L0 1V.4H-1Z",
    propose=shift,
    threshold=THRESHOLD,
    verbs=("Moved", "moving"),
    tell=_tell_shift,
    counts_options=True,
)


def merge(draft: Draft, word: int, options: PhraseOptions) -> list[Edit]:
    """Offer each phrase that begins at this word. Phrases that it cuts into are retranslated."""
    edits: list[Edit] = []
    ahead = [at for at, old in enumerate(draft) if old.end > word]
    for end in options.ends(word)[1:]:
        touched = [at for at in ahead if draft[at].start < end]
        if len(touched) == 1:
            continue
        in_english_order = sorted([draft[at] for at in touched])
        head, tail = in_english_order[0], in_english_order[-1]
        left_estimate, left = options.cover(head.start, word)
        right_estimate, right = options.cover(end, tail.end)
        least = sum(map(_estimate_of, in_english_order)) - left_estimate - right_estimate
        phrases = options.of(word, end)[:MERGE_OPTIONS]
        if phrases[0].estimate <= least - MERGE_MARGIN:
            continue
        while phrases[-1].estimate <= least - MERGE_MARGIN:
            phrases = phrases[:-1]

        first, last = touched[0], touched[-1] + 1
        rest: Draft = ()
        homes = []  # where in `rest` the phrase's words stood
        for at, old in enumerate(draft[first:last], first):
            if at in touched:
                rest += left if old is head else ()
                homes.append(len(rest))
                rest += right if old is tail else ()
            else:
                rest += (old,)
        for home in dict.fromkeys((homes[0], homes[-1])):
            edits += [Edit(first, last, (*rest[:home], new, *rest[home:])) for new in phrases]
        edits += _carried(draft, first, last, phrases[:1], rest, options)
    return edits


def _tell_merge(step: Step, say: Narrator) -> str:
    # The phrase is the one new option that lies within none of the old ones.
    phrase = next(
        new for new in step.added if all(new.coverage & ~old.coverage for old in step.removed)
    )
    story = f"{say.english(phrase)} into one phrase, {say.chinese(phrase)}"
    if step.offers[0].moved:
        story += ", placed elsewhere"
    if remains := [option for option in step.added if option is not phrase]:
        story += f", leaving {say.english(*remains)} as {say.chinese(*remains)}"
    return story


MERGE = Move(
    name="merge",
    label="Merge",
    explanation="Translate neighbouring English words as one phrase.",
    colour="#1a9e77",
    shape="M-.85-.85H.85V.85H-.85Z",
    propose=merge,
    threshold=THRESHOLD,
    places=lambda options: [at for at in range(len(options.tokens)) if options.ends(at)[1:]],
    verbs=("Merged", "merging"),
    tell=_tell_merge,
)


def split(draft: Draft, word: int, options: PhraseOptions) -> list[Edit]:
    """Cut the phrase around this word just before it."""
    for at, old in enumerate(draft):
        if old.start < word < old.end:
            halves = options.cover(old.start, word)[0] + options.cover(word, old.end)[0]
            if halves < old.estimate - SPLIT_MARGIN:
                return []
            lefts, rights = _halves(old.start, word, options), _halves(word, old.end, options)
            return [
                *[Edit(at, at + 1, left + right) for left in lefts for right in rights],
                Edit(at, at + 1, rights[0] + lefts[0], moved=rights[0]),
                *_carried(draft, at, at + 1, lefts[0], rights[0], options),
                *_carried(draft, at, at + 1, rights[0], lefts[0], options),
            ]
    return []


def _tell_split(step: Step, say: Narrator) -> str:
    halves = " and ".join(f"{say.english(new)} {say.chinese(new)}" for new in step.added)
    story = f"{say.english(*step.removed)} into {halves}"
    return f"{story}, one placed elsewhere" if step.offers[0].moved else story


SPLIT = Move(
    name="split",
    label="Split",
    explanation="Cut a phrase in two.",
    colour="#8f9318",
    shape="M-.9-.9H-.2V.9H-.9ZM.2-.9H.9V.9H.2Z",
    propose=split,
    threshold=1.5 * THRESHOLD,
    verbs=("Split", "splitting"),
    tell=_tell_split,
)


def redraft(draft: Draft, place: int, options: Options) -> list[Edit]:
    """Each edit spans only the stretch in which the two drafts differ."""
    edits = []
    for other in options.whole_drafts:
        changes = SequenceMatcher(None, draft, other, autojunk=False).get_opcodes()
        if differing := [change for change in changes if change[0] != "equal"]:
            (_, first, _, start, _), (_, _, last, _, end) = differing[0], differing[-1]
            new = (option for *_, at, to in differing for option in other[at:to])
            edits.append(Edit(first, last, other[start:end], tuple(o for o in new if o in draft)))
    return edits


def _tell_redraft(step: Step, say: Narrator) -> str:
    old, new = step.current.changed, step.offers[0].changed
    return f"{say.english(*old)} all at once, as {say.chinese(*new)}"


REDRAFT = Move(
    name="redraft",
    label="Redraft",
    explanation="Offer whole other drafts: the nearest to the network's own, and beam search's.",
    colour="#c2459b",
    shape="M0-1L.87-.5V.5L0 1L-.87.5V-.5Z",
    propose=redraft,
    places=lambda options: [0],
    verbs=("Rewrote", "rewriting"),
    tell=_tell_redraft,
)

# The loop itself takes this step, so it proposes nothing.
UNDO = Move(
    name="undo",
    label="Undo",
    explanation="Go back to the best draft, when the steps since then have not beaten it.",
    colour="#8a8f98",
    shape="M-1 0L.85-1V1Z",
    propose=lambda draft, place, options: [],
    verbs=("Went back", "going back"),
    tell=lambda step, say: "to the best draft, since the steps after it did not beat its score",
)

MOVES = {
    move.name: move
    for move in (MERGE, RETRANSLATE, EMPTY, USAGE_OR_INSERTION, SWAP, SHIFT, SPLIT, REDRAFT, UNDO)
}
_OWN_COLOURS = ("#b0632c", "#5c6fd6", "#c9483c")


def move_named(name: str) -> Move:
    """Any name that is not built in is that of a user's own function, which is drawn as a star."""
    return MOVES.get(name) or Move(
        name=name,
        label=name,
        explanation="Your own move.",
        colour=_OWN_COLOURS[zlib.crc32(name.encode()) % len(_OWN_COLOURS)],
        shape="M0-1L.29-.35L1-.27L.47.2L.62.9L0 .55L-.62.9L-.47.2L-1-.27L-.29-.35Z",
        propose=UNDO.propose,
        verbs=("Changed", "changing"),
        tell=_tell_change,
        counts_options=True,
    )


def _chinese_before(draft: Draft, at: int) -> str:
    return next((option.target for option in reversed(draft[:at]) if option.target), "")


def _beginning_at(draft: Draft, word: int) -> int | None:
    for at, option in enumerate(draft):
        if option.start == word:
            return at
    return None


def _halves(start: int, end: int, options: PhraseOptions) -> list[Draft]:
    whole = options.of(start, end)[:SPLIT_OPTIONS]
    return [(option,) for option in whole] or [options.cover(start, end)[1]]


def _carried(
    draft: Draft, first: int, last: int, moving: Draft, staying: Draft, options: PhraseOptions
) -> list[Edit]:
    """Replace `draft[first:last]` by `staying`, with `moving` at the likeliest places elsewhere."""
    words = (1 << moving[-1].end) - (1 << moving[0].start)
    found = _destinations(draft, first, last, words, options)
    if not found:
        return []
    best = sorted(found, reverse=True)[:CARRY_OFFERS]
    return [_carry(draft, first, last, moving, staying, to) for _, to, _ in best]


def _carry(draft: Draft, first: int, last: int, moving: Draft, staying: Draft, to: int) -> Edit:
    passed = draft[to:first] if to < first else draft[last:to]
    # Of two blocks that change places, it is the shorter that is seen to move.
    moved = passed if len(passed) < len(moving) and not staying else moving
    if to < first:
        return Edit(to, last, moving + passed + staying, moved)
    return Edit(first, to, staying + passed + moving, moved)


def _destinations(
    draft: Draft, first: int, last: int, words: int, options: PhraseOptions
) -> list[tuple[float, int, int]]:
    """Where some `words` of `draft[first:last]` might go, as (gain in log odds, place, last)."""
    totals, found = options.source.overtaking[words], []
    odds, to = 0.0, last
    for passed in draft[last : last + FURTHEST]:
        odds += totals[passed.end] - totals[passed.start]
        to += 1
        if odds > -MARGIN:
            found.append((odds, to, last))
        elif odds < -HOPELESS:
            break
    odds, to = 0.0, first
    for passed in reversed(draft[max(0, first - FURTHEST) : first]):
        odds -= totals[passed.end] - totals[passed.start]
        to -= 1
        if odds > -MARGIN:
            found.append((odds, to, last))
        elif odds < -HOPELESS:
            break
    return found
