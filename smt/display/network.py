"""The neural network at work: its attention as it writes, and where it outvotes the counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from smt.decoding.features import NETWORK
from smt.display.alignment import ENGLISH_HEIGHT, GAP, SKIPPED, Box, Sheet, boxes, token_width
from smt.display.numbers import parts
from smt.display.templating import macros
from smt.display.timeline import Moment
from smt.display.wording import Wording
from smt.display.words import CHINESE_SIZE, PADDING, chinese_svg, word_width, words_of
from smt.model.glossary import Word
from smt.result import UNDO, Candidate, Step, Written, gain

FAINTEST = 0.1  # less attention than this is not drawn
BAR_HEIGHT = 26  # of a character whose probability is 1


class _Word(NamedTuple):
    word: Word
    numbers: range  # of its characters, from 0


class _Character(NamedTuple):
    number: int  # from 1
    centre: float
    written: Written
    lines: list[tuple[float, float]]  # from an English word's centre, with the attention paid to it


def attention_html(wording: Wording, now: int | None, sheet: Sheet) -> Markup:
    """As the alignment is drawn, but a line is as strong as the attention. `now` is how many
    characters have been written, and None is the end."""
    written, tokens = wording.sentence.characters, wording.sentence.tokens
    rows = list(_rows(wording, sheet))
    room = max(_width(wording, row, sheet, len(rows) == 1) for row in rows)
    drawn = []
    for row in rows:
        english = _english(wording, row, len(rows) == 1)
        tops = boxes([token_width(text, sheet) for _, text in english], room)
        above = {word: box.centre for (word, _), box in zip(english, tops, strict=True)}
        words = []
        for one, box in zip(row, boxes([_word_width(w, sheet) for w in row], room), strict=True):
            characters = [
                _Character(
                    number + 1,
                    _centre(box, one.numbers, number),
                    written[number],
                    [(above[at], share) for at, share in _attended(written[number], len(tokens))],
                )
                for number in one.numbers
            ]
            words.append((box, chinese_svg([one.word], sheet.small), characters))
        drawn.append((zip(english, tops, strict=True), words))
    return macros("network.html").attention(drawn, now, sheet, room, ENGLISH_HEIGHT, BAR_HEIGHT)


def written_at(wording: Wording, step: int | None) -> int | None:
    """How many things the network has written at this step. None once it has stopped."""
    return step if step is not None and step <= len(wording.sentence.characters) else None


def writing_html(wording: Wording, now: int | None) -> Markup:
    """One step of the writing, told in a line."""
    return macros("network.html").narration(wording, now)


def characters_html(wording: Wording, now: int | None) -> Markup:
    """Each character's probability, and the rivals that it beat or lost to."""

    def gloss(character: str) -> Word:
        return words_of(wording.glossary, character)[0]

    return macros("network.html").characters(wording, now, gloss)


def _words(wording: Wording) -> Iterator[_Word]:
    """A copy is one word, however long it is, since the network wrote it as one placeholder."""
    for words, numbers in wording.written_words():
        whole = Word("".join(word.text for word in words), "", "")
        yield _Word(words[0] if len(words) == 1 else whole, numbers)


def _rows(wording: Wording, sheet: Sheet) -> Iterator[list[_Word]]:
    words = list(_words(wording))
    if _width(wording, words, sheet, True) <= sheet.widest:
        yield words
        return
    while words:
        most = 1
        while (
            most < len(words) and _width(wording, words[: most + 1], sheet, False) <= sheet.widest
        ):
            most += 1
        yield words[:most]
        words = words[most:]


def _english(
    wording: Wording, row: Sequence[_Word], is_whole: bool
) -> list[tuple[int | None, str]]:
    """All of the English over a single row. Over each of several, what that row attends to."""
    tokens, written = wording.sentence.tokens, wording.sentence.characters
    seen = {at for one in row for n in one.numbers for at, _ in _attended(written[n], len(tokens))}
    english: list[tuple[int | None, str]] = []
    for at in range(len(tokens)) if is_whole else sorted(seen):
        if english and english[-1][0] != at - 1:
            english.append((None, SKIPPED))
        english.append((at, tokens[at].text))
    return english


def _attended(written: Written, size: int) -> list[tuple[int, float]]:
    return [(at, share) for at, share in enumerate(written.attention[:size]) if share >= FAINTEST]


def _width(wording: Wording, row: Sequence[_Word], sheet: Sheet, is_whole: bool) -> float:
    english = sum(token_width(text, sheet) + GAP for _, text in _english(wording, row, is_whole))
    return max(english, sum(_word_width(word, sheet) + GAP for word in row))


def _word_width(one: _Word, sheet: Sheet) -> float:
    return word_width(one.word, sheet.small) + 2 * PADDING


def _centre(box: Box, numbers: range, number: int) -> float:
    return box.centre + (numbers.index(number) - (len(numbers) - 1) / 2) * CHINESE_SIZE


class Vote(NamedTuple):
    """A step that the features without the network would have ended otherwise."""

    moment: Moment
    winner: Candidate
    by_counts: Candidate


def has_a_vote(candidate: Candidate) -> bool:
    """Whether the network is one feature among others."""
    return "network" in candidate.names and len(parts(candidate)) > 2


def counts_score(candidate: Candidate) -> float:
    return candidate.score - parts(candidate)[NETWORK]


def votes(moments: Sequence[Moment]) -> list[Vote]:
    """Each disagreement the first time that it arose, leaving out the experiments that lost."""
    found: dict[tuple[str, str], Vote] = {}
    for moment in moments:
        if not moment.is_in_lost_experiment and (vote := _vote(moment, moment.step)):
            found.setdefault((vote.winner.text, vote.by_counts.text), vote)
    return list(found.values())


def votes_html(wording: Wording, moments: Sequence[Moment], now: Moment) -> Markup:
    return macros("network.html").votes(wording, votes(moments), now, counts_score)


def vote_html(wording: Wording, now: Moment) -> Markup:
    """Nothing, unless the network decided this step."""
    vote = _vote(now, now.step)
    return macros("network.html").vote(wording, vote, counts_score) if vote else Markup()


def _vote(moment: Moment, step: Step | None) -> Vote | None:
    if step is None or step.move == UNDO or step.forced or not has_a_vote(step.current):
        return None
    winner = step.offers[0] if step.kept else step.current
    by_counts = max(step.candidates, key=counts_score)
    is_outvoted = (
        by_counts.text != winner.text and gain(*map(counts_score, (winner, by_counts))) > 0
    )
    return Vote(moment, winner, by_counts) if is_outvoted else None


def summary_html(wording: Wording, moments: Sequence[Moment], without: str) -> Markup:
    """`without` is the translation by the same loop with no network."""
    return macros("network.html").summary(wording, without, len(votes(moments)))
