"""The training runs that the decision-boundary widget shows."""

from typing import Any

import numpy as np

from autograder.reference import multilayer_networks as reference
from autograder.reference.activations import kinked_slopes, relu, smooth_slopes, tanh
from labkit.chapters.network_problems import (
    PIXELS,
    PLANES,
    RATE,
    REACH,
    STEPS,
    WIDTHS,
    activations,
    correct,
    random_start,
)

ACTIVATIONS = activations(relu, kinked_slopes) | {"tanh": (tanh, lambda z: smooth_slopes(z)[1])}
_KEPT = np.unique(np.geomspace(1, STEPS, 32).round().astype(int))  # counted from 1


def run(plane: str, activation: str, width: int, seed: int = 0) -> dict[str, Any]:
    """Train one hidden layer, and keep its costs and the class that it gives to each pixel."""
    (X, Y), (phi, slope) = PLANES[plane](), ACTIVATIONS[activation]
    shapes, _, _ = reference.layer_shapes([len(X), width, len(Y)])
    Ws, bs, costs = reference.train_network(
        *random_start(shapes, seed), X, Y, phi, slope, RATE, STEPS
    )
    centres = REACH * ((2 * np.arange(PIXELS) + 1) / PIXELS - 1)
    pixels = np.reshape(np.meshgrid(centres, centres), (2, -1))
    scores, everywhere = (reference.forward_pass(Ws, bs, at, phi)[0][-1] for at in (X, pixels))
    classes = everywhere.argmax(axis=0)
    # Stretches of one class, row by row, take far less room than the pixels themselves.
    starts = np.flatnonzero(np.diff(classes, prepend=-1))
    return {
        "shapes": shapes,
        "costs": np.array(costs)[_KEPT - 1],
        "correct": int(correct(scores, Y).sum()),
        "classes": classes[starts],
        "lengths": np.diff(starts, append=classes.size),
    }


def _boundaries() -> dict[str, Any]:
    settings = [(plane, name, p) for plane in PLANES for name in ACTIVATIONS for p in WIDTHS]
    return {"steps": _KEPT, "runs": {setting: run(*setting) for setting in settings}}


RECORDINGS = {"boundaries": _boundaries}
