"""A sentence cut into chunks and clauses by its function words, with no parser.

    Dad | is watching the news | in the living room | .

Chinese moves whole chunks: "in the living room" goes before the verb. But a word's neighbours do
not tell "room" that it belongs to "in". These facts do, for the order classifier.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.arrays import Flags, Ints

type Codes = NDArray[np.uint32]


class Role(IntEnum):
    """What a word opens. Whatever opens a clause opens a chunk too."""

    NOTHING = 0
    CHUNK = 1
    VERB_CHUNK = 2
    CLAUSE = 3
    PAUSE = 4


_PREPOSITIONS = """about above across after against along among around as at before behind below
    beside between by despite during for from in inside into like near of on onto outside over per
    since than through to toward towards under until upon with within without"""
_SUBJECTS = "i you he she we they it there"
_AUXILIARIES = """am is are was were be been being have has had having do does did will would can
    could should shall may might must"""
_CONNECTIVES = """that which who whom whose where when while if because although though unless
    whether what why how so and but or"""
_ROLES = {
    **dict.fromkeys(f"{_PREPOSITIONS} {_SUBJECTS}".split(), Role.CHUNK),
    **dict.fromkeys(_AUXILIARIES.split(), Role.VERB_CHUNK),
    **dict.fromkeys(_CONNECTIVES.split(), Role.CLAUSE),
}

# A marker is the function word that opens a chunk, a tail is the chunk's last word, and a host is
# the word before it. "connective" opens the clause, and "auxiliary" is the clause's latest.
FACTS = """marker marker-1 marker+1 tail tail_class host host_class connective antecedent_class
    auxiliary"""


class Chunks(NamedTuple):
    facts: Codes  # [word, fact]
    passed: Ints  # [role, word]: how many chunks, auxiliaries, clauses and pauses have opened


def role_of(form: str) -> Role:
    return _ROLES.get(form, Role.NOTHING) if any(map(str.isalnum, form)) else Role.PAUSE


def chunks_of(codes: Codes, roles: Ints, is_first: Flags) -> Chunks:
    """For sentences laid end to end. `codes` has three rows: words, lemmas and classes."""
    starts = ((roles != 0) | is_first).nonzero()[0]
    ends = np.append(starts[1:], len(roles))
    role, follows = roles[starts], ~is_first[starts]
    opens_clause, is_verb = role >= Role.CLAUSE.value, role == Role.VERB_CHUNK.value
    each = np.arange(len(starts))
    clause = np.maximum.accumulate(each * (opens_clause | ~follows))
    verb = np.maximum.accumulate(each * (opens_clause | ~follows | is_verb))

    facts = np.zeros((10, len(starts)), np.uint32)
    facts[0] = marker = codes[0, starts] * (role != 0)
    facts[1, 1:], facts[2, :-1] = marker[:-1] * follows[1:], marker[1:] * follows[1:]
    facts[3:5] = codes[1:, ends - 1]
    facts[5:7, 1:] = facts[3:5, :-1] * follows[1:]
    facts[7], facts[8] = (marker * opens_clause)[clause], facts[6, clause]
    facts[9] = (codes[1, starts] * is_verb)[verb]
    passed = np.array([role != 0, is_verb, opens_clause, role == Role.PAUSE.value]).cumsum(axis=1)
    return Chunks(facts.T.repeat(ends - starts, axis=0), passed.repeat(ends - starts, axis=1))
