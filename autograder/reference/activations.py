"""Chapter 2: activations."""

import numpy as np

from autograder.reference import Array


def sigmoid(z: Array | float) -> Array:
    """1 / (1 + exp(-z)) for every entry of z, in the shape of z. It never overflows."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)
