"""The problems that chapter 7's networks are set: curves to follow and classes to tell apart."""

from functools import cache
from typing import Any

import numpy as np

from labkit import data
from labkit.unfinished import Function

Problem = tuple[np.ndarray, np.ndarray]  # X (n_x, m) and one-hot Y (n_y, m)

CURVES: dict[str, Function] = {
    "a smooth wave": lambda x: np.sin(10 * x) * (1 - x / 2),
    "a steep start": lambda x: 2 * np.sqrt(x) - 1,
    "a jump": lambda x: x / 2 + np.where(x < 0.37, -0.75, 0.25),
}

WIDTHS = [1, 2, 3, 4, 8, 16]
RATE, STEPS = 0.3, 1000
REACH, PIXELS = 3, 120  # a map of the classes covers ±REACH on both axes
TRAINING_DIGITS = 1200


def _columns(labels: np.ndarray) -> np.ndarray:
    return (np.unique(labels)[:, None] == labels) * 1.0


@cache
def rings() -> Problem:
    """150 made-up points on three rings, one inside the next."""
    rng, ring = np.random.RandomState(7), np.repeat(np.arange(3), 50)
    radius = 0.45 + ring + rng.uniform(-0.25, 0.25, ring.size)
    angle = 2 * np.pi * (np.arange(ring.size) + rng.uniform(size=ring.size)) / 50
    return radius * np.array([np.cos(angle), np.sin(angle)]), _columns(ring)


@cache
def species() -> Problem:
    """The penguins' bill length in steps of 5.5 mm from 45 mm, and depth in 2 mm from 17 mm."""
    birds = data.penguins()
    X = np.array([(birds["bill_length_mm"] - 45) / 5.5, (birds["bill_depth_mm"] - 17) / 2])
    return X, _columns(birds["species"])


PLANES = {"rings": rings, "penguins": species}


def digits() -> tuple[Problem, Problem]:
    """Digits to train on and digits to test on, with ink from 0 to 1."""
    images, labels = data.digits()
    X, Y = np.column_stack([image.ravel() / 16 for image in images]), _columns(labels)
    cut = TRAINING_DIGITS
    return (X[:, :cut], Y[:, :cut]), (X[:, cut:], Y[:, cut:])


def activations(relu: Function, kinked_slopes: Function) -> dict[str, tuple[Function, Function]]:
    """The activations whose derivatives the notebook has, each with its derivative."""
    return {
        "identity": (np.positive, np.ones_like),
        "ReLU": (relu, lambda z: kinked_slopes(z)[0]),
    }


def random_start(
    shapes: list[tuple[int, int]], seed: int = 0
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Weights of the given shapes and of typical size 1/√columns, and biases of 0."""
    rng = np.random.RandomState(seed)
    Ws = [rng.normal(0, shape[1] ** -0.5, shape) for shape in shapes]
    return Ws, [np.zeros_like(W[:, :1]) for W in Ws]


def as_layers(network: Any) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Ws and bs from a student's (W1, b1, W2, b2).

    A wrong shape is refused here, because inside `forward_pass` it would get that function blamed.
    """
    W1, b1, W2, b2 = (np.array(part, float) for part in network)
    if W1.ndim != 2 or not b1.shape == W2.T.shape == W1[:, :1].shape:
        raise ValueError("the layers do not fit together")
    return [W1, W2], [b1, b2.reshape(1, 1)]


def correct(scores: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """For each example, whether its highest score is that of its own class."""
    matches: np.ndarray = scores.argmax(axis=0) == Y.argmax(axis=0)
    return matches
