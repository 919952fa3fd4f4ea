"""The problem that the learning-rate sweep solves, and the names for how a run turns out."""

import numpy as np

from labkit import data

STEPS = 50
CLOSE = 0.001  # to the lowest cost
RATES = [float(f"{rate:.3g}") for rate in np.logspace(-2, 1.75, 61)]


def penguins() -> tuple[np.ndarray, np.ndarray]:
    """Adélie penguins: X (1, m) is body mass in steps of 250 g from 3,500 g; Y is 1 for males."""
    birds = data.penguins()
    birds = birds[birds["species"] == "Adelie"]
    return (birds["body_mass_g"][None] - 3500) / 250, (birds["sex"][None] == "male") * 1.0


def regime(path: np.ndarray, costs: np.ndarray, lowest: float) -> str:
    """`path` holds (w, b) and `costs` the cost, before each step and after the last."""
    if costs[-10:].max() > costs[0]:
        return "diverging"
    if costs[-2:].max() - lowest <= CLOSE:
        return "converging"
    moves = np.diff(path[-10:], axis=0)
    turns_back = (moves[1:] * moves[:-1]).sum(axis=1).min() < 0
    return "oscillating" if turns_back else "crawling"
