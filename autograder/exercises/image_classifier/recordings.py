"""The reference's results on the drawings, which keep the widgets alive before any exercise."""

from functools import partial
from typing import Any

from autograder.reference import image_classifier as reference
from autograder.reference.logistic_regression import forward
from labkit.chapters import picture_runs as runs
from labkit.data.faces import drawings


def _record(measure: Any, *more: Any) -> runs.Numbers:
    sets = runs.Sets(drawings().split(), reference.flatten, reference.standardise)
    return measure(sets, reference.fit, *more)


RECORDINGS = {
    "rates": partial(_record, runs.over_rates, reference.choose_rate),
    "penalties": partial(_record, runs.over_penalties),
    "thresholds": partial(
        _record, runs.over_thresholds, forward, reference.evaluate, runs.RATE, runs.LAM
    ),
}
