"""English lemmas, from simplemma's dictionary.

It is read in its packed form, which saves 20 MB in every process. Callers remember its answers.
"""

import simplemma


def lemmatize(word: str) -> str:
    return simplemma.lemmatize(word, lang="en", low_memory=True)


def is_known(word: str) -> bool:
    return simplemma.is_known(word, lang="en", low_memory=True)
