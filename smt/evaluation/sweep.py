"""What a parameter does: translate the same sentences at each of its values, with several seeds.

Seeds alone move a measure a little, and among several values one always comes out on top. So a
gap between the highest and lowest mean counts as an effect only when it passes

    5 × (standard deviation between seeds) / √seeds

which is about the 5% point of Tukey's range test for as many values and seeds as are used here.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np

from smt.evaluation.outcomes import Runs, measure_run
from smt.methods import METHODS, default_weights, live_controls
from smt.model.model import Model
from smt.settings import MAX_WEIGHT, Settings

SHARES = ("empty", "usage", "fluency")  # settings that run from 0 to 1
LADDERS = {
    "stack_size": (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100),
    "distortion_limit": tuple(range(11)),
}
WEIGHT = "_weight"  # Any other parameter is a feature's name and this, since "empty" is one too.
_STANDARD_ERRORS = 5

type Point = tuple[float, ...]  # a value for each parameter


class Cell(NamedTuple):
    point: Point
    by_seed: tuple[float, ...]

    @property
    def mean(self) -> float:
        return fmean(self.by_seed)

    @property
    def spread(self) -> float:
        """The standard deviation between seeds."""
        return stdev(self.by_seed) if len(self.by_seed) > 1 else 0.0


class Effect(NamedTuple):
    """What one parameter did, averaged over any other."""

    changed: int  # sentences whose translation depended on it
    lowest: tuple[float, float]  # the parameter's value, and the measure there
    highest: tuple[float, float]
    noise: float | None  # the gap that seeds alone could open; None if one seed cannot tell
    by_chance: bool  # whether the search draws lots at all
    across: tuple[str, ...]  # the other parameters

    @property
    def gap(self) -> float:
        return round(self.highest[1] - self.lowest[1], 9)


@dataclass(frozen=True)
class Sweep:
    """Every combination of the parameters' values, each with `seeds` seeds from the base's on."""

    base: Settings
    parameters: Mapping[str, Sequence[float]]
    seeds: int

    @cached_property
    def grid(self) -> dict[Point, list[Settings]]:
        seeds = range(self.base.seed, self.base.seed + self.seeds)
        points = product(*self.parameters.values())
        return {point: [replace(self.at(point), seed=seed) for seed in seeds] for point in points}

    @property
    def plan(self) -> tuple[Settings, ...]:
        return tuple(settings for by_seed in self.grid.values() for settings in by_seed)

    def at(self, point: Point) -> Settings:
        changes: dict[str, Any] = {}
        weights = dict(self.base.weights)
        for parameter, value in zip(self.parameters, point, strict=True):
            if parameter.endswith(WEIGHT):
                weights[parameter.removesuffix(WEIGHT)] = value
            else:
                changes[parameter] = value
        return replace(self.base, weights=tuple(weights.items()), **changes)

    def cells(self, runs: Runs, measure: str) -> list[Cell]:
        """The points that have been run, each with the seeds that have."""
        return [
            Cell(point, tuple(measure_run(runs[one], measure) for one in by_seed if one in runs))
            for point, by_seed in self.grid.items()
            if by_seed[0] in runs
        ]

    def effect(self, runs: Runs, measure: str, parameter: str) -> Effect:
        """Needs the whole plan's runs."""
        axis, values = list(self.parameters).index(parameter), self.parameters[parameter]
        shape = [*map(len, self.parameters.values()), self.seeds]
        texts = np.array([[one.text for one in runs[settings]] for settings in self.plan], object)
        texts = np.moveaxis(texts.reshape(*shape, -1), axis, 0)
        changed = (texts != texts[0]).reshape(-1, texts.shape[-1]).any(axis=0)

        measured = np.reshape([cell.by_seed for cell in self.cells(runs, measure)], shape)
        by_seed = np.moveaxis(measured, axis, 0).reshape(len(values), -1, self.seeds).mean(axis=1)
        means = list(zip(values, by_seed.mean(axis=1).tolist(), strict=True))
        by_chance = any("seed" in live_controls(one) for one in self.plan)
        noise = None if by_chance else 0.0
        if self.seeds > 1:
            variance = by_seed.var(axis=1, ddof=1).mean()
            noise = round(_STANDARD_ERRORS * float(np.sqrt(variance / self.seeds)), 9)
        lowest, highest = (pick(means, key=lambda mean: mean[1]) for pick in (min, max))
        across = tuple(other for other in self.parameters if other != parameter)
        return Effect(int(changed.sum()), lowest, highest, noise, by_chance, across)


def parameters_for(settings: Settings) -> list[str]:
    """Those that apply to the method, leaving out the chance of a move that is switched off."""
    method, live = METHODS[settings.method], live_controls(settings)
    parameters = [name for name in (*LADDERS, *SHARES) if name in live]
    if "weights" in live:
        parameters += [feature.name + WEIGHT for feature in method.features]
    return parameters


def changes_scoring(parameter: str) -> bool:
    """If so, model scores at two of its values cannot be compared."""
    return parameter == "fluency" or parameter.endswith(WEIGHT)


def value_of(parameter: str, model: Model, settings: Settings) -> float:
    if not parameter.endswith(WEIGHT):
        return getattr(settings, parameter)
    weights = default_weights(model, settings.method) | dict(settings.weights)
    return weights[parameter.removesuffix(WEIGHT)]


def values_of(parameter: str, model: Model, method: str, most: int) -> tuple[float, ...]:
    """Values to try, from one end of the parameter's range to the other."""
    if parameter in SHARES:
        return shares(most)
    ladder = LADDERS.get(parameter) or weights_around(value_of(parameter, model, Settings(method)))
    rungs = sorted({round(share * (len(ladder) - 1)) for share in shares(most)})
    return tuple(ladder[rung] for rung in rungs)


def shares(count: int) -> tuple[float, ...]:
    """Evenly spaced from 0 to 1."""
    return tuple(round(step / (count - 1), 3) for step in range(count))


def weights_around(tuned: float) -> tuple[float, ...]:
    """From minus the tuned weight to three times it, wider for a small one, and always 0."""
    step = min(max(abs(tuned), 0.5), MAX_WEIGHT / 4) / 2
    return tuple(sorted({0.0, *(round(tuned + steps * step, 3) for steps in range(-4, 5))}))


def plotting_range(cells: Sequence[Cell]) -> tuple[float, float]:
    """A scale for the cells, wide enough that noise, or a hair's difference, looks small on it."""
    means = [cell.mean for cell in cells] or [0.0]
    variance = fmean([cell.spread**2 / len(cell.by_seed) for cell in cells] or [0.0])
    middle = (min(means) + max(means)) / 2
    reach = max(max(means) - min(means), 2 * _STANDARD_ERRORS * variance**0.5, 1.0) / 2
    return middle - reach, middle + reach


def distinct_outputs(runs: Runs, sentence: int) -> list[list[Settings]]:
    """The runs, grouped by what they made of one sentence, with the commonest output first."""
    groups: dict[str, list[Settings]] = defaultdict(list)
    for settings, run in runs.items():
        groups[run[sentence].text].append(settings)
    return sorted(groups.values(), key=len, reverse=True)
