"""Training one visit at a time, and the runs that the training widget replays."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from autograder.reference import perceptron as reference
from labkit.chapters.perceptron_problems import UPDATES, WORKED_GATE, Problem, gate


class Visit(NamedTuple):
    epoch: int
    example: int
    score: float
    wrong: bool
    w: np.ndarray  # after the visit, as is b
    b: float


def visits(X: np.ndarray, Y: np.ndarray, learning_rate: float) -> Iterator[Visit]:
    """Every visit up to the end of the first clean epoch, which may never come."""
    w, b = np.zeros((len(X), 1)), 0.0
    for epoch in count(1):
        clean = True
        for i, y in enumerate(Y[0]):
            score, old = reference.weighted_sum(w, b, X[:, [i]]).item(), b
            w, b = reference.update(w, b, X[:, [i]], y, learning_rate)
            clean &= b == old
            yield Visit(epoch, i, score, b != old, w, b)
        if clean:
            return


def clouds(gap: float) -> Problem:
    """The same 16 points, with the classes drawn `gap` apart. A negative gap mixes them."""
    rng = np.random.RandomState(7)
    Y = np.tile([-1.0, 1.0], 8)[None]
    along = rng.uniform(-1.4, 1.4, 16)
    across = Y[0] * (gap / 2 + rng.permutation(8).repeat(2) * 0.1) + 0.3
    X = np.outer([0.8, -0.6], along) + np.outer([0.6, 0.8], across)
    # Sixty-fourths keep the sums exact, so the run is the same on every machine.
    return np.round(X * 64) / 64, Y


def _run(X: np.ndarray, Y: np.ndarray) -> dict[str, Any]:
    updates = list(islice((visit for visit in visits(X, Y, 1) if visit.wrong), UPDATES))
    models = [(np.zeros((2, 1)), 0.0), *((visit.w, visit.b) for visit in updates)]
    return {
        "X": X,
        "Y": Y,
        "models": np.array([[*w.ravel(), b] for w, b in models]),
        "wrong": [int((reference.predict(w, b, X) != Y).sum()) for w, b in models],
        "examples": [visit.example for visit in updates],
        "epochs": [visit.epoch for visit in updates],
    }


def training() -> dict[str, Any]:
    problems = {
        "wide gap": clouds(0.7),
        "narrow gap": clouds(0.15),
        "overlap": clouds(-0.3),
        WORKED_GATE: gate(WORKED_GATE),
        "XOR": gate("XOR"),
    }
    return {name: _run(*problem) for name, problem in problems.items()}


RECORDINGS = {"training": training}
