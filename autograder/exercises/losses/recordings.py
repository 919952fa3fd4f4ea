"""The curves, surfaces and descents that the chapter's pictures draw. Row y is for label y."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.reference import Array
from autograder.reference import losses as reference
from autograder.reference.activations import relu, sigmoid
from labkit.chapters.penguin_descent import penguins

_LABELS = np.array([[0.0], [1.0]])
STEPS = 400
# At a score of 0 the squared loss has a quarter of the log loss's slope, so this is an even race.
RATES = {"squared": 4.0, "log": 1.0}
_KEPT = np.unique(np.geomspace(1, STEPS + 1, 36).round().astype(int)) - 1  # early steps are long

Loss = Callable[[Array, Array], Array]  # of scores and labels
LOSSES: dict[str, Loss] = {
    "squared": lambda Z, Y: reference.squared_loss(sigmoid(Z), Y)[0],
    "log": reference.log_loss_from_scores,
}
SLOPES: dict[str, Loss] = {
    "squared": lambda Z, Y: (sigmoid(Z) - Y) * sigmoid(Z) * sigmoid(-Z),
    "log": lambda Z, Y: sigmoid(Z) - Y,
}


def _against_probability() -> dict[str, Any]:
    a = np.r_[0.002, 0.005, np.arange(1, 100) / 100, 0.995, 0.998]
    three = [reference.log_likelihood_and_cost(np.full(3, each), np.array([1, 1, 0])) for each in a]
    log_likelihood, cost = np.transpose(three)
    return {
        "a": a,
        "squared": reference.squared_loss(a, _LABELS)[0],
        "log": reference.log_loss(a, _LABELS),
        "likelihood": np.exp(log_likelihood),
        "cost": cost,
    }


def against_score() -> dict[str, Any]:
    z = np.arange(-120, 121) / 10
    curves = {name: loss(z, _LABELS).round(7) for name, loss in LOSSES.items()}
    return {"z": z, "perceptron": relu(-z), **curves}


def _rounding() -> dict[str, Any]:
    """The loss for label 0, by way of the probability. It is drawn for as long as it is finite."""
    z = np.arange(121) / 2
    a, Y = sigmoid(z), np.zeros_like(z)
    return {
        "z": z,
        "true": reference.log_loss_from_scores(z, Y).round(2),
        "plain": reference.log_loss(a[a < 1], Y[a < 1]).round(2),
        "clipped": reference.log_loss(np.clip(a, 1e-15, 1 - 1e-15), Y).round(2),
    }


def descend(name: str, starts: Array, steps: int = STEPS) -> Array:
    """(w, b) on the penguins before each step and after the last, for every start at once."""
    X, Y = penguins()
    with_ones, path = np.vstack([X, np.ones_like(X)]), [starts]
    for _ in range(steps):
        slopes = SLOPES[name](path[-1] @ with_ones, Y[0])
        path.append(path[-1] - RATES[name] * slopes @ with_ones.T / Y.size)
    return np.stack(path, axis=-2)


def _surfaces() -> dict[str, Any]:
    X, Y = penguins()
    axis, starts = np.linspace(-12, 12, 61), np.arange(-8.0, 9, 4)

    def pairs(values: Array) -> Array:
        return np.stack(np.meshgrid(values, values, indexing="ij"), axis=-1)

    def scores(points: Array) -> Array:
        return points[..., :1] * X[0] + points[..., 1:]

    def surface(name: str) -> dict[str, Any]:
        paths = descend(name, pairs(starts))
        return {
            "costs": LOSSES[name](scores(pairs(axis)), Y).mean(axis=-1).round(4),
            "best": descend(name, np.zeros(2), 1000)[-1],
            "paths": paths[:, :, _KEPT].round(3),
            "right": ((scores(paths[:, :, -1]) >= 0) == Y).sum(axis=-1),
        }

    sizes = {"axis": axis, "starts": starts, "steps": STEPS, "birds": Y.size}
    return sizes | {name: surface(name) for name in LOSSES}


def _bottoms() -> dict[str, Any]:
    """The cost of one weight with no bias, on (x, y) = (1, 1) and (-1, 0), and on variations."""
    w = np.arange(-20, 61) / 10

    def cost(x: list[int], y: list[int]) -> Array:
        return LOSSES["log"](np.outer(w, x), np.array(y)).mean(axis=1)

    separable = cost([1, -1], [1, 0])
    overlapping = cost([1, -1, 2], [1, 0, 0])
    return {
        "w": w,
        "overlapping": overlapping,
        "separable": separable,
        "penalised": separable + 0.05 * w**2,
    }


RECORDINGS = {
    "against_probability": _against_probability,
    "against_score": against_score,
    "rounding": _rounding,
    "surfaces": _surfaces,
    "bottoms": _bottoms,
}
