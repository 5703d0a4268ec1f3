"""All that a lesson may quote, worked out by the same calls as the app's pages make."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import smt
from smt.decoding.challenge import Challenge
from smt.evaluation.bootstrap import Estimate
from smt.evaluation.comparison import Comparison
from smt.evaluation.outcomes import Outcome, outcome
from smt.evaluation.sentences import Sentence, evenly, everyday
from smt.model.queries import log_probability, perplexity, predict_each
from smt.result import Draft, SentenceTrace
from smt.settings import Settings
from smt.text.characters import characters


class Evidence:
    def __init__(self, model: smt.Model, results: Path) -> None:
        self.model, self.results = model, results
        self.sets = json.loads(results.read_text(encoding="utf-8"))["sets"]
        self.outcome = cache(self._outcome)

    def _outcome(self, settings: Settings, sentence: Sentence) -> Outcome:
        return outcome(self.model, settings, sentence)

    def trace(self, english: str, method: str = "phrases", **settings: Any) -> SentenceTrace:
        return smt.translate(english, method, model=self.model, **settings).sentences[0]

    def challenge(self, english: str, chinese: str, **settings: Any) -> Challenge:
        return smt.score(english, chinese, model=self.model, **settings)

    def compare(self, a: Settings, b: Settings, size: int = 300) -> Comparison:
        """As the Compare page does, on so many of the built-in sentences."""
        sentences = evenly(everyday(), size)
        runs = ([self.outcome(side, one) for one in sentences] for side in (a, b))
        return Comparison.of(sentences, *runs)

    def bleu(self, method: str, test_set: str = "tatoeba") -> Estimate:
        """On a public test set."""
        systems = self.sets[test_set]["systems"]
        if method not in systems:
            raise smt.InputError(
                f"{self.results} has no score for {method} on {test_set}. "
                "Measure it again with python -m benchmarks.results."
            )
        return Estimate(*systems[method]["bleu"])

    def fluency(self, chinese: str, order: int) -> dict[str, float]:
        each = predict_each(self.model.character_language_model, characters(chinese), order)
        return {"log": log_probability(each), "perplexity": perplexity(each)}

    def glosses(self, chinese: Draft | str) -> str:
        """The meanings that the page prints under these words."""
        if isinstance(chinese, str):
            phrases = [self.model.glossary.explain(chinese)]
        else:
            sides = [one.target for one in chinese], [one.source for one in chinese]
            phrases = self.model.glossary.annotate(*sides)
        return " · ".join(word.gloss for phrase in phrases for word in phrase if word.gloss)
