"""Inputs for the activations that work entry by entry."""

from collections.abc import Sequence

import numpy as np

from autograder.authoring.declare import Args, Draw

# One value from each band visits every straight piece, near its kinks and far from them.
_BANDS = [(-4, -2.1), (-1.9, -1.1), (-0.9, -0.1), (0.1, 0.9), (1.1, 1.9), (2.1, 4)]


def holding(draw: Draw, values: Sequence[float]) -> Args:
    """z, with all of up to six `values` in it. The second case is flat, and the others matrices."""
    rows, columns = draw.sizes(2)
    shape = (rows + columns + 1,) if draw.index == 1 else (rows, columns)
    entries = np.resize(np.array(values, float), shape).ravel()
    return (draw.rng.permutation(entries).reshape(shape),)


def _from_bands(draw: Draw, rounds: int) -> list[float]:
    return [round(draw.number(low, high), 1) for low, high in _BANDS * rounds]


def moderate(draw: Draw) -> Args:
    """Within ±4, where every honest formula agrees with the reference, and never at a kink."""
    return holding(draw, _from_bands(draw, 4))


def with_zero(draw: Draw) -> Args:
    return holding(draw, [0, *_from_bands(draw, 1)[1:]])


def extreme(draw: Draw) -> Args:
    """Both signs where exp overflows, and values between, so that a step function cannot pass."""
    far = float(draw.rng.randint(720, 1000))
    return holding(draw, [-1000, 1000, -far, far, draw.number(-3, -1), draw.number(1, 3)])
