"""What each method and move is called. A move keeps one colour and one shape everywhere."""

from typing import NamedTuple
from urllib.parse import quote

from smt.decoding.settings import Move

METHOD_NAMES = {
    "greedy": "Greedy",
    "additive": "Original rule",
    "words": "Words",
    "phrases": "Phrases",
    "beam": "Beam search",
    "tree": "Tree channel",
    "rules": "Transfer rules",
    "charniak": "Charniak",
    "charniak-trigram": "Trigram-ranked",
    "word-for-word": "Word for word",
}


class Look(NamedTuple):
    name: str
    colour: str  # legible on both themes
    shape: str  # an SVG path within -1..1, which Vega takes as a point's shape
    explanation: str

    @property
    def icon(self) -> str:
        """The shape in its colour, as an image's address."""
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2">'
            f'<path fill="{self.colour}" d="{self.shape}"/></svg>'
        )
        return f"data:image/svg+xml,{quote(svg)}"


MOVE_LOOKS = {
    Move.MERGE: Look(
        "Merge",
        "#1a9e77",
        "M-.85-.85H.85V.85H-.85Z",
        "Translate neighbouring English words as one phrase.",
    ),
    Move.RETRANSLATE: Look(
        "Retranslate",
        "#3b7ddd",
        "M-.95 0A.95.95 0 1 0 .95 0A.95.95 0 1 0-.95 0Z",
        "Give a word or phrase another of its translations.",
    ),
    Move.EMPTY: Look(
        "Empty",
        "#e0567a",
        "M-1-.55L-.55-1L0-.45L.55-1L1-.55L.45 0L1 .55L.55 1L0 .45L-.55 1L-1 .55L-.45 0Z",
        "Translate a word to nothing.",
    ),
    Move.USAGE: Look(
        "Usage",
        "#9b6bdf",
        "M0-1L1 .85H-1Z",
        "Offer the Chinese word that most often follows the one before.",
    ),
    Move.SWAP: Look(
        "Swap", "#d97f0e", "M0-1L1 0L0 1L-1 0Z", "Put two neighbours the other way round."
    ),
    Move.SHIFT: Look(
        "Shift",
        "#1499ad",
        "M-1-.4H0V-1L1 0L0 1V.4H-1Z",
        "Move a block of words past the block beside it.",
    ),
    Move.SPLIT: Look(
        "Split", "#8f9318", "M-.9-.9H-.2V.9H-.9ZM.2-.9H.9V.9H.2Z", "Cut a phrase in two."
    ),
    Move.UNDO: Look(
        "Undo",
        "#8a8f98",
        "M-1 0L.85-1V1Z",
        "Go back to the best draft, after a pass that lowered the score.",
    ),
}
