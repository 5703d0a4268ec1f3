"""Every term that a score can have: its name for readers, its heading, and what it measures."""

from typing import NamedTuple

HEADINGS = MEANING, FLUENCY, ORDER, LENGTH = ("Meaning", "Fluency", "Order", "Length")


class Description(NamedTuple):
    heading: str
    label: str
    formula: str  # s is the English and t the Chinese
    explanation: str


TERMS = {
    "translation_probability": Description(
        MEANING, "Translation", "P(t|s)", "How often this English word became this Chinese word."
    ),
    "trigram_probability": Description(
        FLUENCY,
        "Trigram",
        "P(t₋₁, t, t₊₁)",
        "The chance of meeting the word between these two neighbours in Chinese text.",
    ),
    "bigram_probability": Description(
        FLUENCY,
        "Bigram",
        "P(t, t₊₁)",
        "The chance of meeting these two words, in this order, in Chinese text.",
    ),
    "forward": Description(
        MEANING, "Translation", "log P(t|s)", "How often this English became this Chinese."
    ),
    "backward": Description(
        MEANING, "Back-translation", "log P(s|t)", "How often this Chinese came from this English."
    ),
    "empty": Description(
        MEANING,
        "Empty words",
        "log P(empty|s)",
        "How often the words that were dropped had no Chinese in training.",
    ),
    "word_usage": Description(
        FLUENCY,
        "Word usage",
        "log P(t)",
        "How likely each Chinese word is after the two before it.",
    ),
    "character_usage": Description(
        FLUENCY,
        "Character usage",
        "log P(t)",
        "How likely each Chinese character is after the five before it.",
    ),
    "distance": Description(
        ORDER, "Distance", "words jumped", "How far the translation jumps about in the English."
    ),
    "length": Description(
        LENGTH,
        "Length",
        "characters",
        "A reward for each character, or saying less would always win.",
    ),
    "rarity": Description(
        MEANING, "Rarity", "1 / (count + 1)", "How little evidence there is for each phrase."
    ),
    "from_lemma": Description(
        MEANING,
        "Guessed from the lemma",
        "words",
        "Translations seen only with another inflection.",
    ),
    "from_dictionary": Description(
        MEANING, "Dictionary only", "words", "Translations that only the dictionary gives."
    ),
    "listed": Description(
        MEANING, "Dictionary agrees", "phrases", "Learnt translations that the dictionary confirms."
    ),
    "doubted": Description(
        MEANING,
        "Denial as a question",
        "times",
        "Chinese asks by saying “is not is”, so a denial must not fall into that pattern.",
    ),
    "wording": Description(
        MEANING,
        "Sentence clues",
        "log odds",
        "How strongly the English sentence as a whole calls for each of these characters.",
    ),
    "order": Description(
        ORDER,
        "Reversed pairs",
        "log odds",
        "For each two English words that changed places, how usual that is in Chinese.",
    ),
    "joins": Description(
        ORDER,
        "Joins",
        "log P(join|phrase)",
        "How often each phrase meets its neighbours this way: in order, swapped or apart.",
    ),
    "fit": Description(
        MEANING,
        "Neighbour clues",
        "log odds",
        "How much the English words on either side favour this translation of each phrase.",
    ),
    "alone": Description(
        FLUENCY,
        "Allowance for rare words",
        "log P(phrase)",
        "Gives back part of what a phrase costs anywhere, so that rare words are not avoided.",
    ),
    "pieces": Description(
        LENGTH, "Phrases", "phrases", "How many phrases the sentence is cut into."
    ),
    "dropped": Description(LENGTH, "Dropped words", "words", "How many words became nothing."),
    "reorder": Description(
        ORDER, "Reorder", "log r", "How often these children of a phrase took this order."
    ),
    "insert": Description(
        MEANING, "Insert", "log n", "How often this Chinese, or nothing, came between two children."
    ),
    "inserted": Description(LENGTH, "Inserted words", "words", "How many words were inserted."),
    "borrowed": Description(
        MEANING, "Borrowed", "words", "Translations from outside the tree channel's own table."
    ),
    "channel": Description(
        MEANING, "Channel", "log P(s|t)", "How likely this English tree is to become the Chinese."
    ),
    "english_usage": Description(
        FLUENCY, "English usage", "log P(t)", "How likely the English is, whatever the Chinese."
    ),
}

# For a model trained without `--dev`, and where tuning starts.
UNTUNED_WEIGHTS = {
    "words": {
        "forward": 0.57,
        "backward": 0.13,
        "empty": 1.9,
        "length": 1.3,
        "word_usage": 0.56,
        "distance": -0.32,
    },
    "phrases": {
        "forward": 2.3,
        "backward": 0.45,
        "rarity": -1.2,
        "from_lemma": -1.55,
        "from_dictionary": -1.0,
        "listed": 0.45,
        "pieces": 0.25,
        "length": 3.1,
        "alone": -0.45,
        "empty": 1.7,
        "dropped": -1.5,
        "fit": 1.25,
        "wording": 0.8,
        "character_usage": 1.45,
        "order": 1.4,
        "joins": 0.62,
        "doubted": -20.0,
    },
    "tree": {
        "reorder": 1.0,
        "insert": 1.0,
        "inserted": 0.0,
        "forward": 1.5,
        "backward": 0.5,
        "rarity": -0.5,
        "borrowed": -1.0,
        "pieces": 0.0,
        "empty": 1.2,
        "dropped": -1.0,
        "length": 2.5,
        "alone": -0.3,
        "character_usage": 1.4,
    },
}

# These guard against a fault that BLEU hardly sees, so tuning leaves their weights alone.
GUARDS = ("doubted",)

# P(s|t) P(t) for `words`. An empty translation has no t, so P(empty|s) stands in for P(s|t).
NOISY_CHANNEL = dict.fromkeys(UNTUNED_WEIGHTS["words"], 0.0) | {
    "backward": 1.0,
    "empty": 1.0,
    "word_usage": 1.0,
}
