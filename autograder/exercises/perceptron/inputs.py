"""Inputs for chapter 1.

Every number is a multiple of a power of 2, so a score is exact however it is summed, and rounding
never decides on which side of 0 it falls.
"""

from collections.abc import Callable

import numpy as np

from autograder.authoring.declare import Args, Draw

SIGNS = (-1.0, 1.0)
_HALVES = [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2]


def halves(draw: Draw, *shape: int) -> np.ndarray:
    return draw.rng.choice(_HALVES, shape)


def model(draw: Draw, n_x: int, m: int) -> Args:
    """w, b, X. The bias has a fraction, which an array of ints would lose."""
    b = float(draw.rng.choice([-1.5, -0.75, -0.5, 0.5, 0.75, 1.5]))
    return halves(draw, n_x, 1), b, halves(draw, n_x, m)


def any_shape(draw: Draw) -> Args:
    """w, b, X. The third case is square, where a wrong product can pass; the fourth has m = 1."""
    n_x, m = draw.sizes(2)
    return model(draw, n_x, {2: n_x, 3: 1}.get(draw.index, m))


def rate(draw: Draw) -> float:
    """Never 1, which would hide a forgotten learning rate."""
    return (0.5, 2.0, 0.25)[draw.index % 3]


def until(make: Callable[[], Args], telling: Callable[..., object]) -> Args:
    """The first case from `make` on which the usual mistakes would show."""
    for _ in range(20_000):
        if telling(*(args := make())):
            return args
    raise ValueError("no case meets the condition")
