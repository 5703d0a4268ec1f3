"""The Penn Treebank's labels in plain words."""

from collections.abc import Iterable

from markupsafe import Markup

from smt.display.templating import macros

_PHRASES = {
    "ROOT": "all of the text",
    "S": "sentence or clause",
    "SQ": "question, verb first",
    "SBARQ": "question with a wh-word",
    "SINV": "sentence, verb first",
    "SBAR": "clause with that, if, who…",
    "NP": "noun phrase",
    "NP-TMP": "noun phrase of time",
    "VP": "verb phrase",
    "PP": "prepositional phrase",
    "ADJP": "adjective phrase",
    "ADVP": "adverb phrase",
    "WHNP": "noun phrase that asks",
    "WHADVP": "adverb phrase that asks",
    "WHADJP": "adjective phrase that asks",
    "WHPP": "prepositional phrase that asks",
    "PRT": "particle",
    "QP": "quantity",
    "INTJ": "exclamation",
    "PRN": "aside",
    "FRAG": "fragments in a row",
    "NX": "part of a noun phrase",
    "CONJP": "joining phrase",
    "UCP": "unlike phrases, joined",
}
_WORDS = {
    "N": "noun of any kind",
    "NN": "noun",
    "NNS": "plural noun",
    "NNP": "name",
    "NNPS": "plural name",
    "PRP": "pronoun: she, it",
    "PRP$": "owner: my, her",
    "V": "verb in any tense",
    "VB": "verb, plain form",
    "VBD": "verb, past tense",
    "VBG": "verb in -ing",
    "VBN": "verb as in “has eaten”",
    "VBP": "verb, present tense",
    "VBZ": "verb in -s",
    "MD": "helping verb: can, will",
    "DT": "determiner: the, a, this",
    "PDT": "“all” in “all the”",
    "JJ": "adjective",
    "JJR": "adjective in -er",
    "JJS": "adjective in -est",
    "RB": "adverb, or “not”",
    "RBR": "adverb: more, sooner",
    "RBS": "adverb: most",
    "RP": "particle: up, off",
    "IN": "preposition, or if, that",
    "TO": "“to” before a verb",
    "CC": "and, or, but",
    "CD": "number",
    "EX": "“there” in “there is”",
    "POS": "the ’s of an owner",
    "UH": "oh, yes, please",
    "WP": "who, what",
    "WP$": "whose",
    "WDT": "which, that",
    "WRB": "how, when, where, why",
    "added": "Chinese that no English word calls for",
    "FW": "foreign word",
    "SYM": "symbol",
    ",": "comma",
    "``": "quotation mark",
    "''": "quotation mark",
    "HYPH": "hyphen",
    "-LRB-": "opening bracket",
    "-RRB-": "closing bracket",
}


def meaning(label: str) -> str:
    if label.startswith("PP-"):
        return f"prepositional phrase with “{label.removeprefix('PP-')}”"
    other = "other" if any(map(str.isalpha, label)) else "punctuation"
    return _PHRASES.get(label) or _WORDS.get(label, other)


def key_html(labels: Iterable[str]) -> Markup:
    """The meaning of each of these labels."""
    named = {label: meaning(label) for label in labels if any(map(str.isalpha, label))}
    phrases = {k: v for k, v in named.items() if k in _PHRASES or k.startswith("PP-")}
    return macros("tree.html").key(phrases, {k: v for k, v in named.items() if k in _WORDS})
