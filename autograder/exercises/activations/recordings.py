"""Numbers that keep the chapter's figures and widgets alive before any exercise is done."""

from typing import Any

import numpy as np

from autograder.reference import activations as reference
from labkit.chapters.activation_targets import GRID
from labkit.chapters.softmax_bars import CAT_SCORES, FACTORS, scores


def _curves() -> dict[str, Any]:
    """Each activation's values and slopes on the grid."""
    identity, sign = reference.identity_and_sign(GRID)
    sigmoid_slope, tanh_slope = reference.smooth_slopes(GRID)
    relu_slope, hard_tanh_slope = reference.kinked_slopes(GRID)
    curves = {
        "identity": (identity, np.ones_like(GRID)),
        "sign": (sign, np.zeros_like(GRID)),
        "sigmoid": (reference.sigmoid(GRID), sigmoid_slope),
        "tanh": (reference.tanh(GRID), tanh_slope),
        "ReLU": (reference.relu(GRID), relu_slope),
        "hard tanh": (reference.hard_tanh(GRID), hard_tanh_slope),
    }
    return {name: np.array(pair, float) for name, pair in curves.items()}


def _probabilities() -> np.ndarray:
    """By factor, the cat's score and class."""
    return np.array(
        [[reference.softmax(scores(cat, factor))[:, 0] for cat in CAT_SCORES] for factor in FACTORS]
    )


RECORDINGS = {"curves": _curves, "probabilities": _probabilities}
