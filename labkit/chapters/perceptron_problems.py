"""The small data sets of chapter 1. Each is (X, Y), with two features and labels of ±1."""

from functools import cache

import numpy as np

from labkit import data

Problem = tuple[np.ndarray, np.ndarray]

UPDATES = 40  # the most that the training widget replays
CORNERS = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])
WORKED_GATE = "x₁ AND NOT x₂"
GATES = {
    WORKED_GATE: [-1, -1, 1, -1],
    "AND": [-1, -1, -1, 1],
    "OR": [-1, 1, 1, 1],
    "NAND": [1, 1, 1, -1],
    "XOR": [-1, 1, 1, -1],
}


def gate(name: str) -> Problem:
    return CORNERS.copy(), np.array([GATES[name]], float)


@cache
def penguins() -> Problem:
    """Gentoo (+1) and Adélie (−1) penguins, by bill depth and body mass, both rescaled."""
    birds = data.penguins()
    birds = birds[birds["species"] != "Chinstrap"]
    X = np.array([(birds["bill_depth_mm"] - 17) / 2, (birds["body_mass_g"] - 4500) / 1000])
    return X, np.where(birds["species"] == "Gentoo", 1.0, -1.0)[None]


def split(size: int, sample: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of `size` penguins to train on, the species in turn, and of all the others.

    A larger size keeps the birds of a smaller one.
    """
    labels = penguins()[1][0]
    order = np.random.RandomState(sample).permutation(labels.size)
    species = [order[labels[order] == y][: size // 2] for y in (-1, 1)]
    seen = np.column_stack(species).ravel()
    return seen, np.setdiff1d(order, seen)
