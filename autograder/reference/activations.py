"""Chapter 2: activations."""

import numpy as np

from autograder.reference import Array


def sigmoid(z: Array | float) -> Array:
    """1 / (1 + exp(-z)) for every entry of z, in the shape of z. It never overflows."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def relu(z: Array | float) -> Array:
    """max(0, z) for every entry of z, in the shape of z."""
    return np.maximum(0, z)


def softmax(Z: Array) -> Array:
    """Each column of scores turned into probabilities that add up to 1.

    Z is (k, m): k classes, and one example in each column. Returns A of shape (k, m).
    It is right however large or small the scores are, and leaves Z unchanged.
    """
    E = np.exp(Z - np.max(Z, axis=0, keepdims=True))
    return E / np.sum(E, axis=0, keepdims=True)
