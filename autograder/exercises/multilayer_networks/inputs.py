"""Inputs for chapter 7: small networks whose scores stay moderate."""

from collections.abc import Callable

import numpy as np

from autograder.authoring.declare import Args, Draw, Formula, Group
from autograder.reference import multilayer_networks as reference

Sized = Callable[[Draw, list[int], int], Args]  # given the widths and m

# Rounding builds up through the layers, so an answer in float32 needs this much room.
RTOL, ATOL = 1e-4, 1e-5

# Neither has a kink, and students can read these, so neither is one of chapter 2's answers.
_ACTIVATIONS = [
    (Formula("lambda z: np.arctan(z)"), Formula("lambda z: 1 / (1 + z**2)")),
    (Formula("lambda z: np.sin(z)"), Formula("lambda z: np.cos(z)")),
]


def activation(draw: Draw) -> tuple[Formula, Formula]:
    """phi and its slope."""
    return _ACTIVATIONS[draw.index % 2]


def parameters(draw: Draw, widths: list[int]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Ws, bs"""
    W_shapes, b_shapes, _ = reference.layer_shapes(widths)
    Ws, bs = ([draw.numbers(*s, low=-0.9, high=0.9) for s in each] for each in (W_shapes, b_shapes))
    return Ws, bs


def one_hot(draw: Draw, n_y: int, m: int) -> np.ndarray:
    return (np.arange(n_y)[:, None] == draw.labels(m, draw.rng.permutation(n_y).tolist())) * 1.0


def shallow(draw: Draw) -> tuple[list[int], int]:
    """Widths and m. All are equal in the second case, where a wrong product raises no error."""
    if draw.index == 1:
        return [2 + draw.hidden] * 3, 2 + draw.hidden
    return ([5, 2, 3], 4) if draw.hidden else ([2, 3, 5], 4)


def deep(draw: Draw) -> tuple[list[int], int]:
    """Widths and m, with two hidden layers, then three, then none."""
    visible = [([2, 3, 4, 2], 1), ([2, 2, 2, 2, 2], 2), ([3, 2], 4)]
    hidden = [([3, 4, 2, 3], 1), ([3, 3, 3, 3, 3], 3), ([2, 4], 3)]
    return (hidden if draw.hidden else visible)[draw.index % 3]


def by_depth(inputs: Sized, deep_points: float = 1) -> list[Group]:
    return [
        Group("one hidden layer", 1, lambda d: inputs(d, *shallow(d)), (), 2, RTOL, ATOL),
        Group("any depth", deep_points, lambda d: inputs(d, *deep(d)), (), 3, RTOL, ATOL),
    ]
