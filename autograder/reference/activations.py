"""Chapter 2: activations."""

from collections.abc import Callable

import numpy as np

from autograder.reference import Array


def identity_and_sign(z: Array) -> tuple[Array, Array]:
    """The identity and the sign of every entry of z. The sign of 0 is +1.

    z holds floats, in any shape. Leave it unchanged.
    Returns (identity, sign), two arrays in the shape of z. Each sign is -1 or +1.
    """
    return z, np.where(z >= 0, 1, -1)


def sigmoid(z: Array | float) -> Array:
    """1 / (1 + exp(-z)) for every entry of z, in the shape of z.

    z holds floats, in any shape and as far out as ±1000. It is left unchanged.
    """
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def tanh(z: Array) -> Array:
    """The hyperbolic tangent of every entry of z, in the shape of z.

    z holds floats, in any shape and as far out as ±1000. Leave it unchanged.
    """
    return 2 * sigmoid(2 * z) - 1


def relu(z: Array | float) -> Array:
    """max(0, z) for every entry of z, in the shape of z.

    z holds floats, in any shape. It is left unchanged.
    """
    return np.maximum(0, z)


def hard_tanh(z: Array) -> Array:
    """Every entry of z, held between -1 and 1: anything beyond a limit becomes that limit.

    z holds floats, in any shape. Leave it unchanged. Returns an array in the shape of z.
    """
    return np.maximum(np.minimum(z, 1), -1)


def smooth_slopes(z: Array) -> tuple[Array, Array]:
    """The derivatives of the sigmoid and of tanh at every entry of z.

    z holds pre-activations: floats, in any shape and as far out as ±1000. Leave it unchanged.
    Returns (sigmoid_slope, tanh_slope), two arrays in the shape of z.
    """
    return sigmoid(z) * sigmoid(-z), 1 - tanh(z) ** 2


def kinked_slopes(z: Array) -> tuple[Array, Array]:
    """The derivatives of ReLU and of hard tanh at every entry of z.

    z holds pre-activations: floats, in any shape. Leave it unchanged.
    Returns (relu_slope, hard_tanh_slope), two arrays in the shape of z.
    Exactly at a function's kink, any number from 0 to 1 is right.
    """
    return np.where(z > 0, 1.0, 0.0), np.where(np.abs(z) < 1, 1.0, 0.0)


def softmax(Z: Array) -> Array:
    """Each column of scores turned into probabilities that add up to 1.

    Z is (k, m): k classes, and one example in each column. Returns A of shape (k, m).
    It is right however large or small the scores are, and leaves Z unchanged.
    """
    E = np.exp(Z - np.max(Z, axis=0, keepdims=True))
    return E / np.sum(E, axis=0, keepdims=True)


def layer(
    W: Array, b: Array, X: Array, activation: Callable[[Array], Array]
) -> tuple[Array, Array]:
    """The pre-activations and post-activations of p neurons, for m examples.

    W is (p, n_x), with one neuron in each row. b is (p, 1) and X is (n_x, m).
    activation is a function that takes an array and returns one of the same shape.
    Like softmax, it may need a whole column at once.
    Returns (Z, A), both of shape (p, m). Leave the inputs unchanged.
    """
    Z = W @ X + b
    return Z, activation(Z)
