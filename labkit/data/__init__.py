"""Small real data sets that work offline. README.md beside this file gives sources and licences."""

from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent


def penguins() -> np.ndarray:
    """One record a bird: species, sex, bill_length_mm, bill_depth_mm, flipper_length_mm and
    body_mass_g."""
    return np.genfromtxt(
        FOLDER / "penguins.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
    )


def digits() -> tuple[np.ndarray, np.ndarray]:
    """1,797 handwritten digits: images (m, 8, 8) with ink from 0 to 16, and labels (m,)."""
    with np.load(FOLDER / "digits.npz") as stored:
        return stored["images"], stored["labels"]


def cat_photo() -> np.ndarray:
    """One RGB photo of a cat, (150, 226, 3) in uint8."""
    with np.load(FOLDER / "cat.npz") as stored:
        return stored["image"]
