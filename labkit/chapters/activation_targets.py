"""The six activations of chapter 2 as recorded numbers: what the student's should look like."""

import numpy as np

from labkit.recorded import recording

CHAPTER = "02_activations"
REACH, _PER_UNIT = 6, 20
GRID = np.arange(-REACH * _PER_UNIT, REACH * _PER_UNIT + 1) / _PER_UNIT
KINKS = {"sign": [0], "ReLU": [0], "hard tanh": [-1, 1]}


def targets() -> dict[str, np.ndarray]:
    """For each activation, a row of values and a row of slopes on the grid."""
    return recording(CHAPTER, "curves")


def nearest(z: float) -> int:
    """The position on the grid that is closest to z."""
    return round((z + REACH) * _PER_UNIT)


def saturated(slopes: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Which slopes are at most a tenth of the target activation's steepest."""
    return slopes <= target[1].max() / 10


def with_gaps(row: np.ndarray) -> np.ndarray:
    """`row` broken at each jump, so that no line is drawn across one."""
    return np.where(np.abs(np.diff(row, append=row[-1])) > 0.4, np.nan, row)
