"""Beam search, stack by stack, after the figures in chapter 6 of Koehn (2010).

The overview puts the stacks side by side, with a line from each hypothesis to the one that it
extends. One stack's table shows why each hypothesis ranks where it does, and what became of it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

from markupsafe import Markup

from smt.decoding.beam import THRESHOLD, Cause, Loss, first_gap
from smt.display.templating import macros
from smt.display.wording import Wording
from smt.display.words import text_width
from smt.result import Candidate, Draft, Hypothesis, SentenceTrace, Stack, gain, text_of
from smt.settings import Settings

ROWS, LOSERS_SHOWN = 4, 2  # of a stack's hypotheses
LONG_SENTENCE = 15  # words, past which a brief overview has room for two rows, and not three
MOST_LISTED = 30  # of those that it kept, once the table is opened
NARROWEST = 0.72  # how far letters may be squeezed before some are cut off
# The overview, in SVG's own units.
TOP, BOX_HEIGHT, ROW_HEIGHT, GAP = 28, 54, 62, 18
LEAST_BOX_WIDTH, WORD_WIDTH, TEXT_SIZE, SMALL_SIZE = 73, 4, 20, 16


class Lost(NamedTuple):
    """A translation that the search did not output, and where it fell out."""

    whose: str  # such as "Your translation"
    candidate: Candidate
    loss: Loss


class Ranked(NamedTuple):
    rank: int  # in its stack, from 1; 0 if it has no place there
    hypothesis: Hypothesis
    mark: str  # "winning", "lost" or ""
    is_pruned: bool


class Box(NamedTuple):
    """A hypothesis in the overview."""

    entry: Ranked
    stack: int
    x: int
    y: int


@dataclass(frozen=True)
class Stacks:
    """Draws one sentence's stacks. A step's number is its stack's."""

    say: Wording
    settings: Settings
    lost: Sequence[Lost] = ()

    @property
    def sentence(self) -> SentenceTrace:
        return self.say.sentence

    @property
    def last(self) -> int:
        return len(self.sentence.stacks) - 1

    def number_at(self, step: int | None) -> int:
        """None, like any step past the last stack, is the end."""
        return self.last if step is None else min(step, self.last)

    @cached_property
    def winning_path(self) -> tuple[Hypothesis, ...]:
        return _path(self.sentence.stacks, self.sentence.final.draft)

    @cached_property
    def _marks(self) -> dict[int, str]:
        """By identity, since a hypothesis's hash would take in its whole path."""
        marks: dict[int, str] = {}
        for lost in self.lost:
            marks |= {id(one): "lost" for one in _path(self.sentence.stacks, lost.loss.draft[:-1])}
            marks[id(lost.loss.hypothesis)] = "lost"
        return marks | {id(one): "winning" for one in self.winning_path}

    def ranked(self, number: int) -> list[Ranked]:
        stack = self.sentence.stacks[number]
        return [
            Ranked(rank, one, self._marks.get(id(one), ""), is_pruned=rank > len(stack.kept))
            for rank, one in enumerate(stack.kept + stack.pruned, 1)
        ]

    def shown(self, number: int, rows: int = ROWS) -> list[Ranked]:
        """Those on a marked path, and as many of the best as there are rows left."""
        ranked = self.ranked(number)
        marked = [one for one in ranked if one.mark]
        best = [one for one in ranked if not (one.mark or one.is_pruned)]
        return sorted(marked + best[: max(0, rows - len(marked))], key=lambda one: one.rank)

    def narration_html(self, number: int) -> Markup:
        # The winning path's first hypothesis at or past this stack: a phrase can jump over it.
        reached = next((h for h in self.winning_path if h.coverage.bit_count() >= number), None)
        place = next((one.rank for one in self.ranked(number) if one.hypothesis is reached), None)
        return _html().narration(self, number, reached, place)

    def overview_html(self, number: int, is_brief: bool = False) -> Markup:
        """The stacks up to this one, and outlines of the rest. A brief one has no counts or key."""
        width = max(LEAST_BOX_WIDTH, WORD_WIDTH * self.last)
        rows = ROWS
        if is_brief:
            rows = 2 if self.last > LONG_SENTENCE else 3
        columns = [self.shown(stack, rows) for stack in range(self.last + 1)]
        for entry in self._unranked_losses():
            columns[entry.hypothesis.coverage.bit_count()].append(entry)
        boxes = {}
        for stack, column in enumerate(columns):
            for row, entry in enumerate(column):
                x, y = GAP // 2 + stack * (width + GAP), TOP + row * ROW_HEIGHT
                boxes[id(entry.hypothesis)] = Box(entry, stack, x, y)
        lines = []
        for box in boxes.values():
            start = boxes.get(id(box.entry.hypothesis.previous))
            # A marked path that jumps over this stack is seen to do so.
            if start and (box.stack <= number or (box.entry.mark and start.stack < number)):
                lines.append((_line(start, box, width), box.entry.mark))
        reached = [box for box in boxes.values() if box.stack <= number]
        lines.sort(key=lambda line: line[1])  # The marked paths are drawn last, on top.
        bottom = TOP + max(map(len, columns)) * ROW_HEIGHT
        return _html().overview(self, number, reached, lines, width, bottom, is_brief)

    def stack_html(self, number: int) -> Markup:
        ranked, shown = self.ranked(number), self.shown(number)
        kept = [one for one in shown if not one.is_pruned]
        ranks = {one.rank for one in kept}
        others = [one for one in ranked if not one.is_pruned and one.rank not in ranks]
        pruned = [one for one in ranked if one.is_pruned]
        pruned = [one for at, one in enumerate(pruned) if at < LOSERS_SHOWN or one.mark]
        return _html().stack(
            self, number, kept, others[:MOST_LISTED], pruned, list(self._recombined(number))
        )

    def story_html(self) -> Markup:
        """For paper: each stack's best hypotheses, and the middle stack in full."""
        return _html().story(self, (self.last + 1) // 2)

    def lost_html(self) -> Markup:
        return Markup().join(
            _html().lost(self, lost, gain(self.sentence.final.score, lost.candidate.score))
            for lost in self.lost
        )

    def _unranked_losses(self) -> Iterator[Ranked]:
        """Where a lost path ends outside the ranking. Most were never made, so have no score."""
        for _, _, loss in self.lost:
            if loss.cause not in (Cause.PRUNED, Cause.OUTSCORED):
                previous, option = _path(self.sentence.stacks, loss.draft[:-1])[-1], loss.draft[-1]
                missed = Hypothesis(nan, nan, previous.coverage | option.coverage, option, previous)
                yield Ranked(0, missed, "lost", is_pruned=True)

    def _recombined(self, number: int) -> Iterator[tuple[Ranked, Ranked]]:
        """A few winners and losers. Those teach most that were kept, and differ in Chinese."""
        winners = {id(one.hypothesis): one for one in self.ranked(number)}

        def interest(pair: tuple[Hypothesis, Hypothesis]) -> tuple[bool, bool, bool, float]:
            loser, winner = pair
            differs = text_of(loser.draft) != text_of(winner.draft)
            is_kept = not winners[id(winner)].is_pruned
            return id(loser) in self._marks, is_kept, differs, loser.score + winner.future_cost

        pairs = sorted(self.sentence.stacks[number].recombined, key=interest, reverse=True)
        for loser, winner in pairs[:LOSERS_SHOWN]:
            # In the last stack, only the winner has paid for the end of the sentence.
            beaten = loser._replace(future_cost=winner.future_cost)
            yield winners[id(winner)], Ranked(0, beaten, self._marks.get(id(loser), ""), False)

    def rank_of(self, hypothesis: Hypothesis) -> int:
        ranked = self.ranked(hypothesis.coverage.bit_count())
        return next(one.rank for one in ranked if one.hypothesis is hypothesis)

    def distortion(self, draft: Draft) -> int:
        """How far past the first untranslated word its last phrase begins."""
        return draft[-1].start - first_gap(sum(option.coverage for option in draft[:-1]))


def _path(stacks: Sequence[Stack], draft: Draft) -> tuple[Hypothesis, ...]:
    """The kept hypotheses that a draft goes through. A recombined one goes on as its winner."""
    path = [stacks[0].kept[0]]
    for option in draft:
        stack = stacks[(path[-1].coverage | option.coverage).bit_count()]
        for made, standing in (*zip(stack.kept, stack.kept, strict=True), *stack.recombined):
            if made.previous is path[-1] and made.option and made.option[:3] == option[:3]:
                path.append(standing)
                break
        else:
            break
    return tuple(path)


def _line(start: Box, end: Box, width: int) -> str:
    """A line that jumps over a stack runs between two rows, so that it touches no box there."""
    x0, y0 = start.x + width, start.y + BOX_HEIGHT // 2
    x1, y1 = end.x, end.y + BOX_HEIGHT // 2
    if end.stack == start.stack + 1:
        return f"M{x0} {y0}{_bend(x0, y0, y1)}"
    between = end.y + (BOX_HEIGHT + ROW_HEIGHT) // 2
    return f"M{x0} {y0}{_bend(x0, y0, between)}H{x1 - GAP}{_bend(x1 - GAP, between, y1)}"


def _bend(x: int, y: int, to_y: int) -> str:
    return f"C{x + GAP // 2} {y} {x + GAP // 2} {to_y} {x + GAP} {to_y}"


def _fitted(text: str, size: int, room: int) -> tuple[str, bool]:
    """As much of the text as fits, and whether it has to be squeezed."""
    if text_width(text, size) * NARROWEST > room:
        text = text[: int(len(text) * room / NARROWEST / text_width(text, size)) - 1] + "…"
    return text, text_width(text, size) > room


def _runs(coverage: int) -> Iterator[tuple[int, int]]:
    """The start and length of each unbroken run of covered words."""
    start = 0
    while coverage >> start:
        length = first_gap(coverage >> start)
        if length:
            yield start, length
        start += length + 1


def _covers(coverage: int, word: int) -> bool:
    return bool(coverage >> word & 1)


def _html() -> Any:
    return macros(
        "beam.html",
        fitted=_fitted,
        TEXT_SIZE=TEXT_SIZE,
        SMALL_SIZE=SMALL_SIZE,
        ROW_HEIGHT=ROW_HEIGHT,
        text_of=text_of,
        runs=_runs,
        covers=_covers,
        Cause=Cause,
        THRESHOLD=THRESHOLD,
        TOP=TOP,
        GAP=GAP,
        BOX_HEIGHT=BOX_HEIGHT,
    )
